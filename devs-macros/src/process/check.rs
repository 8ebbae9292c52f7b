//! Mistakes that show only in the model as a whole.

use std::collections::BTreeSet;

use super::lower::Usage;
use super::syntax::{Model, Process};
use crate::shared::errors::Errors;
use crate::shared::ports::Direction;
use crate::shared::signature::Signature;
use crate::shared::tokens::name;

/// A row of a table of places is a byte.
const MOST_PLACES: usize = 256;

pub(super) fn check(model: &Model, usage: &Usage, signature: &Signature, errors: &mut Errors) {
    // After a mistake, what a process starts and receives may be only partly known.
    let is_complete = errors.is_empty();
    for (index, process) in model.processes.iter().enumerate() {
        if model.find(&process.ident) != Some(index) {
            errors.add(&process.ident, "there is a process of this name already");
        }
        check_start(process, usage.started.contains(&index), errors);
    }
    check_ports(model, usage, signature, errors);
    check_recursion(usage, errors);
    if usage.resources.len().max(usage.stocks.len()) > MOST_PLACES {
        let message = format!(
            "processes can name {MOST_PLACES} resources, and as many stores, levels and ports; \
             one list of them counts as one"
        );
        errors.add(&signature.ident, message);
    }
    if is_complete && errors.is_empty() {
        check_for_gaps(model, usage, signature, errors);
    }
}

fn check_start(process: &Process, is_started: bool, errors: &mut Errors) {
    if let Some(output) = &process.output
        && (is_started || process.is_initial || !process.on.is_empty())
    {
        errors.add(
            output,
            "nobody could take what a started process returns; leave it in `self` or in a `Store`",
        );
    }
    if let (true, [parameter, ..]) = (process.is_initial, process.parameters.as_slice()) {
        errors.add(
            parameter,
            "an `#[initial]` process has no arguments; `start` this one from one that is",
        );
    }
    if let ([_, ..], [_, parameter, ..]) = (process.on.as_slice(), process.parameters.as_slice()) {
        errors
            .add(parameter, "a process that a port starts has one argument, which is the message");
    }
}

fn check_ports(model: &Model, usage: &Usage, signature: &Signature, errors: &mut Errors) {
    for port in &usage.sent {
        signature.check_port(port, Direction::Output, "`send` needs an output", errors);
    }
    let mut taken = BTreeSet::new();
    for port in &usage.received {
        signature.check_port(port, Direction::Input, "`receive` needs an input", errors);
        taken.insert(name(port));
    }
    for port in model.processes.iter().flat_map(|process| &process.on) {
        signature.check_port(port, Direction::Input, "only an input starts a process", errors);
        if !taken.insert(name(port)) {
            let message = format!(
                "each message on `{port}` goes to one process, and it is received or starts another already"
            );
            errors.add(port, message);
        }
    }
}

fn check_recursion(usage: &Usage, errors: &mut Errors) {
    for call in &usage.calls {
        let mut reached = BTreeSet::new();
        let mut open = vec![call.callee];
        while let Some(process) = open.pop() {
            if reached.insert(process) {
                let calls = usage.calls.iter().filter(|call| call.caller == process);
                open.extend(calls.map(|call| call.callee));
            }
        }
        if reached.contains(&call.caller) {
            errors.add(
                &call.ident,
                "these steps lead back to themselves, so they have no fixed size; write a loop, or `start` them",
            );
        }
    }
}

/// Reports a model that would never do anything, and an input whose messages would be lost.
fn check_for_gaps(model: &Model, usage: &Usage, signature: &Signature, errors: &mut Errors) {
    if !model.processes.iter().any(|process| process.is_initial || !process.on.is_empty()) {
        return errors.add(
            &signature.ident,
            "no process ever starts; mark an `async fn` with `#[initial]` or `#[on(port)]`",
        );
    }
    let on = model.processes.iter().flat_map(|process| &process.on);
    let taken: BTreeSet<_> = on.chain(&usage.received).map(name).collect();
    for port in signature.ports(Direction::Input).iter().map(|port| &port.ident) {
        if !taken.contains(&name(port)) {
            let message = format!(
                "no process takes the messages on `{port}`; write `#[on({port})]` or `receive({port})`"
            );
            errors.add(port, message);
        }
    }
}
