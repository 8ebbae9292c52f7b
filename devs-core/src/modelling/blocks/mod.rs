//! The usual parts of a queueing model, for any job type, either formalism and either time base.
//!
//! | Block | Inputs | Outputs | Does |
//! |---|---|---|---|
//! | [`Source`] | | `out` | Makes jobs at random intervals. |
//! | [`Arrivals`] | | `out` | Makes jobs at a rate that may follow a schedule, or with a closure. |
//! | [`Replay`] | | `out` | Sends recorded jobs at their times. |
//! | [`Queue`] | `job`, `ready` | `out`, `overflow` | Holds jobs until they are asked for. |
//! | [`Dispatcher`] | `job`, `ready` | `out`, `overflow` | Holds jobs for whichever receiver is free. |
//! | [`Station`] | `job` | `out`, `overflow` | Serves jobs on c servers, with a waiting line. |
//! | [`Workstation`] | `job` and more | `out` and more | Serves jobs, with shifts, breakdowns, patience and blocking. |
//! | [`Breakdowns`] | | `fail`, `repair` | Fails and is repaired at random intervals. |
//! | [`Batcher`], [`Splitter`] | `job`; `batch` | `out` | Make batches of jobs, and take them apart. |
//! | [`Delay`] | `job` | `out` | Holds each job for a while. |
//! | [`Router`] | `job` | `out` | Gives each job the index of its receiver. |
//! | [`Sink`] | `job` | | Measures each job's time in the system. |
//! | [`Records`] | `record` | | Keeps what happened to each job. |
//!
//! A block's last type parameter is its time base, `f64` unless it is given. In
//! [`Ticks`](crate::Ticks), a drawn duration is rounded to the nearest tick. A negative one ends the
//! run with an error that names it. Recorded times are those of the run's clock.
//!
//! ```
//! use devs_core::blocks::{Job, Sink, Source, Station};
//! use devs_core::prelude::*;
//! use devs_core::random::{Fixed, Streams};
//!
//! coupled! {
//!     #[derive(Debug)]
//!     struct Shop { door: Source<Job, Fixed>, till: Station<Job, Fixed>, exit: Sink<Job> }
//!     couplings { door.out -> till.job; till.out -> exit.job; }
//! }
//!
//! let streams = Streams::new(1, 0);
//! let door = Source::new(Fixed(1.0), streams.named("door")).limit(3);
//! let till = Station::new(1, Fixed(2.0), streams.named("till"));
//! let mut sim = Simulator::parallel(Shop { door, till, exit: Sink::new() })?;
//! sim.run()?;
//! assert_eq!(sim.model().till.waits().mean(), 1.0);
//! # Ok::<(), devs_core::Error>(())
//! ```

mod arrivals;
mod batches;
mod breakdowns;
mod closures;
mod delay;
mod dispatcher;
mod draw;
mod job;
mod line;
mod queue;
mod ranked;
mod records;
mod replay;
mod router;
mod sink;
mod source;
mod station;
mod timetable;
mod workstation;

pub use arrivals::{Arrivals, Gaps};
pub use batches::{Batcher, Splitter};
pub use breakdowns::Breakdowns;
pub use closures::{Generated, Make, MakeWith, TimingWith};
pub use delay::Delay;
pub use dispatcher::Dispatcher;
pub use job::{ByJob, Generate, Job, Timestamped, Timing};
pub use line::{Fifo, Lifo, Order};
pub use queue::Queue;
pub use records::{Outcome, Record, Records};
pub use replay::Replay;
pub use router::{Random, RoundRobin, Route, Router};
pub use sink::Sink;
pub use source::Source;
pub use station::Station;
pub use workstation::Workstation;
