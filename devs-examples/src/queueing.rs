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

use devs_core::prelude::*;

use crate::columns::{self, ReadError};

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
    let mut latest = 0.0;
    columns::read(path, ["time", "size"], |[time, size]| {
        if time.value < latest {
            return Err(time.refuse(format!("the time goes backwards from {latest}")));
        }
        if size.value < 0.0 {
            return Err(size.refuse("a size cannot be negative"));
        }
        latest = time.value;
        Ok(Job { arrival: time.value, size: size.value })
    })
}

struct Arrivals {
    later: std::vec::IntoIter<Job>,
    state: Replay,
}

#[atomic(impl Arrivals)]
#[outputs(job: Job)]
#[derive(Debug)]
enum Replay {
    #[ta(gap)]
    #[output(job(*next))]
    #[internal(self.after(clock.now()))]
    Awaiting {
        next: Job,
        gap: f64,
    },
    Exhausted,
}

impl Arrivals {
    fn after(&mut self, now: f64) -> Replay {
        // Rounding can leave the clock just past a second job of the same instant.
        let awaiting = |next: Job| Replay::Awaiting { next, gap: (next.arrival - now).max(0.0) };
        self.later.next().map_or(Replay::Exhausted, awaiting)
    }
}

/// Leaves out the jobs to come, which would fill every record of a trace.
impl std::fmt::Debug for Arrivals {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.state.fmt(f)
    }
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
        arrivals: Arrivals,
        queue: Queue,
        processors: Vec<Processor>,
        collector: Collector,
    }
    couplings {
        arrivals.job -> queue.job;
        queue.assign((k, job)) -> processors[k].job(job);
        processors[k].done(_) -> queue.free(k);
        processors[_].done -> collector.job;
    }
}

impl Study {
    /// A study of `jobs`, which are in the order of their arrival.
    pub fn new(jobs: Vec<Job>, processors: usize) -> Self {
        let mut arrivals = Arrivals { later: jobs.into_iter(), state: Replay::Exhausted };
        arrivals.state = arrivals.after(0.0);
        let (waiting, free) = (VecDeque::new(), (0..processors).collect());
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
