//! What all workers know of a partitioned model.

use std::sync::Arc;
use std::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::base::info::{ModelInfo, ModelKind};
use crate::base::{Cause, Error, MAX_MEMBERS, Path, Result, Segment, Time};
use crate::kernel::components::distributed::Owners;
use crate::run::partition::{Partitionable, Piece};

pub(super) struct Layout<T> {
    pub names: Names,
    /// For each component, who has its members. For a link these are its receivers.
    pub owners: Vec<Arc<Owners>>,
    /// The positions of the links.
    pub links: Vec<usize>,
    /// No message from one worker to another takes less.
    pub lookahead: T,
}

impl<T: Time> Layout<T> {
    pub(super) fn of<M: Partitionable<Time = T>>(
        model: &mut M,
        root: &'static str,
        workers: usize,
    ) -> Result<Self> {
        let mut lengths = Vec::new();
        let mut links = Vec::new();
        let mut lookahead = T::INFINITY;
        for (position, piece) in model.__pieces().into_iter().enumerate() {
            lengths.push(match piece {
                Piece::Members(members) => members.total(),
                Piece::Link(link) => {
                    links.push(position);
                    // A link without a lookahead refuses to cross.
                    if link.least_delay() > T::ZERO {
                        lookahead = lookahead.sooner(link.least_delay());
                    }
                    0
                }
            });
        }
        let mut owners = Vec::new();
        for ((assignment, len), component) in
            model.__assignments().into_iter().zip(lengths).zip(M::info().parts())
        {
            let shared_out = match assignment {
                _ if len > MAX_MEMBERS => {
                    Err(Error::new(Cause::TooLong { len, limit: MAX_MEMBERS }))
                }
                Some(assignment) => assignment.owners(len, workers),
                // The first worker has the model's own outputs.
                None => Ok(Owners::new([0])),
            };
            owners.push(Arc::new(shared_out.map_err(|error| {
                error.within(Segment::named(component.name)).within(Segment::named(root))
            })?));
        }
        for &link in &links {
            if let Some(receiver) = receiver_of(link, M::info()) {
                owners[link] = owners[receiver].clone();
            }
        }
        Ok(Self { names: Names::of(M::info(), root), owners, links, lookahead })
    }

    /// The key of the last time that is safe to run once nothing is left before `next`.
    pub(super) fn window_end(&self, next: i64) -> i64 {
        let first_arrival = T::from_key(next).deadline_after(self.lookahead).unwrap_or(T::INFINITY);
        // Where the clock absorbs the lookahead, a link still refuses to deliver in the same instant.
        first_arrival.just_before().key().max(next)
    }
}

/// The position of the component that the link at `link` leads to, unless it leads to `self`.
fn receiver_of(link: usize, model: &ModelInfo) -> Option<usize> {
    let ModelKind::Coupled(coupled) = &model.kind else { return None };
    coupled
        .couplings
        .iter()
        .find(|arrow| arrow.from.component == Some(link))?
        .to
        .as_ref()?
        .component
}

/// The constants of a model, which have the same numbers in every process that runs it.
pub(super) struct Names {
    pub root: &'static str,
    pub model: &'static ModelInfo,
    types: Vec<&'static ModelInfo>,
    segments: Vec<&'static str>,
}

/// A path, with numbers for its names.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct NumberedPath(Vec<(usize, Option<usize>)>);

impl Names {
    pub(super) fn of(model: &'static ModelInfo, root: &'static str) -> Self {
        let types = model.types(|_| true);
        let inner = types
            .iter()
            .flat_map(|model| model.parts().iter().map(|part| part.name).chain([model.root_name]));
        let segments = [root].into_iter().chain(inner).collect();
        Self { root, model, types, segments }
    }

    pub(super) fn root_path(&self) -> Path {
        let mut path = Path::default();
        path.push(Segment::named(self.root));
        path
    }

    /// The position and the member of the component that `path` leads into.
    pub(super) fn member_in(&self, path: &Path) -> Option<(usize, usize)> {
        self.member(*path.segments().get(1)?)
    }

    pub(super) fn member(&self, segment: Segment) -> Option<(usize, usize)> {
        let position = self.model.parts().iter().position(|part| part.name == segment.name())?;
        Some((position, segment.index().unwrap_or(0)))
    }

    pub(super) fn number_path(&self, path: &Path) -> NumberedPath {
        let number = |segment: &Segment| {
            self.segments.iter().position(|name| *name == segment.name()).unwrap_or(0)
        };
        NumberedPath(
            path.segments().iter().map(|segment| (number(segment), segment.index())).collect(),
        )
    }

    pub(super) fn path(&self, numbered: &NumberedPath) -> Path {
        let mut path = Path::default();
        for &(name, index) in &numbered.0 {
            let name = self.segments[name];
            path.push(index.map_or(Segment::named(name), |index| Segment::member(name, index)));
        }
        path
    }

    pub(super) fn number_type(&self, model: &ModelInfo) -> usize {
        self.types.iter().position(|known| known.type_name() == model.type_name()).unwrap_or(0)
    }

    pub(super) fn type_of(&self, number: usize) -> &'static ModelInfo {
        self.types[number]
    }
}
