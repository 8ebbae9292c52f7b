//! A path as someone typed it, against the paths of events.

use std::str::Split;
use std::string::String;
use std::vec::Vec;

use crate::base::Segment;
use crate::base::info::{ModelInfo, ModelKind, Multiplicity};
use crate::event::Event;

#[derive(Debug)]
pub(super) struct PathPattern {
    pub path: String,
    pub is_found: bool,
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
            let rest = Vec::from_iter(rest.filter_map(|segment| segment.split('[').next()));
            let mut pools =
                event.model.parts().iter().filter(|part| part.multiplicity == Multiplicity::Pool);
            pools.any(|pool| rest.first() == Some(&pool.name) && can_hold(pool.model(), &rest[1..]))
        })
    }
}

fn can_hold(model: &'static ModelInfo, names: &[&str]) -> bool {
    let Some((name, rest)) = names.split_first() else { return true };
    // An enum of models adds nothing to a path, and may hold itself.
    let is_enum = |model: &ModelInfo| matches!(model.kind, ModelKind::OneOf(_));
    let kinds = model.types(is_enum).into_iter().filter(|kind| !is_enum(kind));
    kinds.flat_map(ModelInfo::parts).any(|part| part.name == *name && can_hold(part.model(), rest))
}

fn matches_segment(wanted: &str, segment: &Segment) -> bool {
    match wanted.strip_suffix(']').and_then(|open| open.split_once('[')) {
        Some((name, index)) => {
            name == segment.name()
                && index.parse().is_ok_and(|index| segment.index() == Some(index))
        }
        None => wanted == segment.name(),
    }
}
