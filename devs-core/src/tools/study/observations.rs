//! The values that the replications have given.

use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use super::error::StudyError;
use super::estimate::Estimate;
use super::plan::{Goal, Plan};
use super::replication::{Failure, Outcome, Task};

/// The results without the scenarios' type.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Observations {
    pub seed: u64,
    confidence: f64,
    /// In the order of their first appearance.
    pub measures: Vec<String>,
    pub scenarios: Vec<Scenario>,
    pub failures: Vec<Failure>,
    pub imprecise: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scenario {
    pub label: String,
    pub finished: u64,
    /// For each measure, its values by the replications' numbers.
    values: Vec<Vec<(u64, f64)>>,
}

impl Observations {
    pub(super) fn new(&Plan { seed, confidence, .. }: &Plan, labels: Vec<String>) -> Self {
        let scenarios = labels
            .into_iter()
            .map(|label| Scenario { label, finished: 0, values: vec![] })
            .collect();
        Self { seed, confidence, measures: vec![], scenarios, failures: vec![], imprecise: vec![] }
    }

    pub(super) fn add(&mut self, Task { scenario, replication }: Task, outcome: Outcome) {
        let Scenario { label, finished, values } = &mut self.scenarios[scenario];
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
            let known = self.measures.iter().position(|other| *other == name);
            let measure = known.unwrap_or(self.measures.len());
            self.measures.extend(known.is_none().then_some(name));
            values.resize_with(self.measures.len(), Vec::new);
            values[measure].push((replication, value));
        }
    }

    /// Notes which scenarios miss `goal`.
    pub(super) fn check_precision(
        &mut self,
        Goal { measure, precision, .. }: &Goal,
    ) -> Result<(), StudyError> {
        if !self.measures.is_empty() {
            self.require(measure)?;
        }
        let is_precise = |&scenario: &usize| {
            self.estimate_of(scenario, measure)
                .is_some_and(|estimate| precision.is_met_by(estimate))
        };
        self.imprecise =
            (0..self.scenarios.len()).filter(|scenario| !is_precise(scenario)).collect();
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
        Estimate::of(&values.collect(), self.confidence)
    }

    pub(super) fn values(&self, scenario: usize, measure: &str) -> &[(u64, f64)] {
        let measure = self.measures.iter().position(|other| other == measure);
        measure
            .and_then(|measure| self.scenarios[scenario].values.get(measure))
            .map_or(&[], Vec::as_slice)
    }

    pub(super) fn require(&self, measure: &str) -> Result<(), StudyError> {
        let instead = match self.failures.first() {
            _ if self.measures.iter().any(|other| other == measure) => return Ok(()),
            Some(failure) if self.measures.is_empty() => failure.to_string(),
            _ => format!("the measures are `{}`", self.measures.join("`, `")),
        };
        Err(StudyError::new(format_args!("no replication gave a measure `{measure}`; {instead}")))
    }
}
