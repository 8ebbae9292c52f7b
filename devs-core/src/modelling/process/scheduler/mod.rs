//! Which process runs next, and the waits and actions that its lowered code calls.
//!
//! Every wait has one form. The process takes a new *ticket*, and enters a queue under it for each thing
//! that it waits for. It then *attempts* each, and stops if none is met. Whatever may have changed that has
//! the process run again, so that it repeats its attempts. Nothing is handed to a process that is not running.
//! So the scheduler needs to know neither the items nor the tests, and an entry is cancelled by the mere
//! fact that its ticket is no longer its owner's.

mod capacity;
mod containers;
mod description;
mod holdings;
mod life;
mod order;
mod report;
mod seize;
mod state;
mod table;
mod timers;
mod waits;

pub(super) use order::Stocks;
pub use report::Stuck;
pub use seize::{Claim, Terms};
pub use state::Scheduler;
pub use timers::Hold;
