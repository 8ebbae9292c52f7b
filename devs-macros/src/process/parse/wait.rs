//! Reads what stands before an `.await`.

use syn::{BinOp, Error, Expr, ExprBinary, ExprCall, ExprMethodCall, Result, parse_quote_spanned};

use super::words::{self, ACTIONS, WAITS, bare_name, claim, form_of, is_self, site};
use crate::process::syntax::{Arguments, Awaited, Model, Request, Role, Seize, Source, Wait};
use crate::shared::errors::advice;
use crate::shared::tokens::{bare_expr, name};

/// Each option, how it is written, and where it may stand.
const OPTIONS: [(&str, &str); 8] = [
    ("within", "`.within(time)`, once, on any wait but `hold` and `after`"),
    ("interruptible", "`.interruptible()`, once"),
    ("priority", "`.priority(number)`, once, on `seize`, `get`, `put` or `receive`"),
    ("and", "`.and(self.resource)` or `.and(self.resource, units)` on `seize`"),
    ("preempt", "`.preempt()`, once, on `seize`"),
    ("preempt_if", "`.preempt_if(condition)`, once, on `seize`"),
    ("if_preempted", "`.if_preempted(preemption)`, once, on `seize`"),
    ("matching", "`.matching(|item| test)`, once, on `receive` or on `get` from a store"),
];

pub(in crate::process) fn awaited(expr: &Expr, model: &Model) -> Result<Awaited> {
    let (base, options) = split_options(expr);
    if let Some(call) = words::call(base, model) {
        let call = call?;
        let message =
            "the steps of an `async fn` take no options; give them to the waits inside it";
        return match options.first() {
            Some(option) => Err(Error::new_spanned(&option.method, message)),
            None => Ok(Awaited::Steps(call)),
        };
    }

    let mut wait = Wait::default();
    let (word, call) = word_of(base)?;
    if word == "first" && (2..=6).contains(&call.args.len()) {
        for choice in &call.args {
            let request = choice_of_first(choice, &mut wait.arguments)?;
            wait.requests.push(request);
        }
    } else {
        let request = request(&word, call, &mut wait.arguments)?;
        wait.requests.push(request);
    }
    for option in options {
        let given: Vec<&Expr> = option.args.iter().collect();
        match (name(&option.method).as_str(), given.as_slice(), wait.requests.as_mut_slice()) {
            ("within", _, [Request::Hold(_) | Request::After(_)]) => {
                return Err(misplaced(option));
            }
            ("within", [time], _) if wait.within.is_none() => {
                wait.within = Some(wait.arguments.add(Role::Time, time));
            }
            ("interruptible", [], _) if !wait.is_interruptible => wait.is_interruptible = true,
            (_, _, [request]) => apply(option, request, &mut wait.arguments)?,
            _ => return Err(misplaced(option)),
        }
    }
    Ok(Awaited::Wait(Box::new(wait)))
}

pub(in crate::process) fn is_seize(expr: &Expr) -> bool {
    let Expr::Await(wait) = bare_expr(expr) else { return false };
    word_of(split_options(&wait.base).0).is_ok_and(|(word, _)| word == "seize")
}

/// The call that a chain of methods begins with, and those methods in order.
fn split_options(expr: &Expr) -> (&Expr, Vec<&ExprMethodCall>) {
    match bare_expr(expr) {
        Expr::MethodCall(option) if !is_self(&option.receiver) => {
            let (base, mut options) = split_options(&option.receiver);
            options.push(option);
            (base, options)
        }
        base => (base, Vec::new()),
    }
}

fn word_of(expr: &Expr) -> Result<(String, &ExprCall)> {
    if let Expr::Call(call) = expr
        && let Some(word) = bare_name(&call.func)
    {
        return Ok((name(word), call));
    }
    let message = match expr {
        Expr::Binary(ExprBinary { op: BinOp::BitOr(_), .. }) => {
            "for one of several waits, write `first(wait, wait)`"
        }
        _ => "expected a wait, such as `hold(time)`, `seize(self.resource)` or `self.steps()`",
    };
    Err(Error::new_spanned(expr, message))
}

