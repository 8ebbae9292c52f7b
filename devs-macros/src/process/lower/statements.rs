//! Lowers a function's body, and blocks of statements.

use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Expr, ExprBlock, Local, Pat, Stmt};

use super::builder::{Builder, Exit};
use super::machine::Kind;
use super::operands::is_control;
use super::questions::{bindings_of, has_wait, statement_has_wait};
use crate::process::parse;
use crate::shared::tokens::{name, ours_at};

impl Builder<'_> {
    pub(super) fn body(&mut self) {
        let source = self.source();
        for parameter in &source.parameters {
            let pattern = Pat::Type(parameter.clone());
            let is_name = matches!(&*parameter.pat, Pat::Ident(name) if name.by_ref.is_none() && name.subpat.is_none());
            let variable = match bindings_of(&pattern).pop() {
                Some(binding) if is_name => self.introduce(binding),
                _ => {
                    let variable = self.hidden(
                        "argument",
                        Kind::Written(parameter.ty.clone()),
                        pattern.span(),
                    );
                    if !matches!(*parameter.pat, Pat::Wild(_)) {
                        let argument = self.read(variable);
                        self.emit(quote!(let #pattern = #argument;));
                        self.declare(&pattern);
                    }
                    variable
                }
            };
            self.machine.parameters.push(variable);
        }
        self.block(source.body.clone(), Exit::Return);
    }

    pub(super) fn block(&mut self, mut block: Block, exit: Exit) {
        let depth = self.scope.len();
        let mut waiting = Vec::new();
        if let Some(last) = block.stmts.iter().rposition(statement_has_wait) {
            waiting.extend(block.stmts.drain(..=last));
            for statements in [&mut waiting, &mut block.stmts] {
                for item in
                    statements.extract_if(.., |statement| matches!(statement, Stmt::Item(_)))
                {
                    let Stmt::Item(item) = item else { continue };
                    self.machine.items.push(item);
                }
            }
        }
        let is_tail = |statement: &mut Stmt| {
            block.stmts.is_empty() && matches!(statement, Stmt::Expr(_, None))
        };
        let tail = waiting.pop_if(is_tail);
        waiting.into_iter().for_each(|statement| self.statement(statement));
        match tail {
            Some(Stmt::Expr(tail, _)) => self.finish(tail, exit),
            _ => {
                block.brace_token = syn::token::Brace(ours_at(block.brace_token.span.join()));
                self.finish(Expr::Block(ExprBlock { attrs: Vec::new(), label: None, block }), exit);
            }
        }
        self.scope.truncate(depth);
    }

    fn statement(&mut self, statement: Stmt) {
        match statement {
            Stmt::Local(local) => self.local(local),
            Stmt::Expr(mut expr, semicolon) => {
                let is_wait = matches!(expr, Expr::Await(_));
                self.hoist_head(&mut expr);
                if is_control(&expr) && has_wait(&expr) {
                    let to = self.new_state();
                    let value = semicolon
                        .map(|semicolon| self.hidden("value", Kind::Inferred, semicolon.span));
                    self.finish(expr, Exit::Jump { to, value });
                    return self.enter(to);
                }
                let span = expr.span();
                if matches!(expr, Expr::MethodCall(_)) {
                    self.hoist_operands(&mut expr, false);
                }
                let expr = self.evaluate(expr);
                if is_wait {
                    // The call lets the compiler warn of a `Result` that nobody looks at.
                    let rt = self.signature.rt.at(span);
                    self.emit(quote_spanned!(span=> #rt::identity(#expr);));
                } else {
                    self.emit(Stmt::Expr(expr, semicolon.or(Some(syn::Token![;](ours_at(span))))));
                }
            }
            mut plain => {
                self.plain_statement(&mut plain);
                self.emit(plain);
            }
        }
    }

    fn local(&mut self, mut local: Local) {
        let Some(init) = &mut local.init else {
            // Each state that assigns such a variable declares it at its top, so one must begin here.
            let variables: Vec<_> = bindings_of(&local.pat)
                .into_iter()
                .map(|binding| self.introduce(binding))
                .collect();
            self.cut();
            for variable in variables {
                self.machine.variables[variable].is_deferred = true;
                self.state().unset.insert(variable);
            }
            return;
        };
        if let Pat::Ident(guard) = &local.pat
            && name(&guard.ident).starts_with('_')
            && parse::is_seize(&init.expr)
        {
            let message = "`seize` gives no guard; the units are held until `release`, or the end of the process";
            self.errors.add(guard, message);
        }
        *init.expr = self.evaluate((*init.expr).clone());
        if let Some((_, otherwise)) = &mut init.diverge {
            let note = Some("[else]".to_string());
            let code =
                self.branch(note, |builder| builder.finish((**otherwise).clone(), Exit::Never));
            **otherwise = Expr::Verbatim(code);
        }
        let Local { attrs, let_token, pat, init, semi_token, .. } = &local;
        let init = init.as_ref().map(|syn::LocalInit { eq_token, expr, diverge }| {
            let diverge =
                diverge.as_ref().map(|(else_token, otherwise)| quote!(#else_token #otherwise));
            quote!(#eq_token #expr #diverge)
        });
        self.emit(quote!(#(#attrs)* #let_token #pat #init #semi_token));
        self.declare(&local.pat);
    }
}
