//! Reads the `impl`, and the waits and actions in its processes.

mod action;
mod model;
mod wait;
mod words;

pub(super) use action::action;
pub(super) use model::{Arguments, model};
pub(super) use wait::{awaited, is_seize};
pub(super) use words::{is_self, is_wait_word};
