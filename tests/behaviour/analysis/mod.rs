//! From a log to a decision.

mod arrivals;
mod fits;
mod logs;
mod output;
mod resuming;
mod selection;
mod workstation;
