//! Named streams of random numbers, derived from one seed.
//!
//! ```
//! use devs_core::random::Streams;
//! use devs_core::random::rand_distr::{Distribution, Exp};
//!
//! let streams = Streams::new(1, 0);
//! let gap: f64 = Exp::new(0.8)?.sample(&mut streams.named("arrivals"));
//! assert_eq!(gap, Exp::new(0.8)?.sample(&mut streams.named("arrivals")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod distributions;
mod rates;
mod sampler;
mod streams;

pub use choices::{Between, Whole};
pub use distributions::{DistributionError, Empirical, Fixed, Truncated};
/// The version of rand whose traits a [`Stream`] implements.
pub use rand;
/// The distributions that go with it.
pub use rand_distr;
pub use rates::Rates;
pub use sampler::Sampler;
pub use streams::{Stream, Streams};
