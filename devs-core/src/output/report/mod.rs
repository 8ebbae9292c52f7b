//! A run as one HTML file that needs no network.
//!
//! ```
//! # use devs_core::prelude::*;
//! # #[atomic] #[derive(Debug)] enum Light { #[ta(1)] #[internal(Off)] On, Off }
//! use devs_core::report::Report;
//!
//! let mut sim = Simulator::classic(Light::On)?.trace(Report::new());
//! sim.run_until(10.0)?;
//! # let file = Vec::new();
//! sim.tracer().write(file)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod page;
mod summary;
mod tracer;

pub use tracer::Report;
