//! Value Change Dump, for waveform viewers.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::format;
use std::io::{self, BufWriter, Write};
use std::string::{String, ToString};
use std::vec::Vec;

use vcd::{IdCode, Value, VarType};

use super::changes::Changes;
use super::timescale::Timescale;
use crate::base::info::{ModelKind, Multiplicity, PortInfo};
use crate::base::{AnyTime, Path, Segment, TraceError};
use crate::event::{Bags, Event, EventKind, Note, Quantities, Tracer, View};

/// Writes a [Value Change Dump](super#value-change-dump), with a scope for each model.
///
/// ```no_run
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// let tracer = devs_core::export::VcdTracer::new(std::fs::File::create("lamp.vcd")?);
/// Simulator::classic(Lamp::On)?.trace(tracer).run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct VcdTracer<W: Write> {
    out: vcd::Writer<BufWriter<W>>,
    timescale: Timescale,
    signals: BTreeMap<Path, Signals>,
    /// `None` once it is written.
    header: Option<Header>,
    stamp: Option<u64>,
    newcomers: Option<IdCode>,
    /// `None` unless quantities are wanted.
    changes: Option<Changes>,
}

#[derive(Default)]
struct Header {
    open_scopes: Vec<Segment>,
    initial_states: Vec<(AnyTime, IdCode, String)>,
    initial_quantities: Vec<(AnyTime, IdCode, f64)>,
}

struct Signals {
    state: Option<IdCode>,
    inputs: Vec<PortSignals>,
    outputs: Vec<PortSignals>,
    quantities: BTreeMap<String, IdCode>,
}

#[derive(Clone, Copy)]
struct PortSignals {
    name: &'static str,
    kind: VarType,
    value: IdCode,
    event: IdCode,
}

impl<W: Write> VcdTracer<W> {
    /// A tracer that writes to `out`, through a buffer of its own, in nanoseconds.
    pub fn new(out: W) -> Self {
        Self {
            out: vcd::Writer::new(BufWriter::new(out)),
            timescale: Timescale::default(),
            signals: BTreeMap::new(),
            header: Some(Header::default()),
            stamp: None,
            newcomers: None,
            changes: None,
        }
    }

    /// Chooses the step of time.
    #[must_use]
    pub fn timescale(self, timescale: Timescale) -> Self {
        Self { timescale, ..self }
    }

    /// Adds a real signal for each [quantity](super#quantities).
    #[must_use]
    pub fn with_quantities(self) -> Self {
        Self { changes: Some(Changes::default()), ..self }
    }

    /// Declares the quantities of the model that has just been declared, and writes those that have changed.
    fn quantities(
        &mut self,
        time: AnyTime,
        path: &Path,
        view: &dyn View,
        is_early: bool,
    ) -> Result<(), TraceError> {
        let (Some(changes), Some(signals)) = (&mut self.changes, self.signals.get_mut(path)) else {
            return Ok(());
        };
        if self.header.is_some() {
            let mut names = Vec::new();
            view.show_quantities(&mut Quantities::new(&mut |name, _| names.push(name.to_string())));
            for name in names {
                // A viewer would take an index in brackets for a bit.
                let word = format!("q_{name}")
                    .replace(|letter: char| letter.is_whitespace() || letter == '[', "_")
                    .replace(']', "");
                signals.quantities.insert(name, self.out.add_var(VarType::Real, 64, &word, None)?);
            }
        }
        if is_early {
            return Ok(());
        }
        let changed = changes.in_view(path, view).into_iter();
        for (signal, value) in Vec::from_iter(
            changed.filter_map(|(name, value)| Some((*signals.quantities.get(&name)?, value))),
        ) {
            if let Some(header) = &mut self.header {
                header.initial_quantities.push((time, signal, value));
            } else {
                self.advance_to(time)?;
                self.out.change_real(signal, value)?;
            }
        }
        Ok(())
    }

    fn rename_root(&mut self, name: &'static str) {
        for (mut path, signals) in std::mem::take(&mut self.signals) {
            path.rename_root(name);
            self.signals.insert(path, signals);
        }
    }

    fn begin(&mut self, Event { path, model, .. }: &Event<'_>) -> io::Result<()> {
        self.out.timescale(1, self.timescale.unit())?;
        if model
            .types(|model| model.flattened().is_none())
            .iter()
            .flat_map(|model| model.parts())
            .any(|part| part.multiplicity == Multiplicity::Pool)
        {
            self.move_to(path.segments())?;
            self.newcomers = Some(self.out.add_var(VarType::String, 1, "newcomers", None)?);
        }
        Ok(())
    }

    fn state(
        &mut self,
        Event { path, time, .. }: &Event<'_>,
        state: &dyn Debug,
    ) -> Result<(), TraceError> {
        let (signal, text) = match self.signals.get(path) {
            Some(signals) => (signals.state, format!("{state:?}")),
            None => (self.newcomers, format!("{path}: {state:?}")),
        };
        let Some(signal) = signal else { return Ok(()) };
        let text = escaped(&text);
        if let Some(header) = &mut self.header {
            header.initial_states.push((*time, signal, text));
            return Ok(());
        }
        self.advance_to(*time)?;
        Ok(self.out.change_string(signal, &text)?)
    }

    /// Ends a member of a pool, and the declared models inside it.
    fn remove(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        let removed = format_args!("removed");
        let gone = event.path.inside(&self.signals);
        if gone.is_empty() {
            return self.state(event, &removed);
        }
        gone.iter().try_for_each(|path| self.state(&Event { path, ..*event }, &removed))
    }

