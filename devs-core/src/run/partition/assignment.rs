//! The ways to share a collection out.

use std::boxed::Box;
use std::vec::Vec;
use std::{fmt, format};

use super::bisection;
use crate::base::{Error, ErrorKind, Result};
use crate::kernel::components::distributed::Owners;

/// Which worker has each member of a [`Distributed`](crate::partition::Distributed). It decides how fast a run is,
/// and never its result.
///
/// A good one gives all workers as much to do, and keeps members that send to each other together.
pub struct Assignment<'a>(Box<dyn FnOnce(usize, usize) -> Result<Owners> + 'a>);

impl<'a> Assignment<'a> {
    /// Each worker has one range of indices. This is the default.
    pub fn blocks() -> Self {
        Self(Box::new(|len, workers| Ok(Owners::blocks(len, workers))))
    }

    /// `worker` is given a member's index and the number of workers, and returns a number below that.
    pub fn by(worker: impl Fn(usize, usize) -> usize + 'a) -> Self {
        Self(Box::new(move |len, workers| {
            let owners = Owners::new((0..len).map(|member| worker(member, workers).min(workers)));
            let stray =
                owners.runs().find(|(_, owner)| *owner == workers).map(|(run, _)| run.start);
            stray.map_or(Ok(owners), |member| {
                let owner = worker(member, workers);
                Err(invalid(format!(
                    "gives member {member} to worker {owner}, but the workers are 0 to {}",
                    workers - 1
                )))
            })
        }))
    }

    /// Cuts a grid with these sides into boxes, each time across the longest side. The first coordinate changes
    /// fastest with the index, as in a `Grid`.
    pub fn grid<const D: usize>(sides: [usize; D]) -> Self {
        Self(Box::new(move |len, workers| {
            if sides.iter().try_fold(1_usize, |cells, &side| cells.checked_mul(side)) != Some(len) {
                return Err(invalid(format!(
                    "is for a grid of {sides:?}, but there are {len} members"
                )));
            }
            Ok(Owners::new((0..len).map(|member| bisection::of_grid(sides, member, workers))))
        }))
    }

    /// Cuts a graph into parts of one size, by halving it again and again: along a breadth-first search, or by index if
    /// that cuts fewer edges.
    /// `neighbours` gives the indices of the members that one sends to.
    pub fn graph<N: IntoIterator<Item = usize>>(neighbours: impl Fn(usize) -> N + 'a) -> Self {
        Self(Box::new(move |len, workers| {
            let owners: Vec<u32> =
                bisection::of_graph(len, workers, |member| neighbours(member).into_iter());
            Ok(Owners::new(owners.into_iter().map(|owner| owner as usize)))
        }))
    }

    pub(crate) fn owners(self, len: usize, workers: usize) -> Result<Owners> {
        self.0(len, workers)
    }
}

fn invalid(what: impl fmt::Display) -> Error {
    Error::stated(ErrorKind::Partition, format_args!("the assignment {what}"))
}

impl fmt::Debug for Assignment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assignment").finish_non_exhaustive()
    }
}
