//! One run, as the flags ask for it.

use std::boxed::Box;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{eprintln, format};

use super::driver::Driver;
use super::failure::{Failure, is_caused_by};
use super::files::{NamedFile, destination, refuse_shared_files};
use super::options::{FormalismFlag, Format, Options};
use super::progress::Progress;
use crate::base::{Classic, Formalism, Parallel, Time};
use crate::event::Tracer;
use crate::kernel::traits::Model;
use crate::output::export::{CsvTracer, JsonlTracer, VcdTracer};
use crate::output::report::Report;
use crate::output::tracers::{Filter, ProtocolTracer, TextTracer};
use crate::run::Observer;
use crate::run::Simulator;
use crate::run::Tracing;
use crate::run::checkpoint::{Reader, Target, Writer};
use crate::run::inputs::TimedInputs;
use crate::run::realtime::Ending;

type ResultsWriter<M> = Box<dyn FnOnce(&M, &mut dyn Write) -> io::Result<()>>;

/// What a program brings to its run, besides the model and the flags.
pub(super) struct Session<M: Model> {
    pub inputs: TimedInputs<M>,
    pub results: Option<ResultsWriter<M>>,
    pub writer: Option<Writer<M>>,
    pub reader: Option<Reader<M>>,
}

impl<M: Model> Session<M> {
    pub(super) fn run(
        self,
        build: impl FnOnce() -> Result<M, Failure>,
        options: &Options<M::Time>,
    ) -> Result<Ending, Failure> {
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
    ) -> Result<Ending, Failure> {
        let sim = self.start(formalism, build, options)?;

        // Every file is tried before the run, which may be long.
        refuse_shared_files(options)?;
        let save_target = options.save.as_deref().map(Target::open).transpose()?;
        let report_file = options.report.as_deref().map(NamedFile::open).transpose()?;
        let (trace_out, results_out) = trace_and_results_writers(options)?;

        let mut report = report_file.is_some().then(Report::new);
        let mut tracer = tracer(trace_out, report.as_mut(), options);
        let run = Run { inputs: self.inputs, save: self.writer.zip(save_target), options };
        let outcome = run.with_progress_bar(sim, tracer.as_mut().map(|tracer| tracer as _));
        drop(tracer);

        // The report up to a fault is what explains it, but a wrong `--only` must not cost an older one.
        let reported = match (&outcome, report.zip(report_file)) {
            (Err(failure), _) if is_caused_by(failure, io::ErrorKind::InvalidInput) => Ok(()),
            (_, Some((report, file))) => report.write(file),
            (_, None) => Ok(()),
        };
        if let Err(failure) = &outcome
            && is_caused_by(failure, io::ErrorKind::BrokenPipe)
            && let Some(loss) = loss_by_closed_pipe(options)
        {
            reported?;
            return Err(
                format!("the trace's reader has gone, so {loss}; add `--trace none`").into()
            );
        }
        let (model, ending) = outcome?;
        reported?;

        let mut out = BufWriter::new(results_out);
        if let (Some(write), Ending::Finished) = (self.results, ending) {
            write(&model, &mut out)?;
        }
        out.flush()?;
        Ok(ending)
    }

    /// A simulator at time 0, or at the time of the checkpoint of `--resume`.
    fn start<F: Formalism>(
        &mut self,
        formalism: F,
        build: impl FnOnce() -> Result<M, Failure>,
        options: &Options<M::Time>,
    ) -> Result<Simulator<M, F>, Failure> {
        let (Some(reader), Some(path)) = (&self.reader, &options.resume) else {
            return Ok(Simulator::new(build()?, formalism)?);
        };
        let sim = reader.restore(path)?;
        if options.until < sim.now() {
            let reason = format!(
                "{}: the run is at time {}, which is past `--until {}`",
                path.display(),
                sim.now(),
                options.until
            );
            return Err(reason.into());
        }
        self.inputs.skip_through(sim.now());
        Ok(sim)
    }
}

