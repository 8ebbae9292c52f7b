//! What a study has found.

use std::fmt::{self, Display};
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

use super::error::StudyError;
use super::estimate::Estimate;
use super::observations::{Observations, Scenario};
use super::plot;
use super::replication::Failure;

const MOST_FAILURES_PRINTED: usize = 10;

/// What a [`Study`](super::Study) has found. It prints as a table, with any failures below.
#[derive(Clone, Debug, PartialEq)]
pub struct Results<S> {
    pub(super) scenarios: Vec<S>,
    pub(super) observations: Observations,
}

impl<S: PartialEq> Results<S> {
    /// The scenarios, in the order given.
    pub fn scenarios(&self) -> &[S] {
        &self.scenarios
    }

    /// The value of `measure` in each replication that gave it, with that replication's number.
    pub fn values(&self, scenario: &S, measure: &str) -> &[(u64, f64)] {
        let scenario = self.scenarios.iter().position(|other| other == scenario);
        scenario.map_or(&[], |scenario| self.observations.values(scenario, measure))
    }

    /// The mean of `measure` over the replications of `scenario`, if any gave it.
    pub fn estimate(&self, scenario: &S, measure: &str) -> Option<Estimate> {
        self.observations.estimate(self.values(scenario, measure).iter().map(|&(_, value)| value))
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
        self.observations.estimate(differences)
    }

    /// The replications that failed.
    pub fn failures(&self) -> &[Failure] {
        &self.observations.failures
    }

    /// The scenarios that did not reach the wanted [`precision`](super::Study::precision).
    pub fn imprecise(&self) -> impl Iterator<Item = &S> {
        self.observations.imprecise.iter().map(|&scenario| &self.scenarios[scenario])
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
        self.observations.require(measure)?;
        let svg = plot::svg(&self.observations, measure, axis)?;
        let path = path.as_ref();
        std::fs::write(path, svg).map_err(|error| StudyError::of_file(path, error))
    }
}

impl<S> Display for Results<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let observations @ Observations { scenarios, measures, failures, .. } = &self.observations;
        let mut table = comfy_table::Table::new();
        let header =
            ["scenario", "replications"].into_iter().chain(measures.iter().map(String::as_str));
        table.load_style(comfy_table::presets::ASCII_MARKDOWN).set_header(header);
        for (index, Scenario { label, finished, .. }) in scenarios.iter().enumerate() {
            let estimates = measures.iter().map(|measure| {
                observations
                    .estimate_of(index, measure)
                    .map(|estimate| estimate.to_string())
                    .unwrap_or_default()
            });
            table.add_row([label.clone(), finished.to_string()].into_iter().chain(estimates));
        }
        write!(
            f,
            "{table}\n\nMeans with {} intervals, from seed {}.",
            observations.level(),
            observations.seed
        )?;
        for &scenario in &observations.imprecise {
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
