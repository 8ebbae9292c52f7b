//! Models between signals and discrete messages.

mod piecewise;
mod sampler;
mod threshold;

pub use piecewise::Piecewise;
pub use sampler::Sampler;
pub use threshold::Threshold;
