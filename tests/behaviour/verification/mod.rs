//! The search of all runs.

mod examples;
mod libraries;
mod models;
mod pnml;
mod properties;
mod runs;
mod shuffling;
mod soundness;
mod states;
