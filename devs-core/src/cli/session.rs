//! One run, as the flags ask for it.

use std::boxed::Box;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::vec::Vec;

use super::options::{FormalismFlag, Format, Options};
use super::output::{NamedFile, destination};
use super::progress::Progress;
use super::{Cli, Failure, is_closed_pipe};
use crate::export::{CsvTracer, JsonTracer, VcdTracer};
use crate::report::Report;
use crate::testing::feed;
use crate::trace::{Filter, ProtocolTracer, TextTracer, Tracer};
use crate::{Classic, Error, Formalism, Model, Parallel, Simulator, Time};

pub fn run<M: Model>(cli: Cli<M>, model: M, options: &Options<M::Time>) -> Result<(), Failure> {
    let (out, is_traced) = (options.out.as_deref(), options.trace != Format::None);
    let report_file = options.report.as_deref().map(NamedFile::open).transpose()?;
    let mut out = Some(destination(out)?);
    if let (Some(out), Some(report)) = (&options.out, &options.report)
        && out
            .canonicalize()
            .is_ok_and(|out| report.canonicalize().is_ok_and(|report| report == out))
    {
        return Err("`--out` and `--report` name the same file".into());
    }

    let mut report = report_file.as_ref().map(|_| Report::new());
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
    let outcome = match options.formalism {
        FormalismFlag::Classic => simulate(model, Classic, tracer, cli.inputs, options),
        FormalismFlag::Parallel => simulate(model, Parallel, tracer, cli.inputs, options),
    };
    drop(filter);

    // The report up to a fault is what explains it.
    let reported = report.zip(report_file).map_or(Ok(()), |(report, file)| report.write(file));
    let model = match outcome {
        Err(error) if options.report.is_some() && is_closed_pipe(&error) => {
            reported?;
            return Err(
                "the trace's reader has gone, so the report ends early; add `--trace none`".into(),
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
    cli.results.map_or(Ok(()), |write| write(&model, &mut out))?;
    Ok(out.flush()?)
}

fn tracer<T: Time>(out: Box<dyn Write>, options: &Options<T>) -> Option<Box<dyn Tracer>> {
    Some(match options.trace {
        Format::Text => Box::new(TextTracer::new(out)),
        Format::Jsonl => Box::new(JsonTracer::new(out)),
        Format::Csv => Box::new(CsvTracer::new(out)),
        Format::Vcd => Box::new(VcdTracer::new(out).timescale(options.timescale)),
        Format::Protocol => Box::new(ProtocolTracer::text(out)),
        Format::None => return None,
    })
}

/// Without a tracer the run is compiled without tracing, and has its full speed.
fn simulate<M: Model>(
    model: M,
    formalism: impl Formalism,
    tracer: Option<&mut dyn Tracer>,
    inputs: Vec<(M::Time, M::Inputs)>,
    options: &Options<M::Time>,
) -> Result<M, Error> {
    let progress = Progress::default();
    let mut sim =
        Simulator::new(model, formalism)?.observe(|now, _, _| progress.reach(now.to_f64()));
    let run = move || match tracer {
        Some(tracer) => {
            let mut sim = sim.trace(tracer);
            feed(&mut sim, inputs, options.until).map(|()| sim.into_model())
        }
        None => feed(&mut sim, inputs, options.until).map(|()| sim.into_model()),
    };
    let trace_is_on_screen =
        options.trace != Format::None && options.out.is_none() && io::stdout().is_terminal();
    if trace_is_on_screen { run() } else { progress.during(options.until.to_f64(), run) }
}
