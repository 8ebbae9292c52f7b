//! Values that change with time.

mod comparison;
mod functions;
mod real;
mod roots;
mod signal;

pub(super) use comparison::{Outlook, after, with_outlook};
pub use real::Real;
pub(super) use roots::first_exit;
pub use signal::Signal;
pub(super) use signal::Trajectory;