    fn declare(&mut self, Event { path, model, .. }: &Event<'_>) -> io::Result<()> {
        self.move_to(path.segments())?;
        let is_atomic = !matches!(model.kind, ModelKind::Coupled(_));
        let state =
            is_atomic.then(|| self.out.add_var(VarType::String, 1, "state", None)).transpose()?;
        let inputs = self.declare_ports('x', model.inputs)?;
        let outputs = self.declare_ports('y', model.outputs)?;
        self.signals.insert(
            (*path).clone(),
            Signals { state, inputs, outputs, quantities: BTreeMap::new() },
        );
        Ok(())
    }

    fn declare_ports(&mut self, set: char, ports: &[PortInfo]) -> io::Result<Vec<PortSignals>> {
        let each = ports.iter().map(|&PortInfo { name, message, .. }| {
            let (kind, width) = match message {
                "bool" => (VarType::Wire, 1),
                "f32" | "f64" | "i8" | "i16" | "i32" | "u8" | "u16" | "u32" => (VarType::Real, 64),
                _ => (VarType::String, 1),
            };
            let value = self.out.add_var(kind, width, &format!("{set}_{name}"), None)?;
            let event =
                self.out.add_var(VarType::Event, 1, &format!("{set}_{name}.event"), None)?;
            Ok(PortSignals { name, kind, value, event })
        });
        each.collect()
    }

    /// Closes and opens scopes, until those of `path` are open.
    fn move_to(&mut self, path: &[Segment]) -> io::Result<()> {
        let Some(Header { open_scopes, .. }) = &mut self.header else { return Ok(()) };
        let shared =
            open_scopes.iter().zip(path).take_while(|(open, wanted)| open == wanted).count();
        open_scopes.drain(shared..).try_for_each(|_| self.out.upscope())?;
        open_scopes.extend(&path[shared..]);
        path[shared..].iter().try_for_each(|segment| {
            self.out.add_module(&segment.to_string().replace(char::is_whitespace, "_"))
        })
    }

    fn end_header(&mut self) -> Result<(), TraceError> {
        self.move_to(&[])?;
        let Some(header) = self.header.take() else { return Ok(()) };
        self.out.enddefinitions()?;
        for (time, signal, state) in header.initial_states {
            self.advance_to(time)?;
            self.out.change_string(signal, &state)?;
        }
        for (time, signal, value) in header.initial_quantities {
            self.advance_to(time)?;
            self.out.change_real(signal, value)?;
        }
        Ok(())
    }

    fn advance_to(&mut self, time: AnyTime) -> Result<(), TraceError> {
        let stamp = match time {
            AnyTime::Ticks(ticks) => ticks.0.unsigned_abs(),
            time => (time.to_f64() * self.timescale.unit().divisor() as f64).round() as u64,
        };
        if stamp > i64::MAX.unsigned_abs() {
            return Err(TraceError::new(
                "the time is too large for a VCD file; choose a coarser timescale",
            ));
        }
        if self.stamp.replace(stamp) != Some(stamp) {
            self.out.timestamp(stamp)?;
        }
        Ok(())
    }

    fn messages(
        &mut self,
        event: &Event<'_>,
        bags: Bags<'_>,
        ports: fn(&Signals) -> &[PortSignals],
    ) -> Result<(), TraceError> {
        for bag in bags.iter() {
            let ports = self.signals.get(event.path).map_or(&[][..], ports);
            let port = ports.iter().find(|port| port.name == bag.port().name).copied();
            let Some(port) = port else { continue };
            let Some(last) = bag.messages().last() else { continue };
            self.advance_to(event.time)?;
            self.out.change_scalar(port.event, true)?;
            let text = format!("{last:?}");
            match port.kind {
                VarType::Wire => self
                    .out
                    .change_scalar(port.value, text.parse::<bool>().map_or(Value::X, Value::from)),
                VarType::Real => self.out.change_real(port.value, text.parse().unwrap_or(f64::NAN)),
                _ => self.out.change_string(port.value, &escaped(&text)),
            }?;
        }
        Ok(())
    }
}

impl<W: Write> Tracer for VcdTracer<W> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        match event.kind {
            EventKind::Begin { .. } => self.begin(event)?,
            EventKind::Start { .. } if self.header.is_some() => self.declare(event)?,
            EventKind::Step { .. } => self.end_header()?,
            EventKind::Initial { state, .. } | EventKind::Transition { state, .. } => {
                self.state(event, &state)?;
                self.quantities(event.time, event.path, state.view, false)?;
            }
            EventKind::Removed { .. } => self.remove(event)?,
            EventKind::Input { bags } => self.messages(event, bags, |signals| &signals.inputs)?,
            EventKind::Output { bags } => self.messages(event, bags, |signals| &signals.outputs)?,
            _ => {}
        }
        Ok(())
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        match note {
            Note::Coupled { time, path, view, is_early } => {
                self.quantities(time, path, view, is_early)
            }
            Note::Early(&Event { time, path, kind: EventKind::Initial { state, .. }, .. }) => {
                self.quantities(time, path, state.view, true)
            }
            Note::Renamed(begin) => {
                self.rename_root(begin.path.segments()[0].static_name());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        // A last stamp gives the last states their length.
        let stamped = self.end_header().and_then(|()| self.advance_to(now));
        self.out.flush()?;
        stamped
    }
}

impl<W: Write> Debug for VcdTracer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VcdTracer").field("timescale", &self.timescale).finish_non_exhaustive()
    }
}

/// One word of ASCII. GTKWave turns octal escapes back into bytes.
fn escaped(text: &str) -> String {
    let bytes = if text.is_empty() { " " } else { text }.bytes();
    let each = bytes.map(|byte| match byte {
        b'!'..=b'~' if byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    each.collect()
}
