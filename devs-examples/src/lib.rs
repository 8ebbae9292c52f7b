//! Example models, a module each. The programs in `examples/` run them.

pub mod alternating_bit;
pub mod city;
pub mod devstone;
pub mod fire;
pub mod gpt;
pub mod life;
pub mod markovian;
pub mod neurons;
pub mod queueing;
pub mod road;
pub mod traffic;
