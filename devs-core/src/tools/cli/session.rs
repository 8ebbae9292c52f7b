//! All that the program does for one run: from its model to its files and results.

use std::format;
use std::io;
use std::process::ExitCode;

use super::driver::Driver;
use super::failure::{Failure, is_closed_pipe, tell, unless_it_panics};
use super::files::Files;
use super::flags::{Flag, FormalismFlag};
use super::input_ports::InputPorts;
use super::keyboard::Keyboard;
use super::options::Options;
use super::pause::Pause;
use super::results::{Printer, Results, write_results};
use super::run::{Outcome, Run, panic_at};
use super::signals;
use super::tracers::tracers;
use crate::base::{Classic, Formalism, Parallel, Time};
use crate::event::{Note, Tracer};
use crate::kernel::traits::Model;
use crate::output::report::{Map, Report};
use crate::run::Simulator;
use crate::run::checkpoint::{Reader, Writer};
use crate::run::inputs::TimedInputs;

/// What a program brings to its run, besides the model and the flags.
pub(super) struct Session<M: Model> {
    pub inputs: TimedInputs<M>,
    pub ports: InputPorts<M::Inputs>,
    pub results: Results<M>,
    pub writer: Option<Writer<M>>,
    pub reader: Option<Reader<M>>,
}

impl<M: Model> Session<M> {
    /// Adds the messages of `--input`.
    pub(super) fn with_input_file(mut self, options: &Options<M::Time>) -> Result<Self, Failure> {
        if let Some(path) = &options.input {
            self.ports.read(path, &mut self.inputs)?;
        }
        Ok(self)
    }

    pub(super) fn run(
        self,
        build: impl FnOnce() -> Result<M, Failure>,
        options: &Options<M::Time>,
    ) -> Result<ExitCode, Failure> {
        match options.formalism {
            FormalismFlag::Classic => self.run_under(Classic, build, options),
            FormalismFlag::Parallel => self.run_under(Parallel, build, options),
        }
    }

    fn run_under(
        mut self,
        formalism: impl Formalism,
        build: impl FnOnce() -> Result<M, Failure>,
        options: &Options<M::Time>,
    ) -> Result<ExitCode, Failure> {
        let mut sim = self.start(formalism, build, options)?;
        if let Some(steps) = options.zero_delay_limit {
            sim = sim.zero_delay_limit(steps);
        }
        let Self { inputs, ports, results, writer, .. } = self;
        with_files(options, |files, pause, tracer| {
            let keyboard = options.keyboard.then(|| Keyboard::listen(ports));
            let driver = Driver::new(
                inputs,
                options.real_time,
                keyboard,
                is_interruptible(options).then_some(pause),
            );
            let run = Run { driver, pause, writer: writer.as_ref(), files, options };
            run.with_progress_bar(sim, tracer).map(|model| results.of_model(model))
        })
    }

    /// A simulator at time 0, or at the time of the checkpoint of `--resume`.
    pub(super) fn start<F: Formalism>(
        &mut self,
        formalism: F,
        build: impl FnOnce() -> Result<M, Failure>,
        options: &Options<M::Time>,
    ) -> Result<Simulator<M, F>, Failure> {
        let (Some(reader), Some(path)) = (&self.reader, &options.resume) else {
            let model = make(build)?;
            let sim = unless_it_panics(|| Simulator::new(model, formalism));
            return Ok(sim.ok_or_else(|| panic_at(M::Time::ZERO))??);
        };
        let sim = unless_it_panics(|| reader.restore(path))
            .ok_or_else(|| format!("{}: the model panicked while it was read", path.display()))??;
        if options.until < sim.now() {
            let reason = format!(
                "{}: the run is at time {}, which is past `--{} {}`",
                path.display(),
                sim.now(),
                options.names.long(Flag::Until),
                options.until
            );
            return Err(reason.into());
        }
        if options.input.is_some() && self.inputs.next_through(sim.now()).is_some() {
            tell(format_args!(
                "note: the inputs up to and at time {} are skipped, as the checkpoint is past them",
                sim.now()
            ));
        }
        self.inputs.skip_through(sim.now());
        Ok(sim)
    }
}

pub(super) fn make<M>(build: impl FnOnce() -> Result<M, Failure>) -> Result<M, Failure> {
    unless_it_panics(build).ok_or("the making of the model panicked")?
}

/// Opens the files, has `run` do the run with the tracers that write to them, and writes its results.
pub(super) fn with_files<'a, T: Time>(
    options: &Options<T>,
    run: impl FnOnce(&Files, &Pause, Option<&mut dyn Tracer>) -> Outcome<Printer<'a>>,
) -> Result<ExitCode, Failure> {
    let files = Files::open(options)?;
    match with_signals(options, || with_tracers(&files, options, run))? {
        Outcome::Finished(printer) => write_results(printer, &files).map(|()| ExitCode::SUCCESS),
        Outcome::Interrupted(status) => Ok(status.into()),
        Outcome::Failed(failure) | Outcome::NotBegun(failure) => Err(failure),
    }
}

