//! The mistakes in a network that the compiler would miss or word badly.

use std::collections::HashSet;

use indexmap::IndexMap;
use quote::ToTokens;
use syn::{Expr, Ident, Pat, Type, TypeParamBound, WherePredicate};

use super::access::Access;
use super::{links, partition};
use crate::coupled::syntax::{Arrow, Component, End, Network, Owner, Select};
use crate::shared::clauses::Clause;
use crate::shared::errors::{Errors, advice, listing};
use crate::shared::flow::{self, Continue};
use crate::shared::generics::uses_any;
use crate::shared::ports::Direction;
use crate::shared::signature::Signature;
use crate::shared::tokens::{bare_type, bindings, fingerprint, name, text};

pub(in crate::coupled) fn check(network: &mut Network, signature: &Signature, errors: &mut Errors) {
    let before = errors.len();
    let Network { components, params, arrows, select, partition, shape: _ } = network;
    let mut checker = Checker { components, params, signature, errors };
    components.values().for_each(|component| checker.bounded(component));
    let mut seen = HashSet::new();
    for arrow in arrows {
        checker.arrow(arrow);
        if !seen.insert(fingerprint(&arrow.source)) {
            let message = match arrow.reaction {
                None => "this arrow is given twice, and would deliver each message twice; keep one",
                Some(_) => "this statement is given twice, and would run twice; keep one",
            };
            checker.errors.add(&arrow.source, message);
        }
    }
    match select {
        Some(Select::Priority { keyword, order }) => checker.priority(keyword, order),
        Some(Select::Function(function)) => checker.expression(function, Access::Read),
        None => {}
    }
    for (collection, assignment) in
        partition.iter_mut().flat_map(|partition| &mut partition.collections)
    {
        checker.component(collection);
        assignment.iter_mut().for_each(|assignment| checker.expression(assignment, Access::Read));
    }
    if errors.len() == before {
        links::check(network, errors);
    }
    if errors.len() == before {
        partition::check(network, errors);
    }
}

struct Checker<'a> {
    components: &'a IndexMap<String, Component>,
    params: &'a [String],
    signature: &'a Signature,
    errors: &'a mut Errors,
}

