//! Several series over one numeric axis.

use std::io;
use std::string::String;
use std::vec::Vec;

use plotters::prelude::*;

use super::axes::{Unit, padded_range, xml_safe};
use super::frame::{Axis, COLOURS, FONT, Size, framed};

/// In pixels.
const LEGEND_ROW: u32 = 24;
const DATA_HEIGHT: f64 = 350.0;

pub(crate) struct Curve {
    /// For the legend.
    pub name: Option<String>,
    /// Curves of the same number have the same colour.
    pub colour: usize,
    pub style: Style,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    #[cfg(feature = "study")]
    Line,
    Faint,
    #[cfg(feature = "fit")]
    Dots,
    /// The points are the outline of an area.
    #[cfg(feature = "study")]
    Band,
}

/// Points that are not finite are left out.
pub(crate) fn curves(x_title: &str, y_title: &str, mut curves: Vec<Curve>) -> io::Result<String> {
    curves
        .iter_mut()
        .for_each(|curve| curve.points.retain(|(x, y)| x.is_finite() && y.is_finite()));
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let x_unit = Unit::fitting(points().map(|&(x, _)| x));
    let y_unit = Unit::fitting(points().map(|&(_, y)| y));
    let x_range = padded_range(points().map(|&(x, _)| x_unit.count(x)));
    let mut y_range = padded_range(points().map(|&(_, y)| y_unit.count(y)));
    // The legend has its room above the data, which so keep their height.
    let legend_height =
        LEGEND_ROW * curves.iter().filter(|curve| curve.name.is_some()).count() as u32;
    let size = Size { height: Size::USUAL.height + legend_height, ..Size::USUAL };
    y_range.end += (y_range.end - y_range.start) * f64::from(legend_height) / DATA_HEIGHT;
    let x = Axis { title: x_title, range: x_range, ticks: 10, label: &|&x| x_unit.label(x) };
    let y = Axis { title: y_title, range: y_range, ticks: 11, label: &|&y| y_unit.label(y) };
    framed(size, x, y, |chart| {
        for curve in &curves {
            let colour = COLOURS[curve.colour % COLOURS.len()];
            let points = curve.points.iter().map(|&(x, y)| (x_unit.count(x), y_unit.count(y)));
            let drawn = match curve.style {
                #[cfg(feature = "study")]
                Style::Line => chart.draw_series(LineSeries::new(points, colour.stroke_width(2))),
                Style::Faint => chart.draw_series(LineSeries::new(points, colour.mix(0.35))),
                #[cfg(feature = "fit")]
                Style::Dots => {
                    chart.draw_series(points.map(|point| Circle::new(point, 2, colour.filled())))
                }
                #[cfg(feature = "study")]
                Style::Band => {
                    chart.draw_series([Polygon::new(Vec::from_iter(points), colour.mix(0.15))])
                }
            }?;
            if let Some(name) = &curve.name {
                let shade = colour.mix(if curve.style == Style::Faint { 0.35 } else { 1.0 });
                let key =
                    move |(x, y)| PathElement::new([(x, y), (x + 18, y)], shade.stroke_width(3));
                drawn.label(xml_safe(name)).legend(key);
            }
        }
        if curves.iter().all(|curve| curve.name.is_none()) {
            return Ok(());
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperLeft).label_font(FONT).draw()
    })
}
