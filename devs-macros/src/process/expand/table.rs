//! The constant table of processes, from which diagrams are drawn.

use proc_macro2::TokenStream;
use quote::quote;

use crate::process::lower::{Machine, StateId};
use crate::process::syntax::Model;
use crate::shared::runtime::Runtime;
use crate::shared::tokens::name;

pub(super) fn kind(model: &Model, machines: &[Machine], rt: &Runtime) -> TokenStream {
    let processes = model.processes.iter().zip(machines).map(|(process, machine)| {
        let title = name(&process.ident);
        let is_initial = process.is_initial;
        let on = process.on.iter().map(name);
        let steps = steps(machine, rt);
        quote!(#rt::rows::process(#title, #is_initial, &[#(#on),*], const { &[#(#steps),*] }))
    });
    quote!(#rt::rows::processes(const { &[#(#processes),*] }))
}

fn steps(machine: &Machine, rt: &Runtime) -> Vec<TokenStream> {
    // `None` is the end. The list grows as the flows come to new steps.
    let mut drawn: Vec<Option<StateId>> = vec![Some(0)];
    let mut rows = Vec::new();
    while let Some(&step) = drawn.get(rows.len()) {
        let state = step.map(|state| &machine.states[state]);
        let mut flows = Vec::new();
        for jump in state.iter().flat_map(|state| &state.jumps) {
            let mut notes = jump.notes.clone();
            let to = past_joins(machine, jump.to, &mut notes);
            let index = drawn.iter().position(|&known| known == to).unwrap_or_else(|| {
                drawn.push(to);
                drawn.len() - 1
            });
            flows.push(quote!(#rt::rows::flow(#index, &[#(#notes),*])));
        }
        let wait =
            rt.optional(state.and_then(|state| state.point.as_ref()).map(|point| &point.source));
        rows.push(quote!(#rt::rows::step(#wait, const { &[#(#flows),*] })));
    }
    rows
}

/// Follows a jump through the states that neither wait nor branch, and gathers their notes.
fn past_joins(
    machine: &Machine,
    mut to: Option<StateId>,
    notes: &mut Vec<String>,
) -> Option<StateId> {
    // The bound ends the walk in a loop that has no way out.
    for _ in &machine.order {
        let state = &machine.states[to?];
        let ([only], None) = (state.jumps.as_slice(), &state.point) else { break };
        notes.extend(only.notes.iter().cloned());
        to = only.to;
    }
    to
}
