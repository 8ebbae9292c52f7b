//! Reports the mistakes in a coupled model that need no types.

mod access;
mod links;
mod network;
mod partition;

pub(super) use network::check;
