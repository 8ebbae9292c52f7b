//! A process as data: an enum with a variant for its start and for each wait.
//!
//! Checkpoints hold the names of the variants and of their fields.

use indexmap::IndexMap;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;
use syn::visit_mut::VisitMut;

use super::stored;
use crate::process::lower::{Kind, Machine, StateId, VariableId};
use crate::process::syntax::{Model, Process};
use crate::shared::generics::ReplaceSelf;
use crate::shared::signature::Signature;
use crate::shared::tokens::{fingerprint, local, name};

#[derive(Clone, Copy)]
pub(super) struct Frames<'a> {
    pub model: &'a Model,
    pub machines: &'a [Machine],
    pub signature: &'a Signature,
}

/// One variable in one variant.
pub(super) struct Field {
    pub variable: VariableId,
    pub ident: Ident,
    /// What a pattern binds it to.
    pub binding: Ident,
}

impl Frames<'_> {
    /// The enum of a process with its arguments, as a type.
    pub(super) fn ty(&self, process: usize) -> TokenStream {
        let ident = enum_name(process);
        let arguments = self.field_types(process).into_values();
        quote!(#ident<#(#arguments),*>)
    }

    pub(super) fn variant(&self, process: usize, state: StateId) -> TokenStream {
        let ident = enum_name(process);
        let variant = self.variant_name(process, state);
        quote!(#ident::#variant)
    }

    pub(super) fn fields(&self, process: usize, state: StateId) -> Vec<Field> {
        let machine = &self.machines[process];
        let mut fields: Vec<Field> = Vec::new();
        for (position, &variable) in machine.states[state].live.iter().enumerate() {
            let written = &machine.variables[variable].ident;
            let namesakes =
                fields.iter().filter(|field| machine.variables[field.variable].ident == *written);
            let mut ident = match namesakes.count() {
                0 => written.clone(),
                earlier => format_ident!("{}__{}", written, earlier),
            };
            ident.set_span(Span::call_site());
            fields.push(Field { variable, ident, binding: local(&format!("field{position}")) });
        }
        fields
    }

    /// The pattern of a variant, which binds all its fields.
    pub(super) fn pattern(&self, process: usize, state: StateId) -> TokenStream {
        let variant = self.variant(process, state);
        let fields = self.fields(process, state);
        let fields = fields.iter().map(|Field { ident, binding, .. }| quote!(#ident: #binding));
        quote!(#variant { #(#fields),* })
    }

    /// The enum of a process. Its fields' types are parameters, so that it derives what they have.
    pub(super) fn definition(&self, process: usize) -> TokenStream {
        let types = self.field_types(process);
        let parameter = |index: usize| format_ident!("__T{index}");
        let variants = self.machines[process].stops().map(|(state, _)| {
            let variant = self.variant_name(process, state);
            let fields =
                self.fields(process, state).into_iter().map(|Field { variable, ident, .. }| {
                    let ty = types
                        .get_index_of(&fingerprint(self.field_type(process, variable)))
                        .map(parameter);
                    let is_statistic = self.machines[process].variables[variable].is_statistic;
                    let role = is_statistic.then(|| quote!(#[explore(statistic)]));
                    quote!(#role #ident: #ty)
                });
            quote!(#variant { #(#fields),* })
        });
        let ident = enum_name(process);
        let parameters = (0..types.len()).map(parameter);
        stored::derived(&quote!(enum #ident<#(#parameters),*> { #(#variants),* }), self.signature)
    }

    /// The function that has the process's name and parameters, and gives its first frame.
    pub(super) fn constructor(&self, process: usize) -> TokenStream {
        let Process { attributes, ident, parameters, .. } = &self.model.processes[process];
        let machine = &self.machines[process];
        let attributes = attributes.iter().filter(|attribute| {
            ["doc", "allow"].iter().any(|kept| attribute.path().is_ident(kept))
        });
        let parameters = machine.parameters.iter().zip(parameters).map(|(&variable, parameter)| {
            let ident = &machine.variables[variable].ident;
            let ty = &parameter.ty;
            quote!(#ident: #ty)
        });
        let fields =
            self.fields(process, 0).into_iter().map(|Field { variable, ident, .. }| {
                let value = &machine.variables[variable].ident;
                quote!(#ident: #value)
            });
        let ty = self.ty(process);
        let variant = self.variant(process, 0);
        let body = quote!(#variant { #(#fields),* });
        // With the modeller's span, the compiler warns of a process that nothing starts.
        let function = quote_spanned!(ident.span()=> fn #ident(#(#parameters),*) -> #ty { #body });
        quote! {
            #(#attributes)*
            #[inline]
            #[allow(clippy::type_complexity, clippy::redundant_field_names)]
            #function
        }
    }

    /// The functions that say where a process is, and show its locals.
    pub(super) fn inspectors(&self, process: usize) -> TokenStream {
        let rt = &self.signature.rt;
        let machine = &self.machines[process];
        let title = name(&self.model.processes[process].ident);
        let [frame, shown] = [local("frame"), local("shown")];
        let mut positions = Vec::new();
        let mut shows = Vec::new();
        for (id, state) in machine.stops() {
            let pattern = self.pattern(process, id);
            let wait = rt.optional(state.point.as_ref().map(|point| &point.source));
            let is_interruptible = state.point.as_ref().is_some_and(|point| point.is_interruptible);
            let mut position = quote!(#rt::process::Position { process: &#title, wait: #wait, is_interruptible: #is_interruptible });
            let mut show = TokenStream::new();
            for Field { variable, binding, .. } in self.fields(process, id) {
                let variable = &machine.variables[variable];
                if let Kind::Steps(callee) = variable.kind {
                    let [position_of, show_of] = inspector_names(callee);
                    position = quote!(#rt::process::Position { process: &#title, ..Self::#position_of(#binding) });
                    show.extend(quote!(Self::#show_of(#binding, #shown);));
                } else if !variable.is_hidden {
                    let label = name(&variable.ident);
                    let mut value = binding;
                    value.set_span(value.span().located_at(variable.ident.span()));
                    show.extend(quote!(#shown.field(#label, #value);));
                }
            }
            positions.push(quote!(#pattern => #position,));
            shows.push(quote!(#pattern => { #show }));
        }
        let ty = self.ty(process);
        let [position_of, show_of] = inspector_names(process);
        quote! {
            #[allow(dead_code, clippy::type_complexity)]
            fn #position_of(#frame: &#ty) -> #rt::process::Position {
                match #frame { #(#positions)* }
            }

            #[allow(dead_code, clippy::type_complexity)]
            fn #show_of(#frame: &#ty, #shown: &mut #rt::fmt::DebugStruct<'_, '_>) {
                match #frame { #(#shows)* }
            }
        }
    }

    fn variant_name(&self, process: usize, state: StateId) -> Ident {
        match &self.machines[process].states[state].point {
            Some(point) => format_ident!("Wait{}", point.number),
            None => format_ident!("Start"),
        }
    }

    /// The different types among the fields, by their fingerprints.
    fn field_types(&self, process: usize) -> IndexMap<String, TokenStream> {
        let variables = self.machines[process].stops().flat_map(|(_, state)| &state.live);
        let types = variables.map(|&variable| self.field_type(process, variable));
        types.map(|ty| (fingerprint(&ty), ty)).collect()
    }

    fn field_type(&self, process: usize, variable: VariableId) -> TokenStream {
        let rt = &self.signature.rt;
        match &self.machines[process].variables[variable].kind {
            Kind::Written(ty) => {
                let mut ty = ty.clone();
                ReplaceSelf(&self.signature.ty).visit_type_mut(&mut ty);
                ty.into_token_stream()
            }
            Kind::Inferred => quote!(#rt::process::Scalar),
            Kind::Items => quote!(#rt::process::VecDeque<#rt::process::Scalar>),
            Kind::Steps(callee) => self.ty(*callee),
        }
    }
}

fn enum_name(process: usize) -> Ident {
    format_ident!("__Steps{process}")
}

pub(super) fn inspector_names(process: usize) -> [Ident; 2] {
    [format_ident!("__position_{process}"), format_ident!("__show_{process}")]
}
