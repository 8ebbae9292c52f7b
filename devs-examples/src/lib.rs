//! Example models, a module each. The programs in `examples/` run them.

pub mod alternating_bit;
pub mod columns;
pub mod devstone;
pub mod gpt;
pub mod neurons;
pub mod queueing;
pub mod traffic;
