//! What a study has found.

use std::fmt::{self, Display};
use std::path::Path;
use std::vec::Vec;

use super::error::StudyError;
use super::estimate::Estimate;
use super::observations::Observations;
use super::replication::Failure;
use super::scenarios::Scenarios;
use super::{over_time, page, plot, table};
use crate::output::plot::save;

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

    /// The scenario that [`find_best`](super::Study::find_best) has found to be the best, if it came to an end.
    pub fn best(&self) -> Option<&S> {
        Some(&self.scenarios()[self.observations.contest.as_ref()?.winner()?])
    }

    /// The scenarios that [`find_best`](super::Study::find_best) has not ruled out.
    pub fn contenders(&self) -> impl Iterator<Item = &S> {
        let contenders = self.observations.contest.iter().flat_map(|contest| &contest.contenders);
        contenders.map(|&scenario| &self.scenarios()[scenario])
    }

    /// Each time [`at`](super::at) which `measure` was taken, with its mean over the replications, in order.
    pub fn over_time(&self, scenario: &S, measure: &str) -> Vec<(f64, Estimate)> {
        let scenario = self.scenarios.position(scenario);
        scenario
            .map(|scenario| over_time::estimates(&self.observations, scenario, measure))
            .unwrap_or_default()
    }

    /// The time from which `measure` [over time](Self::over_time) is steady, by [MSER](crate::stats::mser). There is
    /// none if the runs are too short to tell.
    pub fn warm_up(&self, scenario: &S, measure: &str) -> Option<f64> {
        over_time::warm_up(&self.over_time(scenario, measure))
    }

    /// Writes Welch's plot of `measure` [over time](Self::over_time) as SVG, with the end of the
    /// [warm-up](Self::warm_up) marked.
    ///
    /// # Errors
    ///
    /// If `scenario` has no such values, or the file cannot be written. An older file is then left as it was.
    pub fn plot_warm_up(
        &self,
        scenario: &S,
        measure: &str,
        path: impl AsRef<Path>,
    ) -> Result<(), StudyError> {
        let points = self.over_time(scenario, measure);
        if points.is_empty() {
            return Err(StudyError::new(format_args!(
                "this scenario has no values of `{measure}` that `study::at` has named"
            )));
        }
        over_time::welch(&points, measure)
            .and_then(|svg| save(&svg, path.as_ref()))
            .map_err(StudyError::caused_by)
    }

    /// Writes an SVG plot of `measure`, with error bars. The scenarios lie along an axis with the title
    /// `axis`: to scale if they are all numbers, and else side by side, or one below the other if their names are long. A measure
    /// [over time](Self::over_time) has that for its axis, and a line in a band for each scenario.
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
        plot::write(&self.observations, measure, Some(axis), path.as_ref())
    }

    /// Writes one HTML file with the table, its warnings, and a plot of each measure.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. An older file is then left as it was.
    pub fn report(&self, path: impl AsRef<Path>) -> Result<(), StudyError> {
        page::save(&self.observations, path.as_ref())
    }
}

impl<S> Display for Results<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        table::write(f, &self.observations)
    }
}
