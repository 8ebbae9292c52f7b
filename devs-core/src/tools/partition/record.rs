//! What a worker keeps of its steps, for the tracer and the observer of the first worker.

use std::boxed::Box;
use std::format;
use std::string::String;
use std::vec::Vec;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::failure::{Phase, StepId, Turn};
use super::layout::{Layout, NumberedPath};
use crate::base::info::ModelInfo;
use crate::base::{AnyTime, Arithmetic, Path, TraceError};
use crate::event::{Bags, Event, EventKind, Note, Snapshot, Tracer, TransitionKind};
use crate::kernel::routing::origin::Origin;
use crate::run::partition::Sending;

/// One worker's part in a step. Times are keys.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Step {
    pub id: StepId,
    pub worker: usize,
    /// Whether anything was due.
    pub collected: bool,
    /// The earliest deadline among its members afterwards.
    pub next: i64,
    pub events: Vec<Recorded>,
    /// What each link was given, after the link's position.
    pub sent: Vec<(usize, Sending)>,
    /// The outputs of the whole model, each after its sender and the number of its port.
    pub outputs: Vec<(Origin, usize, ByteBuf)>,
}

/// An event of a member, or of a model inside one.
#[derive(Serialize, Deserialize)]
pub(super) struct Recorded {
    pub turn: Turn,
    pub path: NumberedPath,
    pub model: usize,
    pub kind: Kind,
}

/// An [`EventKind`] with its states and messages as text.
#[derive(Serialize, Deserialize)]
pub(super) enum Kind {
    Start,
    Initial {
        state: Box<Snapshot>,
        last: i64,
        next: i64,
    },
    Collect,
    Output(BagsText),
    Input(BagsText),
    Advance {
        collected: bool,
    },
    Internal {
        state: Box<Snapshot>,
        next: i64,
    },
    External {
        state: Box<Snapshot>,
        next: i64,
    },
    Confluent {
        state: Box<Snapshot>,
        next: i64,
    },
    Removed,
    /// No event, but what a coupled model shows.
    Shown(Box<Snapshot>),
    Done {
        next: i64,
    },
}

/// The name of each port that has messages, and those.
pub(super) type BagsText = Vec<(String, Vec<String>)>;

/// Records the events of members. Those of the root and of links depend on all workers, so the first makes them anew.
pub(super) struct Recorder<'a, T> {
    layout: &'a Layout<T>,
    phase: Phase,
    events: &'a mut Vec<Recorded>,
}

impl<'a, T> Recorder<'a, T> {
    pub(super) fn new(layout: &'a Layout<T>, events: &'a mut Vec<Recorded>) -> Self {
        Self { layout, phase: Phase::Collect, events }
    }
}

impl<T> Recorder<'_, T> {
    fn record(&mut self, path: &Path, model: &ModelInfo, kind: impl FnOnce() -> Option<Kind>) {
        let Layout { names, links, .. } = self.layout;
        let member = names.member_in(path).filter(|(position, _)| !links.contains(position));
        if let Some(member) = member
            && let Some(kind) = kind()
        {
            let turn = Turn { phase: self.phase, member };
            self.events.push(Recorded {
                turn,
                path: names.number_path(path),
                model: names.number_type(model),
                kind,
            });
        }
    }
}

impl<T> Tracer for Recorder<'_, T> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        if matches!(event.kind, EventKind::Advance { .. }) {
            self.phase = Phase::Advance;
        }
        self.record(event.path, event.model, || Kind::of(event.kind));
        Ok(())
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        if let Note::Coupled { path, view, .. } = note {
            let shown = || {
                Some(Box::new(Snapshot::of_view(view)))
                    .filter(|shown| !shown.is_blank())
                    .map(Kind::Shown)
            };
            // A note names no type.
            self.record(path, self.layout.names.model, shown);
        }
        Ok(())
    }
}

impl Kind {
    fn of(kind: EventKind<'_>) -> Option<Self> {
        let text = |state| Box::new(Snapshot::of_state(state, format!("{state:?}")));
        Some(match kind {
            EventKind::Start {} => Self::Start,
            EventKind::Initial { state, last, next } => {
                Self::Initial { state: text(state), last: key(last), next: key(next) }
            }
            EventKind::Collect {} => Self::Collect,
            EventKind::Output { bags } => Self::Output(bags_text(bags)),
            EventKind::Input { bags } => Self::Input(bags_text(bags)),
            EventKind::Advance { collected } => Self::Advance { collected },
            EventKind::Transition { kind, state, next } => {
                let (state, next) = (text(state), key(next));
                match kind {
                    TransitionKind::Internal => Self::Internal { state, next },
                    TransitionKind::External => Self::External { state, next },
                    TransitionKind::Confluent => Self::Confluent { state, next },
                }
            }
            EventKind::Removed {} => Self::Removed,
            EventKind::Done { next } => Self::Done { next: key(next) },
            EventKind::Begin { .. } | EventKind::Step {} | EventKind::Conflict { .. } => {
                return None;
            }
        })
    }
}

fn key(time: AnyTime) -> i64 {
    match time {
        AnyTime::Real(time) => time.key(),
        AnyTime::Ticks(time) => time.key(),
    }
}

fn bags_text(bags: Bags<'_>) -> BagsText {
    bags.iter()
        .map(|bag| {
            (bag.port().name.into(), bag.messages().map(|message| format!("{message:?}")).collect())
        })
        .collect()
}
