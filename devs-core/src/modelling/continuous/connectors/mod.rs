//! Models between signals and discrete messages.

mod piecewise;
mod sampler;
mod threshold;

pub use piecewise::Piecewise;
pub use sampler::PeriodicSampler;
pub use threshold::Threshold;
