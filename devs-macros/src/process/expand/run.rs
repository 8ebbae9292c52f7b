//! The function that runs a process from one wait to the next.
//!
//! The states follow each other in the order of the source. All that comes before a state is in a labelled
//! block, so a jump forward is a `break` with the state's variables. To resume, or to jump back, control
//! goes to the top with an *entry*, and breaks from there. In this order the compiler also knows the types
//! of a state's variables when it comes to its code.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, Lifetime};

use super::frame::{Field, Frames};
use super::stored;
use crate::process::lower::{Kind, Machine, StateId, Variable, VariableId, names};
use crate::process::syntax::Process;
use crate::shared::runtime::force_inline;
use crate::shared::tokens::{local, name, ours_at};

pub(super) fn function(frames: Frames, process: usize, is_shared: bool) -> TokenStream {
    let run = Run::new(frames, process);
    let signature = frames.signature;
    let rt = &signature.rt;
    let time = &signature.time;
    let Process { attributes, ident, this, output, .. } = &frames.model.processes[process];
    let attributes = attributes.iter().filter(|attribute| !attribute.path().is_ident("doc"));
    let inline = if is_shared { quote!(#[inline]) } else { force_inline() };
    let name = names::run(ident);
    let [frame, buffers, scheduler, now] =
        [local("frame"), names::buffers(), names::scheduler(), names::now()];
    let slot = names::slot();
    let frame_type = frames.ty(process);
    let [any_frame, buffers_type] = [format_ident!("__Frame"), format_ident!("__Buffers")]
        .map(|ident| stored::wrapper_type(&ident, signature));
    let output = output.as_ref().map_or_else(|| quote!(()), |output| quote!(#output));
    let items = &run.machine.items;
    let body = run.body(&frame);
    quote! {
        #(#attributes)*
        #inline
        #[allow(dead_code, unreachable_code, unused_assignments, unused_braces, unused_mut)]
        #[allow(clippy::diverging_sub_expression, clippy::let_unit_value, clippy::type_complexity, clippy::unit_arg, clippy::unused_unit)]
        fn #name(
            &mut #this,
            #frame: #frame_type,
            #buffers: &mut #buffers_type,
            #scheduler: &mut #rt::process::Scheduler<#any_frame, #time>,
        ) -> #rt::process::Step<#frame_type, #output> {
            #(#items)*
            let #now = #scheduler.now();
            let #slot = #scheduler.slot();
            #body
        }
    }
}

struct Run<'a> {
    frames: Frames<'a>,
    process: usize,
    machine: &'a Machine,
    /// Where each state is in the order.
    positions: BTreeMap<StateId, usize>,
    /// The states that there is a jump back to.
    heads: BTreeSet<StateId>,
}

impl<'a> Run<'a> {
    fn new(frames: Frames<'a>, process: usize) -> Self {
        let machine = &frames.machines[process];
        let positions: BTreeMap<_, _> = machine.order.iter().copied().zip(0..).collect();
        let mut heads = BTreeSet::new();
        for from in &machine.order {
            let targets = machine.states[*from].jumps.iter().filter_map(|jump| jump.to);
            heads.extend(targets.filter(|to| positions[to] <= positions[from]));
        }
        Self { frames, process, machine, positions, heads }
    }

    fn body(&self, frame: &Ident) -> TokenStream {
        let entry = local("entry");
        let stops = self.machine.stops().map(|(state, _)| state);
        let entered: BTreeSet<_> = stops.clone().chain(self.heads.iter().copied()).collect();
        let variants: Vec<_> = entered.iter().copied().map(entry_variant).collect();
        let labels = entered.iter().copied().map(label);
        let resumptions = stops.map(|state| self.resumption(state));

        let live = local("live");
        let mut code =
            quote!(match #entry { #(__Entry::#variants(#live) => break #labels #live,)* });
        for &state in &self.machine.order {
            code = self.state_after(state, &code);
        }
        if !self.heads.is_empty() {
            let top = top();
            code = quote!(#top: loop { #code });
        }
        quote! {
            enum __Entry<#(#variants),*> { #(#variants(#variants)),* }
            let mut #entry = match #frame { #(#resumptions)* };
            #code
        }
    }

    /// The arm that makes an entry of a stored frame.
    fn resumption(&self, state: StateId) -> TokenStream {
        let rt = &self.frames.signature.rt;
        let scheduler = names::scheduler();
        let pattern = self.frames.pattern(self.process, state);
        let values = self.frames.fields(self.process, state).into_iter().map(
            |Field { variable, binding, .. }| {
                let variable = &self.machine.variables[variable];
                let Some(unpacked) = self.untyped("unpack", variable, &quote!(#binding)) else {
                    return quote!(#binding);
                };
                let name = name(&variable.ident);
                quote! {
                    match #unpacked {
                        #rt::Some(#binding) => #binding,
                        #rt::None => {
                            #scheduler.refuse_local(#name);
                            return #rt::process::Step::Aborted;
                        }
                    }
                }
            },
        );
        let variant = entry_variant(state);
        quote!(#pattern => __Entry::#variant((#(#values,)*)),)
    }

    /// The call that packs or unpacks `variable`, if its type is not written.
    fn untyped(
        &self,
        function: &str,
        variable: &Variable,
        argument: &TokenStream,
    ) -> Option<TokenStream> {
        let span = ours_at(variable.ident.span());
        let rt = self.frames.signature.rt.at(span);
        let function = Ident::new(function, span);
        match variable.kind {
            Kind::Inferred => {
                Some(quote_spanned!(span=> <_ as #rt::process::Untyped>::#function(#argument)))
            }
            Kind::Items => Some(quote_spanned!(span=> #rt::process::Items::#function(#argument))),
            Kind::Written(_) | Kind::Steps(_) => None,
        }
    }

    /// `earlier` in the block that jumps to the state leave, and then the state.
    fn state_after(&self, id: StateId, earlier: &TokenStream) -> TokenStream {
        let state = &self.machine.states[id];
        let passed = |variable: &VariableId| local(&format!("passed{variable}"));
        let declared = state.mentioned.difference(&state.bound).chain(&state.live);
        let declarations = declared.collect::<BTreeSet<_>>().into_iter().map(|id| {
            let variable = &self.machine.variables[*id];
            let ident = &variable.ident;
            let mutability = variable.is_mut.then(|| quote!(mut));
            let ty = if let Kind::Written(ty) = &variable.kind { Some(quote!(: #ty)) } else { None };
            let value = state.live.contains(id).then(|| passed(id)).map(|value| quote!(= #value));
            let accessor = self.machine.accessor(*id);
            quote!(#[allow(unused_variables, clippy::needless_late_init)] let #mutability #ident #ty #value; #accessor)
        });

        let mut placeholders =
            BTreeMap::from([(names::suspend().to_string(), self.suspension(id))]);
        for (index, jump) in state.jumps.iter().enumerate() {
            let Some(to) = jump.to else { continue };
            placeholders.insert(names::jump(index).to_string(), self.jump(id, to));
            placeholders.insert(names::suspend_at(index).to_string(), self.suspension(to));
        }
        let code = fill(state.code.clone(), &placeholders);
        let label = label(id);
        let all_passed = state.live.iter().map(passed);
        quote! {
            let (#(#all_passed,)*) = #label: { #earlier };
            #(#declarations)*
            #code
        }
    }

    fn jump(&self, from: StateId, to: StateId) -> TokenStream {
        let values =
            self.machine.states[to].live.iter().map(|&variable| self.machine.value(variable));
        if self.positions[&to] > self.positions[&from] {
            let label = label(to);
            return quote!(break #label (#(#values,)*));
        }
        let entry = local("entry");
        let variant = entry_variant(to);
        let top = top();
        quote!({ #entry = __Entry::#variant((#(#values,)*)); continue #top })
    }

    fn suspension(&self, state: StateId) -> TokenStream {
        let rt = &self.frames.signature.rt;
        let fields = self.frames.fields(self.process, state).into_iter().map(
            |Field { variable, ident, .. }| {
                let value = self.machine.value(variable);
                let value = self
                    .untyped("pack", &self.machine.variables[variable], &value)
                    .unwrap_or(value);
                quote!(#ident: #value)
            },
        );
        let variant = self.frames.variant(self.process, state);
        quote!(return #rt::process::Step::Waiting(#variant { #(#fields),* }))
    }
}

/// `code` with each placeholder replaced.
fn fill(code: TokenStream, placeholders: &BTreeMap<String, TokenStream>) -> TokenStream {
    let filled = code.into_iter().map(|token| match token {
        TokenTree::Group(group) => {
            let mut filled = Group::new(group.delimiter(), fill(group.stream(), placeholders));
            filled.set_span(group.span());
            TokenTree::Group(filled).into()
        }
        TokenTree::Ident(ident) => {
            placeholders.get(&ident.to_string()).cloned().unwrap_or_else(|| quote!(#ident))
        }
        other => TokenStream::from(other),
    });
    filled.collect()
}

fn entry_variant(state: StateId) -> Ident {
    format_ident!("__S{state}")
}

fn label(state: StateId) -> Lifetime {
    Lifetime::new(&format!("'__state_{state}"), Span::mixed_site())
}

fn top() -> Lifetime {
    Lifetime::new("'__top", Span::mixed_site())
}
