//! The breadth-first search.
//!
//! It takes the states of one depth in batches. Threads expand a batch, look the successors up, and make the new
//! ones. Between those stages one thread numbers them, in the order in which one thread would have found them.
//! So nothing that a search says depends on the number of threads.

use std::collections::VecDeque;
use std::vec::Vec;
use std::{iter, vec};

use rayon::prelude::*;

use super::chunk::Chunk;
use super::error::ExploreError;
use super::fingerprint::{Fingerprinter, Times};
use super::graph::{Edge, Graph, Link};
use super::node::{Action, ExplorableModel, Node};
use super::plan::{Claim, NO_FAULT, Plan};
use super::progress::Progress;
use super::stepper::Stepper;
use super::verdict::Cutoff;
use super::visited::{Shard, shard_of};
use crate::base::{Arithmetic, Formalism, Time};

/// About how many successors a batch and a chunk have.
const BATCH: usize = 1 << 16;
const CHUNK: usize = 1 << 9;

/// What a state takes in the table while that doubles, with its numbers and the way back to the start.
const BYTES_FOR_A_STATE: usize = 72;

/// A way from the start: the shortest to a state, and then perhaps one more branch.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub state: u32,
    pub branch: Option<u32>,
}

/// All that a search has learnt.
pub(super) struct Space {
    pub times: Times,
    /// For each state, the step by which it was first reached. That of the start means nothing.
    pub parents: Vec<Link>,
    pub transitions: u64,
    pub depth: u64,
    /// For each property, what has settled it.
    pub hits: Vec<Option<Hit>>,
    /// The model's own steps that take no time.
    pub instant_steps: Graph<()>,
    /// The steps from states in which an obligation without a deadline is pending.
    pub pending_steps: Graph<i64>,
    /// For each obligation, in which states it is pending.
    pub pending: Vec<Vec<bool>>,
    pub cutoff: Option<Cutoff>,
}

/// Searches with the times merged, if the plan allows that, and again with them apart if the model does not.
pub(super) fn search<M: ExplorableModel, F: Formalism>(
    start: Node<M>,
    plan: &Plan<'_, M>,
) -> Result<Space, ExploreError> {
    let mut progress = Progress::new();
    let mut times = Times::at_best(plan);
    loop {
        match Search::<M, F>::new(plan, times).run(start.clone(), &mut progress)? {
            Some(space) => return Ok(space),
            None => times = Times::Apart,
        }
    }
}

struct Search<'a, M: ExplorableModel, F> {
    plan: &'a Plan<'a, M>,
    space: Space,
    shards: Vec<Shard>,
    /// The states that have yet to be expanded. They are the latest.
    frontier: VecDeque<Node<M>>,
    /// Those of the batch, and more that are kept for their capacity.
    chunks: Vec<Chunk<'a, M, F>>,
    /// The properties that one state could still settle.
    open: Vec<usize>,
    /// How many successors a state of the latest batch had, and about how large one is.
    branching: usize,
    node_bytes: usize,
}

impl<'a, M: ExplorableModel, F: Formalism> Search<'a, M, F> {
    fn new(plan: &'a Plan<'a, M>, times: Times) -> Self {
        let space = Space {
            times,
            parents: vec![Link { state: 0, branch: 0 }],
            transitions: 0,
            depth: 0,
            hits: vec![None; plan.properties.len()],
            instant_steps: Graph::default(),
            pending_steps: Graph::default(),
            pending: vec![Vec::new(); plan.obligations.len()],
            cutoff: None,
        };
        let shards = iter::repeat_with(Shard::default).take(rayon::current_num_threads()).collect();
        let open = (0..plan.properties.len()).collect();
        Self {
            plan,
            space,
            shards,
            frontier: VecDeque::new(),
            chunks: Vec::new(),
            open,
            branching: 1,
            node_bytes: 1,
        }
    }

