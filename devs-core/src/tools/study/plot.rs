//! One measure against the scenarios.

use std::format;
use std::ops::Range;
use std::string::{String, ToString};
use std::vec::Vec;

use plotters::prelude::*;

use super::error::StudyError;
use super::estimate::Estimate;
use super::observations::Observations;
use crate::base::AnyTime;
use crate::modelling::stats::Tally;

const SIZE: (u32, u32) = (720, 440);
const SERIES_COLOUR: RGBColor = RGBColor(29, 78, 216);
const GRID_COLOUR: RGBColor = RGBColor(232, 234, 238);
const FONT: (&str, u32) = ("sans-serif", 17);

pub(super) fn svg(
    observations: &Observations,
    measure: &str,
    axis: &str,
) -> Result<String, StudyError> {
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
        None if x.fract() == 0.0 => {
            labels.get(x as usize).map(|label| xml_safe(label)).unwrap_or_default()
        }
        None => String::new(),
    };

    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    let draw = || {
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(20)
            .x_label_area_size(50)
            .y_label_area_size(80)
            .build_cartesian_2d(x_range, y_range)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID_COLOUR)
            .label_style(FONT)
            .x_labels(if numbers.is_some() { 10 } else { labels.len() + 1 })
            .x_label_formatter(&tick)
            .y_label_formatter(&|&y| y_unit.label(y))
            .x_desc(xml_safe(axis))
            .y_desc(xml_safe(&title))
            .draw()?;
        if numbers.is_some() {
            chart.draw_series(LineSeries::new(
                points.iter().map(|(x, y)| (*x, y.mean)),
                SERIES_COLOUR.mix(0.4),
            ))?;
        }
        chart.draw_series(
            points.iter().map(|&(x, y)| Circle::new((x, y.mean), 3, SERIES_COLOUR.filled())),
        )?;
        let bounded = points.iter().filter(|(_, y)| y.half_width.is_finite());
        chart.draw_series(bounded.clone().flat_map(|&(x, y)| {
            let cap = |end| {
                EmptyElement::at((x, end)) + PathElement::new([(-5, 0), (5, 0)], SERIES_COLOUR)
            };
            [cap(y.low()), cap(y.high())]
        }))?;
        chart.draw_series(
            bounded.map(|&(x, y)| PathElement::new([(x, y.low()), (x, y.high())], SERIES_COLOUR)),
        )?;
        area.present()
    };
    draw().map_err(StudyError::new)?;
    drop(area);
    Ok(svg)
}

/// The range of the finite `values`, with a margin.
fn padded_range(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let values: Tally = values.into_iter().filter(|value| value.is_finite()).collect();
    let (low, high) = (values.min(), values.max());
    let is_flat = high - low <= 1e-9 * high.abs();
    let margin = if is_flat { (0.1 * high.abs()).max(1.0) } else { 0.06 * (high - low) };
    low - margin..high + margin
}

/// The power of ten in which an axis is drawn. plotters looks for ticks with an absolute tolerance, and
/// for ever if the span overflows, so it is given only everyday numbers.
#[derive(Clone, Copy)]
struct Unit {
    exponent: i32,
}

impl Unit {
    fn fitting(values: impl Iterator<Item = f64>) -> Self {
        let largest = values.filter(|value| value.is_finite()).map(f64::abs).fold(0.0, f64::max);
        let is_everyday = largest == 0.0 || (1e-3..1e12).contains(&largest);
        Self { exponent: if is_everyday { 0 } else { largest.log10().floor() as i32 } }
    }

    /// How many of this unit `value` is.
    fn count(self, value: f64) -> f64 {
        // In two steps, since the least units are no `f64`.
        let half = self.exponent / 2;
        value / 10_f64.powi(half) / 10_f64.powi(self.exponent - half)
    }

    /// The text of the tick at `count` units, without the rounding errors that it has gathered. A tick
    /// beyond the largest `f64` has none.
    fn label(self, count: f64) -> String {
        let rounded = format!("{count:.11e}").parse().unwrap_or(count);
        match format!("{rounded}e{}", self.exponent).parse::<f64>() {
            // Adding 0 drops the sign of -0.
            Ok(value) if value.is_finite() => AnyTime::from(value + 0.0).to_string(),
            _ => String::new(),
        }
    }
}

/// Blanks the characters that XML cannot hold: most control characters, U+FFFE and U+FFFF.
fn xml_safe(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ")
}
