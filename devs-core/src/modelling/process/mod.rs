#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/processes.md")]

mod data;
mod facilities;
mod model;
mod scheduler;

pub use data::{EventKey, EventList, NoWait, ProcessId, Reason, Unfinished, Which};
/// Makes the `async fn`s of an `impl` the processes of a model. The [module's page](self) is its reference.
pub use devs_macros::processes;
pub use facilities::{Level, Line, Preemption, Resource, ShiftEnd, Store};
pub use model::{ProcessModel, Processes};
pub use scheduler::Stuck;

#[doc(hidden)]
pub mod hidden;
