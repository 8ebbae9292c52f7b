//! The values that the replications have given.

use std::collections::BTreeMap;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use super::error::StudyError;
use super::estimate::Estimate;
use super::plan::{Goal, Plan};
use super::replication::{Failure, Outcome, Task};
use super::selection::Contest;

/// The results without the scenarios' type.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Observations {
    pub seed: u64,
    confidence: f64,
    /// In the order of their first appearance.
    pub measures: Vec<String>,
    /// The position of each name in `measures`.
    positions: BTreeMap<String, usize>,
    /// The measure of each goal of the plan.
    pub goal_measures: Vec<String>,
    pub scenarios: Vec<Scenario>,
    pub failures: Vec<Failure>,
    pub contest: Option<Contest>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scenario {
    pub label: String,
    pub finished: u64,
    /// The positions of the plan's goals that it does not meet.
    pub missed_goals: Vec<usize>,
    /// For each measure, its values by the replications' numbers.
    values: Vec<Vec<(u64, f64)>>,
}

impl Observations {
    pub(super) fn new(plan: &Plan, labels: Vec<String>) -> Self {
        let contest = Contest::new(plan, labels.len());
        let scenarios = labels
            .into_iter()
            .map(|label| Scenario { label, finished: 0, missed_goals: vec![], values: vec![] })
            .collect();
        Self {
            seed: plan.seed,
            confidence: plan.confidence,
            measures: vec![],
            positions: BTreeMap::new(),
            goal_measures: plan.goals.iter().map(|goal| goal.measure.clone()).collect(),
            scenarios,
            failures: vec![],
            contest,
        }
    }

    pub(super) fn add(&mut self, Task { scenario, replication }: Task, outcome: Outcome) {
        let Scenario { label, finished, values, .. } = &mut self.scenarios[scenario];
        let measures = match outcome {
            Ok(measures) => measures,
            Err(reason) => {
                let scenario = label.clone();
                return self.failures.push(Failure {
                    scenario,
                    seed: self.seed,
                    replication,
                    reason,
                });
            }
        };
        *finished += 1;
        for (name, value) in measures {
            let measure = *self.positions.entry(name).or_insert_with_key(|name| {
                self.measures.push(name.clone());
                self.measures.len() - 1
            });
            if values.len() <= measure {
                values.resize_with(measure + 1, Vec::new);
            }
            values[measure].push((replication, value));
        }
    }

    /// Notes which of `goals` each of `scenarios` misses.
    pub(super) fn check_precision(
        &mut self,
        goals: &[Goal],
        scenarios: &[usize],
    ) -> Result<(), StudyError> {
        if !self.measures.is_empty() {
            goals.iter().try_for_each(|goal| self.require(&goal.measure))?;
        }
        for &scenario in scenarios {
            let is_met = |goal: &Goal| {
                let estimate = self.estimate_of(scenario, &goal.measure);
                estimate.is_some_and(|estimate| goal.precision.is_met_by(estimate))
            };
            let missed = (0..goals.len()).filter(|&goal| !is_met(&goals[goal])).collect();
            self.scenarios[scenario].missed_goals = missed;
        }
        Ok(())
    }

    /// Takes the selection, if there is one, through the first `done` replications.
    pub(super) fn advance_contest(&mut self, done: u64) -> Result<(), StudyError> {
        let Some(mut contest) = self.contest.take() else { return Ok(()) };
        let measure = contest.selection.measure.clone();
        if !self.measures.is_empty() {
            self.require(&measure)?;
        }
        contest.advance(done, |scenario| self.values(scenario, &measure));
        self.contest = Some(contest);
        Ok(())
    }

    pub(super) fn estimate_of(&self, scenario: usize, measure: &str) -> Option<Estimate> {
        self.estimate(self.values(scenario, measure).iter().map(|&(_, value)| value))
    }

    /// The level of confidence, as a percentage.
    pub(super) fn level(&self) -> String {
        format!("{}%", (self.confidence * 1e8).round() / 1e6)
    }

    pub(super) fn estimate(&self, values: impl Iterator<Item = f64>) -> Option<Estimate> {
        Estimate::of(&Vec::from_iter(values), self.confidence)
    }

    pub(super) fn values(&self, scenario: usize, measure: &str) -> &[(u64, f64)] {
        self.positions
            .get(measure)
            .and_then(|&measure| self.scenarios[scenario].values.get(measure))
            .map_or(&[], Vec::as_slice)
    }

    pub(super) fn require(&self, measure: &str) -> Result<(), StudyError> {
        let instead = match self.failures.first() {
            _ if self.positions.contains_key(measure) => return Ok(()),
            Some(failure) if self.measures.is_empty() => failure.to_string(),
            _ => format!("the measures are `{}`", self.measures.join("`, `")),
        };
        Err(StudyError::new(format_args!("no replication gave a measure `{measure}`; {instead}")))
    }
}
