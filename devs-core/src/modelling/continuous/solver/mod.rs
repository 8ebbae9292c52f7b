//! The quantized-state solver.
//!
//! Each variable has a trajectory x, and a *quantized* one q of one degree less, which the equations read. A
//! *step* sets q anew, when x has left it by a quantum. An *equation* is a derivative, a signal or the condition
//! of an event. It is evaluated when something that it has read changes, or when its last result runs out.
//! What it reads is noted as it runs, so no one has to declare it.

mod evaluation;
mod events;
mod layout;
mod method;
mod reader;
mod state;
mod steps;
mod system;
mod writer;

pub(super) use layout::Layout;
pub use layout::{Declarations, Member};
pub use method::{Method, Quantum};
pub use reader::Reader;
pub(super) use state::{Solver, State};
pub use system::System;
pub use writer::{Watched, Writer};
