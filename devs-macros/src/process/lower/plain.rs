//! Goes through code without waits. It notes the variables that are used, and rewrites the actions and
//! the jumps that leave the code.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprAssign, ExprCall, ExprTry, Label, Lifetime, Local, Macro, Pat, Stmt};

use super::builder::{Builder, Exit, Target};
use super::machine::{Kind, VariableId};
use super::questions::{bindings_of, block_diverges, diverges, guard_note, shown};
use crate::process::parse;
use crate::process::syntax::{Action, member_name};
use crate::shared::tokens::{leaves, local, mention, name, ours_at};

/// What the code is part of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Within {
    Process,
    /// The argument of `.matching`.
    Test,
    /// The argument of `until`.
    Condition,
}

impl Builder<'_> {
    pub(super) fn plain(&mut self, expr: &mut Expr) {
        self.plain_within(Within::Process, expr);
    }

    pub(super) fn plain_within(&mut self, within: Within, expr: &mut Expr) {
        self.walk(within, |walk| walk.visit_expr_mut(expr));
    }

    pub(super) fn plain_statement(&mut self, statement: &mut Stmt) {
        self.walk(Within::Process, |walk| walk.visit_stmt_mut(statement));
    }

    /// Goes through the guard of a pattern.
    pub(super) fn plain_pattern(&mut self, pattern: &mut Pat) {
        self.walk(Within::Process, |walk| walk.bind(pattern));
    }

    fn walk(&mut self, within: Within, visit: impl FnOnce(&mut Walk)) {
        let is_detached = within != Within::Process;
        Walk { builder: self, within, is_detached, is_in_macro: false }.scoped(visit);
    }
}

struct Walk<'w, 'a> {
    builder: &'w mut Builder<'a>,
    within: Within,
    /// Whether this is a closure's code or the like, which no jump leaves and which may run at any time.
    is_detached: bool,
    is_in_macro: bool,
}

