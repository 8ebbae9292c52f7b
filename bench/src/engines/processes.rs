//! The models that measure processes.

use anyhow::ensure;
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource, processes};
use devs_core::random::rand_distr::StandardUniform;
use devs_core::random::{Sampler, Streams};
use devs_core::stats::Tally;
use devs_examples::world_views::day::Day;
use devs_examples::world_views::{activities, blocks, events, process, states};
use serde::{Deserialize, Serialize};

use super::{Run, closed};
use crate::workload::Counts;

pub const CUSTOMERS: u64 = 1_000_000;

/// How many operations are measured in a crowd.
pub const OPERATIONS: u64 = 200_000;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Job {
    Bank(View),
    Crowd { size: usize, operation: Operation },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum View {
    Enum,
    Events,
    Activities,
    Process,
    Blocks,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Operation {
    /// The crowd only waits, each with a priority and a time limit.
    Waiting,
    GivingUp,
    Preempting,
    Waking,
}

impl Job {
    pub fn build(self) -> anyhow::Result<Box<dyn Run>> {
        let day = &Day::new(CUSTOMERS)?;
        match self {
            Self::Bank(View::Enum) => bank(states::bank(day), states::Bank::stays),
            Self::Bank(View::Events) => bank(events::bank(day), |bank| &bank.stays),
            Self::Bank(View::Activities) => bank(activities::bank(day), |bank| &bank.stays),
            Self::Bank(View::Process) => bank(process::bank(day), |bank| &bank.stays),
            Self::Bank(View::Blocks) => bank(blocks::bank(day), |bank| bank.exit.times()),
            Self::Crowd { size, operation } => crowd(size, operation),
        }
    }
}

fn bank<M: Model + 'static>(model: M, stays: fn(&M) -> &Tally) -> anyhow::Result<Box<dyn Run>> {
    closed::prepare(model, Time::INFINITY, move |model| {
        let stays = stays(model);
        Counts { fired: stays.count(), received: 0, sum: stays.mean() * stays.count() as f64 }
    })
}

#[derive(Debug)]
struct Crowd {
    size: usize,
    operation: Operation,
    gate: Resource,
    chance: Sampler<StandardUniform>,
    done: u64,
}

#[processes]
impl Crowd {
    #[initial]
    async fn gather(&mut self) {
        for _ in 0..self.size {
            match self.operation {
                Operation::Waiting | Operation::GivingUp => start(self.give_up()),
                Operation::Preempting => start(self.stay()),
                Operation::Waking => start(self.take_turns()),
            };
        }
        if let Operation::Waiting | Operation::GivingUp = self.operation {
            break_down(self.gate);
        } else if let Operation::Preempting = self.operation {
            loop {
                hold(1).await;
                seize(self.gate).priority(-1).preempt().await;
                hold(1).await;
                release(self.gate);
                self.done += 1;
            }
        }
    }

    async fn give_up(&mut self) {
        loop {
            _ = seize(self.gate).priority(self.draw()).within(1.0 + self.draw()).await;
            self.done += 1;
        }
    }

    async fn stay(&mut self) {
        seize(self.gate).priority(self.draw()).await;
        hold(1e9).await;
    }

    async fn take_turns(&mut self) {
        loop {
            seize(self.gate).priority(now() + self.size as f64 * self.draw()).await;
            hold(1).await;
            release(self.gate);
            self.done += 1;
        }
    }

    fn draw(&mut self) -> f64 {
        self.chance.draw()
    }
}

struct CrowdRun(Simulator<Processes<Crowd>, devs_core::Parallel>);

fn crowd(size: usize, operation: Operation) -> anyhow::Result<Box<dyn Run>> {
    let gate = Resource::new(if let Operation::Preempting = operation { size } else { 1 });
    let chance = Sampler::new(StandardUniform, Streams::new(1, 0).named("chance"));
    let mut sim =
        Simulator::parallel(Processes::new(Crowd { size, operation, gate, chance, done: 0 }))?;
    sim.run_until(0.5)?;
    ensure!(sim.model().alive() >= size, "the crowd has not gathered");
    Ok(Box::new(CrowdRun(sim)))
}

impl Run for CrowdRun {
    fn run(&mut self) -> anyhow::Result<()> {
        if !matches!(self.0.model().operation, Operation::Waiting) {
            self.0.run_while(|_, crowd| crowd.done < OPERATIONS)?;
            ensure!(self.0.model().done == OPERATIONS, "the crowd has stopped");
        }
        Ok(())
    }

    fn counts(self: Box<Self>) -> Counts {
        Counts::of(self.0.model().done, 0_u64)
    }
}
