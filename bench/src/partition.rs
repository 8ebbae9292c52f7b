//! What a partitioned run gains and costs, on PHOLD.

use std::process::Command;

use anyhow::{Context, ensure};

use crate::engines::phold::{Job, On, Outcome};
use crate::measure::{CHILD, Task, all_instructions};
use crate::{Options, table};

/// A model of this size lives on the cache that a machine shares with others, so single runs differ by half. The
/// best of some would compare luck, and the table has medians.
const ROUNDS: usize = 11;
const SMALL: u32 = 1024;
const LARGE: u32 = 65_536;

const WAYS: &[On] = &[
    On::Simulator,
    On::Threads(1),
    On::Threads(2),
    #[cfg(feature = "mpi")]
    On::Ranks(2),
];

pub fn report(options: &Options) -> anyhow::Result<()> {
    let small = Rounds::of(SMALL, 200.0)?;
    let large = Rounds::of(LARGE, 10.0)?;
    // So few nodes have next to nothing to do in a window.
    let idle = Rounds::of(2, 2000.0)?;
    let mut rows = table(&[
        "On",
        "ns, 1,024 nodes",
        "ns, 65,536",
        "Speed-up there",
        "µs a window, 2 nodes",
        "Instructions, 1,024",
    ]);
    let alone = &large.seconds[usize::from(large.for_an_event(1) < large.for_an_event(0))];
    for (way, &on) in WAYS.iter().enumerate() {
        rows.add_row([
            format!("{on:?}"),
            format!("{:.0}", small.for_an_event(way) * 1e9),
            format!("{:.0}", large.for_an_event(way) * 1e9),
            speed_up(alone, &large.seconds[way]),
            if way == 0 { String::new() } else { format!("{:.1}", idle.for_a_window(way) * 1e6) },
            if way < 3 { options.by_valgrind(|| instructions(on))? } else { String::new() },
        ]);
    }
    let ceiling = speed_up(alone, &large.halves);
    println!(
        "{rows}\n\nTwo runs of half the nodes, which share nothing, have a speed-up of {ceiling}."
    );
    #[cfg(feature = "mpi")]
    {
        ranks::memory()?;
        if !options.clock_only {
            ranks::projection(large.for_an_event(0), idle.for_a_window(3))?;
        }
    }
    Ok(())
}

/// The runs of one size. In each round every way runs once, and all must have the same result.
struct Rounds {
    /// For each way, the outcome of its first round and the seconds of each.
    outcomes: Vec<Outcome>,
    seconds: Vec<Vec<f64>>,
    /// The seconds for two separate halves at once, which show how much the machine's second core can add.
    halves: Vec<f64>,
}

impl Rounds {
    fn of(nodes: u32, until: f64) -> anyhow::Result<Self> {
        let mut rounds = Self {
            outcomes: Vec::new(),
            seconds: vec![Vec::new(); WAYS.len()],
            halves: Vec::new(),
        };
        for round in 0..ROUNDS {
            for (&on, seconds) in WAYS.iter().zip(&mut rounds.seconds) {
                let outcome = run(Job { nodes, until, on })?;
                seconds.push(outcome.seconds);
                rounds.outcomes.extend((round == 0).then_some(outcome));
                let first = rounds.outcomes[0];
                ensure!(
                    (first.events, first.digest) == (outcome.events, outcome.digest),
                    "{on:?} has another result"
                );
            }
            let half = || run(Job { nodes: nodes / 2, until, on: On::Simulator });
            let (own, other) = std::thread::scope(|scope| {
                let other = scope.spawn(half);
                (half(), other.join().expect("starting a process does not panic"))
            });
            rounds.halves.push(own?.seconds.max(other?.seconds));
        }
        Ok(rounds)
    }

    fn for_an_event(&self, way: usize) -> f64 {
        spread(self.seconds[way].clone())[1] / self.outcomes[way].events as f64
    }

    fn for_a_window(&self, way: usize) -> f64 {
        spread(self.seconds[way].clone())[1] / self.outcomes[way].windows as f64
    }
}

/// The ratios within each round.
fn speed_up(alone: &[f64], split: &[f64]) -> String {
    let [least, median, most] =
        spread(alone.iter().zip(split).map(|(alone, split)| alone / split).collect());
    format!("{median:.2} ({least:.2} to {most:.2})")
}

/// The least, the median and the greatest.
fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|rank| values[rank])
}

/// Runs `job` in new processes.
fn run(job: Job) -> anyhow::Result<Outcome> {
    let program = std::env::current_exe()?;
    let mut command = Command::new(&program);
    #[cfg(feature = "mpi")]
    if let On::Ranks(count) = job.on {
        command = Command::new("mpirun");
        command.args([
            "-n",
            &count.to_string(),
            "--allow-run-as-root",
            "--oversubscribe",
            "--bind-to",
            "none",
        ]);
        command.args(["--mca", "btl", "self,vader"]).arg(program);
    }
    let output = command
        .env(CHILD, serde_json::to_string(&Task::Phold(job))?)
        .output()
        .context("cannot start a run")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// For an event, on all threads together. It is the difference of two runs, which leaves their starts out.
fn instructions(on: On) -> anyhow::Result<f64> {
    let [short, long] = [10.0, 60.0].map(|until| Job { nodes: SMALL, until, on });
    let events = run(long)?.events - run(short)?.events;
    Ok((all_instructions(&Task::Phold(long))? - all_instructions(&Task::Phold(short))?)
        / events as f64)
}

#[cfg(feature = "mpi")]
mod ranks {
    use super::{Job, On, instructions, run, table};

    const MEMORY_NODES: u32 = 1 << 18;
    const PROJECTED_NODES: f64 = (1 << 22) as f64;

    /// A node has 16 events in a unit of time, and a window is a tenth of that.
    const EVENTS_OF_A_NODE_IN_A_WINDOW: f64 = 1.6;

    pub(super) fn memory() -> anyhow::Result<()> {
        let mut rows = table(&["Ranks", "MB for the first, 262,144 nodes"]);
        for count in [1, 2, 4, 8] {
            let outcome = run(Job { nodes: MEMORY_NODES, until: 1.0, on: On::Ranks(count) })?;
            rows.add_row([count.to_string(), format!("{:.0}", outcome.megabytes)]);
        }
        println!("\n{rows}");
        Ok(())
    }

    /// Takes the seconds for an event, and for an exchange between two ranks.
    pub(super) fn projection(event: f64, exchange: f64) -> anyhow::Result<()> {
        let crossing = |ranks: f64| 0.25 * (1.0 - 1.0 / ranks);
        let overhead_of_two = instructions(On::Threads(2))? / instructions(On::Simulator)? - 1.0;
        let mut rows = table(&[
            "Ranks",
            "Projected speed-up, 2^22 nodes",
            "With ten times the cost of an exchange",
        ]);
        for ranks in [64.0_f64, 1024.0] {
            let events = EVENTS_OF_A_NODE_IN_A_WINDOW * PROJECTED_NODES / ranks;
            // The greatest of that many Poisson counts.
            let busiest = events + (2.0 * events * ranks.ln()).sqrt();
            let work = busiest * event * (1.0 + overhead_of_two * crossing(ranks) / crossing(2.0));
            // In PHOLD each rank sends to every other, and then there is a reduction.
            let exchanges = (ranks - 1.0 + ranks.log2()) * exchange;
            let speed_up = |factor: f64| {
                format!("{:.0}", ranks * events * event / (work + factor * exchanges))
            };
            rows.add_row([ranks.to_string(), speed_up(1.0), speed_up(10.0)]);
        }
        println!("\n{rows}");
        Ok(())
    }
}
