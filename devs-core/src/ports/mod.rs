//! Ports, and the bags of messages in them.

mod bag;
mod port;
mod set;

pub use bag::Bag;
pub use port::{Messages, Port};
pub use set::{AnyPort, Handling, Message, PortSet, Ports, debug_ports, handling};
pub(crate) use set::{AnyPorts, each_port};
