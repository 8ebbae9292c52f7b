//! Example models, a module each. The programs in `examples/` run them.

pub mod alternating_bit;
pub mod ball;
pub mod calls;
pub mod city;
pub mod clinic;
pub mod contagion;
pub mod devstone;
pub mod epidemic;
pub mod fire;
pub mod fischer;
pub mod gpt;
pub mod inverters;
pub mod life;
pub mod line;
pub mod markovian;
pub mod microwave;
pub mod neurons;
pub mod petri;
pub mod phold;
pub mod queueing;
pub mod recorded;
pub mod road;
pub mod thermostat;
pub mod traffic;
pub mod world_views;
