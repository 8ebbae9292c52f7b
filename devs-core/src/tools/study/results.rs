//! What a study has found.

use std::fmt::{self, Display};
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use super::error::StudyError;
use super::estimate::Estimate;
use super::replication::{Failure, Outcome, Task};
use super::{Goal, Plan, plot};

const MOST_FAILURES_PRINTED: usize = 10;

/// What a [`Study`](super::Study) has found. It prints as a table, with any failures below.
#[derive(Clone, Debug, PartialEq)]
pub struct Results<S> {
    pub(super) scenarios: Vec<S>,
    pub(super) findings: Findings,
}

impl<S: PartialEq> Results<S> {
    /// The scenarios, in the order given.
    pub fn scenarios(&self) -> &[S] {
        &self.scenarios
    }

    /// The value of `measure` in each replication that gave it, with that replication's number.
    pub fn values(&self, scenario: &S, measure: &str) -> &[(u64, f64)] {
        let scenario = self.scenarios.iter().position(|other| other == scenario);
        scenario.map_or(&[], |scenario| self.findings.values(scenario, measure))
    }

    /// The mean of those values, if there are any.
    pub fn estimate(&self, scenario: &S, measure: &str) -> Option<Estimate> {
        self.findings.estimate(self.values(scenario, measure).iter().map(|&(_, value)| value))
    }

    /// The paired comparison: `measure` in `scenario` less that in `baseline`, over the replications that
    /// gave it in both. If the interval does not cover 0, the two differ.
    pub fn difference(&self, scenario: &S, baseline: &S, measure: &str) -> Option<Estimate> {
        let baseline = self.values(baseline, measure);
        let differences =
            self.values(scenario, measure).iter().filter_map(|(replication, value)| {
                let partner =
                    baseline.binary_search_by_key(replication, |&(number, _)| number).ok()?;
                Some(value - baseline[partner].1)
            });
        self.findings.estimate(differences)
    }

    /// The replications that failed.
    pub fn failures(&self) -> &[Failure] {
        &self.findings.failures
    }

    /// The scenarios that did not reach the wanted [`precision`](super::Study::precision).
    pub fn imprecise(&self) -> impl Iterator<Item = &S> {
        self.findings.imprecise.iter().map(|&scenario| &self.scenarios[scenario])
    }

    /// Writes an SVG plot of `measure`, with error bars. The scenarios lie along an axis with the title
    /// `axis`: to scale if they are all numbers, and else side by side.
    ///
    /// # Errors
    ///
    /// If no replication gave `measure`, or the file cannot be written.
    pub fn plot(
        &self,
        measure: &str,
        axis: &str,
        path: impl AsRef<Path>,
    ) -> Result<(), StudyError> {
        self.findings.require(measure)?;
        let (svg, path) = (plot::svg(&self.findings, measure, axis)?, path.as_ref());
        std::fs::write(path, svg).map_err(|error| StudyError::of_file(path, error))
    }
}

impl<S> Display for Results<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let findings @ Findings { scenarios, measures, failures, .. } = &self.findings;
        let mut table = comfy_table::Table::new();
        let header =
            ["scenario", "replications"].into_iter().chain(measures.iter().map(String::as_str));
        table.load_style(comfy_table::presets::ASCII_MARKDOWN).set_header(header);
        for (index, Scenario { label, finished, .. }) in scenarios.iter().enumerate() {
            let estimates = measures.iter().map(|measure| {
                findings
                    .estimate_of(index, measure)
                    .map(|estimate| estimate.to_string())
                    .unwrap_or_default()
            });
            table.add_row([label.clone(), finished.to_string()].into_iter().chain(estimates));
        }
        write!(
            f,
            "{table}\n\nMeans with {} intervals, from seed {}.",
            findings.level(),
            findings.seed
        )?;
        for &scenario in &findings.imprecise {
            write!(
                f,
                "\nscenario {} did not reach the wanted precision",
                scenarios[scenario].label
            )?;
        }
        failures
            .iter()
            .take(MOST_FAILURES_PRINTED)
            .try_for_each(|failure| write!(f, "\n{failure}"))?;
        match failures.len().saturating_sub(MOST_FAILURES_PRINTED) {
            0 => Ok(()),
            more => write!(f, "\n{more} more replications failed"),
        }
    }
}

/// The results without the scenarios' type.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Findings {
    pub seed: u64,
    confidence: f64,
    /// In the order of their first appearance.
    measures: Vec<String>,
    pub scenarios: Vec<Scenario>,
    failures: Vec<Failure>,
    pub imprecise: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scenario {
    pub label: String,
    finished: u64,
    /// For each measure, its values by the replications' numbers.
    values: Vec<Vec<(u64, f64)>>,
}

impl Findings {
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
                let (scenario, seed) = (label.clone(), self.seed);
                return self.failures.push(Failure { scenario, seed, replication, reason });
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
    pub(super) fn judge(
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

    fn estimate(&self, values: impl Iterator<Item = f64>) -> Option<Estimate> {
        Estimate::of(&values.collect(), self.confidence)
    }

    fn values(&self, scenario: usize, measure: &str) -> &[(u64, f64)] {
        let measure = self.measures.iter().position(|other| other == measure);
        measure
            .and_then(|measure| self.scenarios[scenario].values.get(measure))
            .map_or(&[], Vec::as_slice)
    }

    fn require(&self, measure: &str) -> Result<(), StudyError> {
        let instead = match self.failures.first() {
            _ if self.measures.iter().any(|other| other == measure) => return Ok(()),
            Some(failure) if self.measures.is_empty() => failure.to_string(),
            _ => format!("the measures are `{}`", self.measures.join("`, `")),
        };
        Err(StudyError::new(format_args!("no replication gave a measure `{measure}`; {instead}")))
    }
}
