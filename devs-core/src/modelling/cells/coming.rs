//! The changes that are on their way to one cell, in the order of their times.
//!
//! It remembers what the rule's latest answer has done to them, so that a second answer in the same instant can take
//! its place. Most cells never have more than one change to remember, and those allocate nothing.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

#[derive(Clone, Default)]
pub(super) enum Coming<S, T> {
    #[default]
    None,
    One {
        time: T,
        state: S,
        /// Whether the latest answer has added it.
        is_added: bool,
    },
    /// Nothing is coming, since the latest answer has cancelled this.
    Cancelled { time: T, state: S },
    /// A cell that has needed this room keeps it.
    Many(Box<Many<S, T>>),
}

#[derive(Clone)]
pub(super) struct Many<S, T> {
    pub changes: VecDeque<(T, S)>,
    /// Whether the latest answer has added the last of the changes.
    pub is_added: bool,
    /// What the latest answer has cancelled, the latest first.
    pub cancelled: Vec<(T, S)>,
    /// The state of a cell that changes at once. Its changes are then only outputs.
    pub taken: Option<S>,
    /// It ends the run, so it is never saved.
    pub fault: Option<Fault<T>>,
}

/// What is wrong with an answer.
#[derive(Clone, Copy)]
pub(super) enum Fault<T> {
    /// A delay that leads to no time.
    Delay(T),
    /// The cell would change at once, and also after a delay.
    Mixed,
}

impl<S, T: Copy> Coming<S, T> {
    #[inline]
    pub(super) fn len(&self) -> usize {
        match self {
            Self::None | Self::Cancelled { .. } => 0,
            Self::One { .. } => 1,
            Self::Many(many) => many.changes.len(),
        }
    }

    #[inline]
    pub(super) fn get(&self, place: usize) -> Option<(T, &S)> {
        match self {
            Self::One { time, state, .. } if place == 0 => Some((*time, state)),
            Self::Many(many) => many.changes.get(place).map(|(time, state)| (*time, state)),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn first(&self) -> Option<(T, &S)> {
        self.get(0)
    }

    #[inline]
    pub(super) fn last(&self) -> Option<(T, &S)> {
        match self {
            Self::Many(many) => many.changes.back().map(|(time, state)| (*time, state)),
            _ => self.first(),
        }
    }

    /// The changes from this place on.
    pub(super) fn from(&self, place: usize) -> impl Iterator<Item = (T, &S)> {
        (place..).map_while(|place| self.get(place))
    }

    /// The changes as they were before the latest answer.
    pub(super) fn before_answer(&self) -> impl Iterator<Item = (T, &S)> {
        let (is_added, lone, cancelled) = match self {
            Self::None => (false, None, &[][..]),
            Self::One { is_added, .. } => (*is_added, None, &[][..]),
            Self::Cancelled { time, state } => (false, Some((*time, state)), &[][..]),
            Self::Many(many) => (many.is_added, None, &many.cancelled[..]),
        };
        let kept = self.from(0).take(self.len().saturating_sub(usize::from(is_added)));
        kept.chain(lone).chain(cancelled.iter().rev().map(|(time, state)| (*time, state)))
    }

    /// Removes the first change. The latest answer cannot be taken back after that.
    #[inline]
    pub(super) fn take_first(&mut self) -> Option<S> {
        if let Self::Many(many) = self {
            return many.changes.pop_front().map(|(_, state)| state);
        }
        match mem::take(self) {
            Self::One { state, .. } => Some(state),
            _ => None,
        }
    }

    /// Cancels the last change, as part of an answer that has added nothing yet.
    #[inline]
    pub(super) fn cancel_last(&mut self) {
        if let Self::Many(many) = self {
            return many.cancelled.extend(many.changes.pop_back());
        }
        *self = match mem::take(self) {
            Self::One { time, state, .. } => Self::Cancelled { time, state },
            other => other,
        };
    }

    /// Adds a change after all others, as the end of an answer.
    #[inline]
    pub(super) fn add(&mut self, time: T, state: S) {
        if let Self::None = self {
            *self = Self::One { time, state, is_added: true };
        } else {
            let many = self.many();
            many.changes.push_back((time, state));
            many.is_added = true;
        }
    }

    /// Lets the latest answer stand for good.
    #[inline]
    pub(super) fn confirm_answer(&mut self) {
        match self {
            Self::None => {}
            Self::One { is_added, .. } => *is_added = false,
            Self::Cancelled { .. } => *self = Self::None,
            Self::Many(many) => {
                many.is_added = false;
                many.cancelled.clear();
            }
        }
    }

    pub(super) fn take_back_answer(&mut self) {
        if let Self::Many(many) = self {
            if mem::take(&mut many.is_added) {
                many.changes.pop_back();
            }
            return many.changes.extend(many.cancelled.drain(..).rev());
        }
        *self = match mem::take(self) {
            Self::One { is_added: true, .. } => Self::None,
            Self::Cancelled { time, state } => Self::One { time, state, is_added: false },
            other => other,
        };
    }

    #[inline]
    pub(super) fn as_many(&self) -> Option<&Many<S, T>> {
        match self {
            Self::Many(many) => Some(many),
            _ => None,
        }
    }

    /// The same changes, with room for more.
    #[inline(never)]
    pub(super) fn many(&mut self) -> &mut Many<S, T> {
        if self.as_many().is_none() {
            let mut many = Many {
                changes: VecDeque::new(),
                is_added: false,
                cancelled: Vec::new(),
                taken: None,
                fault: None,
            };
            match mem::take(self) {
                Self::One { time, state, is_added } => {
                    many.changes.push_back((time, state));
                    many.is_added = is_added;
                }
                Self::Cancelled { time, state } => many.cancelled.push((time, state)),
                Self::None | Self::Many(_) => {}
            }
            *self = Self::Many(Box::new(many));
        }
        let Self::Many(many) = self else { unreachable!("it has just been given room") };
        many
    }
}
