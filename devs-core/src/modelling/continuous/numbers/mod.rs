//! Values that change with time.

mod comparison;
mod functions;
mod outlook;
mod real;
mod roots;
mod signal;

pub(super) use outlook::{Outlook, after, with_outlook};
pub use real::Real;
pub(super) use roots::first_exit;
pub use signal::Signal;
pub(super) use signal::Trajectory;
