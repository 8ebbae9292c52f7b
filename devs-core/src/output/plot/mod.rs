//! Plots as SVG.

mod axes;
mod curves;
mod frame;
mod save;

#[cfg(feature = "study")]
pub(crate) use axes::{Unit, padded_range, xml_safe};
pub(crate) use curves::{Curve, Style, curves};
#[cfg(feature = "study")]
pub(crate) use frame::{Axis, COLOURS, Size, framed};
pub(crate) use save::save;
