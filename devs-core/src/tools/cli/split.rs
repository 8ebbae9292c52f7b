//! A run under `--workers`, or under `mpirun`.

use std::boxed::Box;
use std::format;
use std::process::ExitCode;

use super::failure::{Failure, tell};
use super::flags::{Flag, FormalismFlag};
use super::options::Options;
use super::pause::Pause;
use super::progress::Progress;
use super::results::Printer;
use super::run::{Outcome, explain_stop, showing};
use super::session::{Session, make, with_files, with_signals};
use super::signals;
use super::tracers::needs_events;
use crate::base::{Arithmetic, Parallel, Time};
use crate::event::Tracer;
use crate::run::checkpoint::Target;
use crate::tools::partition::{Partitionable, Partitioned, Workers};

/// The reasons for a pause. The others are the exit statuses of signals, and the least of all processes counts.
const TRACE_ERROR: u8 = 254;
const CHECKPOINT: u8 = 255;

pub(super) type Build<'a, M> = Box<dyn FnOnce() -> Result<M, Failure> + 'a>;

pub(super) fn run<M: Partitionable>(
    session: Session<M>,
    build: Build<'_, M>,
    options: &Options<M::Time>,
) -> Result<ExitCode, Failure> {
    // Launchers tell a process its rank through one of these two interfaces.
    #[cfg(feature = "mpi")]
    if ["PMIX_RANK", "PMI_RANK"].iter().any(|name| std::env::var_os(name).is_some()) {
        let cluster = crate::tools::study::Cluster::join()?;
        // The error is printed while MPI runs, since `mpirun` ends the job when the first process exits.
        return run_on(Workers::ranks(&cluster), session, build, options).or_else(|failure| {
            let all_have_it = failure.is::<crate::base::Error>();
            if cluster.is_first() || !all_have_it {
                tell(format_args!("error: {failure}"));
            }
            Ok(ExitCode::FAILURE)
        });
    }
    match options.workers {
        1 => session.run(build, options),
        count => run_on(Workers::threads(count), session, build, options),
    }
}

fn run_on<M: Partitionable>(
    workers: Workers<'_>,
    mut session: Session<M>,
    build: Build<'_, M>,
    options: &Options<M::Time>,
) -> Result<ExitCode, Failure> {
    refuse_what_needs_one_thread(options)?;
    let mut run = match options.resume {
        Some(_) => Partitioned::split(session.start(Parallel, build, options)?, workers)?,
        None => Partitioned::new(make(build)?, workers)?,
    };
    if let Some(steps) = options.zero_delay_limit {
        run = run.zero_delay_limit(steps);
    }
    let progress = Progress::default();
    if !run.is_first() {
        if needs_events(options) {
            run = run.trace(None::<&mut dyn Tracer>)?;
        }
        let split = Split { run, session, pause: &Pause::default(), progress: &progress, options };
        return Ok(match with_signals(options, || split.complete())?? {
            Outcome::Interrupted(status) => status.into(),
            _ => ExitCode::SUCCESS,
        });
    }
    with_files(options, |files, pause, tracer| {
        let begun = || -> Result<_, Failure> {
            let run = if let Some(tracer) = tracer { run.trace(tracer)? } else { run };
            files.show_trace()?;
            Ok(run)
        };
        match begun() {
            Ok(run) => {
                let split = Split { run, session, pause, progress: &progress, options };
                showing(&progress, options, || split.complete()).unwrap_or_else(Outcome::Failed)
            }
            Err(failure) => Outcome::NotBegun(failure),
        }
    })
}

fn refuse_what_needs_one_thread<T>(options: &Options<T>) -> Result<(), Failure> {
    let long = |flag| options.names.long(flag);
    let flag = match options {
        Options { formalism: FormalismFlag::Classic, .. } => {
            let reason = format!(
                "Classic DEVS takes one model at a time, so it cannot be split among workers; add `--{} parallel`",
                long(Flag::Formalism)
            );
            return Err(reason.into());
        }
        Options { real_time: Some(_), .. } => Flag::RealTime,
        Options { shuffle: Some(_), .. } => Flag::Shuffle,
        _ => return Ok(()),
    };
    Err(format!("a run with `--{}` cannot be split among workers", long(flag)).into())
}

struct Split<'a, M: Partitionable> {
    run: Partitioned<'a, M>,
    session: Session<M>,
    pause: &'a Pause,
    progress: &'a Progress,
    options: &'a Options<M::Time>,
}

impl<M: Partitionable> Split<'_, M> {
    fn complete<'p>(mut self) -> Result<Outcome<Printer<'p>>, Failure>
    where
        M: 'p,
    {
        let reason = loop {
            let pause = self.pause;
            let reason = match self.options.save_every {
                Some(interval) => pause.after_interval(interval, || self.drive())?,
                None => self.drive()?,
            };
            if reason != Some(CHECKPOINT) {
                break reason;
            }
            // To end the run here would lose it, and the next attempt may succeed.
            if let Err(error) = self.save() {
                tell(format_args!("warning: nothing is saved at time {}: {error}", self.run.now()));
            }
        };
        self.save()?;
        let mut status = reason.filter(|&reason| reason != TRACE_ERROR);
        if self.run.is_first() {
            status = explain_stop(status, self.run.now(), self.pause, self.options)?;
            tell(format_args!("{}", self.run.summary()));
        }
        if let Some(status) = status.or(reason.map(|_| 1)) {
            return Ok(Outcome::Interrupted(status));
        }
        Ok(Outcome::Finished(self.session.results.of_workers(&mut self.run)?))
    }

    /// Runs to the limit, and injects each input on the way. After a pause it returns the reason.
    fn drive(&mut self) -> Result<Option<u8>, Failure> {
        let Self { run, session, pause, progress, options } = self;
        let mut check = |now: M::Time| {
            progress.reach(now.to_f64());
            let own = if pause.is_final() { TRACE_ERROR } else { CHECKPOINT };
            signals::exit_status().or(pause.is_requested().then_some(own))
        };
        while let Some(time) = session.inputs.next_through(options.until) {
            if let Some(reason) = run.run_or_pause(time.just_before(), time, &mut check)? {
                return Ok(Some(reason));
            }
            run.inject(|x| *x = session.inputs.take_next())?;
        }
        Ok(run.run_or_pause(options.until, options.until, &mut check)?)
    }

    fn save(&mut self) -> Result<(), Failure> {
        let (Some(writer), Some(path)) = (&self.session.writer, &self.options.save) else {
            return Ok(());
        };
        let Some(sim) = self.run.assemble()? else { return Ok(()) };
        Ok(writer.save(&sim, Target::open(path)?)?)
    }
}