/// The results take the place of a trace, and else go where the trace does not.
fn trace_and_results_writers<T: Time>(
    options: &Options<T>,
) -> io::Result<(Box<dyn Write>, Box<dyn Write>)> {
    let out = destination(options.out.as_deref())?;
    Ok(match (options.trace, &options.out) {
        (Format::None, _) => (Box::new(io::sink()), out),
        (_, Some(_)) => (out, Box::new(io::stdout())),
        (_, None) => (out, Box::new(io::stderr())),
    })
}

/// What a run that ends with its trace leaves undone.
fn loss_by_closed_pipe<T: Time>(options: &Options<T>) -> Option<&'static str> {
    match (&options.save, &options.report) {
        (Some(_), _) => Some("nothing is saved"),
        (None, Some(_)) => Some("the report ends early"),
        (None, None) => None,
    }
}

/// The trace and the report behind `--only` and `--since`, or `None` if nothing needs the events.
fn tracer<T: Time>(
    out: Box<dyn Write>,
    report: Option<&mut Report>,
    options: &Options<T>,
) -> Option<impl Tracer> {
    let trace: Option<Box<dyn Tracer>> = match options.trace {
        Format::Text => Some(Box::new(TextTracer::new(out))),
        Format::Jsonl => Some(Box::new(JsonlTracer::new(out))),
        Format::Csv => Some(Box::new(CsvTracer::new(out))),
        Format::Vcd => Some(Box::new(VcdTracer::new(out).timescale(options.timescale))),
        Format::Protocol => Some(Box::new(ProtocolTracer::text(out))),
        Format::None => None,
    };
    if trace.is_none() && report.is_none() && options.only.is_empty() {
        return None;
    }
    let mut filter = Filter::new((trace, report));
    for path in &options.only {
        filter = filter.only(path);
    }
    if let Some(since) = options.since {
        filter = filter.between(since, Time::INFINITY);
    }
    Some(filter)
}

struct Run<'a, M: Model> {
    inputs: TimedInputs<M>,
    save: Option<(Writer<M>, Target)>,
    options: &'a Options<M::Time>,
}

impl<M: Model> Run<'_, M> {
    /// Without a tracer the run is compiled without tracing, and has its full speed.
    fn with_progress_bar(
        self,
        sim: Simulator<M, impl Formalism>,
        tracer: Option<&mut dyn Tracer>,
    ) -> Result<(M, Ending), Failure> {
        let Options { trace, out, until, .. } = self.options;
        let progress = Progress::default();
        let sim = sim.observe(|now, _, _| progress.reach(now.to_f64()));
        let run = move || match tracer {
            Some(tracer) => self.drive_and_save(sim.trace(tracer)),
            None => self.drive_and_save(sim),
        };
        let trace_is_on_screen =
            *trace != Format::None && out.is_none() && io::stdout().is_terminal();
        if trace_is_on_screen { run() } else { progress.during(until.to_f64(), run) }
    }

    fn drive_and_save(
        self,
        mut sim: Simulator<M, impl Formalism, impl Observer<M>, impl Tracing>,
    ) -> Result<(M, Ending), Failure> {
        let mut driver = Driver::new(self.options.real_time, self.save.is_some())?;
        let run = AssertUnwindSafe(|| driver.run(&mut sim, self.inputs, self.options.until));
        let ending = catch_unwind(run)
            .map_err(|_| format!("the model panicked at time {}", sim.now()))??;
        if let Some((writer, target)) = self.save {
            writer.save(&sim, target)?;
        }
        if ending == Ending::Stopped {
            eprintln!("interrupted at time {}, and saved", sim.now());
        }
        if let Some(lateness) = driver.lateness() {
            eprintln!(
                "steps were {:.1?} late on average, and {:.1?} at worst",
                lateness.mean(),
                lateness.worst
            );
        }
        Ok((sim.into_model(), ending))
    }
}
