//! What a study has found.

use std::fmt::{self, Display};
use std::io::Write;
use std::path::Path;

use super::error::StudyError;
use super::estimate::Estimate;
use super::observations::Observations;
use super::replication::Failure;
use super::scenarios::Scenarios;
use super::{plot, table};
use crate::run::files::OutputFile;

/// What a [`Study`](super::Study) has found. It prints as a table, with any warnings and failures
/// below.
///
/// A scenario is found at once if it is borrowed from [`scenarios`](Self::scenarios), or lies near one
/// that was just asked for. Any other takes a search through the list.
#[derive(Clone, Debug, PartialEq)]
pub struct Results<S> {
    pub(super) scenarios: Scenarios<S>,
    pub(super) observations: Observations,
}

impl<S: PartialEq> Results<S> {
    /// The scenarios, in the order given.
    pub fn scenarios(&self) -> &[S] {
        self.scenarios.as_slice()
    }

    /// The value of `measure` in each replication that gave it, with that replication's number.
    pub fn values(&self, scenario: &S, measure: &str) -> &[(u64, f64)] {
        let scenario = self.scenarios.position(scenario);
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

    /// The scenarios that did not reach every wanted [`precision`](super::Study::precision).
    pub fn imprecise(&self) -> impl Iterator<Item = &S> {
        let each = self.scenarios().iter().zip(&self.observations.scenarios);
        each.filter(|(_, observed)| !observed.missed_goals.is_empty()).map(|(scenario, _)| scenario)
    }

    /// Writes an SVG plot of `measure`, with error bars. The scenarios lie along an axis with the title
    /// `axis`: to scale if they are all numbers, and else side by side.
    ///
    /// # Errors
    ///
    /// If no replication gave `measure`, or the file cannot be written. An older file is then left as
    /// it was.
    pub fn plot(
        &self,
        measure: &str,
        axis: &str,
        path: impl AsRef<Path>,
    ) -> Result<(), StudyError> {
        self.observations.require(measure)?;
        let svg = plot::svg(&self.observations, measure, axis)?;
        let path = path.as_ref();
        let write = || {
            let mut file = OutputFile::open(path)?;
            file.write_all(svg.as_bytes())?;
            file.commit()
        };
        write().map_err(|error| StudyError::of_file(path, error))
    }
}

impl<S> Display for Results<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        table::write(f, &self.observations)
    }
}
