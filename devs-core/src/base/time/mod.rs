//! The time bases.

mod any;
mod arithmetic;
mod ticks;
mod time_base;

pub use any::AnyTime;
pub(crate) use arithmetic::BLOCK;
pub use arithmetic::{Arithmetic, Fractional};
pub use ticks::Ticks;
pub use time_base::Time;
