//! The states that one thread expands in one go.
//!
//! Most successors have been seen before. So at first only their fingerprints are kept, and those that prove
//! new are made again. That also shows a model which does not repeat itself.

use std::borrow::ToOwned;
use std::ops::{ControlFlow, Range};
use std::vec::Vec;

use super::error::ExploreError;
use super::fingerprint::{Fingerprint, Fingerprinter, Times};
use super::node::{ExplorableModel, Move, Node};
use super::plan::Plan;
use super::stepper::{Branch, Failure, Stepper};
use crate::base::{Formalism, StreamState};
use crate::run::script::Decision;

pub(super) struct Successor<T> {
    pub fingerprint: Fingerprint,
    /// The place in the chunk of the state that it follows.
    pub parent: u32,
    pub branch: u32,
    pub chosen: Move<T>,
    decisions: Range<u32>,
}

/// What the expansion has met besides successors.
#[derive(Default)]
pub(super) struct Incidents {
    /// The first branch with an error or a panic, behind the place of its state.
    pub fault: Option<(u32, u32)>,
    pub has_too_many_branches: bool,
    pub has_strayed: bool,
    pub has_drawn: bool,
    pub passes_time_limit: bool,
}

// So that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Chunk<'a, M: ExplorableModel, F> {
    stepper: Stepper<'a, M, F>,
    pub prints: Fingerprinter,
    pub nodes: Vec<Node<M>>,
    pub successors: Vec<Successor<M::Time>>,
    decisions: Vec<Decision>,
    streams: Vec<StreamState>,
    pub incidents: Incidents,
    /// The places in `successors` of those that are new.
    pub new: Vec<usize>,
    pub born: Vec<Node<M>>,
    /// Properties, each with the place in `born` of a state that settles it.
    pub settled: Vec<(usize, u32)>,
}

impl<'a, M: ExplorableModel, F: Formalism> Chunk<'a, M, F> {
    pub(super) fn new(plan: &'a Plan<'a, M>, times: Times) -> Self {
        Self {
            stepper: Stepper::new(plan),
            prints: Fingerprinter::new(plan, times),
            nodes: Vec::new(),
            successors: Vec::new(),
            decisions: Vec::new(),
            streams: Vec::new(),
            incidents: Incidents::default(),
            new: Vec::new(),
            born: Vec::new(),
            settled: Vec::new(),
        }
    }

    /// Finds the fingerprints of all successors.
    pub(super) fn expand(&mut self) {
        let Self {
            stepper,
            prints,
            nodes,
            successors,
            decisions: all_decisions,
            streams,
            incidents,
            ..
        } = self;
        successors.clear();
        all_decisions.clear();
        let limit = stepper.plan.limits.time;
        for (parent, node) in (0..).zip(&*nodes) {
            prints.of_node(node);
            prints.streams().clone_into(streams);
            incidents.has_drawn |= prints.has_drawn_ahead();
            incidents.passes_time_limit |= node.moves().any(|chosen| chosen.time > limit);
            let mut branch = 0;
            let moves = node.moves().filter(|chosen| chosen.time <= limit);
            stepper.branches(node, moves, |Branch { chosen, decisions, result }| {
                match result {
                    Ok(next) => {
                        let start = all_decisions.len() as u32;
                        all_decisions.extend_from_slice(decisions);
                        let decisions = start..all_decisions.len() as u32;
                        let fingerprint = prints.of_node(next);
                        successors.push(Successor {
                            fingerprint,
                            parent,
                            branch,
                            chosen,
                            decisions,
                        });
                        incidents.has_drawn =
                            incidents.has_drawn || has_drawn(streams, prints.streams());
                    }
                    Err(Failure::Fault(_)) => _ = incidents.fault.get_or_insert((parent, branch)),
                    Err(Failure::Strayed) => incidents.has_strayed = true,
                    Err(Failure::TooManyBranches) => incidents.has_too_many_branches = true,
                }
                branch += 1;
                if incidents.has_too_many_branches {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if incidents.has_too_many_branches {
                break;
            }
        }
    }

    /// Makes the new successors, and tests the `open` properties on them.
    pub(super) fn bear(&mut self, open: &[usize]) -> Result<(), ExploreError> {
        let Self { stepper, prints, .. } = self;
        let plan = stepper.plan;
        for (place, new) in (0..).zip(self.new.drain(..)) {
            let Successor { fingerprint, parent, chosen, ref decisions, .. } = self.successors[new];
            let decisions = &self.decisions[decisions.start as usize..decisions.end as usize];
            let node = stepper.follow(&self.nodes[parent as usize], chosen, decisions).ok();
            let node = node
                .filter(|node| prints.of_node(node) == fingerprint)
                .ok_or_else(ExploreError::unrepeatable)?;
            let settled = open.iter().filter(|&&property| {
                stepper.settles(&plan.properties[property].claim, &node, prints)
            });
            self.settled.extend(settled.map(|&property| (property, place)));
            self.born.push(node);
        }
        self.nodes.clear();
        Ok(())
    }
}

/// Whether a stream has moved on in its sequence. One that has only come or gone, with its model, has not.
#[inline]
fn has_drawn(before: &[StreamState], after: &[StreamState]) -> bool {
    let has_moved = |stream: &StreamState| {
        !before.contains(stream) && before.iter().any(|earlier| earlier.sequence == stream.sequence)
    };
    before != after && after.iter().any(has_moved)
}
