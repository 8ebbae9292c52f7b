//! Jumps out of a rule or an arrow: `continue`, `break`, `return` and `?`.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Label, Lifetime, Pat};

use super::errors::Errors;
use super::runtime::Runtime;
use super::tokens::local;

/// What `continue` means in some piece of the modeller's code.
#[derive(Clone, Copy)]
pub(crate) enum Continue {
    /// It keeps the state, by leaving the block that is labelled [`rule_label`].
    Keeps,
    /// It is a mistake, for this reason.
    Refused(&'static str),
}

impl Continue {
    pub(crate) const OUTSIDE_EXTERNAL: Self = Self::Refused(
        "`continue` keeps the state and its deadline, so it belongs only after the `=>` of an \
         `external` rule",
    );
}

pub(crate) fn rule_label() -> Lifetime {
    Lifetime::new("'__rule", Span::mixed_site())
}

/// Reports the jumps that would leave `expr`, and turns each `continue` that may into `keep`.
/// Returns whether there was one.
pub(crate) fn confine(expr: &mut Expr, meaning: Continue, errors: &mut Errors) -> bool {
    let mut jumps = Jumps { meaning, errors, loops: 0, labels: Vec::new(), continues: false };
    jumps.visit_expr_mut(expr);
    jumps.continues
}

/// Whether `place` matches `pattern` and `condition`, without moving out of it. A guard sees the
/// bindings before they are moved, so the answer leaves from there.
pub(crate) fn matches(
    place: &Ident,
    pattern: &Pat,
    condition: TokenStream,
    rt: &Runtime,
) -> TokenStream {
    let label = Lifetime::new("'__hit", Span::mixed_site());
    quote! {
        #label: {
            match #place {
                #pattern if { if #condition { break #label true; } false } => #rt::unreachable(),
                _ => false,
            }
        }
    }
}

/// What a `continue` is replaced with.
fn keep() -> TokenStream {
    let label = rule_label();
    let timer = local("timer");
    quote!({ #timer.keep(); break #label })
}

struct Jumps<'a> {
    meaning: Continue,
    errors: &'a mut Errors,
    /// How many of the modeller's own loops lie around this place.
    loops: usize,
    labels: Vec<Lifetime>,
    continues: bool,
}

impl Jumps<'_> {
    fn escapes(&self, label: Option<&Lifetime>) -> bool {
        label.map_or(self.loops == 0, |label| !self.labels.contains(label))
    }

    fn within(&mut self, label: Option<Label>, is_loop: bool, expr: &mut Expr) {
        let loops = self.loops;
        let labels = self.labels.len();
        self.loops += usize::from(is_loop);
        self.labels.extend(label.map(|label| label.name));
        visit_mut::visit_expr_mut(self, expr);
        self.loops = loops;
        self.labels.truncate(labels);
    }

    fn refuse(&mut self, tokens: impl quote::ToTokens, jump: &str) {
        let message = format!(
            "`{jump}` cannot leave a rule or an arrow, which is one expression; give its value \
             with `if` or `match`"
        );
        self.errors.add(tokens, message);
    }
}

impl VisitMut for Jumps<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Closure(_) | Expr::Async(_) => {}
            Expr::Loop(syn::ExprLoop { label, .. })
            | Expr::While(syn::ExprWhile { label, .. })
            | Expr::ForLoop(syn::ExprForLoop { label, .. }) => {
                self.within(label.clone(), true, expr)
            }
            Expr::Block(block) => self.within(block.label.clone(), false, expr),
            Expr::Return(jump) => self.refuse(jump.return_token, "return"),
            Expr::Try(jump) => self.refuse(jump.question_token, "?"),
            Expr::Break(jump) if self.escapes(jump.label.as_ref()) => {
                self.refuse(jump.break_token, "break")
            }
            Expr::Continue(jump) if jump.label.is_none() && self.escapes(None) => {
                match self.meaning {
                    Continue::Keeps => {
                        self.continues = true;
                        *expr = Expr::Verbatim(keep());
                    }
                    Continue::Refused(reason) => self.errors.add(jump, reason),
                }
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
