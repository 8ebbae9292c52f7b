//! One measure against the scenarios.

use std::path::Path;
use std::string::String;
use std::vec::Vec;
use std::{format, io};

use plotters::prelude::*;

use super::error::StudyError;
use super::estimate::Estimate;
use super::observations::Observations;
use super::over_time;
use crate::output::plot::{Axis, COLOURS, Size, Unit, framed, padded_range, save, xml_safe};

const SERIES_COLOUR: RGBColor = COLOURS[0];

/// About this many letters fit along the x axis.
const LETTERS_ACROSS: usize = 64;
const MOST_LETTERS: usize = 80;
const LETTER_WIDTH: u32 = 9;
const ROW_HEIGHT: u32 = 24;

pub(super) fn write(
    observations: &Observations,
    measure: &str,
    axis: Option<&str>,
    path: &Path,
) -> Result<(), StudyError> {
    save(&svg(observations, measure, axis)?, path).map_err(StudyError::caused_by)
}

/// Plots `measure` against the scenarios or, if it was taken over time, against that.
pub(super) fn svg(
    observations: &Observations,
    measure: &str,
    axis: Option<&str>,
) -> Result<String, StudyError> {
    let is_over_time =
        |name: &String| over_time::split(name).is_some_and(|(its, _)| its == measure);
    let svg = match observations.require(measure) {
        Ok(()) => error_bars(observations, measure, axis.unwrap_or("scenario")),
        Err(_) if observations.measures.iter().any(is_over_time) => {
            over_time::bands(observations, measure, axis.unwrap_or("time"))
        }
        Err(error) => return Err(error),
    };
    svg.map_err(StudyError::caused_by)
}

fn error_bars(observations: &Observations, measure: &str, axis: &str) -> io::Result<String> {
    let labels =
        Vec::from_iter(observations.scenarios.iter().map(|scenario| scenario.label.as_str()));
    let numbers: Option<Vec<f64>> =
        labels.iter().map(|label| label.parse().ok().filter(|x: &f64| x.is_finite())).collect();
    let places =
        numbers.clone().unwrap_or_else(|| (0..labels.len()).map(|index| index as f64).collect());
    let estimates = Vec::from_iter(
        (0..labels.len()).map(|scenario| observations.estimate_of(scenario, measure)),
    );
    let x_unit = Unit::fitting(places.iter().copied());
    let y_unit = Unit::fitting(estimates.iter().flatten().flat_map(|y| [y.mean, y.half_width]));
    let places = Vec::from_iter(places.into_iter().map(|x| x_unit.count(x)));
    let mut points = Vec::from_iter(places.iter().zip(estimates).filter_map(|(&x, estimate)| {
        let y = estimate?;
        Some((
            x,
            Estimate { mean: y_unit.count(y.mean), half_width: y_unit.count(y.half_width), ..y },
        ))
    }));
    points.sort_by(|(a, _), (b, _)| a.total_cmp(b));

    let x_range =
        if numbers.is_some() { padded_range(places) } else { -0.5..labels.len() as f64 - 0.5 };
    let y_range = padded_range(points.iter().flat_map(|(_, y)| [y.low(), y.mean, y.high()]));
    let title = format!("{measure}, with {} intervals", observations.level());
    let tick = |&x: &f64| match numbers {
        Some(_) => x_unit.label(x),
        None if x.fract() == 0.0 => labels
            .get(x as usize)
            .map(|label| format!("{:.MOST_LETTERS$}", xml_safe(label)))
            .unwrap_or_default(),
        None => String::new(),
    };

    let ticks = if numbers.is_some() { 10 } else { labels.len() + 1 };
    let x = Axis { title: axis, range: x_range, ticks, label: &tick };
    let y = Axis { title: &title, range: y_range, ticks: 11, label: &|&y| y_unit.label(y) };

    // Names that would overprint each other stand one below the other, and the bars lie.
    let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or_default();
    let is_turned = numbers.is_none() && longest * labels.len() > LETTERS_ACROSS;
    let (size, x, y) = if is_turned {
        let left = Size::USUAL.left / 2 + LETTER_WIDTH * longest.min(MOST_LETTERS) as u32;
        let height = Size::USUAL.height.max(ROW_HEIGHT * (labels.len() as u32 + 4));
        (
            Size { left, height },
            Axis { ticks: 6, ..y },
            Axis { range: x.range.end..x.range.start, ..x },
        )
    } else {
        (Size::USUAL, x, y)
    };
    let at = |place, value| if is_turned { (value, place) } else { (place, value) };
    let across = if is_turned { [(0, -5), (0, 5)] } else { [(-5, 0), (5, 0)] };
    framed(size, x, y, |chart| {
        if numbers.is_some() {
            chart.draw_series(LineSeries::new(
                points.iter().map(|(x, y)| (*x, y.mean)),
                SERIES_COLOUR.mix(0.4),
            ))?;
        }
        chart.draw_series(
            points.iter().map(|&(x, y)| Circle::new(at(x, y.mean), 3, SERIES_COLOUR.filled())),
        )?;
        let bounded = points.iter().filter(|(_, y)| y.half_width.is_finite());
        chart.draw_series(bounded.clone().flat_map(|&(x, y)| {
            [y.low(), y.high()]
                .map(|end| EmptyElement::at(at(x, end)) + PathElement::new(across, SERIES_COLOUR))
        }))?;
        chart
            .draw_series(bounded.map(|&(x, y)| {
                PathElement::new([at(x, y.low()), at(x, y.high())], SERIES_COLOUR)
            }))?;
        Ok(())
    })
}
