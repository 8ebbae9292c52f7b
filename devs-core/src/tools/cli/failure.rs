//! How the program ends when its run does not finish.

use std::boxed::Box;
use std::error::Error;
use std::io;

/// What a shell reports for a program that SIGINT has ended.
pub(super) const INTERRUPTED_STATUS: u8 = 130;

pub(super) type Failure = Box<dyn Error>;

/// Whether an I/O error of this kind is among the sources of `failure`.
pub(super) fn is_caused_by(failure: &Failure, kind: io::ErrorKind) -> bool {
    let mut causes = std::iter::successors(Some(&**failure), |&cause| cause.source());
    causes.any(|cause| cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == kind))
}
