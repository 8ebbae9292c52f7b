//! The decisions of one step, as a search lays them down.
//!
//! A transition makes a choice through its `Stream`, which the kernel never sees. So the script of the step
//! that is being taken lies in a thread-local, and ties go by it too.

use std::boxed::Box;
use std::cell::RefCell;
use std::string::String;
use std::vec::Vec;
use std::{format, mem, panic};

use serde::{Deserialize, Serialize};

use crate::kernel::traits::{Order, Steering};

/// The most ways in which one state can go on, and so the most options of a decision.
pub(crate) const MOST_BRANCHES: u32 = 1 << 20;

/// More decisions in one step are taken for a loop that may choose for ever.
const MOST_DECISIONS: usize = 1000;

/// The option that is taken, counted from 0, and how many there are. It is part of a saved run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Decision {
    pub taken: u32,
    pub of: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Script {
    pub decisions: Vec<Decision>,
    /// Whether it may grow. A decision that it lacks then takes its first option.
    pub is_open: bool,
    /// What each decision meant, if that is wanted.
    pub notes: Option<Vec<String>>,
    made: usize,
    has_strayed: bool,
    /// False for the one that stands in the thread-local between steps.
    is_followed: bool,
}

/// Unwinds a step that has too many decisions, or one with too many options.
pub(crate) struct TooManyBranches;

std::thread_local! {
    static FOLLOWED: RefCell<Script> = RefCell::default();
}

impl Script {
    pub(crate) fn closed(decisions: &[Decision]) -> Self {
        Self { decisions: decisions.to_vec(), ..Self::default() }
    }

    /// Takes `step` by this script.
    #[inline]
    pub(crate) fn follow<R>(&mut self, step: impl FnOnce() -> R) -> R {
        self.made = 0;
        self.has_strayed = false;
        self.is_followed = true;
        FOLLOWED.with_borrow_mut(|outer| mem::swap(outer, self));
        let _lent = Lent(self);
        step()
    }

    /// Whether the latest step made just these decisions.
    #[inline]
    pub(crate) fn was_followed(&self) -> bool {
        !self.has_strayed && self.made == self.decisions.len()
    }

    /// Turns to the next way of deciding, as an odometer does. Returns `false`, and is empty, after the last.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        while let Some(last) = self.decisions.last_mut() {
            last.taken += 1;
            if last.taken < last.of {
                return true;
            }
            self.decisions.pop();
        }
        false
    }

    #[inline]
    fn decide(&mut self, options: u64) -> Option<u32> {
        if self.made == self.decisions.len() && self.is_open {
            if options > u64::from(MOST_BRANCHES) || self.made == MOST_DECISIONS {
                panic::resume_unwind(Box::new(TooManyBranches));
            }
            self.decisions.push(Decision { taken: 0, of: options as u32 });
        }
        let fits = |decision: &&Decision| {
            u64::from(decision.of) == options && decision.taken < decision.of
        };
        let decision = self.decisions.get(self.made).filter(fits);
        self.made += usize::from(decision.is_some());
        self.has_strayed |= decision.is_none();
        decision.map(|decision| decision.taken)
    }
}

/// Gives a script back to its owner, also after a panic.
struct Lent<'a>(&'a mut Script);

impl Drop for Lent<'_> {
    #[inline]
    fn drop(&mut self) {
        FOLLOWED.with_borrow_mut(|lent| mem::swap(lent, self.0));
    }
}

/// The option that the script of this step takes, if there is one. `note` says what an option means.
#[inline]
pub(crate) fn decide(options: u64, note: impl FnOnce(u32) -> String) -> Option<u32> {
    FOLLOWED.with_borrow_mut(|script| {
        if !script.is_followed {
            return None;
        }
        if options == 1 {
            return Some(0);
        }
        let taken = script.decide(options)?;
        if let Some(notes) = &mut script.notes {
            notes.push(note(taken));
        }
        Some(taken)
    })
}

/// The notes of the decisions since this was last called.
pub(crate) fn take_notes() -> Vec<String> {
    FOLLOWED.with_borrow_mut(|script| script.notes.as_mut().map(mem::take)).unwrap_or_default()
}

/// The orders that go by the script. It is part of a saved run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scripted {
    pub ties: bool,
    pub bags: bool,
}

impl Steering for Scripted {
    fn decides(&self, order: Order) -> bool {
        match order {
            Order::Tie => self.ties,
            Order::Bag => self.bags,
        }
    }

    fn pick(&mut self, order: Order, among: usize) -> usize {
        let note = |taken| match order {
            Order::Tie => format!("lets number {} of {among} that tie go first", taken + 1),
            Order::Bag => format!("takes number {} of {among} messages next", taken + 1),
        };
        decide(among as u64, note).unwrap_or(0) as usize
    }
}
