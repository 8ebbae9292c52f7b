//! Reads an action.

use syn::{Error, Expr, ExprCall, Ident, Result};

use super::words::{self, ACTIONS, bare_name, claim, form_of, site};
use crate::process::syntax::{Action, Arguments, Model, Role};
use crate::shared::tokens::{bare_expr, name};

/// The action that `call` is, unless it calls something else.
pub(in crate::process) fn action(
    call: &ExprCall,
    model: &Model,
) -> Option<Result<(Action, Arguments)>> {
    let word = name(bare_name(&call.func)?);
    let form = form_of(&word, &ACTIONS)?;
    let given: Vec<&Expr> = call.args.iter().collect();
    let mut arguments = Arguments::default();
    Some(match read(&word, &given, model, &mut arguments) {
        Ok(Some(action)) => Ok((action, arguments)),
        Ok(None) => Err(Error::new_spanned(call, format!("write {form}"))),
        Err(error) => Err(error),
    })
}

/// Gives nothing if the arguments are not of the word's form.
fn read(
    word: &str,
    given: &[&Expr],
    model: &Model,
    arguments: &mut Arguments,
) -> Result<Option<Action>> {
    let units = given.get(1).copied();
    Ok(Some(match (word, given) {
        ("now", []) => Action::Now,
        ("me", []) => Action::Me,
        ("start", [process]) => {
            return Ok(words::call(process, model).transpose()?.map(Action::Start));
        }
        ("interrupt", [id]) => Action::Interrupt(arguments.add(Role::Process, id)),
        ("cancel", [id]) => Action::Cancel(arguments.add(Role::Process, id)),
        ("send", [output]) => {
            let Some((port, message)) = port_and_message(output) else { return Ok(None) };
            let message = message.map(|message| arguments.add(Role::Item, message));
            Action::Send { port: port.clone(), message }
        }
        ("release", [resource] | [resource, _]) => {
            Action::Release(claim(resource, units, arguments)?)
        }
        ("break_down", [resource] | [resource, _]) => {
            Action::BreakDown(claim(resource, units, arguments)?)
        }
        ("repair", [resource] | [resource, _]) => {
            Action::Repair(claim(resource, units, arguments)?)
        }
        ("set_capacity", [resource, capacity]) => Action::SetCapacity {
            resource: site(resource, arguments)?,
            capacity: arguments.add(Role::Units, capacity),
        },
        _ => return Ok(None),
    }))
}

/// Reads `port(message)`, or `port` alone for a message of `()`.
fn port_and_message(output: &Expr) -> Option<(&Ident, Option<&Expr>)> {
    match bare_expr(output) {
        Expr::Call(call) if call.args.len() <= 1 => {
            Some((bare_name(&call.func)?, call.args.first()))
        }
        other => Some((bare_name(other)?, None)),
    }
}
