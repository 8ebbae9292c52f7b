//! The plain values and containers that processes are made of.

mod event_list;
mod fifo;
#[allow(missing_docs, reason = "public only so that generated code can reach it")]
mod frame;
mod ids;
#[allow(missing_docs, reason = "public only so that generated code can reach it")]
mod items;
mod outcome;
#[allow(missing_docs, reason = "public only so that generated code can reach it")]
mod priority;
mod queue;
#[allow(missing_docs, reason = "public only so that generated code can reach it")]
mod scalar;
mod slab;
mod timers;

pub use event_list::{EventKey, EventList};
pub(super) use fifo::Fifo;
pub use frame::{
    EarlyReturn, Frame, FromResidual, Position, Step, next_in_inclusive, next_in_open,
    next_in_range,
};
pub use ids::{Place, ProcessId};
pub use items::{Items, UntypedItem, items};
pub use outcome::{NoWait, Reason, Unfinished, Which};
pub use priority::Priority;
pub(super) use queue::{Entry, Queue, in_order};
pub use scalar::{Scalar, Untyped};
pub(super) use slab::{NONE, Slab};
pub(super) use timers::Timers;