    /// Gives `None` if the times have to be kept apart after all.
    fn run(
        mut self,
        start: Node<M>,
        progress: &mut Progress,
    ) -> Result<Option<Space>, ExploreError> {
        if !self.begin(start) {
            return Ok(None);
        }
        let mut depth = 0;
        let mut left_at_depth = 1;
        while !self.frontier.is_empty() {
            if left_at_depth == 0 {
                depth += 1;
                left_at_depth = self.frontier.len();
            }
            if let Some(cutoff) = self.cutoff_reached(depth, progress) {
                self.space.cutoff = Some(cutoff);
                break;
            }
            let states = self.space.parents.len();
            let first = (states - self.frontier.len()) as u32;
            let (size, chunks) = self.deal(left_at_depth);
            left_at_depth -= size;
            // One chunk alone is not worth waking a thread.
            match &mut self.chunks[..chunks] {
                [only] => only.expand(),
                many => many.par_iter_mut().for_each(Chunk::expand),
            }
            if self.chunks.iter().take(chunks).any(|chunk| chunk.prints.needs_times_apart) {
                return Ok(None);
            }
            self.note_incidents(first, chunks)?;
            self.look_up(chunks);
            self.number(first, chunks);
            self.admit(states as u32, chunks)?;
            if self.space.parents.len() > states {
                self.space.depth = depth + 1;
            }
        }
        Ok(Some(self.space))
    }

    /// Enters the first state, and returns whether it can do with this treatment of time.
    fn begin(&mut self, start: Node<M>) -> bool {
        let mut prints = Fingerprinter::new(self.plan, self.space.times);
        let fingerprint = prints.of_node(&start);
        let shard = shard_of(fingerprint, self.shards.len());
        self.shards[shard].look_up(iter::once(fingerprint));
        self.shards[shard].is_next_new(0);
        let mut stepper = Stepper::<M, F>::new(self.plan);
        for (property, hit) in self.plan.properties.iter().zip(&mut self.space.hits) {
            *hit = stepper
                .settles(&property.claim, &start, &mut prints)
                .then_some(Hit { state: 0, branch: None });
        }
        enqueue(start, &mut self.frontier, &mut self.space);
        !prints.needs_times_apart
    }

    fn cutoff_reached(&self, depth: u64, progress: &mut Progress) -> Option<Cutoff> {
        let Self { plan, space, frontier, .. } = self;
        let limits = &plan.limits;
        let mut settled = plan.properties.iter().zip(&space.hits).filter(|(_, hit)| hit.is_some());
        let is_refuted =
            settled.any(|(property, _)| !matches!(property.claim, Claim::Reachable(_)));
        let bytes = space.parents.len() * (BYTES_FOR_A_STATE + space.pending.len())
            + frontier.len() * self.node_bytes
            + space.instant_steps.bytes()
            + space.pending_steps.bytes();
        if is_refuted && !limits.keeps_going {
            Some(Cutoff::Counterexample)
        } else if matches!(space.cutoff, Some(Cutoff::States | Cutoff::Branches)) {
            space.cutoff
        } else if depth >= limits.steps && frontier.iter().any(|node| node.moves().next().is_some())
        {
            Some(Cutoff::Steps)
        } else if bytes as u64 > limits.bytes {
            Some(Cutoff::Memory)
        } else {
            (progress.update(space.parents.len(), frontier.len(), depth) >= limits.timeout)
                .then_some(Cutoff::Timeout)
        }
    }

    /// Deals the next batch out to chunks. Returns how many states it has, and how many chunks.
    fn deal(&mut self, most: usize) -> (usize, usize) {
        // The new states of one batch must not take much of the memory.
        let affordable =
            usize::try_from(self.plan.limits.bytes / 16).unwrap_or(usize::MAX) / self.node_bytes;
        let size = (BATCH.min(affordable) / self.branching).clamp(1, most);
        let in_each = (CHUNK / self.branching).max(1);
        let chunks = size.div_ceil(in_each);
        if self.chunks.len() < chunks {
            self.chunks.resize_with(chunks, || Chunk::new(self.plan, self.space.times));
        }
        let mut batch = self.frontier.drain(..size);
        self.chunks[..chunks]
            .iter_mut()
            .for_each(|chunk| chunk.nodes.extend(batch.by_ref().take(in_each)));
        (size, chunks)
    }

