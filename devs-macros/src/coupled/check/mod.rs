//! Reports the mistakes in a coupled model that need no types.

mod access;
mod network;

pub(super) use network::check;
