//! Which states can be reached, and which variables each must be given.

use std::collections::BTreeSet;

use syn::visit::{self, Visit};
use syn::{Lifetime, Type, TypeReference};

use super::machine::{Kind, Machine, StateId, VariableId};
use crate::shared::errors::Errors;

pub(super) fn solve(machine: &mut Machine) {
    let mut reached = BTreeSet::new();
    let mut open = vec![0];
    while let Some(state) = open.pop() {
        if reached.insert(state) {
            open.extend(machine.states[state].jumps.iter().filter_map(|jump| jump.to));
        }
    }
    machine.order.retain(|state| reached.contains(state));

    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        for &state in machine.order.iter().rev() {
            let live = needs(machine, state);
            has_grown |= live != machine.states[state].live;
            machine.states[state].live = live;
        }
    }
}

fn needs(machine: &Machine, state: StateId) -> BTreeSet<VariableId> {
    let state = &machine.states[state];
    let mut needed = state.read.clone();
    for jump in &state.jumps {
        let passed = jump.to.iter().flat_map(|&to| &machine.states[to].live);
        needed.extend(passed.filter(|variable| !jump.assigned.contains(variable)));
    }
    needed.retain(|variable| !state.bound.contains(variable) && !state.unset.contains(variable));
    needed
}

/// Reports the variables that would be stored with a type that cannot be.
pub(super) fn check_stored(machine: &Machine, errors: &mut Errors) {
    let live = machine.stops().flat_map(|(_, state)| &state.live);
    for &variable in live.chain(&machine.parameters).collect::<BTreeSet<_>>() {
        if let Kind::Written(ty) = &machine.variables[variable].kind {
            Unstorable(errors).visit_type(ty);
        }
    }
}

struct Unstorable<'a>(&'a mut Errors);

const BORROWS: &str =
    "a waiting process is stored with this, so it cannot borrow; keep a copy or an index";

impl Visit<'_> for Unstorable<'_> {
    fn visit_type(&mut self, ty: &Type) {
        match ty {
            Type::Reference(TypeReference { lifetime: None, .. }) => self.0.add(ty, BORROWS),
            Type::ImplTrait(_) => self
                .0
                .add(ty, "a waiting process is stored with this, so its type must have a name"),
            // Their borrows last for a call.
            Type::FnPtr(_) | Type::TraitObject(_) => {}
            _ => visit::visit_type(self, ty),
        }
    }

    fn visit_lifetime(&mut self, lifetime: &Lifetime) {
        if lifetime.ident == "_" {
            self.0.add(lifetime, BORROWS);
        }
    }
}
