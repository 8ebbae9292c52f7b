//! What `equations!` calls. None of it is public API.

#![allow(missing_docs, reason = "public only so that generated code can reach it")]

pub use std::vec;

use super::numbers::Real;
pub use super::solver::{Declarations, Member, Reader, System, Watched, Writer};

#[diagnostic::on_unimplemented(
    message = "an equation gives a `Real` or an `f64`, and this is a `{Self}`",
    label = "not a real number",
    note = "write a whole number with a point, as in `1.0`"
)]
pub trait Number: Into<Real> {}

impl Number for Real {}
impl Number for f64 {}

#[inline]
pub fn real(number: impl Number) -> Real {
    number.into()
}
