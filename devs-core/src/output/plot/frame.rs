//! What every plot has around its data.

use std::io;
use std::ops::Range;
use std::string::String;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::axes::xml_safe;

const GRID_COLOUR: RGBColor = RGBColor(232, 234, 238);
pub(super) const FONT: (&str, u32) = ("sans-serif", 17);

/// For the series, in order.
pub(crate) const COLOURS: [RGBColor; 7] = [
    RGBColor(29, 78, 216),
    RGBColor(213, 94, 0),
    RGBColor(0, 140, 100),
    RGBColor(170, 68, 153),
    RGBColor(190, 140, 0),
    RGBColor(60, 160, 220),
    RGBColor(70, 70, 70),
];

/// The pixels to the right of the labels of the y axis.
const DATA_WIDTH: u32 = 640;

#[derive(Clone, Copy)]
pub(crate) struct Size {
    /// The pixels for the labels of the y axis.
    pub left: u32,
    pub height: u32,
}

impl Size {
    pub(crate) const USUAL: Self = Self { left: 80, height: 440 };
}

pub(crate) struct Axis<'a> {
    pub title: &'a str,
    pub range: Range<f64>,
    /// The most ticks.
    pub ticks: usize,
    pub label: &'a dyn Fn(&f64) -> String,
}

type Chart<'a> = ChartContext<'a, SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// The plot with these axes, in which `draw` draws the data.
pub(crate) fn framed(
    size: Size,
    x: Axis<'_>,
    y: Axis<'_>,
    draw: impl FnOnce(&mut Chart<'_>) -> Result<(), DrawingAreaErrorKind<io::Error>>,
) -> io::Result<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (size.left + DATA_WIDTH, size.height))
        .into_drawing_area();
    let draw_all = || {
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(20)
            .x_label_area_size(50)
            .y_label_area_size(size.left)
            .build_cartesian_2d(x.range, y.range)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID_COLOUR)
            .label_style(FONT)
            .x_labels(x.ticks)
            .y_labels(y.ticks)
            .x_label_formatter(x.label)
            .y_label_formatter(y.label)
            .x_desc(xml_safe(x.title))
            .y_desc(xml_safe(y.title))
            .draw()?;
        draw(&mut chart)?;
        area.present()
    };
    draw_all().map_err(io::Error::other)?;
    drop(area);
    Ok(svg)
}
