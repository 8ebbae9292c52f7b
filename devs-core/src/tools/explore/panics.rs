//! A panic of the model as a result of the search.

use std::any::Any;
use std::boxed::Box;
use std::cell::{Cell, RefCell};
use std::format;
use std::panic::{self, AssertUnwindSafe};
use std::string::{String, ToString};
use std::sync::Once;

use crate::run::script::TooManyBranches;
use crate::tools::panic_message::panic_message;

std::thread_local! {
    static IS_CAUGHT: Cell<bool> = const { Cell::new(false) };
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub(super) enum Unwound {
    Panic(String),
    TooManyBranches,
}

/// Keeps the panics that are caught here off standard error, where a search could put thousands. All others
/// go to the hook that was there before.
pub(super) fn quieten() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match IS_CAUGHT.get() {
            true => LOCATION.set(panic.location().map(ToString::to_string)),
            false => earlier(panic),
        }));
    });
}

/// What `step` has worked on must be dropped if it unwinds.
#[inline]
pub(super) fn caught<R>(step: impl FnOnce() -> R) -> Result<R, Unwound> {
    let was_caught = IS_CAUGHT.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(step));
    IS_CAUGHT.set(was_caught);
    outcome.map_err(|payload| explain(&*payload))
}

#[cold]
fn explain(payload: &(dyn Any + Send)) -> Unwound {
    if payload.is::<TooManyBranches>() {
        return Unwound::TooManyBranches;
    }
    let location = LOCATION.take().map_or(String::new(), |location| format!(" at {location}"));
    Unwound::Panic(format!("the model panics{location}: {}", panic_message(payload)))
}
