//! The tracer that turns events into lines of the protocol.

use std::format;
use std::io::{self, BufWriter, Write};
use std::string::{String, ToString};
use std::vec::Vec;

use super::line::Line;
use super::mermaid::SequenceDiagram;
use crate::base::{AnyTime, FormalismKind, TraceError};
use crate::event::{Bags, Event, EventKind, Tracer, TransitionKind};

const ROOT: &str = "root coordinator";

/// Writes the messages between the root coordinator, the coordinators of the coupled models and the
/// simulators of the atomic ones, in the protocol of the run's formalism.
///
/// | | Down | Up |
/// |---|---|---|
/// | both | `(i, t)` start, `(x, t)` input | `(y, t)` output, `(done, t)` with the next event's time |
/// | Classic | `(*, t)` output and δint | |
/// | Parallel | `(@, t)` collect outputs, `(*, t)` transition | |
///
/// Under Classic DEVS a model that sends nothing sends no `(y, t)`.
///
/// ```
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// Simulator::classic(Lamp::On)?.trace(devs_core::trace::ProtocolTracer::text(std::io::stdout())).run()?;
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Debug)]
pub struct ProtocolTracer<W: Write> {
    out: BufWriter<W>,
    /// `None` for plain text.
    diagram: Option<SequenceDiagram>,
    is_classic: bool,
    /// Whether a step has begun of which no line is written yet.
    is_new_step: bool,
}

impl<W: Write> ProtocolTracer<W> {
    /// A tracer that writes a line of text for each message, indented by its depth.
    pub fn text(out: W) -> Self {
        Self { out: BufWriter::new(out), diagram: None, is_classic: false, is_new_step: false }
    }

    /// A tracer that writes a Mermaid sequence diagram.
    pub fn mermaid(out: W) -> Self {
        Self { diagram: Some(SequenceDiagram::default()), ..Self::text(out) }
    }

    /// The writer. Between calls to the simulator, it has been given everything.
    pub fn writer(&self) -> &W {
        self.out.get_ref()
    }

    fn describe(&self, Event { time, kind, .. }: &Event<'_>) -> Option<(Line, String)> {
        Some(match *kind {
            EventKind::Start { .. } => (Line::Down, format!("(i, {time})")),
            EventKind::Collect { .. } if self.is_classic => (Line::Down, format!("(*, {time})")),
            EventKind::Collect { .. } => (Line::Down, format!("(@, {time})")),
            EventKind::Output { bags } if !(self.is_classic && bags.is_empty()) => {
                (Line::Up, format!("(y, {time}) {}", contents(bags)))
            }
            EventKind::Input { bags } => (Line::Down, format!("(x, {time}) {}", contents(bags))),
            EventKind::Advance { .. } if !self.is_classic => (Line::Down, format!("(*, {time})")),
            EventKind::Done { next } => (Line::Up, format!("(done, {next})")),
            EventKind::Removed { .. } => (Line::Note, "removed".to_string()),
            EventKind::Conflict { imminent, selected } => {
                (Line::Note, format!("select({imminent:?}) = {selected}"))
            }
            EventKind::Transition { kind, state, .. } => {
                let function = match kind {
                    TransitionKind::Internal => "δint",
                    TransitionKind::External => "δext",
                    TransitionKind::Confluent => "δcon",
                };
                (Line::Note, format!("{function} gives {state:?}"))
            }
            _ => return None,
        })
    }

    fn begin(&mut self, kind: EventKind<'_>) -> io::Result<()> {
        if let EventKind::Begin { formalism } = kind {
            self.is_classic = formalism == FormalismKind::Classic;
        }
        self.is_new_step |= matches!(kind, EventKind::Step { .. });
        match (kind, &mut self.diagram) {
            (EventKind::Begin { .. }, Some(diagram)) => diagram.begin(&mut self.out),
            _ => Ok(()),
        }
    }
}

impl<W: Write> Tracer for ProtocolTracer<W> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        self.begin(event.kind)?;
        let Some((line, text)) = self.describe(event) else { return Ok(()) };
        let model = event.path.to_string();
        let depth = event.path.segments().len();
        let parent =
            model.rsplit_once('.').filter(|_| depth > 1).map_or(ROOT, |(parent, _)| parent);
        if let Some(diagram) = &mut self.diagram {
            return Ok(diagram.draw(&mut self.out, line, [parent, &model], &text)?);
        }
        if std::mem::take(&mut self.is_new_step) {
            writeln!(self.out)?;
        }
        let indent = "  ".repeat(depth - 1);
        Ok(match line {
            Line::Down => writeln!(self.out, "{indent}{parent} -> {model}: {text}"),
            Line::Up => writeln!(self.out, "{indent}{parent} <- {model}: {text}"),
            Line::Note => writeln!(self.out, "{indent}  {model}: {text}"),
        }?)
    }

    fn flush(&mut self, _: AnyTime) -> Result<(), TraceError> {
        Ok(self.out.flush()?)
    }
}

fn contents(bags: Bags<'_>) -> String {
    let each =
        bags.iter().map(|bag| format!("{}: {:?}", bag.port().name, Vec::from_iter(bag.messages())));
    format!("{{{}}}", each.collect::<Vec<_>>().join(", "))
}
