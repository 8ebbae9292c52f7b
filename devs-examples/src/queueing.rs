//! Teaches collections: arrows that route by content and that say who sent a message.
//!
//! Recorded jobs wait in one FIFO queue in front of n processors. The queue takes 1 time unit to
//! hand a job to the processor that has been free longest. The study is that of the PythonPDEVS
//! documentation.
//!
//! ```text
//! arrivals --> queue --assign--> processors[k] --done--> collector
//!                ^-------------free(k)------------+
//! ```

use std::collections::VecDeque;
use std::path::Path;

use devs_core::blocks::Replay;
use devs_core::columns::{self, ReadError};
use devs_core::prelude::*;

/// A recorded job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Job {
    /// When it arrives.
    pub arrival: f64,
    /// How large it is.
    pub size: f64,
}

impl Job {
    fn work(self) -> f64 {
        20.0 + (self.size / 0.5).max(1.0)
    }
}

/// Reads the columns `time` and `size` of a table.
///
/// # Errors
///
/// If the table cannot be read, a value is negative, or a time goes backwards.
pub fn read_jobs(path: &Path) -> Result<Vec<Job>, ReadError> {
    columns::read(path, ["time", "size"], |[time, size]| {
        let job = Job { arrival: time.time()?, size: size.number()? };
        if job.size < 0.0 { Err(size.refuse("a size cannot be negative")) } else { Ok(job) }
    })
}

#[derive(Debug)]
struct Queue {
    waiting: VecDeque<Job>,
    /// The free processors, the longest free first.
    free: VecDeque<usize>,
    state: Dispatch,
}

#[atomic(impl Queue)]
#[inputs(job: Job, free: usize)]
#[outputs(assign: (usize, Job))]
#[derive(Debug)]
enum Dispatch {
    #[external(job(job) => { self.waiting.push_back(job); self.next_handover() })]
    #[external(free(freed) => { self.free.push_back(freed); self.next_handover() })]
    Idle,

    #[ta(1)]
    #[output(assign((*processor, *job)))]
    #[internal(self.next_handover())]
    #[external(job(next) => { self.waiting.push_back(next); continue })]
    #[external(free(freed) => { self.free.push_back(freed); continue })]
    Handing { processor: usize, job: Job },
}

impl Queue {
    fn next_handover(&mut self) -> Dispatch {
        let (Some(&processor), Some(&job)) = (self.free.front(), self.waiting.front()) else {
            return Dispatch::Idle;
        };
        self.free.pop_front();
        self.waiting.pop_front();
        Dispatch::Handing { processor, job }
    }
}

#[atomic]
#[inputs(job: Job)]
#[outputs(done: Job)]
#[derive(Clone, Debug)]
enum Processor {
    #[external(job(job) => Working { job })]
    Free,

    #[ta(job.work())]
    #[output(done(*job))]
    #[internal(Free)]
    Working { job: Job },
}

#[atomic]
#[inputs(job: Job)]
#[derive(Debug)]
enum Collector {
    #[external(job(job) => { waits.push(clock.now() - job.arrival - job.work()); continue })]
    Collecting { waits: Vec<f64> },
}

coupled! {
    /// The queue, its processors, and what feeds and measures them.
    #[derive(Debug)]
    pub struct Study {
        arrivals: Replay<Job>,
        queue: Queue,
        processors: Vec<Processor>,
        collector: Collector,
    }
    couplings {
        arrivals.out -> queue.job;
        queue.assign((k, job)) -> processors[k].job(job);
        processors[k].done(_) -> queue.free(k);
        processors[_].done -> collector.job;
    }
}

impl Study {
    /// A study of `jobs`.
    pub fn new(jobs: Vec<Job>, processors: usize) -> Self {
        let arrivals = Replay::new(jobs.into_iter().map(|job| (job.arrival, job)));
        let waiting = VecDeque::new();
        let free = (0..processors).collect();
        Self {
            arrivals,
            queue: Queue { waiting, free, state: Dispatch::Idle },
            processors: vec![Processor::Free; processors],
            collector: Collector::Collecting { waits: Vec::new() },
        }
    }

    /// The time that each finished job spent other than in work, in the order of finishing.
    pub fn waits(&self) -> &[f64] {
        let Collector::Collecting { waits } = &self.collector;
        waits
    }
}
