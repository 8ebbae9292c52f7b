//! Who takes part in a run.

use core::marker::PhantomData;
use core::ops::Range;

use super::threads::on_threads;
use super::transport::Transport;
use crate::base::{Error, ErrorKind, Result};
#[cfg(feature = "mpi")]
use crate::tools::study::Cluster;

const MOST_THREADS: usize = 1024;

/// The threads or processes that share a [`Partitioned`](super::Partitioned) run.
#[derive(Clone, Copy, Debug)]
pub struct Workers<'a>(Kind<'a>);

#[derive(Clone, Copy, Debug)]
enum Kind<'a> {
    Threads(usize, PhantomData<&'a ()>),
    #[cfg(feature = "mpi")]
    Ranks(&'a Cluster),
}

impl<'a> Workers<'a> {
    /// This many threads, from 1 to 1,024. The caller's is the first.
    pub fn threads(count: usize) -> Self {
        Self(Kind::Threads(count, PhantomData))
    }

    /// One worker in each process of an MPI job.
    #[cfg(feature = "mpi")]
    pub fn ranks(cluster: &'a Cluster) -> Self {
        Self(Kind::Ranks(cluster))
    }

    /// How many there are, and which of them are in this process.
    pub(super) fn count(self) -> Result<(usize, Range<usize>)> {
        match self.0 {
            Kind::Threads(count @ 1..=MOST_THREADS, _) => Ok((count, 0..count)),
            Kind::Threads(count, _) => Err(Error::stated(
                ErrorKind::Partition,
                format_args!("a run takes 1 to {MOST_THREADS} threads, and not {count}"),
            )),
            #[cfg(feature = "mpi")]
            Kind::Ranks(cluster) => {
                Ok((cluster.place().size, cluster.place().rank..cluster.place().rank + 1))
            }
        }
    }

    /// Has every worker do `work` with its state. The one on the caller's thread also gets `of_the_caller`, and
    /// gives the result. Processes first compare `digests`, which stand for what they are about to do.
    pub(super) fn each<S: Send, C, R>(
        self,
        _digests: &[(&str, u32)],
        states: &mut [S],
        of_the_caller: C,
        work: impl Fn(&mut S, &mut dyn Transport, Option<C>) -> R + Sync,
    ) -> Result<R> {
        match self.0 {
            Kind::Threads(..) => {
                let first = |state: &mut S, transport: &mut dyn Transport| {
                    work(state, transport, Some(of_the_caller))
                };
                on_threads(states, first, |state, transport| drop(work(state, transport, None)))
                    .map_err(|error| {
                        Error::stated(
                            ErrorKind::Partition,
                            format_args!("a worker's thread could not start: {error}"),
                        )
                    })
            }
            #[cfg(feature = "mpi")]
            Kind::Ranks(cluster) => super::ranks::on_ranks(cluster, _digests, |transport| {
                work(&mut states[0], transport, Some(of_the_caller))
            }),
        }
    }
}

/// A digest that the order of the bytes does not change, since each process goes through a `HashMap` in its own.
pub(super) fn unordered_digest(bytes: &[u8]) -> u32 {
    let mut counts = [0_u64; 256];
    bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    crc32fast::hash(counts.map(u64::to_le_bytes).as_flattened())
}
