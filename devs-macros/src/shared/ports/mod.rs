//! The port declarations of one direction, and the struct that they become.

mod expand;
mod parse;
mod syntax;

pub(crate) use parse::{parse_name, payload};
pub(crate) use syntax::{Direction, Port, Ports};
