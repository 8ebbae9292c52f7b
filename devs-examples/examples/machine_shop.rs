//! Teaches processes: ten machines, and a repairer whom their breakdowns call away from other work.

use std::error::Error;
use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::process::{Processes, Resource, processes};
use devs_core::random::rand_distr::{Exp, Normal};
use devs_core::random::{Sampler, Streams};

#[derive(Debug)]
struct Shop {
    machines: [Resource; 10],
    repairer: Resource,
    parts: [u32; 10],
    part_times: Sampler<Normal<f64>>,
    lives: Sampler<Exp<f64>>,
}

#[processes]
impl Shop {
    #[initial]
    async fn other_work(&mut self) {
        for k in 0..self.machines.len() {
            start(self.make_parts(k));
            start(self.wear_out(k));
        }
        seize(self.repairer).priority(2).await;
        loop {
            hold(30.0).await;
        }
    }

    async fn make_parts(&mut self, k: usize) {
        seize(self.machines[k]).await;
        loop {
            hold(f64::max(self.part_times.draw(), 0.0)).await;
            self.parts[k] += 1;
        }
    }

    async fn wear_out(&mut self, k: usize) {
        loop {
            hold(self.lives.draw()).await;
            break_down(self.machines[k]);
            seize(self.repairer).priority(1).preempt().await;
            hold(30.0).await;
            release(self.repairer);
            repair(self.machines[k]);
        }
    }
}

/// Prints how many parts each machine makes, in four weeks of minutes.
#[derive(clap::Args)]
struct Flags {
    /// Chooses the random numbers
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn shop(Flags { seed }: Flags) -> Result<Processes<Shop>, Box<dyn Error>> {
    let streams = Streams::new(seed, 0);
    Ok(Processes::new(Shop {
        machines: std::array::from_fn(|_| Resource::new(1)),
        repairer: Resource::new(1),
        parts: [0; 10],
        part_times: Sampler::new(Normal::new(10.0, 2.0)?, streams.named("part times")),
        lives: Sampler::new(Exp::new(1.0 / 300.0)?, streams.named("lives")),
    }))
}

fn main() -> ExitCode {
    Cli::parallel()
        .until(4.0 * 7.0 * 24.0 * 60.0)
        .results(|shop: &Processes<Shop>, out| {
            for (k, parts) in shop.parts.iter().enumerate() {
                writeln!(out, "machine {k} made {parts} parts")?;
            }
            writeln!(out, "the repairer was called away {} times", shop.repairer.preempted())
        })
        .run_with(shop)
}
