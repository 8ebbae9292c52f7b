//! Connections that take time.

mod bucket;
mod calendar;
#[cfg(feature = "partition")]
mod crossing;
mod envelope;
mod heap;
mod model;
#[cfg(feature = "partition")]
mod piece;
mod sending;
#[cfg(feature = "serde")]
mod stored;

pub use envelope::Envelope;
pub use model::Link;
#[cfg(all(feature = "cells", feature = "partition"))]
pub(crate) use sending::At;
pub use sending::{Delay, LeastDelay, SendingNames, arrival_time};
