//! What the code that `#[processes]` generates calls.

pub use core::convert::Infallible;
pub use core::iter::IntoIterator;
pub use core::ops::ControlFlow;
pub use core::primitive::{i64, str, u8};
pub use core::result::Result;
pub use std::boxed::Box;
pub use std::collections::VecDeque;
pub use std::vec::Vec;

pub use super::data::{
    EarlyReturn, Frame, FromResidual, Items, Place, Position, Priority, Scalar, Step, Untyped,
    UntypedItem, items, next_in_inclusive, next_in_open, next_in_range,
};
pub use super::facilities::{Container, IsResource, IsStore, PlaceInfo, Resources, Stock};
pub use super::model::StockName;
pub use super::scheduler::{Claim, Hold, Scheduler, Terms};
use crate::ports::Port;

/// Passes on the answer of an `interrupt`.
#[must_use = "a process that is at no `.interruptible()` wait never learns of this; \
              if that is meant, write `_ = interrupt(..)`"]
#[inline]
pub fn was_interrupted(answer: bool) -> bool {
    answer
}

/// Copies the messages that are to leave onto their port.
#[inline]
pub fn send_all<M: Clone, const RESERVE: usize>(messages: &[M], port: &mut Port<M, RESERVE>) {
    port.extend(messages.iter().cloned());
}
