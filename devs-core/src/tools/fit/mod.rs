#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/fitting.md")]

mod error;
mod estimators;
mod fits;
mod fitted;
mod law;
mod sample;
mod triangular;

pub use error::FitError;
pub use fits::{Fit, Fits};
pub use fitted::{Family, Fitted};
