//! Teaches the world views: one bank with one teller, written in five ways that are all DEVS models.
//!
//! Customers come with a mean gap of 1.25, and a service has a mean of 1. Each view draws the same
//! random numbers, so all give the same stays.

pub mod activities;
pub mod blocks;
pub mod day;
pub mod events;
pub mod process;
pub mod states;

use devs_core::prelude::*;
use devs_core::process::Processes;
use devs_core::stats::Tally;

use day::Closed;

/// The bank in any of the views.
#[one_of(Closed)]
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is only one")]
pub enum AnyBank {
    /// The states of the bank, and the transitions between them.
    States(states::Bank),
    /// What each kind of event does, and which events it schedules.
    Events(events::Bank),
    /// What can begin under which condition.
    Activities(Processes<activities::Bank>),
    /// What happens to one customer.
    Process(Processes<process::Bank>),
    /// Ready-made parts, coupled.
    Blocks(blocks::Bank),
}

impl AnyBank {
    /// The stays of the customers who have been served.
    pub fn stays(&self) -> &Tally {
        match self {
            Self::States(bank) => bank.stays(),
            Self::Events(bank) => &bank.stays,
            Self::Activities(bank) => &bank.stays,
            Self::Process(bank) => &bank.stays,
            Self::Blocks(bank) => bank.exit.times(),
        }
    }
}
