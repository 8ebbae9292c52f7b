//! Teaches hierarchy, and the experimental frame: the model under study is kept apart from what
//! drives and measures it.
//!
//! ```text
//! +- frame ---------------------------------+
//! | generator --job--+----------------------+--> processor
//! |     ^            v                      |        |
//! |     +--stop-- transducer <---solved-----+--------+
//! +------------------|----------------------+
//!                    v report
//! ```

use devs_core::prelude::*;

/// A unit of work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Job {
    /// Its number, from 0.
    pub id: u32,
    /// When it was made.
    pub created: f64,
}

/// What the transducer measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    /// How many jobs were made.
    pub arrived: u32,
    /// How many were finished.
    pub solved: u32,
    /// Finished jobs for each unit of time.
    pub throughput: f64,
    /// The mean time from making a job to finishing it, if any was finished.
    pub turnaround: Option<f64>,
}

#[atomic]
#[inputs(stop: ())]
#[outputs(job: Job)]
#[derive(Debug)]
enum Generator {
    #[ta(period)]
    #[output(job(Job { id: *made, created: clock.now() }))]
    #[internal(Active { period: *period, made: *made + 1 })]
    #[external(stop(()) => Stopped)]
    Active {
        period: f64,
        made: u32,
    },
    Stopped,
}

#[derive(Debug)]
struct Processor {
    work: f64,
    state: Load,
}

#[atomic(impl Processor)]
#[inputs(job: Job)]
#[outputs(done: Job)]
#[derive(Debug)]
enum Load {
    #[external(job(job) => Busy { job })]
    Idle,

    // No rule matches a job here, so it is lost and the deadline stays.
    #[ta(self.work)]
    #[output(done(*job))]
    #[internal(Idle)]
    Busy { job: Job },
}

#[derive(Debug)]
struct Transducer {
    arrived: u32,
    solved: u32,
    total_turnaround: f64,
    state: Observation,
}

#[atomic(impl Transducer)]
#[inputs(arrived: Job, solved: Job)]
#[outputs(report: Report)]
#[derive(Debug)]
enum Observation {
    #[ta(period)]
    #[output(report(self.report(*period)))]
    #[internal(Over)]
    #[external(arrived(_) => { self.arrived += 1; continue })]
    #[external(solved(job) => {
        self.solved += 1;
        self.total_turnaround += clock.now() - job.created;
        continue
    })]
    Open {
        period: f64,
    },
    Over,
}

impl Transducer {
    fn report(&self, period: f64) -> Report {
        let solved = f64::from(self.solved);
        Report {
            arrived: self.arrived,
            solved: self.solved,
            throughput: solved / period,
            turnaround: (self.solved > 0).then(|| self.total_turnaround / solved),
        }
    }
}

coupled! {
    #[inputs(solved: Job)]
    #[outputs(job: Job, report: Report)]
    #[derive(Debug)]
    struct Frame { generator: Generator, transducer: Transducer }
    couplings {
        generator.job -> self.job;
        generator.job -> transducer.arrived;
        self.solved -> transducer.solved;
        transducer.report(_) -> generator.stop(());
        transducer.report -> self.report;
    }
}

coupled! {
    /// A processor in its experimental frame.
    #[outputs(report: Report)]
    #[derive(Debug)]
    pub struct Experiment { frame: Frame, processor: Processor }
    couplings {
        frame.job -> processor.job;
        processor.done -> frame.solved;
        frame.report -> self.report;
    }
    // A processor that is just finishing takes the next job, as it does in δcon.
    select { processor, frame }
}

impl Experiment {
    /// A job every `period`, each of which takes `work`, observed for `observation`.
    pub fn new(period: f64, work: f64, observation: f64) -> Self {
        let state = Observation::Open { period: observation };
        Self {
            frame: Frame {
                generator: Generator::Active { period, made: 0 },
                transducer: Transducer { arrived: 0, solved: 0, total_turnaround: 0.0, state },
            },
            processor: Processor { work, state: Load::Idle },
        }
    }
}
