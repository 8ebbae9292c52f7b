//! A run as one HTML file that needs no network, and a cell space as an image.
//!
//! ```
//! # use devs_core::prelude::*;
//! # #[atomic] #[derive(Debug)] enum Light { #[ta(1)] #[internal(Off)] On, Off }
//! use devs_core::report::Report;
//!
//! let mut sim = Simulator::classic(Light::On)?.trace(Report::new());
//! sim.run_until(10.0)?;
//! # let folder = std::env::temp_dir();
//! sim.tracer().save(folder.join("light.html"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod early;
mod lanes;
mod map;
mod page;
mod plots;
mod run;
mod series;
mod summary;
mod table;
mod times;
mod tracer;

#[cfg(feature = "cli")]
pub(crate) use map::ImageFormat;
pub use map::Map;
pub use tracer::Report;
