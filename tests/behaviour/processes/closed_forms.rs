//! Queues of processes against their closed forms.

use devs_core::prelude::*;
use devs_core::process::{ProcessModel, Processes, Resource, processes};
use devs_core::random::rand_distr::Exp;
use devs_core::random::{Sampler, Streams};
use devs_core::stats::Tally;

const REPLICATIONS: u64 = 10;
const WARM_UP: f64 = 50.0;
const END: f64 = 2500.0;

fn exponential(rate: f64, streams: &Streams, name: &str) -> Sampler<Exp<f64>> {
    Sampler::new(Exp::new(rate).unwrap(), streams.named(name))
}

/// Each mean must lie within its 99.9% confidence interval, which must be narrow enough to mean something.
fn assert_agrees<S: ProcessModel<Time = f64>, const N: usize>(
    build: impl Fn(&Streams) -> S,
    measure: impl Fn(&S) -> [f64; N],
    expected: [f64; N],
) {
    const STUDENT: f64 = 4.781;
    let mut tallies = [(); N].map(|()| Tally::new());
    for replication in 0..REPLICATIONS {
        let mut sim =
            Simulator::parallel(Processes::new(build(&Streams::new(1, replication)))).unwrap();
        sim.run_until(WARM_UP).unwrap();
        sim.discard_warm_up().unwrap();
        sim.run_until(END).unwrap();
        tallies.iter_mut().zip(measure(sim.model())).for_each(|(tally, value)| tally.record(value));
    }
    for (tally, expected) in tallies.iter().zip(expected) {
        let half_width = STUDENT * (tally.variance() / REPLICATIONS as f64).sqrt();
        let is_sound = (tally.mean() - expected).abs() < half_width && half_width < 0.12 * expected;
        assert!(is_sound, "{} ± {half_width} for {expected}", tally.mean());
    }
}

/// The mean of `value` in a birth-death chain, from the ratio of births to deaths at each step up.
fn chain_mean(ratio: impl Fn(f64) -> f64, value: impl Fn(f64) -> f64) -> f64 {
    let [mut weight, mut total, mut sum] = [1.0, 0.0, 0.0];
    for state in (0..200).map(f64::from) {
        total += weight;
        sum += weight * value(state);
        weight *= ratio(state);
    }
    sum / total
}

#[test]
fn erlang_a() {
    #[derive(Debug)]
    struct Centre {
        agents: Resource,
        gaps: Sampler<Exp<f64>>,
        talks: Sampler<Exp<f64>>,
        patience: Sampler<Exp<f64>>,
    }

    #[processes]
    impl Centre {
        #[initial]
        async fn ring(&mut self) {
            loop {
                hold(self.gaps.draw()).await;
                start(self.call());
            }
        }

        async fn call(&mut self) {
            if seize(self.agents).within(self.patience.draw()).await.is_ok() {
                hold(self.talks.draw()).await;
            }
        }
    }

    let [arrivals, agents, impatience] = [3.0, 3.0, 0.5];
    let waiting = |callers: f64| f64::max(callers - agents, 0.0);
    let ratio = |callers: f64| {
        arrivals / (f64::min(callers + 1.0, agents) + impatience * waiting(callers + 1.0))
    };
    let length = chain_mean(ratio, waiting);
    assert_agrees(
        |streams| Centre {
            agents: Resource::new(3),
            gaps: exponential(arrivals, streams, "gaps"),
            talks: exponential(1.0, streams, "talks"),
            patience: exponential(impatience, streams, "patience"),
        },
        |Centre { agents, .. }| {
            let line = agents.line();
            [
                line.length().mean(END),
                line.gave_up() as f64 / (END - WARM_UP),
                agents.utilization(END),
            ]
        },
        [length, impatience * length, (arrivals - impatience * length) / agents],
    );
}

#[test]
fn machine_repair() {
    #[derive(Debug)]
    struct Shop {
        repairers: Resource,
        lives: Sampler<Exp<f64>>,
        repairs: Sampler<Exp<f64>>,
    }

    #[processes]
    impl Shop {
        #[initial]
        async fn open(&mut self) {
            for _ in 0..8 {
                start(self.machine());
            }
        }

        async fn machine(&mut self) {
            loop {
                hold(self.lives.draw()).await;
                seize(self.repairers).await;
                hold(self.repairs.draw()).await;
                release(self.repairers);
            }
        }
    }

    let ratio = |down: f64| 0.3 * f64::max(8.0 - down, 0.0) / f64::min(down + 1.0, 2.0);
    let length = chain_mean(ratio, |down| f64::max(down - 2.0, 0.0));
    let busy = chain_mean(ratio, |down| f64::min(down, 2.0));
    assert_agrees(
        |streams| Shop {
            repairers: Resource::new(2),
            lives: exponential(0.3, streams, "lives"),
            repairs: exponential(1.0, streams, "repairs"),
        },
        |Shop { repairers, .. }| {
            [
                repairers.line().length().mean(END),
                repairers.line().waits().mean(),
                repairers.utilization(END),
            ]
        },
        [length, length / busy, busy / 2.0],
    );
}

#[test]
fn priority_queues_with_and_without_preemption() {
    #[derive(Debug)]
    struct Desk {
        server: Resource,
        preempts: bool,
        gaps: [Sampler<Exp<f64>>; 2],
        stays: [Tally; 2],
    }

    #[processes]
    #[statistics(stays)]
    impl Desk {
        #[initial]
        async fn open(&mut self) {
            start(self.door(0));
            start(self.door(1));
        }

        async fn door(&mut self, class: usize) {
            loop {
                hold(self.gaps[class].draw()).await;
                start(self.job(class));
            }
        }

        // A fixed service time tells a resumed service from a restarted one.
        async fn job(&mut self, class: usize) {
            let arrived = now();
            seize(self.server).priority(class).preempt_if(self.preempts).await;
            hold(1).await;
            self.stays[class].record(now() - arrived);
        }
    }

    // Cobham's formulas for M/G/1, in which a class with load ρ leaves a mean residual work of ρ / 2.
    let [high, low] = [0.3, 0.3];
    let all = high + low;
    let low_wait = all / 2.0 / ((1.0 - high) * (1.0 - all));
    let without = [1.0 + all / 2.0 / (1.0 - high), 1.0 + low_wait];
    let with = [1.0 + high / 2.0 / (1.0 - high), 1.0 / (1.0 - high) + low_wait];
    for (preempts, expected) in [(false, without), (true, with)] {
        assert_agrees(
            |streams| Desk {
                server: Resource::new(1),
                preempts,
                gaps: [exponential(high, streams, "high"), exponential(low, streams, "low")],
                stays: Default::default(),
            },
            |desk| desk.stays.each_ref().map(Tally::mean),
            expected,
        );
    }
}
