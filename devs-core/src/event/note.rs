//! What our own tracers are told besides the events. Other tracers never see it, so their traces stay as they are.

#![allow(missing_docs, reason = "public only because a hidden method of `Tracer` names it")]

use core::fmt::Display;

use super::kinds::Event;
use super::view::View;
use crate::base::{AnyTime, Path};

#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "a reason need not have `Debug`")]
pub enum Note<'a> {
    /// A filter passes only the model at this path, and those of other such notes.
    Only(&'a str),
    /// A filter passes only what happens from this time on.
    Since(AnyTime),
    /// An event that a filter holds back, since it is before that time.
    Early(&'a Event<'a>),
    /// A coupled model with something to show has started, or has taken a transition.
    Coupled { time: AnyTime, path: &'a Path, view: &'a dyn View, is_early: bool },
    /// The root has a new name, under which it would begin with this event. Every model is introduced again.
    Renamed(&'a Event<'a>),
    /// The run has ended before its time.
    Ended(&'a dyn Display),
}