pub(super) fn with_signals<T, R>(options: &Options<T>, run: impl FnOnce() -> R) -> io::Result<R> {
    if is_interruptible(options) { signals::deferred_during(run) } else { Ok(run()) }
}

/// Does `run`, and writes its trace and its report.
fn with_tracers<T: Time, R>(
    files: &Files,
    options: &Options<T>,
    run: impl FnOnce(&Files, &Pause, Option<&mut dyn Tracer>) -> Outcome<R>,
) -> Outcome<R> {
    let pause = Pause::default();
    let mut pictures =
        (files.report.is_some().then(Report::new), files.map.is_some().then(Map::new));
    let mut tracers = tracers(files.out(), &mut pictures, &pause, options);
    let outcome = run(files, &pause, tracers.as_mut().map(|tracers| tracers as _));
    if let (Outcome::Finished(_), Some(filter)) = (&outcome, &tracers) {
        for path in filter.paths_never_met() {
            tell(format_args!("warning: no model was at `{path}` during this run"));
        }
    }
    // This writes what a panic has left in their buffers.
    drop(tracers);

    if let Outcome::NotBegun(failure) = outcome {
        return Outcome::NotBegun(explain_no_beginning(failure, files, options));
    }
    // The trace and the report up to a fault are what explains it.
    let traced = files.trace().map_or(Ok(()), |file| file.commit());
    let (mut report, map) = pictures;
    // Neither a panic nor a signal is an error of the simulator, which would have told the report.
    _ = match &outcome {
        Outcome::Failed(failure) => report.__note(Note::Ended(failure)),
        Outcome::Interrupted(_) => report.__note(Note::Ended(&"the run was interrupted")),
        Outcome::Finished(_) | Outcome::NotBegun(_) => Ok(()),
    };
    let reported = report
        .zip(files.report.as_ref())
        .map_or(Ok(()), |(report, file)| report.write(file).and_then(|()| file.commit()));
    let drawn = map.zip(files.map.as_ref()).map_or(Ok(()), |(map, (format, file))| {
        map.write(*format, file).and_then(|()| file.commit())
    });
    match (outcome, traced.and(reported).and(drawn)) {
        (Outcome::Failed(failure), Ok(())) if is_closed_pipe(&*failure) => {
            after_closed_pipe(failure, options)
        }
        (Outcome::Failed(failure), Err(error)) if !is_closed_pipe(&*failure) => {
            Outcome::Failed(format!("{failure}\nerror: {error}").into())
        }
        (Outcome::Interrupted(status), Err(error)) if is_closed_pipe(&error) => {
            Outcome::Interrupted(status)
        }
        (_, Err(error)) => Outcome::Failed(error.into()),
        (outcome, Ok(())) => outcome,
    }
}

/// Whether a signal has to wait for something to be written. Otherwise it is left to end the program.
fn is_interruptible<T>(options: &Options<T>) -> bool {
    options.shows_events() || options.save.is_some()
}

/// A closed pipe ends a run quietly, unless that cuts its report or its map short.
fn after_closed_pipe<T, R>(failure: Failure, options: &Options<T>) -> Outcome<R> {
    // Ctrl-C reaches the pipe's reader too.
    if let Some(status) = signals::exit_status() {
        return Outcome::Interrupted(status);
    }
    Outcome::Failed(match options.report {
        Some(_) => lost_with_the_reader("the report ends early", options),
        None if options.map.is_some() => lost_with_the_reader("the map ends early", options),
        None => failure,
    })
}

/// Adds to `failure` what has become of the files, so that nobody takes an older one for this run's.
fn explain_no_beginning<T>(failure: Failure, files: &Files, options: &Options<T>) -> Failure {
    if is_closed_pipe(&*failure) {
        return match (&options.save, &options.report) {
            (Some(_), _) => lost_with_the_reader("nothing is saved", options),
            (None, Some(_)) => lost_with_the_reader("no report is written", options),
            (None, None) => failure,
        };
    }
    match files.report.as_ref().filter(|file| file.has_older_content()) {
        Some(file) => format!(
            "{failure}\nnote: {} is left as it was, from an earlier run",
            file.path.display()
        )
        .into(),
        None => failure,
    }
}

fn lost_with_the_reader<T>(loss: &str, options: &Options<T>) -> Failure {
    let trace = options.names.long(Flag::Trace);
    format!("the trace's reader has gone, so {loss}; add `--{trace} none`").into()
}
