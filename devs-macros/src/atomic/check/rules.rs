//! The mistakes in rules that the compiler would miss or word badly.

use std::collections::HashSet;

use syn::visit::Visit;
use syn::{Expr, Ident, Lit, UnOp};

use super::scope::Scope;
use crate::atomic::syntax::{External, Field, Outcome, Rules, State, Transition};
use crate::shared::errors::Errors;
use crate::shared::flow::{self, Continue};
use crate::shared::ports::Direction;
use crate::shared::signature::Signature;
use crate::shared::tokens::{bare_expr, bindings, fingerprint, name, text};

const MOVED: Continue = Continue::Refused(
    "`continue` keeps the state, but `move` has taken it apart; drop `move`, or give a state",
);

/// Checks the rules and readies them for expansion.
pub(in crate::atomic) fn check(rules: &mut Rules, signature: &Signature, errors: &mut Errors) {
    if rules.states.is_empty() {
        errors.add(&rules.ident, "a model needs at least one state; add a variant");
    }
    let initial =
        rules.states.iter().filter_map(|state| Some((&state.ident, state.initial.as_ref()?)));
    if let Some((first, _)) = initial.clone().next() {
        for (_, again) in initial.skip(1) {
            errors.add(
                &again.keyword,
                format!("`{first}` is already the initial state; keep one `initial`"),
            );
        }
    }

    let scope = Scope::of(rules, signature);
    let variants = rules.states.iter().map(|state| &state.ident);
    rules.imported = variants.filter(|variant| scope.imports(variant)).cloned().collect();
    let mut checker = Checker { signature, scope, can_move: rules.stand_in().is_some(), errors };
    rules.states.iter_mut().for_each(|state| checker.state(state));
    checker.external(&mut rules.external, &[]);
}

struct Checker<'a> {
    signature: &'a Signature,
    scope: Scope,
    can_move: bool,
    errors: &'a mut Errors,
}

