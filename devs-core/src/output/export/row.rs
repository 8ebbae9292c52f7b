//! Events as the rows of a table.

use std::fmt::{self, Debug, Write};
use std::string::String;

use serde::{Serialize, Serializer};

use crate::base::{AnyTime, Path, TraceError};
use crate::event::{Event, EventKind, TransitionKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RowKind {
    Initial,
    Input,
    Output,
    Internal,
    External,
    Confluent,
    Removed,
    /// Only the report has these.
    #[cfg(feature = "report")]
    Tie,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Row<'a> {
    pub time: Number,
    pub step: u64,
    #[serde(serialize_with = "as_text")]
    pub model: &'a Path,
    pub event: RowKind,
    pub port: Option<&'static str>,
    pub value: &'a str,
    pub next: Option<Number>,
}

/// A finite time. `Ticks` do not pass through `f64`.
#[derive(Clone, Copy)]
pub(crate) struct Number(pub AnyTime);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            AnyTime::Ticks(ticks) => serializer.serialize_i64(ticks.0),
            time => serializer.serialize_f64(time.to_f64()),
        }
    }
}

fn as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(path)
}

#[derive(Debug, Default)]
pub(crate) struct Rows {
    step: u64,
    /// The latest value. It is kept so that its buffer is used again.
    text: String,
    /// The number of characters after which a value is not formatted further.
    longest_value: Option<usize>,
}

impl Rows {
    /// Rows that hold only the first `characters` of each value, and cost no more than those.
    #[cfg(feature = "report")]
    pub(crate) fn cut_after(characters: usize) -> Self {
        Self { longest_value: Some(characters), ..Self::default() }
    }

    /// The number of the present step.
    #[cfg(feature = "report")]
    pub(crate) fn step(&self) -> u64 {
        self.step
    }

    /// Calls `each` with the rows that `event` makes.
    pub(crate) fn of(
        &mut self,
        event: &Event<'_>,
        mut each: impl FnMut(Row<'_>) -> Result<(), TraceError>,
    ) -> Result<(), TraceError> {
        let mut row = |kind, port, value: &dyn Debug, next: Option<AnyTime>| {
            self.text.clear();
            match self.longest_value {
                Some(room) => Prefix { text: &mut self.text, room }.write_debug(value)?,
                None => write!(self.text, "{value:?}")?,
            }
            let next = next.filter(|next| next.to_f64().is_finite()).map(Number);
            each(Row {
                time: Number(event.time),
                step: self.step,
                model: event.path,
                event: kind,
                port,
                value: &self.text,
                next,
            })
        };
        let (kind, bags) = match event.kind {
            EventKind::Step { .. } => {
                self.step += 1;
                return Ok(());
            }
            EventKind::Initial { state, next, .. } => {
                return row(RowKind::Initial, None, &state, Some(next));
            }
            EventKind::Transition { kind, state, next } => {
                let kind = match kind {
                    TransitionKind::Internal => RowKind::Internal,
                    TransitionKind::External => RowKind::External,
                    TransitionKind::Confluent => RowKind::Confluent,
                };
                return row(kind, None, &state, Some(next));
            }
            EventKind::Removed { .. } => {
                return row(RowKind::Removed, None, &format_args!(""), None);
            }
            EventKind::Input { bags } => (RowKind::Input, bags),
            EventKind::Output { bags } => (RowKind::Output, bags),
            _ => return Ok(()),
        };
        bags.iter().try_for_each(|bag| {
            bag.messages().try_for_each(|message| row(kind, Some(bag.port().name), message, None))
        })
    }
}

/// Takes the first characters of a text, and then fails, which ends the formatting.
struct Prefix<'a> {
    text: &'a mut String,
    room: usize,
}

impl Prefix<'_> {
    fn write_debug(mut self, value: &dyn Debug) -> fmt::Result {
        let written = write!(self, "{value:?}");
        if self.room == 0 { Ok(()) } else { written }
    }
}

impl Write for Prefix<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(character);
        }
        Ok(())
    }
}
