//! The behaviour of devs-core, a module for each subject.

mod allocation;
mod arrows;
mod collections;
mod columns;
mod components;
mod devstone;
mod diagnostics;
mod examples;
mod faults;
pub mod guest;
mod limits;
mod manual;
mod networks;
mod ports;
mod rules;
mod running;
mod select;
mod support;
mod tables;
mod threads;
mod time;
mod tracing;
mod zero_delay;