impl Checker<'_> {
    fn state(&mut self, state: &mut State) {
        let has_rules =
            state.ta.is_some() || state.internal.is_some() || !state.external.is_empty();
        match &state.failure {
            Some(reason) if has_rules => {
                let message =
                    format!("`{}` ends the run, so no rule can lead out of it", state.ident);
                self.errors.add(reason, message);
            }
            _ if state.incomplete => {}
            _ => self.timing(state),
        }
        let elapsed = state.initial.as_mut().and_then(|initial| initial.elapsed.as_mut());
        for (what, time) in [("ta", state.ta.as_mut()), ("elapsed", elapsed)] {
            if let Some(time) = time {
                self.time(what, time, &state.fields);
            }
        }
        for output in &mut state.outputs {
            self.signature.check_port(
                &output.port,
                Direction::Output,
                "λ sends on outputs",
                self.errors,
            );
            self.plain(&mut output.message);
            output.clauses.iter_mut().for_each(|clause| self.plain(clause.expr_mut()));
        }
        if let Some(internal) = &mut state.internal {
            self.transition(internal, &state.fields, Continue::OUTSIDE_EXTERNAL);
        }
        self.external(&mut state.external, &state.fields);
    }

    /// A state has both `ta` and δint, or is passive.
    fn timing(&mut self, state: &State) {
        let ident = &state.ident;
        let passive = |rule| {
            format!(
                "`{ident}` has no `ta`, so it is passive and {rule} never runs; add `#[ta(...)]`"
            )
        };
        match (&state.ta, &state.internal, state.outputs.first()) {
            (Some(ta), None, _) => {
                let message = format!(
                    "`{ident}` has a `ta` but no state to go to when it ends; add \
                     `#[internal(...)]`, or remove `ta` to make it passive"
                );
                self.errors.add(ta, message);
            }
            (None, Some(internal), _) => self.errors.add(&internal.target, passive("`internal`")),
            (None, None, Some(output)) => {
                let message = format!(
                    "{} and `#[internal(...)]`. To answer an input, go through a state whose `ta` \
                     is 0",
                    passive("`output`")
                );
                self.errors.add(&output.port, message);
            }
            _ => {}
        }
    }

    fn time(&mut self, what: &str, time: &mut Expr, fields: &[Field]) {
        self.plain(time);
        match bare_expr(time) {
            Expr::Unary(negated)
                if matches!(negated.op, UnOp::Neg(_))
                    && matches!(bare_expr(&negated.expr), Expr::Lit(_)) =>
            {
                self.errors.add(
                    &*time,
                    format!("`{what}` cannot be negative: time does not run backwards"),
                );
            }
            Expr::Lit(syn::ExprLit { lit: Lit::Int(whole), .. }) => {
                if whole.base10_digits().starts_with('-') {
                    self.errors.add(
                        whole,
                        format!("`{what}` cannot be negative: time does not run backwards"),
                    );
                } else if !whole.base10_parse::<i64>().is_ok_and(|whole| whole < i64::MAX) {
                    self.errors
                        .add(whole, "this is too large for a whole time; write it as a float");
                }
            }
            arithmetic if is_integer_arithmetic(arithmetic) => {
                let message = format!(
                    "`{}` is integer arithmetic, in which 1/2 is 0, and only a bare literal is \
                     converted to a time; write floats, as in `1.0 / 2.0`, or `Ticks(...)`",
                    text(&*time)
                );
                self.errors.add(&*time, message);
            }
            _ => {}
        }
        if !fields.iter().any(|field| field.binding == "clock")
            && let Some(clock) = use_of_clock(time)
        {
            let message = format!(
                "`{what}` depends on the state alone, so it has no `clock`; compute the time in \
                 the transition and keep it in a field"
            );
            self.errors.add(clock, message);
        }
    }

    fn external(&mut self, rules: &mut [External], fields: &[Field]) {
        let mut seen = HashSet::new();
        for rule in rules {
            self.signature.check_port(
                &rule.port,
                Direction::Input,
                "δext receives on inputs",
                self.errors,
            );
            if !seen.insert(fingerprint(&rule.source)) {
                self.errors.add(&rule.source, "this rule is given twice here; keep one");
            }
            for binding in bindings(&rule.pattern) {
                if fields.iter().any(|field| name(&field.binding) == name(&binding)) {
                    let message = format!(
                        "this pattern would hide the state's field `{binding}`, and not compare \
                         with it; bind another name, as in `new_{0}`, and to compare add `if \
                         new_{0} == *{binding}`",
                        name(&binding)
                    );
                    self.errors.add(&binding, message);
                }
            }
            if let Some(guard) = &mut rule.guard {
                self.plain(guard);
            }
            let moves = rule.transition.by_value.is_some() && !fields.is_empty();
            self.transition(
                &mut rule.transition,
                fields,
                if moves { MOVED } else { Continue::Keeps },
            );
        }
    }

    fn transition(&mut self, transition: &mut Transition, fields: &[Field], meaning: Continue) {
        if let Some(keyword) = transition.by_value.filter(|_| !self.can_move && !fields.is_empty())
        {
            let message = "`move` needs a variant without fields, to stand in while the fields \
                           are away; add one, or drop `move` and use the fields by `&mut`";
            self.errors.add(keyword, message);
        }
        transition.outcomes = self.scope.resolve(&mut transition.target, self.errors);
        if flow::confine(&mut transition.target, meaning, self.errors) {
            transition.outcomes.push(Outcome::Continue);
        }
    }

    fn plain(&mut self, expr: &mut Expr) {
        flow::confine(expr, Continue::OUTSIDE_EXTERNAL, self.errors);
    }
}

fn use_of_clock(expr: &Expr) -> Option<Ident> {
    struct Search(Option<Ident>);
    impl Visit<'_> for Search {
        fn visit_expr_path(&mut self, expr: &syn::ExprPath) {
            let clock = expr.path.get_ident().filter(|ident| *ident == "clock");
            self.0 = self.0.take().or(clock.cloned());
        }
    }
    let mut search = Search(None);
    search.visit_expr(expr);
    search.0
}

fn is_integer_arithmetic(expr: &Expr) -> bool {
    match bare_expr(expr) {
        Expr::Lit(literal) => {
            matches!(&literal.lit, Lit::Int(whole) if !whole.suffix().starts_with('f'))
        }
        Expr::Unary(unary) => is_integer_arithmetic(&unary.expr),
        Expr::Binary(binary) => {
            is_integer_arithmetic(&binary.left) && is_integer_arithmetic(&binary.right)
        }
        _ => false,
    }
}
