//! Running a model.

mod formalism;
mod observer;
mod simulator;
mod stall;
mod tracing;

pub use formalism::{Classic, Formalism, Parallel};
pub use observer::Observer;
pub use simulator::Simulator;
pub use tracing::{Tracing, Untraced};
