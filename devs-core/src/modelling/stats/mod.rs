//! Statistics for a model to gather, each in memory that does not grow with the length of the run.
//!
//! A figure of nothing is NaN. List the fields in `#[statistics(...)]`, so that
//! [`Simulator::discard_warm_up`](crate::Simulator::discard_warm_up) finds them.
//!
//! ```
//! use devs_core::prelude::*;
//! use devs_core::stats::Tally;
//!
//! #[atomic]
//! #[inputs(weight: f64)]
//! #[derive(Debug)]
//! enum Scale {
//!     #[statistics(weights)]
//!     #[external(weight(weight) => { weights.record(weight); continue })]
//!     Weighing { weights: Tally },
//! }
//! ```

mod batch_means;
mod edges;
mod grouped;
mod histogram;
mod quantiles;
mod share;
mod split_time;
mod tally;
mod time_weighted;
mod warm_up;

pub use batch_means::BatchMeans;
pub use grouped::Grouped;
pub use histogram::Histogram;
pub use quantiles::Quantiles;
pub use share::Share;
#[cfg(feature = "blocks")]
pub(super) use split_time::SplitTime;
pub use tally::Tally;
pub use time_weighted::TimeWeighted;
pub use warm_up::mser;
