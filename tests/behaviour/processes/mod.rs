//! Processes, and what they share.

mod closed_forms;
mod control;
mod costs;
mod coupling;
mod event_list;
mod faults;
mod interpreter;
mod life;
mod lowering;
#[expect(dead_code, reason = "the build script reads more of it")]
#[path = "../../build/programs.rs"]
mod programs;
mod resources;
mod seeing;
mod shortcuts;
mod stores;
mod story;
