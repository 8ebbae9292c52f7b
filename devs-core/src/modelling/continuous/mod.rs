#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/continuous.md")]

mod connectors;
mod model;
mod numbers;
#[allow(missing_docs, reason = "public only so that generated code can reach it")]
mod solver;

pub use connectors::{PeriodicSampler, Piecewise, Threshold};
/// Makes a struct of parameters a system of equations. The [module's page](self) is its reference.
pub use devs_macros::equations;
pub use model::{Equations, Integrator};
pub use numbers::{Real, Signal};
pub use solver::{Method, Quantum};

#[doc(hidden)]
pub mod hidden;
