//! A state as a hash of its model, its timers and what the search keeps beside them.

use xxhash_rust::xxh3::xxh3_128;

use super::node::Node;
use super::plan::Plan;
use crate::base::{Arithmetic, Explorable, Result, StateVector, StreamState, Time};
use crate::kernel::components::part::Part;
use crate::kernel::traits::{AtomicState, Model, StateVisitor};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint(pub [u64; 2]);

/// Whether a state is the same at every time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Times {
    Merged,
    Apart,
}

impl Times {
    /// What the plan and the time base allow. The model may yet turn out to need more.
    pub(super) fn at_best<M: Model>(plan: &Plan<'_, M>) -> Self {
        // A sum of floats is rounded differently at each time.
        let rounds = M::Time::from_f64(0.5).to_f64() == 0.5;
        if rounds || plan.detail.serial_numbers || plan.limits.time < Time::INFINITY {
            Self::Apart
        } else {
            Self::Merged
        }
    }
}

pub(super) struct Fingerprinter {
    vector: StateVector,
    times: Times,
    /// The length of the latest description.
    pub bytes: usize,
    /// Whether it has merged the times of a state that depends on them. Nothing then follows from its work.
    pub needs_times_apart: bool,
}

impl Fingerprinter {
    pub(super) fn new<M: Model>(plan: &Plan<'_, M>, times: Times) -> Self {
        Self { vector: StateVector::new(plan.detail), times, bytes: 0, needs_times_apart: false }
    }

    #[inline]
    pub(super) fn of_node<M: Model + Explorable>(&mut self, node: &Node<M>) -> Fingerprint {
        self.describe_model(node);
        let state = &mut self.vector;
        node.inputs.iter().for_each(|timer| timer.describe(state));
        for pending in &node.pending {
            pending.is_some().describe(state);
            pending.iter().for_each(|&deadline| state.instant(deadline));
        }
        match self.times {
            Times::Apart => node.now.key().describe(state),
            Times::Merged => self.needs_times_apart |= state.depends_on_now,
        }
        self.finish()
    }

    /// That of the model and its timers alone, unless the passing of time can change what it does.
    pub(super) fn of_timeless_model<M: Model + Explorable>(
        &mut self,
        node: &Node<M>,
    ) -> Option<Fingerprint> {
        self.describe_model(node);
        let is_timeless = !self.vector.ages && !self.vector.depends_on_now;
        is_timeless.then(|| self.finish())
    }

    /// Whether the latest state says that it was built with a random draw.
    pub(super) fn has_drawn_ahead(&self) -> bool {
        self.vector.has_drawn
    }

    /// The random streams in the latest state.
    #[inline]
    pub(super) fn streams(&self) -> &[StreamState] {
        &self.vector.streams
    }

    #[inline]
    fn describe_model<M: Model + Explorable>(&mut self, node: &Node<M>) {
        self.vector.begin(node.now);
        node.model.describe(&mut self.vector);
        let visited = node.root.visit_states(&node.model, "", None, &mut Timers(&mut self.vector));
        visited.expect("only an edit changes the shape of a model, and a search makes none");
    }

    #[inline]
    fn finish(&mut self) -> Fingerprint {
        let bytes = self.vector.finish();
        self.bytes = bytes.len();
        let hash = xxh3_128(bytes);
        Fingerprint([hash as u64, (hash >> 64) as u64])
    }
}

struct Timers<'a>(&'a mut StateVector);

impl<T: Time> StateVisitor<T> for Timers<'_> {
    #[inline]
    fn enters_flattened(&self) -> bool {
        true
    }

    #[inline]
    fn atomic(&mut self, model: &dyn AtomicState<T>, last: T, next: T) -> Result<()> {
        let reads = model.clock_use();
        self.0.instant(next);
        reads.elapsed.describe(self.0);
        if reads.elapsed {
            self.0.instant(last);
        }
        self.0.depends_on_now |= reads.now;
        Ok(())
    }

    fn own_clock(&mut self, outside: T, inside: T) {
        self.0.instant(outside);
        self.0.instant(inside);
        self.0.depends_on_now = true;
    }
}