impl<'a> Checker<'a> {
    fn component(&mut self, ident: &Ident) -> Option<&'a Component> {
        let wanted = name(ident);
        let model = &self.signature.ident;
        let component = self.components.get(&wanted);
        if self.params.contains(&wanted) {
            self.errors
                .add(ident, format!("`{ident}` is a `#[param]` of `{model}`, and not a component"));
        } else if component.is_none() {
            let advice = advice(&wanted, "components", self.components.keys());
            self.errors.add(ident, format!("`{model}` has no component `{ident}`; {advice}"));
        }
        component
    }

    /// Reports a component whose type is a parameter that no bound can make a model.
    fn bounded(&mut self, Component { ident, core, .. }: &Component) {
        const NOT_MODELS: [&str; 8] =
            ["Clone", "Copy", "Debug", "Default", "PartialEq", "Send", "Sized", "Sync"];
        let generics = &self.signature.generics;
        let written = text(core);
        let Some(parameter) = generics.type_params().find(|parameter| parameter.ident == written)
        else {
            return;
        };
        let stated = generics.where_clause.iter().flat_map(|clause| &clause.predicates).filter_map(
            |predicate| match predicate {
                WherePredicate::Type(predicate) if text(&predicate.bounded_ty) == written => {
                    Some(&predicate.bounds)
                }
                _ => None,
            },
        );
        let time_is_open = uses_any(&self.signature.time, generics);
        let may_make_a_model = |bound: &TypeParamBound| match bound {
            TypeParamBound::Trait(bound) => bound.path.segments.last().is_some_and(|last| {
                let says_too_little =
                    last.ident == "Model" && last.arguments.is_none() && !time_is_open;
                !says_too_little && !NOT_MODELS.iter().any(|name| last.ident == name)
            }),
            _ => false,
        };
        if !stated.chain([&parameter.bounds]).flatten().any(may_make_a_model) {
            let message = format!(
                "`{written}` could have any ports, or none; say which, as in `{written}: \
                 Implements<Stage>`, or if `{ident}` is plain data, mark it with `#[param]`"
            );
            self.errors.add(core, message);
        }
    }

    fn arrow(&mut self, arrow: &mut Arrow) {
        let before = self.errors.len();
        self.end(
            &arrow.from,
            Direction::Input,
            "an arrow from `self` starts at an input",
            "`[_]` for any member, or `[i]`",
        );
        if let Some(to) = &arrow.to {
            self.end(
                to,
                Direction::Output,
                "an arrow to `self` leads to an output",
                "`[..]` for all members, or `[k]`",
            );
            match (arrow.from.component(), to.component()) {
                // The link lies between them.
                _ if self.errors.len() > before || arrow.via.is_some() => {}
                (None, None) => self.errors.add(
                    &to.source,
                    "an arrow cannot lead from `self` to `self`: an output comes only from a \
                     component's λ, so pass the message through one",
                ),
                (Some(sender), Some(receiver))
                    if name(sender) == name(receiver) && to.index.is_none() =>
                {
                    let message = format!(
                        "`{sender}` may not influence itself; let its own δint make the change, \
                         or pass the message through another component"
                    );
                    self.errors.add(&to.source, message);
                }
                _ => {}
            }
        }
        arrow.via.iter().for_each(|via| _ = self.component(&via.link));
        self.senders(&arrow.from);
        let received: Vec<_> = arrow.from.message.iter().flat_map(bindings).collect();
        for clause in &arrow.clauses {
            let Clause::For(_, pattern, ..) = clause else { continue };
            for binding in
                bindings(pattern).into_iter().filter(|binding| received.contains(binding))
            {
                self.errors.add(
                    &binding,
                    format!("`{binding}` already names a part of the message; choose another name"),
                );
            }
        }
        arrow.expressions_mut().into_iter().for_each(|expr| self.expression(expr, Access::Read));
        if let Some(reaction) = &mut arrow.reaction {
            let clauses = reaction.clauses.iter_mut().map(Clause::expr_mut);
            clauses
                .chain([&mut reaction.effect])
                .for_each(|expr| self.expression(expr, Access::Restructure));
        }
    }

    /// The index where an arrow starts is a pattern, which is easily taken for an expression.
    fn senders(&mut self, from: &End<Pat, Pat>) {
        let (Some(pattern), Some(ident)) = (&from.index, from.component()) else { return };
        for binding in
            bindings(pattern).iter().filter(|binding| self.params.contains(&name(binding)))
        {
            let message = format!(
                "this would name any sender `{binding}`, and not compare it with the parameter; \
                 write `{ident}[i]`, and add `if i == self.{binding}`"
            );
            self.errors.add(binding, message);
        }
        let number = |tokens: &dyn ToTokens| text(tokens).parse::<usize>().ok();
        if let Some(Type::Array(array)) =
            self.components.get(&name(ident)).map(|component| bare_type(&component.ty))
            && let (Some(index), Some(len)) = (number(pattern), number(&array.len))
            && index >= len
        {
            self.errors.add(
                pattern,
                format!("`{ident}` has {len} members, so none has the index {index}"),
            );
        }
    }

    /// `own` is the direction that a port of `self` has at this end.
    fn end<I, M>(&mut self, end: &End<I, M>, own: Direction, rule: &str, indices: &str) {
        let (is_collection, owner) = match &end.owner {
            Owner::Itself => {
                self.signature.check_port(&end.port, own, rule, self.errors);
                (false, "self".to_owned())
            }
            Owner::Component(ident) => match self.component(ident) {
                Some(component) => (component.is_collection, ident.to_string()),
                None => return,
            },
        };
        if is_collection && end.index.is_none() {
            self.errors.add(
                &end.source,
                format!("`{owner}` is a collection, so say which members: {indices}"),
            );
        } else if !is_collection && end.index.is_some() {
            let component = end.component().and_then(|ident| self.components.get(&name(ident)));
            let message = match component.and_then(Component::distributed_member) {
                Some(_) => format!(
                    "a `Distributed` is a collection once it is named in `partition {{ {owner} }}`"
                ),
                None => format!(
                    "`{owner}` is a single model and takes no index; a collection is an array, a \
                     `Vec` or a `Pool`"
                ),
            };
            self.errors.add(&end.source, message);
        }
    }

    fn priority(&mut self, keyword: &Ident, order: &[Ident]) {
        let before = self.errors.len();
        let mut listed = HashSet::new();
        for ident in order {
            if self.component(ident).is_some() && !listed.insert(name(ident)) {
                self.errors.add(ident, format!("`select` lists `{ident}` twice; keep one"));
            }
        }
        let missing: Vec<_> =
            self.components.keys().filter(|component| !listed.contains(*component)).collect();
        // A name that is misspelt or repeated is most likely the missing one.
        if !missing.is_empty() && self.errors.len() == before {
            let message = format!("`select` must rank every component; add {}", listing(&missing));
            self.errors.add(keyword, message);
        }
    }

    fn expression(&mut self, expr: &mut Expr, access: Access) {
        flow::confine(expr, Continue::OUTSIDE_EXTERNAL, self.errors);
        access.check(expr.to_token_stream(), self.components, self.errors);
    }
}
