//! A run from its first step to its last checkpoint.

use std::format;
use std::io::{self, IsTerminal};

use super::driver::Driver;
use super::failure::{Failure, is_closed_pipe, tell, unless_it_panics};
use super::files::Files;
use super::flags::{Flag, Format};
use super::options::Options;
use super::pause::Pause;
use super::progress::Progress;
use super::signals;
use crate::base::{Formalism, Time, TraceError};
use crate::event::Tracer;
use crate::kernel::traits::Model;
use crate::run::checkpoint::{CheckpointError, Target, Writer};
use crate::run::realtime::Ending;
use crate::run::{Observer, Simulator, Tracing};

pub(super) enum Outcome<M> {
    Finished(M),
    /// A signal has stopped the run, and asks for this exit status.
    Interrupted(u8),
    /// The trace and the report show the run up to this failure.
    Failed(Failure),
    /// The tracers failed before the first step, so they have nothing to show.
    NotBegun(Failure),
}

impl<M> Outcome<M> {
    pub(super) fn map<R>(self, finish: impl FnOnce(M) -> R) -> Outcome<R> {
        match self {
            Self::Finished(model) => Outcome::Finished(finish(model)),
            Self::Interrupted(status) => Outcome::Interrupted(status),
            Self::Failed(failure) => Outcome::Failed(failure),
            Self::NotBegun(failure) => Outcome::NotBegun(failure),
        }
    }
}

pub(super) struct Run<'a, M: Model> {
    pub driver: Driver<'a, M>,
    pub pause: &'a Pause,
    pub writer: Option<&'a Writer<M>>,
    pub files: &'a Files,
    pub options: &'a Options<M::Time>,
}

impl<M: Model> Run<'_, M> {
    /// Without a tracer the run is compiled without tracing, and has its full speed.
    pub(super) fn with_progress_bar(
        self,
        sim: Simulator<M, impl Formalism>,
        tracer: Option<&mut dyn Tracer>,
    ) -> Outcome<M> {
        let options = self.options;
        let progress = Progress::default();
        let sim = sim.observe(|now, _, _| progress.reach(now.to_f64()));
        let run = move || match tracer {
            Some(tracer) => match self.begin_trace(sim, tracer) {
                Ok(sim) => {
                    let shuffled = sim.shuffled(self.options.shuffle.unwrap_or_default());
                    self.complete(shuffled).unwrap_or_else(Outcome::Failed)
                }
                Err(failure) => Outcome::NotBegun(failure),
            },
            None => self.complete(sim).unwrap_or_else(Outcome::Failed),
        };
        showing(&progress, options, run)
    }

    fn begin_trace<F: Formalism, O: Observer<M>, Tr: Tracer>(
        &self,
        sim: Simulator<M, F, O>,
        tracer: Tr,
    ) -> Result<Simulator<M, F, O, Tr>, Failure> {
        let now = sim.now();
        let mut sim = unless_it_panics(|| sim.trace(tracer)).ok_or_else(|| panic_at(now))?;
        // This takes no step, and reports a tracer that has failed, as on a wrong `--only`.
        sim.run_before(now)?;
        self.files.show_trace()?;
        Ok(sim)
    }

    fn complete(
        mut self,
        mut sim: Simulator<M, impl Formalism, impl Observer<M>, impl Tracing>,
    ) -> Result<Outcome<M>, Failure> {
        let ending = unless_it_panics(|| self.drive(&mut sim));
        let ending = ending.ok_or_else(|| panic_at(sim.now()))??;
        unless_it_panics(|| self.save(&sim)).ok_or_else(|| panic_at(sim.now()))??;

        let status = signals::exit_status().filter(|_| ending == Ending::Stopped);
        let status = explain_stop(status, sim.now(), self.pause, self.options)?;
        if let Some(lateness) = self.driver.lateness() {
            tell(format_args!(
                "steps were {:.1?} late on average, and {:.1?} at worst",
                lateness.mean(),
                lateness.worst
            ));
        }
        Ok(status.map_or_else(|| Outcome::Finished(sim.into_model()), Outcome::Interrupted))
    }

    /// Runs to the limit or a final pause, with the checkpoints of `--save-every` on the way.
    fn drive(
        &mut self,
        sim: &mut Simulator<M, impl Formalism, impl Observer<M>, impl Tracing>,
    ) -> Result<Ending, Failure> {
        let until = self.options.until;
        let Some(interval) = self.options.save_every else { return self.driver.run(sim, until) };
        loop {
            let ending = self.pause.after_interval(interval, || self.driver.run(sim, until))?;
            if ending == Ending::Finished || self.pause.is_final() {
                return Ok(ending);
            }
            // To end the run here would lose it, and the next attempt may succeed.
            if let Err(error) = self.save(sim) {
                tell(format_args!("warning: nothing is saved at time {}: {error}", sim.now()));
            }
        }
    }

    fn save<O, Tr>(
        &self,
        sim: &Simulator<M, impl Formalism, O, Tr>,
    ) -> Result<(), CheckpointError> {
        let (Some(writer), Some(path)) = (self.writer, &self.options.save) else { return Ok(()) };
        writer.save(sim, Target::open(path)?)
    }
}

/// Does `run` with a progress bar, unless its trace or the user's typing is on the screen.
pub(super) fn showing<T: Time, R>(
    progress: &Progress,
    options: &Options<T>,
    run: impl FnOnce() -> R,
) -> R {
    let Options { trace, out, until, .. } = options;
    let trace_is_on_screen = *trace != Format::None && out.is_none() && io::stdout().is_terminal();
    if trace_is_on_screen || options.keyboard {
        run()
    } else {
        progress.during(until.to_f64(), run)
    }
}

/// Says why a run has ended at `now`, if that was a signal or its tracer. `status` is that of a signal which has
/// stopped it, and the result is the status to exit with.
pub(super) fn explain_stop<T: Time>(
    status: Option<u8>,
    now: T,
    pause: &Pause,
    options: &Options<T>,
) -> Result<Option<u8>, Failure> {
    let trace_error = pause.trace_error();
    let status = status.or(trace_error.and(signals::exit_status()));
    // Ctrl-C reaches a pipe's reader too, so its going is then no news.
    if let Some(error) = trace_error.filter(|error| !(status.is_some() && is_closed_pipe(*error))) {
        return Err(saved_after(error, now, options));
    }
    if status.is_some() {
        let saved = if options.save.is_some() { ", and saved" } else { "" };
        tell(format_args!("interrupted at time {now}{saved}"));
    }
    Ok(status)
}

fn saved_after<T: Time>(error: &TraceError, now: T, options: &Options<T>) -> Failure {
    let reason = if is_closed_pipe(error) {
        let trace = options.names.long(Flag::Trace);
        format!(
            "the trace's reader has gone, so the run is stopped at time {now}, and saved; add `--{trace} none`"
        )
    } else {
        format!("the run is stopped at time {now}, and saved, since the tracer failed: {error}")
    };
    reason.into()
}

pub(super) fn panic_at(time: impl Time) -> Failure {
    format!("the model panicked at time {time}").into()
}
