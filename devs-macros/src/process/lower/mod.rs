//! Turns the body of an `async fn` into states.
//!
//! The body is cut at each wait, and where branches that hold waits meet again. Each piece is a *state*
//! whose code ends in jumps to others. Code without a wait is *plain*, and stays as it was written. The
//! variables that a state needs are passed to it, and at a wait they are what the process is stored as.

mod action;
mod arguments;
mod builder;
mod control;
mod liveness;
mod loops;
mod machine;
mod operands;
mod plain;
mod questions;
mod requests;
mod statements;
mod usage;
mod wait;

pub(super) use machine::{Kind, Machine, StateId, Variable, VariableId, names};
pub(super) use usage::{Stock, Usage};

use super::syntax::Model;
use crate::shared::errors::Errors;
use crate::shared::signature::Signature;
use builder::Builder;

#[derive(Default)]
pub(super) struct Lowered {
    /// One for each process.
    pub machines: Vec<Machine>,
    pub usage: Usage,
}

pub(super) fn lower(model: &Model, signature: &Signature, errors: &mut Errors) -> Lowered {
    let mut lowered = Lowered::default();
    for process in 0..model.processes.len() {
        let mut builder = Builder::new(model, process, signature, &mut lowered.usage, errors);
        builder.body();
        let mut machine = builder.machine;
        liveness::solve(&mut machine);
        liveness::check_stored(&machine, errors);
        lowered.machines.push(machine);
    }
    lowered
}
