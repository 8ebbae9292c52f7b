//! Lowers the branches that hold waits.

use proc_macro2::Span;
use quote::quote;
use syn::spanned::Spanned;
use syn::{Expr, ExprBlock, ExprIf, ExprMatch, Pat};

use super::builder::{Builder, Exit, Target};
use super::questions::{diverges, guard_note, has_wait, let_patterns};
use crate::shared::tokens::ours_at;

impl Builder<'_> {
    /// Emits `expr`, and ends the state by taking its value to `exit`.
    pub(super) fn finish(&mut self, expr: Expr, exit: Exit) {
        match expr {
            plain if !has_wait(&plain) => self.finish_with_value(plain, exit),
            Expr::Paren(inner) => self.finish(*inner.expr, exit),
            Expr::Group(inner) => self.finish(*inner.expr, exit),
            Expr::Block(block) => self.labelled_block(block, exit),
            Expr::If(choice) => self.if_else(choice, exit),
            Expr::Match(choice) => self.arms(choice, exit),
            Expr::Loop(repeated) => self.endless_loop(repeated, exit),
            Expr::While(repeated) => self.while_loop(repeated, exit),
            Expr::ForLoop(repeated) => self.for_loop(repeated, exit),
            other => self.finish_with_value(other, exit),
        }
    }

    fn finish_with_value(&mut self, expr: Expr, exit: Exit) {
        let span = expr.span();
        let never_ends = diverges(&expr);
        let value = self.evaluate(expr);
        // A jump that is never taken must not keep alive a variable that has been moved.
        let code = if never_ends {
            let rt = &self.signature.rt;
            quote!(let _ = #value; #rt::unreachable())
        } else {
            self.leave(value, span, exit)
        };
        self.emit(code);
    }

    fn labelled_block(&mut self, block: ExprBlock, exit: Exit) {
        let label = block.label.map(|label| label.name);
        self.targets.push(Target { label, is_loop: false, exit: Some(exit), head: None });
        self.block(block.block, exit);
        self.targets.pop();
    }

    fn if_else(&mut self, choice: ExprIf, exit: Exit) {
        let ExprIf { if_token, cond, then_branch, else_branch, .. } = choice;
        let otherwise =
            else_branch.map_or_else(|| unit(if_token.span), |(_, otherwise)| *otherwise);
        self.choose(
            *cond,
            |builder| builder.block(then_branch, exit),
            |builder| builder.finish(otherwise, exit),
        );
    }

    /// Emits an `if` whose branches `then` and `otherwise` fill.
    pub(super) fn choose(
        &mut self,
        mut condition: Expr,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        self.hoist(&mut condition);
        let note = guard_note(&condition);
        self.plain(&mut condition);
        let then = self.branch(Some(note), |builder| {
            let_patterns(&condition).into_iter().for_each(|pattern| builder.declare(pattern));
            then(builder);
        });
        let otherwise = self.branch(Some("[else]".to_string()), otherwise);
        self.emit(quote!(if #condition #then else #otherwise));
    }

    fn arms(&mut self, mut choice: ExprMatch, exit: Exit) {
        *choice.expr = self.evaluate((*choice.expr).clone());
        for arm in &mut choice.arms {
            if let Pat::Guard(guarded) = &arm.pat
                && has_wait(&guarded.guard)
            {
                self.errors.add(&guarded.guard, "a guard cannot wait; put the wait in the arm");
                continue;
            }
            let note = guard_note(&arm.pat);
            self.plain_pattern(&mut arm.pat);
            let code = self.branch(Some(note), |builder| {
                builder.declare(&arm.pat);
                builder.finish((*arm.body).clone(), exit);
            });
            *arm.body = Expr::Verbatim(code);
            arm.comma.get_or_insert_default();
        }
        self.emit(choice);
    }
}

fn unit(span: Span) -> Expr {
    syn::parse_quote_spanned!(ours_at(span)=> ())
}
