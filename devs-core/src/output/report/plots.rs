//! The quantities and the numeric ports of all models.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::string::String;
use std::vec::Vec;

use serde::Serialize;

use super::series::{Kind, Series};
use super::times::Exact;
use crate::base::AnyTime;
use crate::base::info::{ModelInfo, ModelKind};
use crate::event::{Course, Quantities, View};
use crate::output::export::row::{Row, RowKind};

const MOST_SERIES: usize = 400;
/// The series share these.
const MOST_POINTS: usize = 400_000;
const MOST_POINTS_OF_ONE: usize = 40_000;

#[derive(Debug, Default)]
pub(super) struct Plots {
    /// By the number of the model, and the name.
    series: BTreeMap<usize, BTreeMap<String, (usize, Series)>>,
    count: usize,
    pub is_full: bool,
    /// A buffer.
    name: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Plot<'a> {
    model: usize,
    name: &'a str,
    kind: Kind,
    is_thinned: bool,
    times: Vec<Exact>,
    values: Vec<f64>,
}

impl Plots {
    pub(super) fn add_quantities(&mut self, time: AnyTime, model: usize, view: &dyn View) {
        view.show_quantities(&mut Quantities::new(&mut |name, course| {
            self.name.clear();
            _ = write!(self.name, "{name}");
            self.add(
                time,
                model,
                if matches!(course, Course::Level(_)) { Kind::Steps } else { Kind::Curve },
                course,
            );
        }));
    }

    /// Plots a message that is a number where it starts: at an atomic model's output, or at an input of the root.
    pub(super) fn add_message(&mut self, row: &Row<'_>, model: usize, info: &ModelInfo) {
        let (mark, ports) = match row.event {
            RowKind::Output if !matches!(info.kind, ModelKind::Coupled(_)) => ('!', info.outputs),
            RowKind::Input if row.model.segments().len() == 1 => ('?', info.inputs),
            _ => return,
        };
        let Some(value) = row.value.parse().ok().filter(|value: &f64| value.is_finite()) else {
            return;
        };
        // A `Signal` reads as a number only while it is constant.
        if let Some(port) = ports
            .iter()
            .find(|port| Some(port.name) == row.port && !port.message.ends_with("Signal"))
        {
            self.name.clear();
            _ = write!(self.name, "{mark}{}", port.name);
            self.add(row.time.0, model, Kind::Messages, Course::Level(value));
        }
    }

    /// Ends the quantities of a model that has been removed.
    pub(super) fn remove(&mut self, time: AnyTime, model: usize) {
        let room = self.room();
        let own = self.series.get_mut(&model).into_iter().flat_map(BTreeMap::values_mut);
        own.filter(|(_, series)| series.kind != Kind::Messages)
            .for_each(|(_, series)| series.add(time, Course::Level(f64::NAN), room));
    }

    /// The quantities in the order of their first appearance, and then the ports.
    pub(super) fn ended(&self, end: AnyTime) -> Vec<Plot<'_>> {
        let mut all = Vec::from_iter(
            self.series
                .iter()
                .flat_map(|(model, own)| own.iter().map(move |entry| (*model, entry))),
        );
        all.sort_by_key(|(_, (_, (order, series)))| (series.kind == Kind::Messages, *order));
        Vec::from_iter(all.into_iter().map(|(model, (name, (_, series)))| {
            let Series { kind, points, is_thinned, .. } = series.ended(end, self.room());
            let (times, values) =
                points.into_iter().map(|(time, value)| (Exact(time), value)).unzip();
            Plot { model, name, kind, is_thinned, times, values }
        }))
    }

    fn room(&self) -> usize {
        (MOST_POINTS / self.count.max(1)).min(MOST_POINTS_OF_ONE)
    }

    fn add(&mut self, time: AnyTime, model: usize, kind: Kind, course: Course) {
        let room = self.room();
        let own = self.series.entry(model).or_default();
        if let Some((_, series)) = own.get_mut(&self.name) {
            series.add(time, course, room);
        } else if self.count == MOST_SERIES {
            self.is_full = true;
        } else {
            let mut series = Series::new(kind);
            series.add(time, course, room);
            own.insert(self.name.clone(), (self.count, series));
            self.count += 1;
        }
    }
}
