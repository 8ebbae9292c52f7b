//! A system of equations as an atomic model.

mod atomic;
mod integrator;
#[cfg(feature = "serde")]
mod stored;

pub use integrator::{Equations, Integrator};
