//! From the states that a search has seen to its verdicts and their runs.

use std::ops::ControlFlow;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, iter};

use super::error::ExploreError;
use super::findings::{Answer, Finding, Findings};
use super::fingerprint::Times;
use super::node::{Action, ExplorableModel, Node};
use super::plan::{Claim, Plan, Property};
use super::replay::Replay;
use super::run::{Cause, Run, Step, VERSION};
use super::search::{Hit, Space};
use super::stepper::{Branch, Failure, Stepper};
use super::story;
use super::verdict::{Cutoff, Verdict};
use crate::base::{Arithmetic, Formalism, Time};

pub(super) struct Conclusion<'a, M: ExplorableModel, F> {
    /// The model before its start, and after it.
    pub model: &'a M,
    pub start: &'a Node<M>,
    pub formalism: F,
    pub plan: &'a Plan<'a, M>,
    pub space: &'a Space,
}

/// A run as the branch that it takes in each state.
struct Way {
    branches: Vec<u32>,
    loop_start: Option<usize>,
}

/// Where a way has led.
struct Walked<M: ExplorableModel> {
    steps: Vec<Step<M::Time>>,
    end: Node<M>,
    fault: Option<String>,
}

impl<M: ExplorableModel, F: Formalism> Conclusion<'_, M, F> {
    pub(super) fn findings(&self) -> Result<Findings<M::Time>, ExploreError> {
        let Self { plan, space, .. } = self;
        let each = plan.properties.iter().zip(&space.hits).map(|(property, &hit)| {
            let run =
                self.way(&property.claim, hit).map(|way| self.run(property, way)).transpose()?;
            let answer = self.answer(&property.claim, run.is_some());
            Ok(Finding { name: property.name.clone(), answer, run })
        });
        Ok(Findings {
            each: each.collect::<Result<_, ExploreError>>()?,
            cutoff: space.cutoff,
            states: space.parents.len() as u64,
            transitions: space.transitions,
            depth: space.depth,
            notes: self.notes(),
        })
    }

    /// What may have made a verdict say less than its reader thinks, or kept the search from its end.
    fn notes(&self) -> Vec<String> {
        let Self { plan, space, .. } = self;
        let mut notes = Vec::new();
        if plan.inputs.is_empty() && !M::info().inputs.is_empty() {
            notes
                .push("the model has input ports, and the search was given no `input`".to_string());
        }
        for Property { name, claim } in &plan.properties {
            if let Claim::Met(obligation) = *claim
                && space.cutoff.is_none()
                && !space.pending[obligation].contains(&true)
            {
                notes.push(format!("in no state was a response for \"{name}\" awaited"));
            }
        }
        if matches!(
            space.cutoff,
            Some(Cutoff::States | Cutoff::Steps | Cutoff::Memory | Cutoff::Timeout)
        ) {
            notes.push(String::from(match space.times {
                Times::Merged => "if there is no end of states, look for a counter, a queue or an elapsed time that keeps growing",
                Times::Apart => {
                    "states at different times were kept apart, so a model that never ends has no end of them; that is \
                     so in `f64`, with `clock.now()`, with a hand-written `Atomic`, and with statistics over time"
                }
            }));
        }
        notes
    }

    fn answer(&self, claim: &Claim<'_, M>, has_run: bool) -> Answer<M::Time> {
        let is_wanted = matches!(claim, Claim::Reachable(_));
        Answer::Verdict(match (claim, self.space.cutoff) {
            _ if has_run && is_wanted => Verdict::Proved,
            _ if has_run => Verdict::Refuted,
            (_, Some(cutoff)) => Verdict::Incomplete(cutoff),
            (Claim::Reachable(_), None) => Verdict::Refuted,
            (&Claim::Timed(obligation), None) => {
                let Space { pending_steps, pending, .. } = self.space;
                let time = |key: Option<i64>| key.map_or(Time::INFINITY, Arithmetic::from_key);
                let least = time(pending_steps.least_delay(&pending[obligation]));
                return Answer::Times(
                    least..=time(pending_steps.greatest_delay(&pending[obligation])),
                );
            }
            (_, None) => Verdict::Proved,
        })
    }

    /// The shortest way that settles `claim`, at one state or by a loop.
    fn way(&self, claim: &Claim<'_, M>, hit: Option<Hit>) -> Option<Way> {
        let Space { instant_steps, pending_steps, pending, .. } = self.space;
        let lasso = match *claim {
            Claim::NoZeroTimeLoop => instant_steps.first_loop(|_| true),
            Claim::Met(obligation)
                if self.plan.obligations[obligation].within == Time::INFINITY =>
            {
                pending_steps.first_loop(|state| pending[obligation][state as usize])
            }
            _ => None,
        };
        let lasso = lasso.map(|(state, round)| {
            let stem = self.branches_to(state);
            Way { loop_start: Some(stem.len()), branches: [stem, round].concat() }
        });
        let straight = hit.map(|Hit { state, branch }| Way {
            branches: self.branches_to(state).into_iter().chain(branch).collect(),
            loop_start: None,
        });
        straight.into_iter().chain(lasso).min_by_key(|way| way.branches.len())
    }

    fn branches_to(&self, state: u32) -> Vec<u32> {
        let parents = &self.space.parents;
        let back = iter::successors(Some(state), |&state| Some(parents[state as usize].state));
        let mut branches = Vec::from_iter(
            back.take_while(|&state| state != 0).map(|state| parents[state as usize].branch),
        );
        branches.reverse();
        branches
    }

    fn run(
        &self,
        property: &Property<'_, M>,
        Way { branches, loop_start }: Way,
    ) -> Result<Run<M::Time>, ExploreError> {
        let Plan { inputs, orders, .. } = self.plan;
        let walked = self.walk(&branches).ok_or_else(ExploreError::unrepeatable)?;
        let replay = Replay { inputs, orders: *orders, takes_notes: true };
        let mut story =
            story::tell(self.model.clone(), self.formalism, &walked.steps, loop_start, replay)?;
        story.push(ending(property, &walked, loop_start, self.plan));
        Ok(Run {
            version: VERSION,
            property: property.name.clone(),
            orders: *orders,
            steps: walked.steps,
            loop_start,
            story,
        })
    }

    fn walk(&self, branches: &[u32]) -> Option<Walked<M>> {
        let mut stepper = Stepper::<M, F>::new(self.plan);
        let mut walked = Walked { steps: Vec::new(), end: self.start.clone(), fault: None };
        for &wanted in branches {
            let moves = walked.end.moves().filter(|chosen| chosen.time <= self.plan.limits.time);
            let mut numbers = 0..;
            let (step, result) =
                stepper.branches(&walked.end, moves, |Branch { chosen, decisions, result }| {
                    if numbers.next() != Some(wanted) {
                        return ControlFlow::Continue(());
                    }
                    let cause = match chosen.action {
                        Action::Event => Cause::Event,
                        Action::Input(input) => {
                            Cause::Input(self.plan.inputs[input as usize].name.clone())
                        }
                        Action::Wait => Cause::Wait,
                    };
                    ControlFlow::Break((
                        Step { time: chosen.time, cause, decisions: decisions.to_vec() },
                        result.cloned(),
                    ))
                })?;
            walked.steps.push(step);
            match result {
                Ok(next) => walked.end = next,
                Err(Failure::Fault(fault)) => walked.fault = Some(fault),
                Err(Failure::Strayed | Failure::TooManyBranches) => return None,
            }
        }
        Some(walked)
    }
}

