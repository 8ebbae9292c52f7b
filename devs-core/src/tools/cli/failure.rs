//! What goes wrong, and how the user learns of it.

use std::boxed::Box;
use std::error::Error;
use std::fmt;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(super) type Failure = Box<dyn Error>;

/// Whether `error` comes from a pipe whose reader has gone.
pub(super) fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    let causes = std::iter::successors(Some(error), |&cause| cause.source());
    causes
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// What `call` returns, or `None` after a panic, whose message has then been printed.
pub(super) fn unless_it_panics<R>(call: impl FnOnce() -> R) -> Option<R> {
    catch_unwind(AssertUnwindSafe(call)).ok()
}

/// Prints a line on standard error. `eprintln!` would panic if its reader had gone.
pub(super) fn tell(line: fmt::Arguments<'_>) {
    _ = writeln!(io::stderr(), "{line}");
}
