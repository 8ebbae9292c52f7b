//! The trace for people to read.

use std::collections::VecDeque;
use std::fmt::{self, Write as _};
use std::io::{self, BufWriter, Write};
use std::string::String;

use crate::base::info::ModelKind;
use crate::base::{AnyTime, Path, Segment, Ticks, TraceError};
use crate::event::{Bags, Candidates, Event, EventKind, State, Tracer, TransitionKind};

/// Writes a record for every transition, in the layout of PythonPDEVS's verbose trace.
///
/// States and messages appear as their `Debug` text, and times with two decimals.
///
/// ```
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// Simulator::classic(Lamp::On)?.trace(devs_core::trace::TextTracer::stdout()).run()?;
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Debug)]
pub struct TextTracer<W: Write> {
    out: BufWriter<W>,
    /// The time of a heading that is written only if a record follows.
    heading: Option<AnyTime>,
    /// The inputs of the atomic model that is about to take its transition.
    inputs: String,
    /// This step's outputs, which are made before any transition and printed with it.
    outputs: VecDeque<(Path, String)>,
}

impl TextTracer<io::Stdout> {
    /// A tracer that writes to standard output.
    pub fn stdout() -> Self {
        Self::new(io::stdout())
    }
}

impl<W: Write> TextTracer<W> {
    /// A tracer that writes to `out`, through a buffer of its own.
    pub fn new(out: W) -> Self {
        let out = BufWriter::new(out);
        Self { out, heading: None, inputs: String::new(), outputs: VecDeque::new() }
    }

    /// The writer. Between calls to the simulator, it has been given everything.
    pub fn writer(&self) -> &W {
        self.out.get_ref()
    }

    fn begin_record(&mut self) -> io::Result<()> {
        let Some(time) = self.heading.take() else { return Ok(()) };
        writeln!(self.out, "__  Current Time: {:>10} {:_<42}\n", Decimals(time), "")
    }

    fn end_record(&mut self, next: AnyTime) -> io::Result<()> {
        writeln!(self.out, "\t\tNext scheduled internal transition at time {}\n", Decimals(next))
    }

    fn initial(&mut self, path: &Path, state: State<'_>, next: AnyTime) -> io::Result<()> {
        self.begin_record()?;
        writeln!(self.out, "\tINITIAL CONDITIONS in model <{path}>")?;
        writeln!(self.out, "\t\tInitial State: {state:?}")?;
        self.end_record(next)
    }

    fn conflict(
        &mut self,
        path: &Path,
        imminent: Candidates<'_>,
        selected: Segment,
    ) -> io::Result<()> {
        self.begin_record()?;
        let mut written = writeln!(self.out, "\tCONFLICT between models:");
        imminent.for_each(|component| {
            if written.is_ok() {
                let mark = if component == selected { '*' } else { ' ' };
                written = writeln!(self.out, "\t  {mark} <{path}.{component}>");
            }
        });
        written?;
        writeln!(self.out)
    }

    fn transition(
        &mut self,
        path: &Path,
        kind: TransitionKind,
        state: State<'_>,
        next: AnyTime,
    ) -> io::Result<()> {
        self.begin_record()?;
        let name = match kind {
            TransitionKind::Internal => "INTERNAL",
            TransitionKind::External => "EXTERNAL",
            TransitionKind::Confluent => "CONFLUENT",
        };
        writeln!(self.out, "\t{name} TRANSITION in model <{path}>")?;
        if kind != TransitionKind::Internal {
            write!(self.out, "\t\tInput Port Configuration:\n{}", self.inputs)?;
            // An outbox takes δext without inputs.
            self.inputs.clear();
        }
        writeln!(self.out, "\t\tNew State: {state:?}")?;
        if kind != TransitionKind::External {
            // Models are collected and advanced in the same order.
            let sent = self.outputs.pop_front_if(|(sender, _)| sender == path);
            let sent = sent.as_ref().map_or("", |(_, ports)| ports);
            write!(self.out, "\t\tOutput Port Configuration:\n{sent}")?;
        }
        self.end_record(next)
    }
}

impl<W: Write> Tracer for TextTracer<W> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        let is_atomic = !matches!(event.model.kind, ModelKind::Coupled(_));
        match event.kind {
            EventKind::Begin { .. } | EventKind::Step { .. } => self.heading = Some(event.time),
            EventKind::Initial { state, next, .. } => self.initial(event.path, state, next)?,
            EventKind::Removed { .. } => {
                self.begin_record()?;
                writeln!(self.out, "\tREMOVED model <{}>\n", event.path)?;
            }
            EventKind::Conflict { imminent, selected } => {
                self.conflict(event.path, imminent, selected)?;
            }
            EventKind::Output { bags } if is_atomic && !bags.is_empty() => {
                self.outputs.push_back((event.path.clone(), configuration(bags)?));
            }
            EventKind::Input { bags } if is_atomic => self.inputs = configuration(bags)?,
            EventKind::Transition { kind, state, next } => {
                self.transition(event.path, kind, state, next)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn flush(&mut self, _: AnyTime) -> Result<(), TraceError> {
        Ok(self.out.flush()?)
    }
}

fn configuration(bags: Bags<'_>) -> Result<String, fmt::Error> {
    let mut text = String::new();
    for bag in bags.iter() {
        writeln!(text, "\t\t\tport <{}>:", bag.port().name)?;
        for message in bag.messages() {
            writeln!(text, "\t\t\t\t{message:?}")?;
        }
    }
    Ok(text)
}

/// A time with two decimals. Ticks do not pass through `f64`, which would round large ones.
struct Decimals(AnyTime);

impl fmt::Display for Decimals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = f.width().unwrap_or(0);
        match self.0 {
            AnyTime::Ticks(ticks) if ticks != Ticks::INFINITY => {
                write!(f, "{ticks:0$}.00", width.saturating_sub(3))
            }
            time => write!(f, "{:width$.2}", time.to_f64()),
        }
    }
}
