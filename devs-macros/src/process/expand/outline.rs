//! What a checkpoint must agree with: the waits of each process, how they are nested, and the places.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit::{self, Visit};
use syn::{Arm, Expr};

use crate::process::lower::Usage;
use crate::process::syntax::Model;
use crate::shared::tokens::{leaves, name};

/// The value of `ProcessModel::__OUTLINE`. Checkpoints hold checksums of these texts, so they are a format.
pub(super) fn outline(model: &Model, usage: &Usage) -> TokenStream {
    let resources = usage
        .resources
        .iter()
        .map(|(name, row)| format!("{name}{};", if row.is_preempted { "!" } else { "" }));
    let stocks = usage.stocks.keys().map(|name| format!("{name},"));
    let places: String = resources.chain(stocks).collect();
    let processes = model.processes.iter().map(|process| {
        let name = name(&process.ident);
        let mut waits = Waits::default();
        waits.visit_block(&process.body);
        let waits = waits.0;
        quote!((#name, #waits))
    });
    quote!(&[("", #places), #(#processes),*])
}

#[derive(Default)]
struct Waits(String);

impl Waits {
    /// Writes what `visit` finds between brackets, or nothing if it finds no wait.
    fn nested(&mut self, word: &str, visit: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        visit(&mut inner);
        if !inner.0.is_empty() {
            self.0 += &format!("{word}[{}]", inner.0);
        }
    }
}

impl Visit<'_> for Waits {
    fn visit_expr(&mut self, expr: &Expr) {
        let word = match expr {
            Expr::Await(wait) => {
                // Commas and braces come and go as rustfmt breaks lines.
                let tokens = leaves(&wait.base).into_iter().map(|token| token.to_string());
                self.0.extend(tokens.filter(|token| token != ",").map(|token| token + " "));
                return self.0.push(';');
            }
            Expr::If(choice) => {
                self.visit_expr(&choice.cond);
                self.nested("if", |waits| waits.visit_block(&choice.then_branch));
                return self.nested("else", |waits| {
                    choice.else_branch.iter().for_each(|(_, otherwise)| waits.visit_expr(otherwise))
                });
            }
            Expr::Loop(_) | Expr::While(_) => "loop",
            Expr::ForLoop(_) => "for",
            _ => return visit::visit_expr(self, expr),
        };
        self.nested(word, |waits| visit::visit_expr(waits, expr));
    }

    fn visit_arm(&mut self, arm: &Arm) {
        self.nested("arm", |waits| visit::visit_arm(waits, arm));
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
