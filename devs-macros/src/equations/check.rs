//! The mistakes in equations that the compiler would miss or word badly.

use std::collections::HashSet;

use syn::visit::Visit;
use syn::{BinOp, Expr, ExprLit, Ident, ItemStruct, Lit};

use super::parse::is_signal;
use super::syntax::System;
use crate::shared::errors::{Errors, advice};
use crate::shared::ports::Direction;
use crate::shared::signature::Signature;
use crate::shared::tokens::{bindings, name};

pub(super) fn attributes(item: &ItemStruct, errors: &mut Errors) {
    for attribute in &item.attrs {
        if attribute.path().is_ident("time") {
            errors.add(attribute, "the time base of equations is `f64`; remove this");
        } else if attribute.path().is_ident("implements") {
            let message = "equations declare their own ports; to implement an interface, put the integrator in a coupled model";
            errors.add(attribute, message);
        }
    }
}

pub(super) fn check(system: &System, signature: &Signature, errors: &mut Errors) {
    let names = names(system, errors);
    derivatives(system, errors);
    ports(system, signature, errors);
    system
        .events
        .iter()
        .for_each(|event| Equalities { system, errors }.visit_expr(&event.condition));

    let indices = system.derivatives.iter().filter_map(|derivative| derivative.index.clone());
    let repeats =
        system.events.iter().filter_map(|event| Some(event.repeat.as_ref()?.index.clone()));
    let messages = system.receipts.iter().flat_map(|receipt| bindings(&receipt.pattern));
    for ident in indices.chain(repeats).chain(messages).filter(|ident| names.contains(&name(ident)))
    {
        errors.add(&ident, format!("this would hide the model's own `{ident}`; bind another name"));
    }

    let mut uses = Uses { system, errors, unknown: HashSet::new() };
    for (position, definition) in system.definitions.iter().enumerate() {
        uses.unknown =
            system.definitions[position..].iter().map(|later| name(&later.ident)).collect();
        uses.visit_expr(&definition.value);
    }
    uses.unknown.clear();
    system.derivatives.iter().for_each(|derivative| uses.visit_expr(&derivative.value));
    system.signals.iter().for_each(|signal| uses.visit_expr(&signal.value));
    for event in &system.events {
        uses.visit_expr(&event.condition);
        event.outputs.iter().for_each(|output| uses.visit_expr(&output.message));
        uses.visit_block(&event.block);
    }
    system.receipts.iter().for_each(|receipt| uses.visit_block(&receipt.block));
}

/// All that an equation can name, each of which must be declared once.
fn names(system: &System, errors: &mut Errors) -> HashSet<String> {
    let mut names = HashSet::from(["time".to_owned()]);
    let variables = system.variables.iter().map(|variable| &variable.ident);
    let definitions = system.definitions.iter().map(|definition| &definition.ident);
    for ident in system.inputs.iter().chain(variables).chain(definitions) {
        if ident == "time" {
            errors.add(ident, "`time` is the time of the simulation; choose another name");
        } else if !names.insert(name(ident)) {
            errors.add(
                ident,
                format!(
                    "`{ident}` is already a variable, a `let` or an input; choose another name"
                ),
            );
        }
    }
    names
}

fn derivatives(system: &System, errors: &mut Errors) {
    let mut given = HashSet::new();
    for derivative in &system.derivatives {
        let ident = &derivative.variable;
        match system.variable(ident) {
            None => {
                let known = system.variables.iter().map(|variable| name(&variable.ident));
                errors.add(
                    ident,
                    format!(
                        "there is no variable `{ident}`; {}",
                        advice(&name(ident), "variables", known)
                    ),
                );
                return;
            }
            Some((position, _)) if !given.insert(position) => {
                errors.add(ident, format!("`{ident}` has a derivative already; for several modes, use `if` or `match` in one"));
            }
            Some((_, variable)) if variable.repeat.is_some() != derivative.index.is_some() => {
                let index = if variable.repeat.is_some() { "[i]" } else { "" };
                errors
                    .add(ident, format!("as `{ident}` is declared, this is `der({ident}{index})`"));
            }
            Some(_) => {}
        }
    }
    for (_, variable) in
        system.variables.iter().enumerate().filter(|(position, _)| !given.contains(position))
    {
        let ident = &variable.ident;
        let index = if variable.repeat.is_some() { "[i]" } else { "" };
        let message = format!(
            "`{ident}` has no derivative; if only events change it, write `der({ident}{index}) = 0.0;`"
        );
        errors.add(ident, message);
    }
}

