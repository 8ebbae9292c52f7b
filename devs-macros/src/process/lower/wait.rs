//! Lowers an `.await`: one state begins the wait, and the next attempts it until it is met.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::{Expr, ExprAwait, Lifetime, parse_quote};

use super::arguments::Values;
use super::builder::Builder;
use super::machine::{Kind, Point, VariableId, names};
use super::questions::shown;
use super::requests::Attempt;
use super::usage::StepsCall;
use crate::process::parse;
use crate::process::syntax::{Arguments, Awaited, Call, Request, Role, Slot, Wait};
use crate::shared::tokens::{bare_expr, local};

const ORDINALS: [&str; 6] = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];

impl Builder<'_> {
    /// Returns the variable that holds what the wait gives.
    pub(super) fn wait(&mut self, expr: &ExprAwait) -> VariableId {
        let span = expr.await_token.span;
        let source = shown(&expr.base);
        let outcome = match self.errors.keep(parse::awaited(&expr.base, self.model)) {
            Some(Awaited::Steps(call)) => self.steps(call, source),
            Some(Awaited::Wait(wait)) => match wait.requests[..] {
                [Request::Hold(duration)] => self.hold(*wait, duration, source, span),
                _ => self.requests(*wait, source, span),
            },
            None => quote!(()),
        };
        self.keep("value", Kind::Inferred, span, outcome)
    }

    /// Makes the state that has just been entered that of a wait.
    fn mark_wait(&mut self, source: String, is_interruptible: bool) {
        let number = self.machine.states.iter().filter(|state| state.point.is_some()).count();
        self.state().point = Some(Point { number, source, is_interruptible });
    }

    /// A `hold` is the most common wait, and is never met at once. So it stops without an attempt.
    fn hold(&mut self, wait: Wait, duration: Slot, source: String, span: Span) -> TokenStream {
        let rt = &self.signature.rt;
        let time = &self.signature.time;
        let [scheduler, suspend] = [names::scheduler(), names::suspend()];
        let (values, _) = self.evaluate_arguments(wait.arguments);
        let duration = values.of(duration);
        let slot = names::slot();
        let kind = Kind::Written(parse_quote!(#rt::process::Hold<#time>));
        let hold = self.keep("hold", kind, span, quote!(#scheduler.begin_hold(#slot, #duration)));
        let next = self.new_state();
        let index = self.record_jump(Some(next));
        let [jump, suspend_at] = [names::jump(index), names::suspend_at(index)];
        // The jump is there to tell the compiler the types of the variables.
        self.emit(quote!(if false { #jump } #suspend_at));
        self.enter(next);
        self.mark_wait(source, wait.is_interruptible);

        let hold = self.read(hold);
        let unfinished = local("unfinished");
        let [over, cut_short] = if wait.is_interruptible {
            let cut_short = quote! {
                match #scheduler.unfinished(#scheduler.remaining(#hold), ()) {
                    #rt::Some(#unfinished) => #rt::Err(#unfinished),
                    #rt::None => return #rt::process::Step::Aborted,
                }
            };
            [quote!(#rt::Ok(())), cut_short]
        } else {
            [quote!(()), quote!(return #rt::process::Step::Aborted)]
        };
        quote! {
            if #scheduler.is_hold_over() {
                #over
            } else if #scheduler.is_cut_short() {
                #cut_short
            } else {
                #hold = #scheduler.follow_holdings(#hold);
                #suspend
            }
        }
    }

    fn steps(&mut self, mut call: Call, source: String) -> TokenStream {
        self.usage.calls.push(StepsCall {
            caller: self.process,
            callee: call.process,
            ident: call.ident.clone(),
        });
        let arguments = std::mem::take(&mut call.arguments).into_iter().collect();
        let list =
            syn::ExprTuple { attrs: Vec::new(), paren_token: Default::default(), elems: arguments };
        if let Expr::Tuple(list) = self.evaluate(Expr::Tuple(list)) {
            call.arguments.extend(list.elems);
        }
        let steps = self.keep(
            "steps",
            Kind::Steps(call.process),
            call.ident.span(),
            self.first_frame(&call),
        );
        self.cut();
        self.mark_wait(source, false);

        let rt = &self.signature.rt;
        let this = self.this();
        let frame = self.read(steps);
        let run = names::run(&call.ident);
        let [scheduler, buffers, suspend] =
            [names::scheduler(), names::buffers(), names::suspend()];
        let value = local("value");
        quote! {
            match #this.#run(#frame, #buffers, #scheduler) {
                #rt::process::Step::Returned(#value) => #value,
                #rt::process::Step::Waiting(#frame) => #suspend,
                #rt::process::Step::Aborted => return #rt::process::Step::Aborted,
            }
        }
    }

    fn requests(&mut self, wait: Wait, source: String, span: Span) -> TokenStream {
        let rt = &self.signature.rt;
        let scheduler = names::scheduler();
        let is_fallible = wait.is_interruptible || wait.within.is_some();
        let (values, remembered) = self.evaluate_arguments(wait.arguments);
        let time = Kind::Written(Box::new(self.signature.time.clone()));
        let since = self.keep("since", time, span, names::now());
        self.machine.variables[since].is_statistic = true;

        let slot = names::slot();
        self.emit(quote!(#scheduler.begin_wait(#slot);));
        for (index, request) in (0..).zip(&wait.requests) {
            self.begin(request, index, &values);
        }
        if let Some(limit) = wait.within.map(|limit| values.of(limit)) {
            self.emit(quote!(#scheduler.within(#limit);));
        }
        self.emit(quote!(if #scheduler.has_failed() { return #rt::process::Step::Aborted; }));

        self.cut();
        self.mark_wait(source, wait.is_interruptible);
        for variable in remembered {
            self.read(variable);
        }
        let is_alone = wait.requests.len() == 1;
        let attempts: Vec<_> = (0..)
            .zip(wait.requests)
            .map(|(index, request)| self.attempt(request, index, is_alone, &values, since))
            .collect();
        self.outcome(&attempts, is_fallible)
    }

    /// Evaluates the arguments in order. Also gives the variables of those that each attempt needs.
    fn evaluate_arguments(&mut self, arguments: Arguments) -> (Values, Vec<VariableId>) {
        let mut values = Values(Vec::new());
        let mut variables = Vec::new();
        let mut remembered = Vec::new();
        for (role, value) in arguments.0 {
            let is_remembered = !matches!(role, Role::Time | Role::Item | Role::Priority);
            if is_remembered && is_constant(&value) {
                values.0.push(value.into_token_stream());
                continue;
            }
            let span = value.span();
            let value = self.evaluate(value);
            let kind = self.type_of(role).map_or(Kind::Inferred, |ty| Kind::Written(Box::new(ty)));
            let variable = self.keep("given", kind, span, self.converted(role, &value));
            values.0.push(self.machine.variables[variable].ident.to_token_stream());
            variables.push(variable);
            remembered.extend(is_remembered.then_some(variable));
        }
        // A wait in a later argument has begun another state.
        for variable in variables {
            self.read(variable);
        }
        (values, remembered)
    }

    /// The expression that gives the wait's value, or else stops the process.
    fn outcome(&self, attempts: &[Attempt], is_fallible: bool) -> TokenStream {
        let rt = &self.signature.rt;
        let root = &rt.root;
        let [scheduler, suspend] = [names::scheduler(), names::suspend()];
        let label = Lifetime::new("'__wait", Span::mixed_site());
        let leaving = |except: Option<usize>| -> TokenStream {
            let others = attempts.iter().enumerate().filter(|(index, _)| Some(*index) != except);
            others.map(|(_, Attempt { leave, .. })| quote!(let _ = #leave;)).collect()
        };

        let tries = attempts.iter().enumerate().map(|(index, Attempt { test, value, .. })| {
            let mut value = value.clone();
            if attempts.len() > 1 {
                let blanks = attempts.iter().map(|_| quote!(_));
                let ordinal = format_ident!("{}", ORDINALS[index]);
                value = quote!(<#root::process::Which<#(#blanks),*>>::#ordinal(#value));
            }
            if is_fallible {
                value = quote!(#rt::Ok(#value));
            }
            let others = leaving(Some(index));
            quote!(if #test { #others break #label #value; })
        });

        let all = leaving(None);
        let cut_short = if is_fallible {
            let [item, unfinished] = [local("item"), local("unfinished")];
            let leave = match attempts {
                [Attempt { leave, .. }] => leave.clone(),
                _ => quote!({ #all }),
            };
            let time = &self.signature.time;
            quote! {
                let #item = #leave;
                if let #rt::Some(#unfinished) = #scheduler.unfinished(<#time as #root::Time>::ZERO, #item) {
                    break #label #rt::Err(#unfinished);
                }
            }
        } else {
            all
        };
        quote! {
            #label: {
                if #scheduler.is_cut_short() {
                    #cut_short
                    return #rt::process::Step::Aborted;
                }
                #(#tries)*
                #suspend
            }
        }
    }
}

/// Whether `value` is the same each time, so that it need not be stored.
fn is_constant(value: &Expr) -> bool {
    match bare_expr(value) {
        Expr::Lit(_) => true,
        Expr::Path(path) => path.path.segments.len() > 1,
        _ => false,
    }
}
