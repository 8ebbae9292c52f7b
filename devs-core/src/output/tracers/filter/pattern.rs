//! A path as someone typed it, against the paths of events.

use std::str::Split;
use std::string::String;
use std::vec::Vec;

use crate::base::Segment;
use crate::base::info::{ComponentInfo, ModelInfo, ModelKind, Multiplicity};
use crate::event::Event;

#[derive(Debug)]
pub(super) struct PathPattern {
    pub path: String,
    /// Whether a model has been at the path.
    pub is_met: bool,
    /// Whether a pool could come to hold one there.
    pub may_appear: bool,
}

impl PathPattern {
    /// The rest of the wanted path below `segments`, with or without the root's name. It is empty if
    /// they lie inside the wanted model, and there is none if they part ways with it.
    pub(super) fn below<'a>(
        &'a self,
        segments: &'a [Segment],
    ) -> impl Iterator<Item = Split<'a, char>> {
        [segments, &segments[1..]].into_iter().filter_map(|segments| {
            let mut wanted = self.path.split('.');
            segments
                .iter()
                .zip(&mut wanted)
                .all(|(segment, wanted)| matches_segment(wanted, segment))
                .then_some(wanted)
        })
    }

    pub(super) fn covers(&self, segments: &[Segment]) -> bool {
        self.below(segments).any(|mut rest| rest.next().is_none())
    }

    /// Whether the wanted model may turn up later, in a pool of the model of `event`.
    pub(super) fn may_appear_in(&self, event: &Event<'_>) -> bool {
        self.below(event.path.segments()).any(|rest| {
            let rest = Vec::from_iter(rest);
            let mut pools =
                event.model.parts().iter().filter(|part| part.multiplicity == Multiplicity::Pool);
            pools.any(|pool| {
                rest.first().is_some_and(|first| matches_part(first, pool))
                    && can_hold(pool.model(), &rest[1..])
            })
        })
    }
}

fn can_hold(model: &'static ModelInfo, names: &[&str]) -> bool {
    let Some((name, rest)) = names.split_first() else { return true };
    // An enum of models adds nothing to a path, and may hold itself.
    let is_enum = |model: &ModelInfo| matches!(model.kind, ModelKind::OneOf(_));
    let kinds = model.types(is_enum).into_iter().filter(|kind| !is_enum(kind));
    kinds
        .flat_map(ModelInfo::parts)
        .any(|part| matches_part(name, part) && can_hold(part.model(), rest))
}

fn matches_segment(wanted: &str, segment: &Segment) -> bool {
    let (name, index) = name_and_index(wanted);
    name == segment.name() && (index.is_none() || index == segment.index())
}

/// Whether `wanted` could name `part`, or one of its members.
fn matches_part(wanted: &str, part: &ComponentInfo) -> bool {
    let (name, index) = name_and_index(wanted);
    name == part.name && (index.is_none() || part.multiplicity != Multiplicity::Single)
}

/// Splits `workers[2]`. Text with anything else in brackets is all name.
fn name_and_index(wanted: &str) -> (&str, Option<usize>) {
    let split = wanted.strip_suffix(']').and_then(|open| open.split_once('['));
    match split.map(|(name, index)| (name, index.parse())) {
        Some((name, Ok(index))) => (name, Some(index)),
        _ => (wanted, None),
    }
}