impl VisitMut for Walk<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let assigned = self.builder.cursor.assigned.len();
        let is_straight =
            matches!(expr, Expr::Assign(_) | Expr::Block(syn::ExprBlock { label: None, .. }));
        if let Some(rewritten) = self.rewrite(expr) {
            *expr = Expr::Verbatim(rewritten);
        }
        if !is_straight {
            self.builder.cursor.assigned.truncate(assigned);
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.scoped(|walk| visit_mut::visit_block_mut(walk, block));
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        if let Some(init) = &mut local.init {
            self.visit_expr_mut(&mut init.expr);
            if let Some((_, otherwise)) = &mut init.diverge {
                self.branch("[else]".to_string(), true, |walk| walk.visit_expr_mut(otherwise));
            }
        }
        self.bind(&mut local.pat);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        let tokens = &call.tokens;
        // Most macros take expressions: a list of them, or the two of `vec![value; count]`.
        let parsed = syn::parse2::<Expr>(quote!([#tokens])).ok();
        let is_text = |token: &TokenTree| matches!(token, TokenTree::Literal(_));
        let opaque: TokenStream =
            leaves(tokens).into_iter().filter(|token| parsed.is_none() || is_text(token)).collect();
        for (name, _) in self.builder.scope.clone() {
            if mention(&opaque, &name).is_some() {
                self.read(&name);
            }
        }

        let Some(mut list) = parsed else { return };
        let before = list.to_token_stream().to_string();
        let was_in_macro = std::mem::replace(&mut self.is_in_macro, true);
        self.visit_expr_mut(&mut list);
        self.is_in_macro = was_in_macro;
        let after = list.into_token_stream();
        if after.to_string() != before
            && let Some(TokenTree::Group(list)) = after.into_iter().next()
        {
            call.tokens = list.stream();
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

impl Walk<'_, '_> {
    /// Goes through `expr`, and gives the code that is to replace it, if any is.
    fn rewrite(&mut self, expr: &mut Expr) -> Option<TokenStream> {
        let span = ours_at(expr.span());
        match expr {
            Expr::Path(path) => {
                path.path.get_ident().into_iter().for_each(|ident| self.read(&name(ident)))
            }
            Expr::Field(field)
                if self.within == Within::Condition && parse::is_self(&field.base) =>
            {
                self.builder.usage.watched.insert(member_name(&field.member));
            }
            Expr::Assign(assign) => self.assign(assign),
            Expr::Call(call) => return self.call(call),
            Expr::MethodCall(call)
                if parse::is_self(&call.receiver)
                    && self.builder.model.find(&call.method).is_some() =>
            {
                let message = "write `start(..)` around this to start the process, or `.await` after it to take its steps";
                self.builder.errors.add(call, message);
            }
            Expr::Await(wait) => {
                let message = "a process cannot wait here, as in a closure or a macro's arguments; give the wait a `let` of its own";
                self.builder.errors.add(wait.await_token, message);
            }
            Expr::Closure(closure) => self.detached(|walk| {
                closure.inputs.iter_mut().for_each(|input| walk.bind(input));
                walk.visit_expr_mut(&mut closure.body);
            }),
            Expr::Async(block) => self.detached(|walk| walk.visit_block_mut(&mut block.block)),
            Expr::Let(test) => {
                self.visit_expr_mut(&mut test.expr);
                self.bind(&mut test.pat);
            }
            Expr::Break(jump) => {
                jump.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                let exit = self.target(jump.label.as_ref())?.exit?;
                return Some(self.leave(jump.expr.as_deref(), span, exit));
            }
            Expr::Continue(jump) => {
                let head = self.target(jump.label.as_ref())?.head?;
                let jump = self.builder.jump(head);
                return Some(quote_spanned!(span=> (#jump)));
            }
            Expr::Return(jump) if !self.is_detached => {
                jump.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                return Some(self.leave(jump.expr.as_deref(), span, Exit::Return));
            }
            Expr::Try(attempt) if !self.is_detached => return Some(self.question_mark(attempt)),
            _ => self.control(expr),
        }
        None
    }

    fn control(&mut self, expr: &mut Expr) {
        match expr {
            Expr::If(choice) => {
                let note = guard_note(&choice.cond);
                let never_ends = block_diverges(&choice.then_branch);
                self.scoped(|walk| {
                    walk.visit_expr_mut(&mut choice.cond);
                    walk.branch(note, never_ends, |walk| {
                        walk.visit_block_mut(&mut choice.then_branch)
                    });
                });
                if let Some((_, otherwise)) = &mut choice.else_branch {
                    self.branch("[else]".to_string(), diverges(otherwise), |walk| {
                        walk.visit_expr_mut(otherwise)
                    });
                }
            }
            Expr::Match(choice) => {
                self.visit_expr_mut(&mut choice.expr);
                for arm in &mut choice.arms {
                    self.branch(guard_note(&arm.pat), diverges(&arm.body), |walk| {
                        walk.bind(&mut arm.pat);
                        walk.visit_expr_mut(&mut arm.body);
                    });
                    arm.comma.get_or_insert_default();
                }
            }
            Expr::Loop(repeated) => self.labelled(repeated.label.as_ref(), true, |walk| {
                walk.visit_block_mut(&mut repeated.body)
            }),
            Expr::While(repeated) => self.labelled(repeated.label.as_ref(), true, |walk| {
                let note = format!("[while {}]", shown(&repeated.cond));
                walk.visit_expr_mut(&mut repeated.cond);
                walk.branch(note, false, |walk| walk.visit_block_mut(&mut repeated.body));
            }),
            Expr::ForLoop(repeated) => {
                let note = format!("[for {} in {}]", shown(&repeated.pat), shown(&repeated.expr));
                self.visit_expr_mut(&mut repeated.expr);
                self.labelled(repeated.label.as_ref(), true, |walk| {
                    walk.bind(&mut repeated.pat);
                    walk.branch(note, false, |walk| walk.visit_block_mut(&mut repeated.body));
                });
            }
            Expr::Block(block) => self.labelled(block.label.as_ref(), false, |walk| {
                walk.visit_block_mut(&mut block.block)
            }),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn read(&mut self, name: &str) {
        if let Some(variable) = self.builder.resolve(name) {
            self.builder.read(variable);
        }
        self.builder.usage.watches_all |= name == "self" && self.within == Within::Condition;
    }

    fn bind(&mut self, pattern: &mut Pat) {
        let names = bindings_of(pattern).into_iter().map(|binding| (name(&binding.ident), None));
        self.builder.scope.extend(names);
        if let Pat::Guard(guarded) = pattern {
            self.visit_expr_mut(&mut guarded.guard);
        }
    }

    /// A variable that is overwritten need not be passed in, and so may have been moved before the wait.
    fn assign(&mut self, assign: &mut ExprAssign) {
        self.visit_expr_mut(&mut assign.right);
        let Some(variable) = self.overwritten(&assign.left) else {
            return self.visit_expr_mut(&mut assign.left);
        };
        self.builder.cursor.assigned.push(variable);
        self.builder.state().mentioned.insert(variable);
        // One that is not `mut` is assigned once, so it had no value on any way here.
        if !self.builder.machine.variables[variable].is_mut {
            self.builder.state().unset.insert(variable);
        }
    }

    fn overwritten(&self, left: &Expr) -> Option<VariableId> {
        let Expr::Path(path) = left else { return None };
        let id = self.builder.resolve(&name(path.path.get_ident()?))?;
        let variable = &self.builder.machine.variables[id];
        // Without its old value, a variable whose type is not written might be given another type.
        let can_be_declared =
            variable.is_deferred || variable.is_mut && matches!(variable.kind, Kind::Written(_));
        (can_be_declared && !self.is_detached && !self.is_in_macro).then_some(id)
    }

    fn call(&mut self, call: &mut ExprCall) -> Option<TokenStream> {
        if parse::is_wait_word(call) {
            self.builder
                .errors
                .add(call, "this is a wait, so it needs `.await` after it and its options");
            return None;
        }
        let Some(parsed) = parse::action(call, self.builder.model) else {
            visit_mut::visit_expr_call_mut(self, call);
            return None;
        };
        let (mut action, mut arguments) = self.builder.errors.keep(parsed)?;
        match (&action, self.within) {
            (Action::Now, Within::Condition) => self.builder.errors.add(
                &call,
                "a condition is not tested as time passes, so it cannot read `now()`; use `hold` or `.within`",
            ),
            (Action::Now, _) | (Action::Me, Within::Process | Within::Condition) => {}
            (_, Within::Process) => self.builder.cursor.notes.push(shown(&call)),
            _ => self.builder.errors.add(&call, "a test may be asked at any time, so it can have no action"),
        }
        arguments.0.iter_mut().for_each(|(_, value)| self.visit_expr_mut(value));
        if let Action::Start(started) = &mut action {
            started.arguments.iter_mut().for_each(|value| self.visit_expr_mut(value));
        }
        Some(self.builder.action(&action, &arguments, call.span()))
    }

    fn target(&self, label: Option<&Lifetime>) -> Option<&Target> {
        let is_meant = |target: &&Target| match label {
            Some(label) => target.label.as_ref() == Some(label),
            None => target.is_loop,
        };
        self.builder.targets.iter().rev().find(is_meant).filter(|_| !self.is_detached)
    }

    fn leave(&mut self, value: Option<&Expr>, span: Span, exit: Exit) -> TokenStream {
        let value = value.map_or_else(|| quote_spanned!(span=> ()), ToTokens::to_token_stream);
        let code = self.builder.leave(value, span, exit);
        quote_spanned!(span=> ({ #code }))
    }

    fn question_mark(&mut self, attempt: &mut ExprTry) -> TokenStream {
        self.visit_expr_mut(&mut attempt.expr);
        let span = ours_at(attempt.question_token.span);
        let rt = self.builder.signature.rt.at(span);
        let value = local("value");
        self.builder.cursor.notes.push("[?]".to_string());
        let residual = quote_spanned!(span=> #rt::process::FromResidual::from_residual(#value));
        let early = self.builder.leave(residual, span, Exit::Return);
        self.builder.cursor.notes.pop();
        let tried = &attempt.expr;
        quote_spanned! {span=>
            (match #rt::process::EarlyReturn::branch(#tried) {
                #rt::process::ControlFlow::Continue(#value) => #value,
                #rt::process::ControlFlow::Break(#value) => #early,
            })
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let depth = self.builder.scope.len();
        visit(self);
        self.builder.scope.truncate(depth);
    }

    fn detached(&mut self, visit: impl FnOnce(&mut Self)) {
        let was_detached = std::mem::replace(&mut self.is_detached, true);
        self.scoped(visit);
        self.is_detached = was_detached;
    }

    fn labelled(&mut self, label: Option<&Label>, is_loop: bool, visit: impl FnOnce(&mut Self)) {
        let label = label.map(|label| label.name.clone());
        self.builder.targets.push(Target { label, is_loop, exit: None, head: None });
        self.scoped(visit);
        self.builder.targets.pop();
    }

    /// Goes through code that may not run. If control comes out of it, its actions become one note.
    fn branch(&mut self, condition: String, never_ends: bool, visit: impl FnOnce(&mut Self)) {
        let assigned = self.builder.cursor.assigned.len();
        let noted = self.builder.cursor.notes.len();
        self.builder.cursor.notes.push(condition);
        self.scoped(visit);
        let cursor = &mut self.builder.cursor;
        cursor.assigned.truncate(assigned);
        let notes = cursor.notes.split_off(noted);
        if notes.len() > 1 && !never_ends {
            cursor.notes.push(notes.join(" "));
        }
    }
}
