//! A DEVS model as an FMU of FMI 3.0 for Co-Simulation.

pub mod abi;
mod builder;
mod description;
mod session;
mod symbols;

pub use builder::Export;
