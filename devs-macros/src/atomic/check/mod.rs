//! Reports mistakes in the rules, and finds the states that each can lead to.

mod rules;
mod scope;

pub(super) use rules::check;
