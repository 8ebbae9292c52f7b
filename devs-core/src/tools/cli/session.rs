//! One run, as the flags ask for it.

use std::boxed::Box;
use std::eprintln;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use super::driver::Driver;
use super::options::{FormalismFlag, Format, Options};
use super::output::{NamedFile, destination};
use super::progress::Progress;
use super::{Cli, Failure, is_caused_by};
use crate::base::{Classic, Formalism, Parallel, Time};
use crate::event::Tracer;
use crate::kernel::traits::Model;
use crate::output::export::{CsvTracer, JsonlTracer, VcdTracer};
use crate::output::report::Report;
use crate::output::tracers::{Filter, ProtocolTracer, TextTracer};
use crate::run::Observer;
use crate::run::Simulator;
use crate::run::Tracing;
use crate::run::checkpoint::{Target, Writer};
use crate::run::inputs::TimedInputs;
use crate::run::realtime::Ending;

pub(super) fn run<M: Model>(
    cli: Cli<M>,
    build: impl FnOnce() -> Result<M, Failure>,
    options: &Options<M::Time>,
) -> Result<Ending, Failure> {
    match options.formalism {
        FormalismFlag::Classic => run_under(Classic, cli, build, options),
        FormalismFlag::Parallel => run_under(Parallel, cli, build, options),
    }
}

fn run_under<M: Model>(
    formalism: impl Formalism,
    Cli { mut inputs, results, checkpoints, .. }: Cli<M>,
    build: impl FnOnce() -> Result<M, Failure>,
    options: &Options<M::Time>,
) -> Result<Ending, Failure> {
    let (writer, reader) = checkpoints.unzip();
    let sim = match reader.zip(options.resume.as_deref()) {
        Some((reader, path)) => {
            let sim = reader.restore(path)?;
            if options.until < sim.now() {
                return Err(std::format!(
                    "{}: the run is at time {}, which is past `--until {}`",
                    path.display(),
                    sim.now(),
                    options.until
                )
                .into());
            }
            inputs.skip_through(sim.now());
            sim
        }
        None => Simulator::new(build()?, formalism)?,
    };

    refuse_shared_files(options)?;
    let save = writer.zip(options.save.as_deref().map(Target::open).transpose()?);
    let report_file = options.report.as_deref().map(NamedFile::open).transpose()?;
    let mut out = Some(destination(options.out.as_deref())?);

    let mut report = report_file.as_ref().map(|_| Report::new());
    let is_traced = options.trace != Format::None;
    let trace = out.take_if(|_| is_traced).and_then(|out| tracer(out, options));
    let wants_events = is_traced || report.is_some() || !options.only.is_empty();
    let mut filter = options
        .only
        .iter()
        .fold(Filter::new((trace, report.as_mut())), |filter, path| filter.only(path));
    if let Some(since) = options.since {
        filter = filter.between(since, Time::INFINITY);
    }
    let tracer = wants_events.then_some::<&mut dyn Tracer>(&mut filter);
    let outcome = Run { inputs, save, options }.watched(sim, tracer);
    drop(filter);

    // The report up to a fault is what explains it, but a wrong `--only` must not cost an older one.
    let report = report.filter(|_| {
        !outcome
            .as_ref()
            .is_err_and(|failure| is_caused_by(&**failure, io::ErrorKind::InvalidInput))
    });
    let reported = report.zip(report_file).map_or(Ok(()), |(report, file)| report.write(file));
    let (model, ending) = match outcome {
        Err(failure)
            if (options.report.is_some() || options.save.is_some())
                && is_caused_by(&*failure, io::ErrorKind::BrokenPipe) =>
        {
            reported?;
            let loss =
                if options.save.is_some() { "nothing is saved" } else { "the report ends early" };
            return Err(
                std::format!("the trace's reader has gone, so {loss}; add `--trace none`").into()
            );
        }
        outcome => outcome?,
    };
    reported?;

    let mut out = BufWriter::new(match out {
        Some(in_place_of_the_trace) => in_place_of_the_trace,
        None if options.out.is_some() => Box::new(io::stdout().lock()),
        None => Box::new(io::stderr().lock()),
    });
    results
        .filter(|_| ending == Ending::Finished)
        .map_or(Ok(()), |write| write(&model, &mut out))?;
    out.flush()?;
    Ok(ending)
}

/// A checkpoint may be replaced by the next, and by nothing else.
fn refuse_shared_files<T: Time>(
    Options { out, report, save, resume, .. }: &Options<T>,
) -> Result<(), Failure> {
    let place = |path: &Path| {
        let absolute = std::path::absolute(path).ok()?;
        path.canonicalize()
            .ok()
            .or_else(|| Some(absolute.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    let files = [("out", out), ("report", report), ("save", save), ("resume", resume)];
    let files = files.map(|(flag, path)| (flag, path.as_deref().and_then(place)));
    for (index, (flag, file)) in files.iter().enumerate().take(2) {
        if let Some((other, _)) =
            files[index + 1..].iter().find(|(_, other)| file.is_some() && other == file)
        {
            return Err(std::format!("`--{flag}` and `--{other}` name the same file").into());
        }
    }
    Ok(())
}

fn tracer<T: Time>(out: Box<dyn Write>, options: &Options<T>) -> Option<Box<dyn Tracer>> {
    Some(match options.trace {
        Format::Text => Box::new(TextTracer::new(out)),
        Format::Jsonl => Box::new(JsonlTracer::new(out)),
        Format::Csv => Box::new(CsvTracer::new(out)),
        Format::Vcd => Box::new(VcdTracer::new(out).timescale(options.timescale)),
        Format::Protocol => Box::new(ProtocolTracer::text(out)),
        Format::None => return None,
    })
}

struct Run<'a, M: Model> {
    inputs: TimedInputs<M>,
    save: Option<(Writer<M>, Target)>,
    options: &'a Options<M::Time>,
}

impl<M: Model> Run<'_, M> {
    /// Without a tracer the run is compiled without tracing, and has its full speed.
    fn watched(
        self,
        sim: Simulator<M, impl Formalism>,
        tracer: Option<&mut dyn Tracer>,
    ) -> Result<(M, Ending), Failure> {
        let (progress, Options { trace, out, until, .. }) = (Progress::default(), self.options);
        let sim = sim.observe(|now, _, _| progress.reach(now.to_f64()));
        let run = move || match tracer {
            Some(tracer) => self.through(sim.trace(tracer)),
            None => self.through(sim),
        };
        let trace_is_on_screen =
            *trace != Format::None && out.is_none() && io::stdout().is_terminal();
        if trace_is_on_screen { run() } else { progress.during(until.to_f64(), run) }
    }

    fn through(
        self,
        mut sim: Simulator<M, impl Formalism, impl Observer<M>, impl Tracing>,
    ) -> Result<(M, Ending), Failure> {
        let mut driver = Driver::new(self.options.real_time, self.save.is_some())?;
        let run = AssertUnwindSafe(|| driver.run(&mut sim, self.inputs, self.options.until));
        let ending = catch_unwind(run)
            .map_err(|_| std::format!("the model panicked at time {}", sim.now()))??;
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
