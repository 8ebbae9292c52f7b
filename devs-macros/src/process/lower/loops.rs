//! Lowers the loops that hold waits.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{
    Block, Expr, ExprForLoop, ExprLoop, ExprRange, ExprWhile, Label, RangeLimits, parse_quote,
};

use super::builder::{Builder, Exit, Target};
use super::machine::{Kind, StateId, VariableId};
use super::questions::{has_closure, shown};
use crate::shared::tokens::{bare_expr, name, ours_at};

/// What a `for` remembers between its rounds.
enum Rounds {
    Open { next: VariableId },
    Range { next: VariableId, end: VariableId },
    Inclusive { next: VariableId, last: VariableId, is_over: VariableId },
    Items(VariableId),
}

impl Builder<'_> {
    pub(super) fn endless_loop(&mut self, repeated: ExprLoop, exit: Exit) {
        let head = self.cut();
        self.loop_body(repeated.label, repeated.body, head, exit);
    }

    pub(super) fn while_loop(&mut self, repeated: ExprWhile, exit: Exit) {
        let ExprWhile { label, while_token, cond, body, .. } = repeated;
        let head = self.cut();
        self.choose(
            *cond,
            |builder| builder.loop_body(label, body, head, exit),
            |builder| builder.leave_loop(while_token.span, exit),
        );
    }

    pub(super) fn for_loop(&mut self, repeated: ExprForLoop, exit: Exit) {
        let ExprForLoop { label, for_token, pat, expr, body, .. } = repeated;
        let note = format!("[next {} in {}]", shown(&pat), shown(&expr));
        let rounds = self.rounds(&expr);
        let head = self.cut();
        let next = rounds.map(|rounds| self.next_round(&rounds, ours_at(expr.span())));
        let round = self.branch(Some(note), |builder| {
            builder.declare(&pat);
            builder.loop_body(label, body, head, exit);
        });
        let end = self
            .branch(Some("[else]".to_string()), |builder| builder.leave_loop(for_token.span, exit));
        let rt = &self.signature.rt;
        self.emit(quote!(match #next { #rt::Some(#pat) => #round #rt::None => #end }));
    }

    fn loop_body(&mut self, label: Option<Label>, body: Block, head: StateId, exit: Exit) {
        let label = label.map(|label| label.name);
        self.targets.push(Target { label, is_loop: true, exit: Some(exit), head: Some(head) });
        self.block(body, Exit::Jump { to: head, value: None });
        self.targets.pop();
    }

    fn leave_loop(&mut self, span: Span, exit: Exit) {
        let code = self.leave(quote_spanned!(ours_at(span)=> ()), span, exit);
        self.emit(code);
    }

    /// Emits what a `for` over `source` does before its first round.
    fn rounds(&mut self, source: &Expr) -> Option<Rounds> {
        let rt = &self.signature.rt;
        let span = source.span();
        if let Expr::Range(ExprRange { start: Some(start), limits, end, .. }) = bare_expr(source) {
            let start = self.evaluate((**start).clone());
            let next = self.keep("next", Kind::Inferred, span, start);
            let Some(end) = end else { return Some(Rounds::Open { next }) };
            let end = self.evaluate((**end).clone());
            let end = self.keep("end", Kind::Inferred, span, end);
            if let RangeLimits::HalfOpen(_) = limits {
                return Some(Rounds::Range { next, end });
            }
            let is_over = self.keep("is_over", Kind::Written(parse_quote!(#rt::bool)), span, false);
            return Some(Rounds::Inclusive { next, last: end, is_over });
        }
        if let Expr::Path(path) = bare_expr(source)
            && let Some(variable) =
                path.path.get_ident().and_then(|ident| self.resolve(&name(ident)))
            && let Kind::Written(ty) = &self.machine.variables[variable].kind
        {
            let kind = Kind::Written(
                parse_quote!(#rt::process::VecDeque<<#ty as #rt::process::IntoIterator>::Item>),
            );
            self.read(variable);
            return Some(Rounds::Items(self.keep(
                "items",
                kind,
                span,
                quote!(#rt::process::items(#source)),
            )));
        }
        if has_closure(source) {
            self.errors.add(
                source,
                "a `for` that waits takes all its items at its start, when this closure would run too soon; \
                 move its work into the loop, or write `let items: Vec<Item> = ..;` before it",
            );
            return None;
        }
        let source = self.evaluate(source.clone());
        let rt = self.signature.rt.at(ours_at(span));
        let items = quote_spanned!(ours_at(span)=> #rt::process::Items::new(#source));
        Some(Rounds::Items(self.keep("items", Kind::Items, span, items)))
    }

    /// The expression that gives the next round's value, if there is one.
    fn next_round(&mut self, rounds: &Rounds, span: Span) -> TokenStream {
        let rt = self.signature.rt.at(span);
        match *rounds {
            Rounds::Open { next } => {
                let next = self.read(next);
                quote_spanned!(span=> #rt::process::next_in_open(&mut #next))
            }
            Rounds::Range { next, end } => {
                let [next, end] = [next, end].map(|variable| self.read(variable));
                quote_spanned!(span=> #rt::process::next_in_range(&mut #next, #end))
            }
            Rounds::Inclusive { next, last, is_over } => {
                let [next, last, is_over] =
                    [next, last, is_over].map(|variable| self.read(variable));
                quote_spanned!(span=> #rt::process::next_in_inclusive(&mut #next, #last, &mut #is_over))
            }
            Rounds::Items(items) => {
                let items = self.read(items);
                quote!(#items.pop_front())
            }
        }
    }
}
