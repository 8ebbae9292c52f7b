//! The exchange of bytes among the processes of an MPI job.
//!
//! One thread of our own starts MPI, makes the calls of a study and ends it, as the standard asks. So the
//! user's threads may pass a cluster around as they like. A partitioned run calls MPI too often for that detour,
//! and does so itself while this thread is idle.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::vec::Vec;
use std::{mem, vec};

use mpi::datatype::PartitionMut;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator as _, CommunicatorCollectives};
use mpi::{Count, Threading};

use super::error::StudyError;

/// What a process announces, in place of a length, when it will exchange nothing more.
const LEAVING: u64 = u64::MAX;

/// The bytes of every process, by rank.
type Gathered = Result<Vec<Vec<u8>>, StudyError>;

/// The place of this process in the job.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub rank: usize,
    pub size: usize,
    /// Whether threads may take turns to call MPI.
    pub allows_any_thread: bool,
}

/// The handle of the thread that calls MPI. Dropping it ends MPI.
pub(super) struct Communicator {
    /// `None` asks the thread to leave the job.
    requests: Sender<Option<Vec<u8>>>,
    replies: Receiver<Gathered>,
    thread: Option<JoinHandle<()>>,
}

impl Communicator {
    pub(super) fn start() -> Result<(Self, Place), StudyError> {
        let (requests, requested) = mpsc::channel();
        let (reply, replies) = mpsc::channel();
        let (report_start, started) = mpsc::channel();
        let run = move || {
            // `Serialized` leaves a program free to make calls of its own between studies.
            let start = match mpi::initialize_with_threading(Threading::Serialized) {
                Some((universe, granted)) if granted >= Threading::Funneled => {
                    Ok((universe, granted))
                }
                Some(_) => Err("this MPI library allows no threads"),
                None => Err("a process can start MPI only once; keep the first `Cluster`"),
            };
            match start {
                Ok((universe, granted)) => {
                    let world = universe.world();
                    let place = Place {
                        rank: world.rank() as usize,
                        size: world.size() as usize,
                        allows_any_thread: granted >= Threading::Serialized,
                    };
                    _ = report_start.send(Ok(place));
                    serve(&world, &requested, &reply);
                }
                Err(reason) => _ = report_start.send(Err(StudyError::new(reason))),
            }
        };
        let thread =
            thread::Builder::new().name("mpi".into()).spawn(run).map_err(StudyError::new)?;
        let communicator = Self { requests, replies, thread: Some(thread) };
        Ok((communicator, started.recv().map_err(thread_ended)??))
    }

    /// Gives `own` to every process, and returns what each has given.
    pub(super) fn all_gather(&self, own: Vec<u8>) -> Gathered {
        self.requests.send(Some(own)).map_err(thread_ended)?;
        self.replies.recv().map_err(thread_ended)?
    }
}

impl Drop for Communicator {
    fn drop(&mut self) {
        // Either fails only if the thread has ended already.
        _ = self.requests.send(None);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn thread_ended<E>(_: E) -> StudyError {
    StudyError::new("the thread that calls MPI has panicked")
}

/// Answers requests until this process leaves the job.
///
/// MPI ends only when every process ends it. So a process that leaves takes part in one more exchange,
/// from which the others learn that they must not wait for it again.
fn serve(
    world: &SimpleCommunicator,
    requests: &Receiver<Option<Vec<u8>>>,
    replies: &Sender<Gathered>,
) {
    let mut lengths = vec![0; world.size() as usize];
    loop {
        let own = requests.recv().ok().flatten();
        if !lengths.contains(&LEAVING) {
            let length = own.as_ref().map_or(LEAVING, |own| own.len() as u64);
            world.all_gather_into(&length, &mut lengths[..]);
        }
        let Some(own) = own else { return };
        _ = replies.send(match lengths.iter().position(|&length| length == LEAVING) {
            Some(rank) => Err(StudyError::new(format_args!(
                "the process of rank {rank} has left the cluster: it failed, or had less to do"
            ))),
            None => gather_bytes(world, &own, &lengths),
        });
    }
}

fn gather_bytes(world: &SimpleCommunicator, own: &[u8], lengths: &[u64]) -> Gathered {
    let total = Count::try_from(lengths.iter().sum::<u64>())
        .map_err(|_| StudyError::new("the measures are more than MPI can send at once"))?;
    let counts = Vec::from_iter(lengths.iter().map(|&length| length as Count));
    let starts =
        Vec::from_iter(counts.iter().scan(0, |end, count| Some(mem::replace(end, *end + count))));
    let mut all = vec![0_u8; total as usize];
    world.all_gather_varcount_into(
        own,
        &mut PartitionMut::new(&mut all[..], &counts[..], &starts[..]),
    );
    let parts = starts.iter().zip(&counts);
    Ok(parts.map(|(&start, &count)| all[start as usize..][..count as usize].to_vec()).collect())
}
