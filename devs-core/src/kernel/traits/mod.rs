//! What a model is to a modeller and to the kernel, and what the passes over it carry along.

mod atomic;
mod bag_timer;
mod context;
mod initialization;
mod interface;
mod model;
mod read_back;
mod state_visitor;
mod steering;

pub use atomic::{Atomic, external_first, next_clock};
pub use bag_timer::BagTimer;
pub use context::Context;
pub(crate) use context::{Silent, Steered, Traced};
pub use initialization::Initialization;
#[cfg(feature = "serde")]
pub(crate) use initialization::Saved;
pub use interface::{Declared, Implements, Interface};
pub use model::{Activation, Engine, HasEngine, Model, NodeOf};
pub use read_back::ReadBack;
#[cfg(feature = "alloc")]
pub(crate) use state_visitor::GatherTimestamps;
pub use state_visitor::StateVisitor;
pub(crate) use state_visitor::{AtomicCount, AtomicState, Introduce, Scope, ShapeCheck};
pub(crate) use steering::{Order, Steering};
