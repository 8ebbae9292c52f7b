//! The words of the macro, and the arguments that waits and actions have in common.

use syn::{Error, Expr, ExprCall, Ident, Result};

use crate::process::syntax::{Arguments, Call, Claim, Model, Place, Role, Site};
use crate::shared::errors::advice;
use crate::shared::tokens::{bare_expr, name};

/// Each wait, and how it is written.
pub(super) const WAITS: [(&str, &str); 9] = [
    ("hold", "`hold(time)`"),
    ("after", "`after(time)`"),
    ("seize", "`seize(self.resource)` or `seize(self.resource, units)`"),
    ("get", "`get(self.store)` or `get(self.level, amount)`"),
    ("put", "`put(self.store, item)` or `put(self.level, amount)`"),
    ("receive", "`receive(port)`"),
    ("until", "`until(condition)`"),
    ("join", "`join(id)`"),
    ("first", "`first(wait, wait)`, with two to six waits"),
];

pub(super) const ACTIONS: [(&str, &str); 10] = [
    ("now", "`now()`"),
    ("me", "`me()`"),
    ("start", "`start(self.process(arguments))`"),
    ("interrupt", "`interrupt(id)`"),
    ("cancel", "`cancel(id)`"),
    ("send", "`send(port(message))`"),
    ("release", "`release(self.resource)` or `release(self.resource, units)`"),
    ("set_capacity", "`set_capacity(self.resource, units)`"),
    ("break_down", "`break_down(self.resource)` or `break_down(self.resource, units)`"),
    ("repair", "`repair(self.resource)` or `repair(self.resource, units)`"),
];

pub(super) fn form_of(word: &str, words: &[(&str, &'static str)]) -> Option<&'static str> {
    words.iter().find(|(known, _)| *known == word).map(|(_, form)| *form)
}

/// The name in `name` or in `name(..)`, unless it is part of a longer path.
pub(super) fn bare_name(expr: &Expr) -> Option<&Ident> {
    match bare_expr(expr) {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

pub(in crate::process) fn is_self(expr: &Expr) -> bool {
    bare_name(expr).is_some_and(|ident| ident == "self")
}

pub(in crate::process) fn is_wait_word(call: &ExprCall) -> bool {
    bare_name(&call.func).is_some_and(|word| form_of(&name(word), &WAITS).is_some())
}

/// Reads `self.process(arguments)`.
pub(super) fn call(expr: &Expr, model: &Model) -> Option<Result<Call>> {
    let Expr::MethodCall(call) = bare_expr(expr) else { return None };
    if !is_self(&call.receiver) {
        return None;
    }
    let ident = call.method.clone();
    let Some(process) = model.find(&ident) else {
        let known = model.processes.iter().map(|process| name(&process.ident));
        let advice = advice(&name(&ident), "processes", known);
        let message = format!("`{ident}` is not an `async fn` of this `impl`; {advice}");
        return Some(Err(Error::new_spanned(ident, message)));
    };
    Some(Ok(Call { process, ident, arguments: call.args.iter().cloned().collect() }))
}

/// Reads a resource and, if it is there, a number of its units.
pub(super) fn claim(
    resource: &Expr,
    units: Option<&Expr>,
    arguments: &mut Arguments,
) -> Result<Claim> {
    let resource = site(resource, arguments)?;
    Ok(Claim { resource, units: units.map(|units| arguments.add(Role::Units, units)) })
}

pub(super) fn site(expr: &Expr, arguments: &mut Arguments) -> Result<Site> {
    match bare_expr(expr) {
        Expr::Field(field) => {
            let mut site = if is_self(&field.base) {
                Site { place: Place::default(), index: None }
            } else {
                site(&field.base, arguments)?
            };
            let Place { members, after_index } = &mut site.place;
            after_index.as_mut().unwrap_or(members).push(field.member.clone());
            Ok(site)
        }
        Expr::Index(indexed) => {
            let mut site = site(&indexed.expr, arguments)?;
            if site.index.is_some() {
                let message = "a place has one index at the most; keep them in one list, and compute the index";
                return Err(Error::new_spanned(&indexed.index, message));
            }
            site.place.after_index = Some(Vec::new());
            site.index = Some(arguments.add(Role::Index, &indexed.index));
            Ok(site)
        }
        Expr::Reference(reference) => {
            Err(Error::new_spanned(reference.and_token, "name the place itself, without `&`"))
        }
        _ => Err(Error::new_spanned(
            expr,
            "expected a place in `self`, such as `self.beds` or `self.desks[k]`",
        )),
    }
}
