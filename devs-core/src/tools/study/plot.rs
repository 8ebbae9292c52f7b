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
    let estimates = (0..labels.len()).map(|scenario| observations.estimate_of(scenario, measure));
    let mut points: Vec<(f64, Estimate)> =
        places.iter().zip(estimates).filter_map(|(&x, estimate)| Some((x, estimate?))).collect();
    points.sort_by(|(a, _), (b, _)| a.total_cmp(b));

    let x_range =
        if numbers.is_some() { padded_range(places) } else { -0.5..labels.len() as f64 - 0.5 };
    let y_range = padded_range(points.iter().flat_map(|(_, y)| [y.low(), y.mean, y.high()]));
    let title = format!("{measure}, with {} intervals", observations.level());
    let tick = |&x: &f64| match numbers {
        Some(_) => rounded(x),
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
            .y_label_formatter(&|&y| rounded(y))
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

/// The text of a tick, without the rounding errors that its value has gathered.
fn rounded(value: f64) -> String {
    let value = format!("{value:.11e}").parse::<f64>().unwrap_or(value) + 0.0;
    AnyTime::from(value).to_string()
}

/// XML has no way to write most control characters.
fn xml_safe(text: &str) -> String {
    text.replace(char::is_control, " ")
}