    fn note_incidents(&mut self, first: u32, chunks: usize) -> Result<(), ExploreError> {
        let space = &mut self.space;
        let mut nodes = 0;
        let mut successors = 0;
        for chunk in &mut self.chunks[..chunks] {
            let incidents = std::mem::take(&mut chunk.incidents);
            if incidents.has_strayed {
                return Err(ExploreError::unrepeatable());
            }
            if let Some((parent, branch)) = incidents.fault {
                space.hits[NO_FAULT].get_or_insert(Hit {
                    state: first + nodes as u32 + parent,
                    branch: Some(branch),
                });
                space.cutoff.get_or_insert(Cutoff::Counterexample);
            }
            space.cutoff =
                incidents.has_too_many_branches.then_some(Cutoff::Branches).or(space.cutoff);
            space.cutoff = space.cutoff.or(incidents.has_drawn.then_some(Cutoff::Draws));
            space.cutoff = space.cutoff.or(incidents.passes_time_limit.then_some(Cutoff::Time));
            nodes += chunk.nodes.len();
            successors += chunk.successors.len();
        }
        self.branching = successors.div_ceil(nodes).max(1);
        // What a state has on the heap is taken to be twice its description.
        self.node_bytes = size_of::<Node<M>>() + 2 * self.chunks[0].prints.bytes;
        Ok(())
    }

    fn look_up(&mut self, chunks: usize) {
        let count = self.shards.len();
        let lists = Vec::from_iter(self.chunks[..chunks].iter().map(|chunk| &chunk.successors[..]));
        let look_up = |(index, shard): (usize, &mut Shard)| {
            let all = lists.iter().copied().flatten().map(|successor| successor.fingerprint);
            shard.look_up(all.filter(|&fingerprint| shard_of(fingerprint, count) == index));
        };
        if chunks == 1 {
            self.shards.iter_mut().enumerate().for_each(look_up);
        } else {
            self.shards.par_iter_mut().enumerate().for_each(look_up);
        }
    }

    /// Numbers the new successors, and keeps the steps that a later look for loops needs.
    fn number(&mut self, mut first: u32, chunks: usize) {
        let space = &mut self.space;
        let count = self.shards.len();
        for chunk in &mut self.chunks[..chunks] {
            for (place, successor) in chunk.successors.iter().enumerate() {
                let shard = &mut self.shards[shard_of(successor.fingerprint, count)];
                let from = first + successor.parent;
                let branch = successor.branch;
                let unused = space.parents.len() as u32;
                if shard.is_next_new(unused) {
                    if unused >= self.plan.limits.states {
                        space.cutoff = Some(Cutoff::States);
                        return;
                    }
                    space.parents.push(Link { state: from, branch });
                    chunk.new.push(place);
                }
                space.transitions += 1;

                let parent = &chunk.nodes[successor.parent as usize];
                let delay = successor.chosen.time.key() - parent.now.key();
                if delay == 0 && successor.chosen.action == Action::Event {
                    space.instant_steps.add(
                        from,
                        Edge { to: Link { state: shard.latest_number(), branch }, delay: () },
                    );
                }
                if parent.pending.contains(&Some(Time::INFINITY)) {
                    space.pending_steps.add(
                        from,
                        Edge { to: Link { state: shard.latest_number(), branch }, delay },
                    );
                }
            }
            first += chunk.nodes.len() as u32;
        }
    }

    /// Makes the new states, of which the first has this number, and puts them in line.
    fn admit(&mut self, mut first: u32, chunks: usize) -> Result<(), ExploreError> {
        let Self { open, space, frontier, .. } = self;
        open.retain(|&property| space.hits[property].is_none());
        match &mut self.chunks[..chunks] {
            [only] => only.bear(open)?,
            many => many.par_iter_mut().try_for_each(|chunk| chunk.bear(open))?,
        }
        for chunk in &mut self.chunks[..chunks] {
            for (property, place) in chunk.settled.drain(..) {
                space.hits[property].get_or_insert(Hit { state: first + place, branch: None });
            }
            first += chunk.born.len() as u32;
            chunk.born.drain(..).for_each(|node| enqueue(node, frontier, space));
        }
        Ok(())
    }
}

#[inline]
fn enqueue<M: ExplorableModel>(node: Node<M>, frontier: &mut VecDeque<Node<M>>, space: &mut Space) {
    space
        .pending
        .iter_mut()
        .zip(&node.pending)
        .for_each(|(states, deadline)| states.push(deadline.is_some()));
    frontier.push_back(node);
}