/// The last line of a story.
fn ending<M: ExplorableModel>(
    Property { name, claim }: &Property<'_, M>,
    walked: &Walked<M>,
    loop_start: Option<usize>,
    plan: &Plan<'_, M>,
) -> String {
    let only_waits =
        |start: usize| walked.steps[start..].iter().all(|step| step.cause == Cause::Wait);
    match *claim {
        Claim::NoFault => {
            format!("This step fails: {}", walked.fault.as_deref().unwrap_or_default())
        }
        Claim::NoZeroTimeLoop => "The loop can go round for ever, and no time passes.".to_string(),
        Claim::Always(_) => format!("Here \"{name}\" does not hold."),
        Claim::Reachable(_) => format!("Here \"{name}\" holds."),
        Claim::NoDeadlock(_) => "From here on nothing can happen.".to_string(),
        _ if loop_start.is_some_and(only_waits) => {
            format!("No input has to come, and without one \"{name}\" is never met.")
        }
        _ if loop_start.is_some() => {
            format!("The loop can go round for ever, and \"{name}\" is never met.")
        }
        Claim::Met(obligation) | Claim::Timed(obligation) => match walked.end.pending[obligation] {
            Some(deadline) if deadline < Time::INFINITY => {
                let within = plan.obligations[obligation].within;
                format!(
                    "\"{name}\" is due at time {deadline}, {within} after its trigger, and nothing more happens until after that."
                )
            }
            _ => format!("The run ends here, and \"{name}\" is never met."),
        },
    }
}