fn choice_of_first(choice: &Expr, arguments: &mut Arguments) -> Result<Request> {
    let refuse = |message| Err(Error::new_spanned(choice, message));
    let (base, options) = split_options(choice);
    match base {
        Expr::Await(_) => return refuse("the waits in `first` have no `.await` of their own"),
        Expr::MethodCall(_) => {
            return refuse(
                "`first` takes single waits; `start` these steps, and `join` that process",
            );
        }
        _ => {}
    }
    let (word, call) = word_of(base)?;
    let mut request = match word.as_str() {
        "hold" => return refuse("in `first`, the wait for a time is `after(time)`"),
        "first" => return refuse("give all the waits to one `first`"),
        _ => request(&word, call, arguments)?,
    };
    for option in options {
        if option.method == "within" || option.method == "interruptible" {
            return Err(Error::new_spanned(
                &option.method,
                "put this option on the `first` as a whole",
            ));
        }
        apply(option, &mut request, arguments)?;
    }
    Ok(request)
}

fn request(word: &str, call: &ExprCall, arguments: &mut Arguments) -> Result<Request> {
    let given: Vec<&Expr> = call.args.iter().collect();
    let get = |source| Request::Get { source, test: None, priority: None };
    Ok(match (word, given.as_slice()) {
        ("hold", [time]) => Request::Hold(arguments.add(Role::Time, time)),
        ("after", [time]) => Request::After(arguments.add(Role::Time, time)),
        ("seize", [resource] | [resource, _]) => {
            let claims = vec![claim(resource, given.get(1).copied(), arguments)?];
            Request::Seize(Seize { claims, ..Seize::default() })
        }
        ("get", [store]) => get(Source::Store(site(store, arguments)?)),
        ("get", [level, amount]) => Request::Draw {
            level: site(level, arguments)?,
            amount: arguments.add(Role::Amount, amount),
            priority: None,
        },
        ("put", [container, item]) => Request::Put {
            container: site(container, arguments)?,
            item: arguments.add(Role::Item, item),
            priority: None,
        },
        ("receive", [port]) => {
            get(Source::Port(bare_name(port).ok_or_else(|| not_a_wait(word, call))?.clone()))
        }
        ("until", [condition]) => Request::Until(Box::new((*condition).clone())),
        ("join", [id]) => Request::Join(arguments.add(Role::Process, id)),
        _ => return Err(not_a_wait(word, call)),
    })
}

fn not_a_wait(word: &str, call: &ExprCall) -> Error {
    if let Some(form) = form_of(word, &WAITS) {
        return Error::new_spanned(call, format!("write {form}"));
    }
    let message = if form_of(word, &ACTIONS).is_some() {
        format!("`{word}` takes no time, so it has no `.await`")
    } else if word == "timeout" {
        "write `hold(time)` for work, or `after(time)` for a time that passes whatever happens"
            .to_string()
    } else {
        let waits = WAITS.iter().map(|(word, _)| word);
        format!("`{word}` is not a wait; {}", advice(word, "waits", waits))
    };
    Error::new_spanned(&call.func, message)
}

/// Gives `request` an option that belongs to one wait, and not to a `first` as a whole.
fn apply(option: &ExprMethodCall, request: &mut Request, arguments: &mut Arguments) -> Result<()> {
    let given: Vec<&Expr> = option.args.iter().collect();
    match (name(&option.method).as_str(), given.as_slice(), request) {
        (
            "priority",
            [number],
            Request::Seize(Seize { priority: slot @ None, .. })
            | Request::Get { priority: slot @ None, .. }
            | Request::Draw { priority: slot @ None, .. }
            | Request::Put { priority: slot @ None, .. },
        ) => *slot = Some(arguments.add(Role::Priority, number)),
        ("and", [resource] | [resource, _], Request::Seize(seize)) => {
            seize.claims.push(claim(resource, given.get(1).copied(), arguments)?);
        }
        ("preempt", [], Request::Seize(Seize { preempts: slot @ None, .. })) => {
            let always = parse_quote_spanned!(option.method.span()=> true);
            *slot = Some(arguments.add(Role::Preempts, &always));
        }
        ("preempt_if", [condition], Request::Seize(Seize { preempts: slot @ None, .. })) => {
            *slot = Some(arguments.add(Role::Preempts, condition));
        }
        ("if_preempted", [preemption], Request::Seize(Seize { if_preempted: slot @ None, .. })) => {
            *slot = Some(arguments.add(Role::Preemption, preemption));
        }
        ("matching", [closure], Request::Get { test: test @ None, .. }) => {
            *test = Some(Box::new((*closure).clone()));
        }
        _ => return Err(misplaced(option)),
    }
    Ok(())
}

fn misplaced(option: &ExprMethodCall) -> Error {
    let word = name(&option.method);
    let message = match form_of(&word, &OPTIONS) {
        Some(form) => format!("write {form}"),
        None => {
            let options = OPTIONS.iter().map(|(word, _)| word);
            format!("`{word}` is not an option of a wait; {}", advice(&word, "options", options))
        }
    };
    Error::new(option.method.span(), message)
}
