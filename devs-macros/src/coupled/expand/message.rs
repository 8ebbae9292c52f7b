//! What an arrow needs of the message that it carries, so that none is cloned without cause.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, Ident, Pat};

use crate::coupled::syntax::{Arrow, Receivers};
use crate::shared::clauses::{self, Clause};
use crate::shared::tokens::{bindings, local, mention, name};

/// How the code of an arrow holds the message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holding {
    /// Not at all: the arrow makes its own.
    Nothing,
    /// By value, as its only receiver.
    Owned,
    /// In a `SharedMessage`, which is cloned unless this is the last receiver.
    Shared,
}

impl Holding {
    /// A statement after which the code owns the message, if it is shared.
    pub(super) fn take_ownership(self) -> Option<TokenStream> {
        let [message, shared] = ["message", "shared"].map(local);
        (self == Self::Shared).then(|| quote!(let #message = #shared.into_owned();))
    }
}

/// Runs `code` with the bindings of a pattern that `value` is known to match.
pub(super) fn rebind(value: TokenStream, pattern: &Pat, code: TokenStream) -> TokenStream {
    quote!(match #value { #pattern => { #code } _ => {} })
}

impl Arrow {
    /// A first clause that is a plain condition. It is asked before the message is cloned.
    pub(super) fn guard(&self) -> Option<&Expr> {
        match self.clauses.first()? {
            Clause::If(_, condition) if !clauses::binds(condition) => Some(condition),
            _ => None,
        }
    }

    pub(super) fn nested_clauses(&self) -> &[Clause] {
        &self.clauses[usize::from(self.guard().is_some())..]
    }

    /// The message pattern, if `code` reads what it binds.
    pub(super) fn pattern_used_by(&self, code: impl ToTokens) -> Option<&Pat> {
        let pattern = self.from.message.as_ref()?;
        let is_used = |binding: &Ident| mention(&code, &name(binding)).is_some();
        (matches!(pattern, Pat::Macro(_)) || bindings(pattern).iter().any(is_used))
            .then_some(pattern)
    }

    pub(super) fn needs_message(&self) -> bool {
        if let Some(reaction) = &self.reaction {
            return self.pattern_used_by(reaction.code()).is_some();
        }
        let Some(to) = &self.to else { return false };
        let index = to.index.as_ref().and_then(Receivers::one);
        let delay = self.via.as_ref().and_then(|via| via.delay.as_ref());
        let clauses = self.nested_clauses();
        to.message.as_ref().is_none_or(|message| {
            self.pattern_used_by(quote!(#index #message #delay #(#clauses)*)).is_some()
        })
    }

    /// Whether the message may be needed more than once.
    pub(super) fn repeats(&self) -> bool {
        let broadcasts =
            self.to.as_ref().is_some_and(|to| matches!(to.index, Some(Receivers::All(_))));
        let clauses = self.nested_clauses();
        let loops = clauses.iter().any(|clause| matches!(clause, Clause::For(..)));
        broadcasts || loops || self.pattern_used_by(quote!(#(#clauses)*)).is_some()
    }
}
