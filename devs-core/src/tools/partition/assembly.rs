//! Putting the workers' shares together again.

use std::vec::Vec;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::layout::{Layout, Names};
use super::worker::Worker;
use crate::base::info::ModelInfo;
use crate::base::{Arithmetic, Error, ErrorKind, Result, Segment, Time};
use crate::kernel::traits::{AtomicState, StateVisitor};
use crate::run::Simulator;
use crate::run::partition::{Batch, Partitionable, Piece};
use crate::run::timestamps::Timestamps;

/// The keys of an atomic model's last transition and next event, after the position and the member that it lies in.
pub(super) type Stamp = ((usize, usize), [i64; 2]);

/// Gathers the stamps of a model with a `partition` block.
pub(super) struct Stamps<'a> {
    names: &'a Names,
    depth: usize,
    member: (usize, usize),
    pub all: Vec<Stamp>,
}

impl<'a> Stamps<'a> {
    pub(super) fn new(names: &'a Names) -> Self {
        Self { names, depth: 0, member: (0, 0), all: Vec::new() }
    }
}

impl<T: Time> StateVisitor<T> for Stamps<'_> {
    fn enter(&mut self, segment: Segment, _: &'static ModelInfo) -> Result<()> {
        if self.depth == 1 {
            self.member = self.names.member(segment).unwrap_or_default();
        }
        self.depth += 1;
        Ok(())
    }

    fn atomic(&mut self, _: &dyn AtomicState<T>, last: T, next: T) -> Result<()> {
        self.all.push((self.member, [last.key(), next.key()]));
        Ok(())
    }

    fn leave(&mut self, _: &'static ModelInfo, _: T) -> Result<()> {
        self.depth -= 1;
        Ok(())
    }
}

/// All that one worker has. Each list goes by the order of the components.
#[derive(Serialize, Deserialize)]
pub(super) struct Holdings {
    collections: Vec<ByteBuf>,
    /// With the key of the link's last transition.
    links: Vec<(Batch, i64)>,
    stamps: Vec<Stamp>,
}

pub(super) fn holdings<M: Partitionable>(worker: &mut Worker<M>) -> Result<Holdings> {
    let Layout { names, links, .. } = &*worker.layout;
    let mut stamps = Stamps::new(names);
    worker.root.visit_root(&worker.model, names.root, &mut stamps)?;
    stamps.all.retain(|((position, _), _)| !links.contains(position));
    let mut copy = Holdings { collections: Vec::new(), links: Vec::new(), stamps: stamps.all };
    for piece in worker.model.__pieces() {
        match piece {
            Piece::Members(members) => copy.collections.push(members.copy_all()?),
            Piece::Link(link) => copy.links.push((link.copy_all()?, link.timestamps()[0].key())),
        }
    }
    Ok(copy)
}

/// A run at `now`, from every worker's holdings and the `#[param]` fields of `model`.
pub(super) fn assemble<M: Partitionable>(
    mut model: M,
    now: M::Time,
    mut copies: Vec<Holdings>,
    layout: &Layout<M::Time>,
) -> Result<Simulator<M>> {
    let mut stamps = Vec::from_iter(copies.iter_mut().flat_map(|copy| copy.stamps.drain(..)));
    for (position, piece) in model.__pieces().into_iter().enumerate() {
        match piece {
            Piece::Members(members) => {
                let shares =
                    Vec::from_iter(copies.iter_mut().map(|copy| copy.collections.remove(0)));
                members.reunite(&shares, &layout.owners[position])?;
            }
            Piece::Link(link) => {
                let (batches, lasts): (Vec<_>, Vec<_>) =
                    copies.iter_mut().map(|copy| copy.links.remove(0)).unzip();
                link.reunite(Arithmetic::from_key(lasts.into_iter().max().unwrap_or(0)));
                batches.iter().try_for_each(|batch| link.receive(batch).map(drop))?;
                stamps.push(((position, 0), link.timestamps().map(Arithmetic::key)));
            }
        }
    }
    stamps.sort_by_key(|(member, _)| *member);
    let timestamps = Timestamps::of(now, stamps.into_iter().map(|(_, times)| times).collect());
    match Simulator::resume(model, timestamps) {
        Ok(sim) => Ok(sim.named(layout.names.root)),
        Err(reason) => Err(Error::stated(
            ErrorKind::Partition,
            format_args!("the model cannot be put together: {reason}"),
        )),
    }
}
