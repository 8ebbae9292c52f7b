//! Takes the waits out of an expression, and leaves their values in their places.

use std::{iter, mem};

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprBinary, UnOp, parse_quote};

use super::builder::{Builder, Exit};
use super::machine::{Kind, VariableId};
use super::questions::{has_wait, let_patterns};
use crate::shared::tokens::{bare_expr, mention};

impl Builder<'_> {
    /// Emits the waits of `expr`, and gives the plain code that is left of it.
    pub(super) fn evaluate(&mut self, mut expr: Expr) -> Expr {
        self.hoist(&mut expr);
        self.plain(&mut expr);
        expr
    }

    pub(super) fn hoist(&mut self, expr: &mut Expr) {
        self.hoist_head(expr);
        if !has_wait(expr) {
            return;
        }
        let value = match expr {
            Expr::Await(wait) => self.wait(wait),
            Expr::Binary(both)
                if matches!(both.op, BinOp::And(_) | BinOp::Or(_)) && has_wait(&both.right) =>
            {
                let choice = self.as_choice(both);
                self.through_join(choice)
            }
            _ if is_control(expr) => self.through_join(mem::replace(expr, Expr::PLACEHOLDER)),
            _ => return self.hoist_operands(expr, true),
        };
        let value = &self.machine.variables[value].ident;
        *expr = parse_quote!(#value);
    }

    /// Takes the waits out of what a choice looks at. If its branches have none, it is then plain.
    pub(super) fn hoist_head(&mut self, expr: &mut Expr) {
        match expr {
            Expr::If(choice) => self.hoist(&mut choice.cond),
            Expr::Match(choice) => self.hoist(&mut choice.expr),
            _ => {}
        }
    }

    fn through_join(&mut self, expr: Expr) -> VariableId {
        let to = self.new_state();
        let value = self.hidden("value", Kind::Inferred, expr.span());
        self.finish(expr, Exit::Jump { to, value: Some(value) });
        self.enter(to);
        value
    }

    /// `a && b` or `a || b` as an `if`.
    fn as_choice(&mut self, both: &ExprBinary) -> Expr {
        let ExprBinary { left, op, right, .. } = both;
        if !(let_patterns(left).is_empty() && let_patterns(right).is_empty()) {
            self.errors.add(
                right,
                "in a chain with `let`, only the first test can wait; write a second `if`",
            );
        }
        let block = |expr: Expr| syn::Block {
            brace_token: Default::default(),
            stmts: vec![syn::Stmt::Expr(expr, None)],
        };
        let (then, otherwise) = match op {
            BinOp::And(_) => ((**right).clone(), parse_quote!(false)),
            _ => (parse_quote!(true), (**right).clone()),
        };
        Expr::If(syn::ExprIf {
            attrs: Vec::new(),
            if_token: Default::default(),
            cond: left.clone(),
            then_branch: block(then),
            else_branch: Some((Default::default(), Box::new(otherwise))),
        })
    }

    /// The operands before a wait are left to be evaluated after it, so they must not care when they are.
    ///
    /// A method might copy its receiver before the wait. One whose value is not used works on the receiver
    /// in its place, as `self.log.push(..);` does.
    pub(super) fn hoist_operands(&mut self, expr: &mut Expr, is_value_used: bool) {
        let begins_with_place = match expr {
            Expr::Index(_) => true,
            Expr::MethodCall(_) => !is_value_used,
            _ => false,
        };
        let mut operands = operands(expr);
        let Some(last) = operands.iter().rposition(|operand| has_wait(operand)) else { return };
        for position in 0..last {
            let later = &operands[position + 1..=last];
            let may_change = self.may_change(operands[position], quote!(#(#later)*));
            let operand = &mut operands[position];
            self.hoist(operand);
            let is_in_place = begins_with_place && position == 0 && is_place(operand);
            if may_change || !(is_in_place || is_inert(operand)) {
                self.errors.add(
                    operand,
                    "this is evaluated before a wait in the same expression; give it a `let` of its own, \
                     or the wait",
                );
            }
        }
        self.hoist(operands[last]);
    }

    /// Whether `operand` has yet to read a `mut` local that the `later` code names.
    fn may_change(&self, operand: &Expr, later: TokenStream) -> bool {
        let variables = self.scope.iter().filter_map(|(name, id)| Some((name, (*id)?)));
        let mut mutable = variables.filter(|(_, id)| self.machine.variables[*id].is_mut);
        !matches!(bare_expr(operand), Expr::Await(_))
            && mutable.any(|(name, _)| mention(operand, name).and(mention(&later, name)).is_some())
    }
}

pub(super) fn is_control(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Block(_)
            | Expr::If(_)
            | Expr::Match(_)
            | Expr::Loop(_)
            | Expr::While(_)
            | Expr::ForLoop(_)
    )
}

/// The parts of an expression that are always evaluated, in the order in which they are.
fn operands(expr: &mut Expr) -> Vec<&mut Expr> {
    match expr {
        Expr::Array(array) => array.elems.iter_mut().collect(),
        Expr::Assign(assign) => vec![&mut assign.right, &mut assign.left],
        Expr::Binary(ExprBinary { left, op, right, .. }) => {
            if is_assignment(*op) {
                vec![right, left]
            } else {
                vec![left, right]
            }
        }
        Expr::Break(jump) => jump.expr.as_deref_mut().into_iter().collect(),
        Expr::Call(call) => iter::once(&mut *call.func).chain(&mut call.args).collect(),
        Expr::Cast(cast) => vec![&mut cast.expr],
        Expr::Field(field) => vec![&mut field.base],
        Expr::Group(group) => vec![&mut group.expr],
        Expr::Index(index) => vec![&mut index.expr, &mut index.index],
        Expr::Let(test) => vec![&mut test.expr],
        Expr::MethodCall(call) => iter::once(&mut *call.receiver).chain(&mut call.args).collect(),
        Expr::Paren(paren) => vec![&mut paren.expr],
        Expr::Range(range) => {
            range.start.as_deref_mut().into_iter().chain(range.end.as_deref_mut()).collect()
        }
        Expr::Reference(reference) => vec![&mut reference.expr],
        Expr::Repeat(repeat) => vec![&mut repeat.expr],
        Expr::Return(jump) => jump.expr.as_deref_mut().into_iter().collect(),
        Expr::Struct(value) => value
            .fields
            .iter_mut()
            .map(|field| &mut field.expr)
            .chain(value.rest.as_deref_mut())
            .collect(),
        Expr::Try(attempt) => vec![&mut attempt.expr],
        Expr::Tuple(tuple) => tuple.elems.iter_mut().collect(),
        Expr::Unary(unary) => vec![&mut unary.expr],
        _ => Vec::new(),
    }
}

fn is_assignment(op: BinOp) -> bool {
    use BinOp::{
        AddAssign, BitAndAssign, BitOrAssign, BitXorAssign, DivAssign, MulAssign, RemAssign,
        ShlAssign, ShrAssign, SubAssign,
    };
    matches!(
        op,
        AddAssign(_)
            | SubAssign(_)
            | MulAssign(_)
            | DivAssign(_)
            | RemAssign(_)
            | BitXorAssign(_)
            | BitAndAssign(_)
            | BitOrAssign(_)
            | ShlAssign(_)
            | ShrAssign(_)
    )
}

/// Whether `expr` is the same after a wait as before it.
fn is_inert(expr: &Expr) -> bool {
    match bare_expr(expr) {
        Expr::Lit(_) | Expr::Path(_) => true,
        Expr::Unary(unary) => !matches!(unary.op, UnOp::Deref(_)) && is_inert(&unary.expr),
        Expr::Reference(reference) => is_place(&reference.expr),
        _ => false,
    }
}

fn is_place(expr: &Expr) -> bool {
    match bare_expr(expr) {
        Expr::Path(_) => true,
        Expr::Field(field) => is_place(&field.base),
        Expr::Index(index) => is_place(&index.expr) && is_inert(&index.index),
        _ => false,
    }
}
