//! Reads a coupled model.

mod arrow;
mod blocks;
mod fields;
mod network;
mod structure;

pub(super) use network::parse;
