//! The settings of a study, and the rules that they must meet.

use std::collections::HashSet;
use std::path::PathBuf;
use std::string::String;
use std::vec::Vec;
use std::{format, mem};

use super::estimate::Precision;

/// Every value is kept, for paired comparisons.
const MOST_REPLICATIONS: u64 = 100_000_000;

/// A selection keeps a figure for each pair of scenarios.
const MOST_TO_SELECT_FROM: usize = 2000;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub seed: u64,
    pub replications: u64,
    pub confidence: f64,
    pub goals: Vec<Goal>,
    pub threads: Option<usize>,
    pub csv: Option<PathBuf>,
    /// Whether the study goes on from what `csv` holds.
    pub resumes: bool,
    pub selection: Option<Selection>,
    /// Measures, each with the file for its plot.
    pub plots: Vec<(String, PathBuf)>,
    pub report: Option<PathBuf>,
}

/// Which end of a measure is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Best {
    /// The lowest mean, as of a cost.
    Lowest,
    /// The highest mean, as of a throughput.
    Highest,
}

/// The search for the best scenario, within `most` replications of each.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Selection {
    pub measure: String,
    pub best: Best,
    pub indifference: f64,
    pub most: u64,
}

/// A precision that one measure is to reach, within `most` replications.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub measure: String,
    pub precision: Precision,
    pub most: u64,
}

impl Plan {
    /// Adds `goal`, in place of one that has the same measure and the same kind of precision.
    pub(super) fn add_goal(&mut self, goal: Goal) {
        let kind = mem::discriminant(&goal.precision);
        self.goals.retain(|other| {
            other.measure != goal.measure || mem::discriminant(&other.precision) != kind
        });
        self.goals.push(goal);
    }

    /// The most replications of each goal, and of the selection.
    pub(super) fn limits(&self) -> impl Iterator<Item = u64> + Clone {
        let selection = self.selection.iter().map(|selection| selection.most);
        self.goals.iter().map(|goal| goal.most).chain(selection)
    }

    /// Says why this plan makes no sense for scenarios with these labels.
    pub(super) fn check(&self, labels: &[String]) -> Result<(), String> {
        let Self { replications, confidence, goals, threads, selection, .. } = self;
        let mut seen = HashSet::new();
        if let Some(label) = labels.iter().find(|label| !seen.insert(*label)) {
            return Err(format!("two scenarios are named `{label}`"));
        }
        let limits = self.limits();
        let lowest_limit = limits.clone().min().unwrap_or(*replications);
        let highest_limit = limits.max().unwrap_or(*replications);
        let is_attainable = goals.iter().all(|goal| match goal.precision {
            Precision::Absolute(width) | Precision::Relative(width) => width > 0.0,
        });
        let rules = [
            (!labels.is_empty(), "a study needs a scenario".into()),
            (*replications > 0, "a study needs a replication".into()),
            (*threads != Some(0), "a study needs a thread".into()),
            (is_attainable, "a precision is above 0".into()),
            (
                selection
                    .as_ref()
                    .is_none_or(|one| one.indifference > 0.0 && one.indifference.is_finite()),
                "the difference that matters in a selection is above 0, and finite".into(),
            ),
            (
                selection.is_none() || *replications > 1,
                "a selection needs two replications to begin with".into(),
            ),
            (
                selection.is_none() || labels.len() <= MOST_TO_SELECT_FROM,
                format!("a selection is among at most {MOST_TO_SELECT_FROM} scenarios"),
            ),
            (
                lowest_limit >= *replications,
                format!(
                    "at most {lowest_limit} replications are fewer than the first {replications}"
                ),
            ),
            (
                *confidence > 0.0 && *confidence < 1.0,
                format!(
                    "a level of confidence lies between 0 and 1, as 0.95 does, and {confidence} does not"
                ),
            ),
            (
                highest_limit.saturating_mul(labels.len() as u64) <= MOST_REPLICATIONS,
                format!("a study has at most {MOST_REPLICATIONS} replications in all"),
            ),
        ];
        rules
            .into_iter()
            .try_for_each(|(holds, otherwise)| if holds { Ok(()) } else { Err(otherwise) })
    }
}