fn ports(system: &System, signature: &Signature, errors: &mut Errors) {
    let mut signals = HashSet::new();
    for signal in &system.signals {
        let port = &signal.ident;
        signature.check_port(port, Direction::Output, "a signal is sent on an output", errors);
        let declared = signature.ports(Direction::Output).by_name.get(&name(port));
        if declared.is_some_and(|declared| !is_signal(&declared.message)) {
            errors.add(
                port,
                format!(
                    "declare this port as `{port}: Signal`; a `PeriodicSampler` turns a signal into numbers"
                ),
            );
        }
        if !signals.insert(name(port)) {
            errors.add(port, format!("`{port}` has a signal already; keep one"));
        }
    }
    for output in system.events.iter().flat_map(|event| &event.outputs) {
        signature.check_port(&output.port, Direction::Output, "an event sends on outputs", errors);
    }
    let is_read = |port: &Ident| system.inputs.iter().any(|input| name(input) == name(port));
    for receipt in &system.receipts {
        let port = &receipt.port;
        signature.check_port(port, Direction::Input, "`on` receives on inputs", errors);
        if is_read(port) {
            errors.add(
                port,
                format!(
                    "`{port}` is a signal, which the equations read by its name; remove this `on`"
                ),
            );
        }
    }
    if !errors.is_empty() {
        return;
    }
    for port in signature.ports(Direction::Input).iter().map(|port| &port.ident) {
        if !is_read(port)
            && !system.receipts.iter().any(|receipt| name(&receipt.port) == name(port))
        {
            errors.add(port, format!("nothing receives `{port}`; add `on {port}(message) {{ .. }}`, or make its type `Signal`"));
        }
    }
    for port in signature.ports(Direction::Output).iter().map(|port| &port.ident) {
        let mut outputs = system.events.iter().flat_map(|event| &event.outputs);
        if !signals.contains(&name(port)) && !outputs.any(|output| name(&output.port) == name(port))
        {
            errors.add(port, format!("nothing is sent on `{port}`; add `signal {port} = ..;`, or `#[output({port}(..))]` before a `when`"));
        }
    }
}

/// Finds `==` on what moves. That would hold for no time at all, and so its event would never happen.
struct Equalities<'a> {
    system: &'a System,
    errors: &'a mut Errors,
}

impl Equalities<'_> {
    fn moves(&self, operand: &Expr) -> bool {
        let is_zero = |value: &Expr| matches!(value, Expr::Lit(ExprLit { lit: Lit::Float(number), .. }) if number.base10_parse().is_ok_and(|number: f64| number == 0.0));
        match operand {
            Expr::Index(member) => self.moves(&member.expr),
            Expr::Paren(inner) => self.moves(&inner.expr),
            Expr::Binary(pair)
                if matches!(
                    pair.op,
                    BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Div(_)
                ) =>
            {
                self.moves(&pair.left) || self.moves(&pair.right)
            }
            Expr::Path(path) => path.path.get_ident().is_some_and(|ident| {
                let mut derivatives = self.system.derivatives.iter();
                ident == "time"
                    || derivatives.any(|derivative| {
                        name(&derivative.variable) == name(ident) && !is_zero(&derivative.value)
                    })
            }),
            _ => false,
        }
    }
}

impl Visit<'_> for Equalities<'_> {
    fn visit_expr_binary(&mut self, expr: &syn::ExprBinary) {
        if matches!(expr.op, BinOp::Eq(_)) && (self.moves(&expr.left) || self.moves(&expr.right)) {
            self.errors.add(expr.op, "a value that moves is equal to another for no time at all; write `>=` for a crossing upwards, or `<=` for one downwards");
        }
        syn::visit::visit_expr_binary(self, expr);
    }
}

/// Finds arrays without an index, and definitions that are used too early.
struct Uses<'a> {
    system: &'a System,
    errors: &'a mut Errors,
    unknown: HashSet<String>,
}

impl Visit<'_> for Uses<'_> {
    fn visit_expr_index(&mut self, expr: &syn::ExprIndex) {
        if !matches!(&*expr.expr, Expr::Path(_)) {
            self.visit_expr(&expr.expr);
        }
        self.visit_expr(&expr.index);
    }

    fn visit_expr_path(&mut self, expr: &syn::ExprPath) {
        let Some(ident) = expr.path.get_ident() else { return };
        if self.system.variable(ident).is_some_and(|(_, variable)| variable.repeat.is_some()) {
            let message = format!(
                "`{ident}` is an array, and is read a member at a time, as in `(0..n).map(|i| {ident}[i]).sum::<Real>()`"
            );
            self.errors.add(ident, message);
        } else if self.unknown.contains(&name(ident)) {
            self.errors.add(ident, format!("a `let` can use only those above it, and `{ident}` is not; algebraic loops are not solved"));
        }
    }
}
