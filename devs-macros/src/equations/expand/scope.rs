//! What the modeller's code can name: the variables, the inputs, the definitions and `time`.
//!
//! A name is bound only where the code mentions it, so that an equation reads no more than it needs.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Expr, Stmt};

use crate::equations::syntax::System;
use crate::shared::runtime::Runtime;
use crate::shared::tokens::{local, mention, name, ours_at};

pub(super) struct Scope<'a> {
    pub system: &'a System,
    pub rt: &'a Runtime,
}

/// How code sees the values.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Real,
    Number,
    Mutable,
}

/// The `Reader` or `Writer`.
pub(super) fn values() -> Ident {
    local("values")
}

/// What `self` becomes in the block of an event.
pub(super) fn watched() -> Ident {
    local("this")
}

impl Scope<'_> {
    /// `value` as a `Real`. Each branch is converted, so one can be an `f64` and another a `Real`.
    pub(super) fn real(&self, value: &Expr) -> TokenStream {
        let mut value = value.clone();
        self.convert_branches(&mut value);
        self.with_reals(value)
    }

    pub(super) fn with_reals(&self, code: impl ToTokens) -> TokenStream {
        let bindings = self
            .scalars(&code)
            .into_iter()
            .map(|(ident, value)| quote!(let #ident = #value; let _ = &#ident;));
        let code = self.rewritten(code.to_token_stream(), Access::Real);
        quote!({ #(#bindings)* #code })
    }

    pub(super) fn with_numbers(&self, code: impl ToTokens) -> TokenStream {
        let bindings = self.numbers(&code);
        let code = self.rewritten(code.to_token_stream(), Access::Number);
        quote!({ #bindings #code })
    }

    /// A block that may assign to the variables and to `self`.
    pub(super) fn with_assignments(&self, block: &Block) -> TokenStream {
        let values = values();
        let writer = local("writer");
        let bindings = self.with_watched_self(self.numbers(block));
        let variables = self
            .system
            .variables
            .iter()
            .enumerate()
            .filter(|(_, variable)| variable.repeat.is_none());
        let (positions, idents): (Vec<_>, Vec<_>) = variables
            .filter_map(|(position, variable)| Some((position, visible(&variable.ident, block)?)))
            .unzip();
        let code = self.with_watched_self(self.rewritten(block.to_token_stream(), Access::Mutable));
        quote!({
            let #writer = &mut *#values;
            let #values = &#writer.reader();
            #bindings
            let #values = #writer;
            #(#[allow(unused_mut)] let mut #idents = #idents;)*
            // The block may `return`.
            #[allow(clippy::redundant_closure_call)]
            let () = (|| #code)();
            #(*#values.variable(#positions, 0) = #idents;)*
        })
    }

    /// Binds each scalar that `code` mentions to an `f64`.
    fn numbers(&self, code: impl ToTokens) -> TokenStream {
        let (idents, reals): (Vec<_>, Vec<_>) = self.scalars(code).into_iter().unzip();
        quote!(#(let #idents = #reals;)* #(let #idents = #idents.value(); let _ = &#idents;)*)
    }

    /// Each scalar that `code` needs, with the expression of its `Real`. The definitions come last.
    fn scalars(&self, code: impl ToTokens) -> Vec<(Ident, TokenStream)> {
        let values = values();
        let mut code = code.to_token_stream();
        let mut definitions = Vec::new();
        for definition in self.system.definitions.iter().rev() {
            if let Some(ident) = visible(&definition.ident, &code) {
                definition.value.to_tokens(&mut code);
                let mut value = definition.value.clone();
                self.convert_branches(&mut value);
                definitions
                    .insert(0, (ident, self.rewritten(value.to_token_stream(), Access::Real)));
            }
        }
        let time = (Ident::new("time", Span::call_site()), quote!(#values.time()));
        let inputs = self
            .system
            .inputs
            .iter()
            .enumerate()
            .map(|(position, ident)| (ident.clone(), quote!(#values.input(#position))));
        let variables = self
            .system
            .variables
            .iter()
            .enumerate()
            .filter(|(_, variable)| variable.repeat.is_none());
        let variables = variables.map(|(position, variable)| {
            (variable.ident.clone(), quote!(#values.variable(#position, 0)))
        });
        let read = [time].into_iter().chain(inputs).chain(variables);
        read.filter_map(|(ident, value)| Some((visible(&ident, &code)?, value)))
            .chain(definitions)
            .collect()
    }

    /// `code`, with a call in place of each `array[index]`. This works on tokens, to reach into macro calls too.
    fn rewritten(&self, code: TokenStream, access: Access) -> TokenStream {
        let values = values();
        let mut done = Vec::<TokenTree>::new();
        for token in code {
            let TokenTree::Group(group) = token else {
                done.push(token);
                continue;
            };
            let inner = self.rewritten(group.stream(), access);
            let array =
                self.array_at_end(&done).filter(|_| group.delimiter() == Delimiter::Bracket);
            let Some(position) = array else {
                done.push(regrouped(&group, inner));
                continue;
            };
            done.pop();
            let index = local("index");
            let span = ours_at(group.span());
            done.extend(match access {
                Access::Real => quote_spanned!(span=> #values.variable(#position, #inner)),
                Access::Number => quote_spanned!(span=> #values.variable(#position, #inner).value()),
                Access::Mutable => quote_spanned!(span=> (*{ let #index = #inner; #values.variable(#position, #index) })),
            });
        }
        done.into_iter().collect()
    }

    /// The declaration of the array that `tokens` end in, unless that is a field of the same name.
    fn array_at_end(&self, tokens: &[TokenTree]) -> Option<usize> {
        let [before @ .., TokenTree::Ident(ident)] = tokens else { return None };
        let (position, variable) = self.system.variable(ident)?;
        (variable.repeat.is_some() && !ends_in_access(before)).then_some(position)
    }

    fn with_watched_self(&self, code: TokenStream) -> TokenStream {
        let mut tokens = code.into_iter().peekable();
        let mut done = TokenStream::new();
        while let Some(token) = tokens.next() {
            let starts_path =
                matches!(tokens.peek(), Some(TokenTree::Punct(next)) if next.as_char() == ':');
            done.extend(match token {
                TokenTree::Group(group) => {
                    regrouped(&group, self.with_watched_self(group.stream())).into()
                }
                TokenTree::Ident(ident) if ident == "self" && !starts_path => {
                    let this = watched();
                    quote_spanned!(ours_at(ident.span())=> (**#this))
                }
                other => TokenStream::from(other),
            });
        }
        done
    }

    fn convert_branches(&self, value: &mut Expr) {
        let convert_end = |block: &mut Block| {
            if let Some(Stmt::Expr(last, None)) = block.stmts.last_mut() {
                self.convert_branches(last);
            }
        };
        match value {
            Expr::Block(block) => convert_end(&mut block.block),
            Expr::If(syn::ExprIf { then_branch, else_branch: Some((_, otherwise)), .. }) => {
                convert_end(then_branch);
                self.convert_branches(otherwise);
            }
            Expr::Match(choice) => {
                choice.arms.iter_mut().for_each(|arm| self.convert_branches(&mut arm.body))
            }
            // A macro is likely to be a `panic!`, which has no value to convert.
            Expr::Macro(_) => {}
            _ => {
                let rt = self.rt.at(ours_at(value.span()));
                *value = Expr::Verbatim(
                    quote_spanned!(ours_at(value.span())=> #rt::continuous::real(#value)),
                );
            }
        }
    }
}

/// `ident` with a span that `code` can see, if `code` uses it other than as a field or a method.
fn visible(ident: &Ident, code: impl ToTokens) -> Option<Ident> {
    let span = mention(without_accesses(code.to_token_stream()), &name(ident))?;
    let mut ident = ident.clone();
    ident.set_span(ident.span().resolved_at(span));
    Some(ident)
}

/// `code` without the names that follow a dot.
fn without_accesses(code: TokenStream) -> TokenStream {
    let mut kept = Vec::new();
    for token in code {
        match token {
            TokenTree::Group(group) => {
                kept.push(regrouped(&group, without_accesses(group.stream())))
            }
            TokenTree::Ident(_) if ends_in_access(&kept) => _ = kept.pop(),
            other => kept.push(other),
        }
    }
    kept.into_iter().collect()
}

/// Whether `tokens` end in one dot, and not in the two of a range.
fn ends_in_access(tokens: &[TokenTree]) -> bool {
    let is_dot =
        |token: &&TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == '.');
    tokens.iter().rev().take_while(is_dot).count() == 1
}

fn regrouped(group: &Group, inner: TokenStream) -> TokenTree {
    let mut new = Group::new(group.delimiter(), inner);
    new.set_span(group.span());
    new.into()
}
