//! How rules name states.
//!
//! The variants are imported, except one that shares its name with a type that the model uses
//! (`Job { job: Job }`). Such a name means the state where a rule gives its result, and in a struct
//! literal with that variant's fields. Anywhere else it means the type.

use std::collections::HashSet;

use indexmap::IndexMap;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Member, Path, Stmt};

use crate::atomic::syntax::{Outcome, Rules};
use crate::shared::errors::{Errors, advice};
use crate::shared::ports::Direction;
use crate::shared::signature::Signature;
use crate::shared::tokens::{name, text};

pub(super) struct Scope {
    enum_name: Ident,
    is_model: bool,
    /// Each variant's fields.
    variants: IndexMap<String, Vec<Member>>,
    /// The names of the types in ports and fields.
    types: HashSet<String>,
}

impl Scope {
    pub(super) fn of(rules: &Rules, signature: &Signature) -> Self {
        struct TypeNames(HashSet<String>);
        impl Visit<'_> for TypeNames {
            fn visit_path(&mut self, path: &Path) {
                self.0.extend(path.segments.first().map(|segment| name(&segment.ident)));
                syn::visit::visit_path(self, path);
            }
        }
        let mut types = TypeNames(HashSet::from([name(&rules.ident), name(&signature.ident)]));
        let ports = [Direction::Input, Direction::Output]
            .into_iter()
            .flat_map(|way| signature.ports(way).iter());
        let fields = rules.states.iter().flat_map(|state| &state.fields).map(|field| &field.ty);
        ports.map(|port| &port.message).chain(fields).for_each(|ty| types.visit_type(ty));
        types.visit_type(&signature.time);
        let variants = rules.states.iter().map(|state| {
            (name(&state.ident), state.fields.iter().map(|field| field.member.clone()).collect())
        });
        Self {
            enum_name: rules.ident.clone(),
            is_model: rules.host.is_none(),
            variants: variants.collect(),
            types: types.0,
        }
    }

    pub(super) fn imports(&self, variant: &Ident) -> bool {
        !self.types.contains(&name(variant))
    }

    /// Finds where a transition can lead, and reports states that do not exist.
    pub(super) fn resolve(&self, target: &mut Expr, errors: &mut Errors) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        self.resolve_result(target, &mut outcomes, errors);
        QualifyLiterals(self).visit_expr_mut(target);
        outcomes
    }

    fn resolve_result(&self, expr: &mut Expr, outcomes: &mut Vec<Outcome>, errors: &mut Errors) {
        let source = text(&*expr);
        let path = match expr {
            Expr::Group(syn::ExprGroup { expr, .. }) | Expr::Paren(syn::ExprParen { expr, .. }) => {
                return self.resolve_result(expr, outcomes, errors);
            }
            Expr::Block(block) if block.label.is_none() => {
                return self.resolve_block(&mut block.block, outcomes, errors);
            }
            Expr::If(branch) => {
                self.resolve_block(&mut branch.then_branch, outcomes, errors);
                if let Some((_, otherwise)) = &mut branch.else_branch {
                    self.resolve_result(otherwise, outcomes, errors);
                }
                return;
            }
            Expr::Match(branch) => {
                return branch
                    .arms
                    .iter_mut()
                    .for_each(|arm| self.resolve_result(&mut arm.body, outcomes, errors));
            }
            Expr::Continue(_) => return,
            Expr::Macro(call) if diverges(&call.mac) => return,
            Expr::Path(syn::ExprPath { path, qself: None, .. })
            | Expr::Struct(syn::ExprStruct { path, qself: None, .. }) => Some(path),
            Expr::Call(call) => match &mut *call.func {
                Expr::Path(syn::ExprPath { path, qself: None, .. }) => Some(path),
                _ => None,
            },
            _ => None,
        };
        let state = path.and_then(|path| self.resolve_path(path, errors));
        let outcome = state.map_or(Outcome::Computed(source), Outcome::State);
        if !outcomes.contains(&outcome) {
            outcomes.push(outcome);
        }
    }

    fn resolve_block(
        &self,
        block: &mut syn::Block,
        outcomes: &mut Vec<Outcome>,
        errors: &mut Errors,
    ) {
        match block.stmts.last_mut() {
            Some(Stmt::Expr(result, None)) => self.resolve_result(result, outcomes, errors),
            Some(Stmt::Macro(call)) if diverges(&call.mac) => {}
            Some(Stmt::Macro(call)) if call.semi_token.is_none() => {
                outcomes.push(Outcome::Computed(text(call)));
            }
            // `flow` deals with jumps.
            Some(Stmt::Expr(Expr::Continue(_) | Expr::Break(_) | Expr::Return(_), _)) => {}
            _ => errors.add(
                &*block,
                "this block gives no state; end it with one and no `;`, or in an `external` rule \
                 with `continue`",
            ),
        }
    }

    /// The index of the state that `path` names, if it does.
    fn resolve_path(&self, path: &mut Path, errors: &mut Errors) -> Option<usize> {
        let idents: Vec<_> = path.segments.iter().map(|segment| segment.ident.clone()).collect();
        let variant = match idents.as_slice() {
            [variant] => variant,
            [owner, variant] if *owner == self.enum_name || self.is_model && owner == "Self" => {
                variant
            }
            _ => return None,
        };
        let written = name(variant);
        let index = self.variants.get_index_of(&written);
        // Anything else is a variable, a function or a constant, which may well be a state.
        let is_camel_case =
            written.starts_with(char::is_uppercase) && written.contains(char::is_lowercase);
        if index.is_none() && is_camel_case && written != "Self" {
            let advice = advice(&written, "states", self.variants.keys());
            errors.add(variant, format!("`{}` has no state `{variant}`; {advice}", self.enum_name));
        }
        if index.is_some() {
            self.qualify(path);
        }
        index
    }

    fn qualify(&self, path: &mut Path) {
        if let Some(variant) = path.get_ident().filter(|variant| !self.imports(variant)) {
            let mut owner = self.enum_name.clone();
            owner.set_span(variant.span());
            path.segments.insert(0, owner.into());
        }
    }
}

fn diverges(call: &syn::Macro) -> bool {
    let names = ["panic", "unreachable", "todo", "unimplemented"];
    call.path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

struct QualifyLiterals<'a>(&'a Scope);

impl VisitMut for QualifyLiterals<'_> {
    fn visit_expr_struct_mut(&mut self, literal: &mut syn::ExprStruct) {
        let fields = literal.path.get_ident().and_then(|ident| self.0.variants.get(&name(ident)));
        let is_the_variant = fields.is_some_and(|fields| {
            fields.len() == literal.fields.len()
                && literal.fields.iter().all(|field| fields.contains(&field.member))
        });
        if is_the_variant {
            self.0.qualify(&mut literal.path);
        }
        visit_mut::visit_expr_struct_mut(self, literal);
    }
}
