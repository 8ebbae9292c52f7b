//! Measures that are taken again and again in a run.

use std::fmt::Display;
use std::string::String;
use std::vec::Vec;
use std::{format, io, vec};

use super::estimate::Estimate;
use super::observations::Observations;
use crate::base::Time;
use crate::modelling::stats::{Tally, mser};
use crate::output::plot::{Curve, Style, curves};

const AT: &str = " at time ";

/// Welch's moving average reaches this share of the points to either side.
const WINDOW: f64 = 0.025;

/// The name for the value of `measure` at one time of a run, as in `waiting at time 60`. The results know such
/// values together, as the measure [over time](super::Results::over_time).
pub fn at(measure: impl Display, time: impl Time) -> String {
    format!("{measure}{AT}{}", time.to_f64())
}

/// The measure and the time in a name that [`at`] has made.
pub(super) fn split(name: &str) -> Option<(&str, f64)> {
    let (measure, time) = name.rsplit_once(AT)?;
    Some((measure, time.parse().ok()?))
}

/// The estimates of `measure` in one scenario, in the order of their times.
pub(super) fn estimates(
    observations: &Observations,
    scenario: usize,
    measure: &str,
) -> Vec<(f64, Estimate)> {
    let mut points = Vec::from_iter(observations.measures.iter().filter_map(|name| {
        let (_, time) = split(name).filter(|(its, _)| *its == measure)?;
        Some((time, observations.estimate_of(scenario, name)?))
    }));
    points.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    points
}

/// The time of the first point that MSER keeps.
pub(super) fn warm_up(points: &[(f64, Estimate)]) -> Option<f64> {
    let means = Vec::from_iter(points.iter().map(|(_, estimate)| estimate.mean));
    mser(&means).map(|dropped| points[dropped].0)
}

/// The mean of each scenario, in the band of its intervals.
pub(super) fn bands(observations: &Observations, measure: &str, axis: &str) -> io::Result<String> {
    let mut all = Vec::new();
    for (colour, scenario) in observations.scenarios.iter().enumerate() {
        let points = estimates(observations, colour, measure);
        let upper = points.iter().map(|(time, estimate)| (*time, estimate.high()));
        let lower = points.iter().rev().map(|(time, estimate)| (*time, estimate.low()));
        all.push(Curve {
            name: None,
            colour,
            style: Style::Band,
            points: upper.chain(lower).collect(),
        });
        all.push(Curve {
            name: Some(scenario.label.clone()),
            colour,
            style: Style::Line,
            points: means(&points),
        });
    }
    curves(axis, &format!("{measure}, with {} intervals", observations.level()), all)
}

/// Welch's plot: the means, their moving average, and where MSER ends the warm-up.
pub(super) fn welch(points: &[(f64, Estimate)], measure: &str) -> io::Result<String> {
    let means = means(points);
    let window = ((WINDOW * means.len() as f64) as usize).max(1);
    let mut sums = vec![0.0];
    means.iter().for_each(|(_, mean)| sums.push(sums[sums.len() - 1] + mean));
    let smoothed = (0..means.len().saturating_sub(window)).map(|middle| {
        let reach = window.min(middle);
        (
            means[middle].0,
            (sums[middle + reach + 1] - sums[middle - reach]) / (2 * reach + 1) as f64,
        )
    });
    let named =
        |name: String, colour, style, points| Curve { name: Some(name), colour, style, points };
    let mut all = vec![
        named("mean of the replications".into(), 0, Style::Faint, means.clone()),
        named(format!("moving average of {}", 2 * window + 1), 0, Style::Line, smoothed.collect()),
    ];
    if let Some(time) = warm_up(points) {
        let range: Tally = means.iter().map(|&(_, mean)| mean).collect();
        all.push(named(
            format!("MSER: {time}"),
            1,
            Style::Line,
            vec![(time, range.min()), (time, range.max())],
        ));
    }
    curves("time", measure, all)
}

fn means(points: &[(f64, Estimate)]) -> Vec<(f64, f64)> {
    points.iter().map(|(time, estimate)| (*time, estimate.mean)).collect()
}
