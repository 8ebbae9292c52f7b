//! Scenarios times replications, on all cores, with confidence intervals.
//!
//! ```
//! use devs_core::random::rand::RngExt;
//! use devs_core::study::Study;
//!
//! let results = Study::new([6, 20]).replications(500).run(|&sides, streams| {
//!     // A real study builds a model here, runs it, and reads its statistics.
//!     let roll = streams.named("die").random_range(1..=sides);
//!     Ok([("roll", f64::from(roll))])
//! })?;
//! assert!(results.estimate(&6, "roll").is_some_and(|roll| roll.covers(3.5)));
//! println!("{results}");
//! # Ok::<(), devs_core::study::StudyError>(())
//! ```

mod builder;
#[cfg(feature = "mpi")]
mod cluster;
#[cfg(feature = "mpi")]
mod communicator;
mod error;
mod estimate;
mod executor;
pub(crate) mod factorial;
#[cfg(feature = "cli")]
mod flags;
mod observations;
mod over_time;
mod page;
mod plan;
mod plot;
mod recorder;
mod replication;
mod results;
mod rounds;
mod saved;
mod scenarios;
mod selection;
mod table;

pub use builder::Study;
#[cfg(feature = "mpi")]
pub use cluster::Cluster;
pub use error::StudyError;
pub use estimate::{Estimate, Precision};
#[cfg(feature = "cli")]
pub use flags::StudyFlags;
pub use over_time::at;
pub use plan::Best;
pub use replication::Failure;
pub use results::Results;

#[doc(inline)]
pub use factorial::factorial;
