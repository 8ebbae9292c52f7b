//! What a modeller touches: the traits, ports and clocks.

mod atomic;
mod bag;
mod clock;
mod imminent;
pub mod info;
pub(crate) mod interface;
#[cfg(feature = "alloc")]
pub(crate) mod pool;
mod port;
pub(crate) mod ports;
pub(crate) mod statistic;

use core::fmt::Debug;

pub use atomic::{Atomic, Deadline};
pub use bag::Bag;
pub use clock::Clock;
pub use imminent::Imminent;
pub use interface::{Implements, Interface};
#[cfg(feature = "alloc")]
pub use pool::{Key, Pool};
pub use port::{Messages, Port};
pub use ports::{Message, Ports};
pub use statistic::Statistic;

use crate::Time;
use crate::kernel::{Engine, Protocol};

/// An atomic or coupled model: what a [`Simulator`](crate::Simulator) runs, and what a coupled
/// model holds as a component.
///
/// Only the macros and [`Flat`](crate::Flat) implement it. A `Box` of a
/// model is that model; an `Option` of one is passive and deaf while it is `None`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a DEVS model",
    label = "not a model",
    note = "a model is made by `#[atomic]` or `coupled!`",
    note = "in a coupled model, mark a field of plain data with `#[param]`"
)]
pub trait Model: Protocol<Engine: Engine<Self>> + Debug + Sized {
    /// The time base.
    type Time: Time;
    /// X: a struct with one [`Port`] for each input.
    type Inputs: Ports;
    /// Y: a struct with one [`Port`] for each output.
    type Outputs: Ports;

    /// The model's constant table of ports, states, rules and couplings.
    fn info() -> &'static info::ModelInfo;
}
