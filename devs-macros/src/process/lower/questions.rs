//! Questions about the modeller's code.

use std::collections::BTreeMap;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Ident, Macro, Pat, Stmt, Type};

use crate::process::syntax::Process;
use crate::shared::tokens::{bare_expr, bare_type, name, text};

/// Looks for a wait of this function's, and so not into closures and items.
#[derive(Default)]
struct Search {
    found: bool,
}

impl Visit<'_> for Search {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Await(_) => self.found = true,
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => {}
            _ if self.found => {}
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}

pub(in crate::process) fn has_wait(expr: &Expr) -> bool {
    let mut search = Search::default();
    search.visit_expr(expr);
    search.found
}

pub(super) fn has_closure(expr: &Expr) -> bool {
    struct Search(bool);

    impl Visit<'_> for Search {
        fn visit_expr_closure(&mut self, _: &syn::ExprClosure) {
            self.0 = true;
        }
    }

    let mut search = Search(false);
    search.visit_expr(expr);
    search.0
}

pub(super) fn statement_has_wait(statement: &Stmt) -> bool {
    let mut search = Search::default();
    search.visit_stmt(statement);
    search.found
}

/// Whether control plainly never comes out of `expr`.
pub(super) fn diverges(expr: &Expr) -> bool {
    match bare_expr(expr) {
        Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => true,
        Expr::Macro(call) => panics(&call.mac),
        Expr::Block(block) => block.label.is_none() && block_diverges(&block.block),
        Expr::If(choice) => {
            block_diverges(&choice.then_branch)
                && choice.else_branch.as_ref().is_some_and(|(_, otherwise)| diverges(otherwise))
        }
        Expr::Match(choice) => choice.arms.iter().all(|arm| diverges(&arm.body)),
        _ => false,
    }
}

pub(super) fn block_diverges(block: &Block) -> bool {
    block.stmts.iter().any(|statement| match statement {
        Stmt::Expr(expr, _) => diverges(expr),
        Stmt::Macro(call) => panics(&call.mac),
        Stmt::Local(_) | Stmt::Item(_) => false,
    })
}

fn panics(call: &Macro) -> bool {
    let last = call.path.segments.last();
    last.is_some_and(|last| {
        ["panic", "unreachable", "todo", "unimplemented"].iter().any(|word| last.ident == word)
    })
}

pub(super) struct Binding {
    pub ident: Ident,
    pub is_mut: bool,
    pub ty: Option<Type>,
}

/// The variables that `pattern` binds, with their types as far as it writes them in full. By
/// convention a capital starts a constant or a variant.
pub(super) fn bindings_of(pattern: &Pat) -> Vec<Binding> {
    #[derive(Default)]
    struct Bindings(Vec<Binding>);

    impl Bindings {
        fn add(&mut self, pattern: &Pat, ty: Option<&Type>) {
            match (pattern, ty.map(bare_type)) {
                (Pat::Type(typed), _) => self.add(&typed.pat, Some(&typed.ty)),
                (Pat::Tuple(tuple), Some(Type::Tuple(types)))
                    if tuple.elems.len() == types.elems.len() =>
                {
                    tuple
                        .elems
                        .iter()
                        .zip(&types.elems)
                        .for_each(|(pattern, ty)| self.add(pattern, Some(ty)));
                }
                (Pat::Ident(binding), ty) => {
                    let is_new = self.0.iter().all(|known| known.ident != binding.ident);
                    if is_new && !name(&binding.ident).starts_with(char::is_uppercase) {
                        let is_owned = binding.by_ref.is_none();
                        self.0.push(Binding {
                            ident: binding.ident.clone(),
                            is_mut: is_owned && binding.mutability.is_some(),
                            ty: ty.filter(|ty| is_owned && is_whole(ty)).cloned(),
                        });
                    }
                    binding.subpat.iter().for_each(|(_, inner)| self.add(inner, None));
                }
                _ => visit::visit_pat(self, pattern),
            }
        }
    }

    impl Visit<'_> for Bindings {
        fn visit_pat(&mut self, pattern: &Pat) {
            self.add(pattern, None);
        }

        /// This is a guard.
        fn visit_expr(&mut self, condition: &Expr) {
            let_patterns(condition).into_iter().for_each(|pattern| self.add(pattern, None));
        }
    }

    let mut found = Bindings::default();
    found.add(pattern, None);
    found.0
}

/// Whether `ty` leaves nothing to inference.
fn is_whole(ty: &Type) -> bool {
    struct Gap(bool);
    impl Visit<'_> for Gap {
        fn visit_type_infer(&mut self, _: &syn::TypeInfer) {
            self.0 = true;
        }
    }
    let mut gap = Gap(false);
    gap.visit_type(ty);
    !gap.0
}

/// The patterns of the `let`s in a condition.
pub(super) fn let_patterns(condition: &Expr) -> Vec<&Pat> {
    match bare_expr(condition) {
        Expr::Let(test) => vec![&test.pat],
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            [let_patterns(&both.left), let_patterns(&both.right)].concat()
        }
        _ => Vec::new(),
    }
}

/// How often each name is bound in `process`.
pub(super) fn count_bindings(process: &Process) -> BTreeMap<String, usize> {
    #[derive(Default)]
    struct Counts(BTreeMap<String, usize>);
    impl Visit<'_> for Counts {
        fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
            *self.0.entry(name(&pattern.ident)).or_default() += 1;
            visit::visit_pat_ident(self, pattern);
        }
    }
    let mut counts = Counts::default();
    process.parameters.iter().for_each(|parameter| counts.visit_pat_type(parameter));
    counts.visit_block(&process.body);
    counts.0
}

/// Code as a trace or a diagram shows it. The value of a wait that has been taken out of it is `it`.
pub(super) fn shown(code: impl ToTokens) -> String {
    fn with_pronouns(tokens: TokenStream) -> TokenStream {
        let replace = |token| match token {
            TokenTree::Ident(ident) if name(&ident).starts_with("__value") => {
                Ident::new("it", ident.span()).into()
            }
            TokenTree::Group(group) => {
                let mut replaced = Group::new(group.delimiter(), with_pronouns(group.stream()));
                replaced.set_span(group.span());
                replaced.into()
            }
            other => other,
        };
        tokens.into_iter().map(replace).collect()
    }
    let has_value = code.to_token_stream().to_string().contains("__value");
    let line = if has_value { text(with_pronouns(code.into_token_stream())) } else { text(code) };
    // rustfmt breaks a chain of options before each dot, and ends a broken list with a comma.
    line.replace(" .", ".").replace(",)", ")")
}

/// A condition as a diagram shows it.
pub(super) fn guard_note(condition: impl ToTokens) -> String {
    format!("[{}]", shown(condition))
}
