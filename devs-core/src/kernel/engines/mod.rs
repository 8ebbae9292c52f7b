//! The simulator of an atomic model, and the coordinator of a coupled one.

pub(crate) mod coordinator;
pub(crate) mod coupled;
pub(crate) mod imminent;
pub(crate) mod select;
pub(crate) mod simulator;
