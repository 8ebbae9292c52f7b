//! The `structure` block. A statement is an arrow that leads to a note, and code that reads the
//! notes after the step's transitions.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Ident, Pat, Token};

use super::arrow::{Arrow, End};
use super::expand::checked_member;
use super::parse::Network;
use super::route::{Router, rebind};
use crate::clauses::Clause;
use crate::ports::Direction;
use crate::signature::Signature;
use crate::tokens::{self, local, text};

/// What a statement does with a message.
pub(super) struct Reaction {
    pub clauses: Vec<Clause>,
    pub effect: Expr,
}

/// The statements up to a `;`. Those whose effect is a block need none.
pub(super) struct Statements(pub Vec<Arrow>);

impl Parse for Statements {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut statements = Vec::new();
        while !input.is_empty() {
            let disabled = Arrow::parse_attributes(input)?;
            let start = input.cursor();
            let (from, clauses) = (End::parse_start(input)?, Clause::parse_all(input)?);
            if input.parse::<Option<Token![=>]>>()?.is_none() {
                return Err(input.error(
                    "expected `=>` and a change, as in `gate.admit(car) => self.cars.insert(car);`",
                ));
            }
            let effect = input.call(Expr::parse_with_earlier_boundary_rule)?;
            let source = tokens::between(start, input.cursor());
            let is_block = matches!(effect, Expr::Block(_) | Expr::If(_) | Expr::Match(_));
            if input.parse::<Option<Token![;]>>()?.is_none() && !is_block && !input.is_empty() {
                return Err(input.error("expected `;` before this"));
            }
            let reaction = Some(Reaction { clauses, effect });
            statements.push(Arrow {
                disabled,
                from,
                to: None,
                clauses: Vec::new(),
                reaction,
                source,
            });
        }
        Ok(Self(statements))
    }
}

impl Reaction {
    pub(super) fn code(&self) -> TokenStream {
        let effect = &self.effect;
        self.clauses.iter().rfold(quote!(#effect;), |code, clause| clause.around(code))
    }
}

impl Network {
    /// Each statement, with the field of the generated struct that holds its notes.
    pub(super) fn statements(&self) -> impl Iterator<Item = (Ident, &Arrow, &Reaction)> {
        let each = self.arrows.iter().filter_map(|arrow| Some((arrow, arrow.reaction.as_ref()?)));
        each.enumerate()
            .map(|(index, (arrow, reaction))| (format_ident!("notes_{index}"), arrow, reaction))
    }
}

/// The type of the notes of a statement that starts at `from`.
pub(super) fn notes_type(
    from: &End<Pat, Pat>,
    network: &Network,
    signature: &Signature,
) -> TokenStream {
    let (rt, root) = (&signature.rt, &signature.rt.root);
    let Some(position) = from.component().and_then(|ident| network.position(ident)) else {
        let inputs = signature.ports_type(Direction::Input);
        return quote!(#rt::PendingMessages<#rt::usize, #inputs>);
    };
    let component = &network.components[position];
    let (sender, member) =
        (component.index_type(rt), checked_member(position, component, signature));
    quote!(#rt::PendingMessages<#sender, <#member as #root::Model>::Outputs>)
}

impl Router<'_> {
    /// Notes the message for `statement`, or only its sender if that is all it reads.
    pub(super) fn note(&self, statement: &Arrow) -> TokenStream {
        let (parts, message, ports) = (local("parts"), local("message"), local("ports"));
        let mut statements = self.network.statements();
        let notes = statements
            .find(|(_, other, _)| std::ptr::eq(*other, statement))
            .map(|(notes, ..)| notes);
        let sender =
            statement.from.component().map_or(quote!(0), |_| local("sender").into_token_stream());
        let (port, facing) =
            (&statement.from.port, self.faced(quote!((&mut *#ports)), &statement.from));
        let send = statement.needs_message().then(|| quote!(#facing.#port.send(#message);));
        quote!(#parts.#notes.add(#sender, |#ports| { #send });)
    }

    /// The items of `Coupled` that run the block, if there is one.
    pub(super) fn react(&self) -> Option<TokenStream> {
        let Self { rt, this, .. } = self;
        let (parts, sender, ports, message) =
            (local("parts"), local("sender"), local("ports"), local("message"));
        let each = self.network.statements().map(|(notes, statement, reaction)| {
            let (mut code, label) = (reaction.code(), text(&statement.from.source));
            if let Some(pattern) = statement.from.message.as_ref().filter(|_| statement.needs_message()) {
                let (port, facing) = (&statement.from.port, self.faced(quote!((&mut *#ports)), &statement.from));
                let matched = rebind(quote!(#message), pattern, code);
                code = quote!(let #ports = &mut #ports; for #message in #facing.#port.drain() { #matched });
            }
            if let Some(pattern) = &statement.from.index {
                code = rebind(quote!(#sender), pattern, code);
            }
            quote!(for (#sender, mut #ports) in #parts.#notes.take(#label)? { #code })
        });
        let notes: Vec<_> = self.network.statements().map(|(notes, ..)| notes).collect();
        (!notes.is_empty()).then(|| {
            quote! {
                const REACTS: #rt::bool = true;

                #[inline]
                #[allow(unused_variables, unused_mut, unreachable_patterns, clippy::single_match)]
                fn __react(&mut #this, #parts: &mut Self::Parts) -> #rt::Result<#rt::bool> {
                    if #(#parts.#notes.is_empty())&&* {
                        return #rt::Ok(false);
                    }
                    #(#each)*
                    #rt::Ok(true)
                }
            }
        })
    }
}
