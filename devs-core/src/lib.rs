//! Discrete-event simulation, built on DEVS, the Discrete Event System Specification.
//!
//! A system is made of two kinds of model. An *atomic* one is a state machine with a timer, which you write as an enum
//! under [`atomic`]. A *coupled* one connects other models, and is a struct and a list of arrows in [`coupled!`]. A
//! [`Simulator`] runs either, under Classic or Parallel DEVS. Processes, cell spaces and differential equations are further
//! ways to write such models, and each has its module below.
//!
//! ```
//! use devs_core::prelude::*;
//!
//! #[atomic]
//! #[outputs(tick: ())]
//! #[derive(Debug)]
//! enum Metronome {
//!     #[initial]
//!     #[ta(2)]
//!     #[output(tick(()))]
//!     #[internal(Swinging)]
//!     Swinging,
//! }
//!
//! #[atomic]
//! #[inputs(tick: ())]
//! #[derive(Debug)]
//! enum Counter {
//!     #[external(tick(_) => Seen { ticks: *ticks + 1 })]
//!     Seen { ticks: u32 },
//! }
//!
//! coupled! {
//!     #[derive(Debug)]
//!     struct Room { metronome: Metronome, counter: Counter }
//!     couplings { metronome.tick -> counter.tick; }
//! }
//!
//! let room = Room { metronome: Metronome::default(), counter: Counter::Seen { ticks: 0 } };
//! let mut sim = Simulator::parallel(room)?;
//! sim.run_until(10.0)?;
//! assert!(matches!(sim.model().counter, Counter::Seen { ticks: 5 }));
//! # Ok::<(), devs_core::Error>(())
//! ```
//!
//! # The manual
//!
//! The repository has a manual in its folder `docs`, with a tutorial, a glossary, and the limits and measured speed of each
//! part. Those of its pages that describe one module or macro are here too.
//!
#![doc = include_str!("../reference/links.md")]
#![doc = include_str!("../reference/features.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
// Without an allocator an `Error` holds its path inline.
#![cfg_attr(not(feature = "alloc"), allow(clippy::result_large_err))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// The layers, from the lowest. Each imports only from those before it.
mod base;

mod ports;

mod event;

#[allow(missing_docs, reason = "public only so that generated code can reach it")]
mod kernel;

mod run;

mod modelling;

#[cfg(feature = "std")]
mod output;

mod tools;

// The public paths.
pub mod prelude;
pub mod trace;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use base::{
    AnyTime, Classic, Clock, Deadline, Error, ErrorKind, Formalism, Parallel, Path, Segment,
    Statistic, Ticks, Time, info,
};
#[doc = include_str!("../reference/links.md")]
#[doc = include_str!("../reference/atomic.md")]
pub use devs_macros::atomic;
#[doc = include_str!("../reference/links.md")]
#[doc = include_str!("../reference/coupled.md")]
pub use devs_macros::coupled;
#[doc = include_str!("../reference/links.md")]
#[doc = include_str!("../reference/interfaces.md")]
pub use devs_macros::interface;
/// Makes an enum of models a model itself. See [`interface`].
pub use devs_macros::one_of;
#[cfg(feature = "alloc")]
pub use kernel::components::pool::{Key, Migrant, Pool};
pub use kernel::engines::imminent::Imminent;
pub use kernel::traits::{Atomic, Implements, Interface, Model};
#[cfg(feature = "blocks")]
pub use modelling::blocks;
#[cfg(feature = "cells")]
pub use modelling::cells;
#[cfg(feature = "columns")]
pub use modelling::columns;
#[cfg(feature = "continuous")]
pub use modelling::continuous;
#[cfg(feature = "alloc")]
pub use modelling::link::Link;
#[cfg(feature = "alloc")]
pub use modelling::outbox::Outbox;
#[cfg(feature = "process")]
pub use modelling::process;
#[cfg(feature = "random")]
pub use modelling::random;
#[cfg(feature = "stats")]
pub use modelling::stats;
#[cfg(feature = "diagram")]
pub use output::diagram;
#[cfg(any(feature = "csv", feature = "jsonl", feature = "vcd"))]
pub use output::export;
#[cfg(feature = "report")]
pub use output::report;
pub use ports::{Bag, Message, Messages, Port, Ports};
#[cfg(feature = "serde")]
pub use run::checkpoint;
#[cfg(feature = "realtime")]
pub use run::realtime;
#[cfg(feature = "alloc")]
pub use run::testing;
pub use run::{Flat, Observer, Simulator, Tracing, Untraced, flatten};
#[cfg(feature = "random")]
pub use run::{Shuffle, Shuffled};
#[cfg(feature = "cli")]
pub use tools::cli;
#[cfg(feature = "explore")]
pub use tools::explore;
#[cfg(feature = "fit")]
pub use tools::fit;
#[cfg(feature = "partition")]
pub use tools::partition;
#[cfg(feature = "study")]
pub use tools::study;
