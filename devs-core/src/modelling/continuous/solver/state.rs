//! What the solver keeps.

use std::collections::VecDeque;
use std::fmt::Display;
use std::vec;
use std::vec::Vec;

use super::layout::Layout;
use super::method::{Method, Quantum};
use super::reader::{Purpose, Reader};
use crate::base::{Error, ErrorKind, Explorable};
use crate::kernel::event_list::{EventList, OnHeap};
use crate::modelling::continuous::numbers::{Signal, Trajectory};

/// All that decides what happens next, and so all that is saved.
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(in crate::modelling::continuous) struct State {
    pub(super) method: Method,
    pub(super) quantum: Quantum,
    /// The time of the last transition.
    pub now: f64,
    #[explore(statistic)]
    pub steps: u64,
    /// For each slot.
    pub x: Vec<Trajectory>,
    pub(super) q: Vec<Trajectory>,
    pub(super) readers: Vec<Readers>,
    /// The slots of the inputs that have had no signal yet.
    pub(super) missing: Vec<usize>,
    pub(super) bands: Vec<Band>,
    /// For each equation.
    pub(super) reviews: Vec<Review>,
    pub signals: Vec<Outgoing>,
    pub(super) conditions: Vec<Condition>,
    /// The conditions that have become true, and whose events are still to happen.
    pub due: VecDeque<usize>,
}

/// The equations that have ever read a slot, in order.
#[derive(Clone, Default, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(super) struct Readers {
    /// Derivatives and signals.
    pub of_q: Vec<usize>,
    /// Conditions, which read the more exact trajectory.
    pub of_x: Vec<usize>,
}

/// Where x - q of one variable may lie, and what its next step needs to know.
#[derive(Clone, Copy, Default, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(super) struct Band {
    pub centre: f64,
    pub half_width: f64,
    /// The latest time for the next step.
    pub end: f64,
    /// That time, or when x - q leaves the band before.
    pub exit: f64,
    /// As it was last evaluated, with the terms that x does not keep.
    pub derivative: Signal,
    /// The rate at which the variable forgets an error. Only the implicit methods know it.
    pub damping: f64,
}

/// When an equation is evaluated again, though nothing that it reads has changed.
#[derive(Clone, Copy, Default, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(super) struct Review {
    pub last: f64,
    pub next: f64,
    /// The longest that an approximation may stand. It is 0 after an exact result.
    pub stride: f64,
    /// Whether the derivative is all that the method keeps of it.
    pub is_exact: bool,
    /// Its last deadline, for a step or a review.
    pub woken: f64,
    /// How many of its deadlines in a row have been about as short as the clock can count.
    pub short_waits: u32,
}

#[derive(Clone, Copy, Default, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(in crate::modelling::continuous) struct Outgoing {
    pub latest: Option<Trajectory>,
    pub is_unsent: bool,
}

#[derive(Clone, Copy, Default, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(super) struct Condition {
    pub holds: bool,
    pub last_event: Option<f64>,
    /// How near its events have come to piling up.
    pub crowding: u32,
}

impl State {
    pub(in crate::modelling::continuous) fn new(
        layout: &Layout,
        values: impl Iterator<Item = f64>,
        method: Method,
        quantum: Quantum,
    ) -> Self {
        let first = |value| Trajectory { since: 0.0, signal: Signal::constant(value) };
        let mut x = Vec::from_iter(values.map(first));
        x.resize(layout.slots(), Trajectory::default());
        Self {
            method,
            quantum,
            now: 0.0,
            steps: 0,
            q: x.clone(),
            x,
            readers: vec![Readers::default(); layout.slots()],
            missing: (layout.variables.len()..layout.slots()).collect(),
            bands: vec![Band::default(); layout.variables.len()],
            reviews: vec![Review::default(); layout.equations()],
            signals: vec![Outgoing::default(); layout.names.signals.len()],
            conditions: vec![Condition::default(); layout.conditions.len()],
            due: VecDeque::new(),
        }
    }

    /// Whether every length and number is one of `layout`.
    #[cfg(feature = "serde")]
    pub(in crate::modelling::continuous) fn fits(&self, layout: &Layout) -> bool {
        let mut readers =
            self.readers.iter().flat_map(|readers| readers.of_q.iter().chain(&readers.of_x));
        self.bands.len() == layout.variables.len()
            && [self.x.len(), self.q.len(), self.readers.len()] == [layout.slots(); 3]
            && self.reviews.len() == layout.equations()
            && self.signals.len() == layout.names.signals.len()
            && self.conditions.len() == layout.conditions.len()
            && readers.all(|equation| *equation < layout.equations())
            && self.missing.iter().all(|slot| *slot < layout.slots())
            && self.due.iter().all(|condition| *condition < layout.conditions.len())
    }
}

/// The state, and what is derived from it.
#[derive(Clone)]
pub(in crate::modelling::continuous) struct Solver {
    pub layout: Layout,
    pub state: State,
    pub fault: Option<Error>,
    /// The next step or review of each equation.
    pub(super) deadlines: EventList<f64, OnHeap>,
    pub(super) stale: Stale,
    /// What each equation read last. While that stays, it is known to be among the readers.
    pub(super) last_reads: Vec<Vec<usize>>,
    // Buffers.
    pub(super) reads: Vec<usize>,
    pub(super) touched: Vec<(usize, f64)>,
}

/// The equations that are to be evaluated in this transition.
#[derive(Clone)]
pub(super) struct Stale {
    pub is_listed: Vec<bool>,
    pub derivatives: Vec<usize>,
    /// Signals and conditions wait until the derivatives are settled.
    pub others: Vec<usize>,
    variables: usize,
}

impl Stale {
    #[inline]
    pub(super) fn add(&mut self, equation: usize) {
        if !std::mem::replace(&mut self.is_listed[equation], true) {
            let list =
                if equation < self.variables { &mut self.derivatives } else { &mut self.others };
            list.push(equation);
        }
    }

    #[inline]
    pub(super) fn add_all(&mut self, equations: &[usize]) {
        equations.iter().for_each(|equation| self.add(*equation));
    }
}

impl Solver {
    pub(in crate::modelling::continuous) fn new(layout: Layout, state: State) -> Self {
        let equations = layout.equations();
        let mut solver = Self {
            state,
            fault: None,
            deadlines: EventList::new(equations),
            stale: Stale {
                is_listed: vec![false; equations],
                derivatives: Vec::new(),
                others: Vec::new(),
                variables: layout.variables.len(),
            },
            last_reads: vec![Vec::new(); equations],
            reads: Vec::new(),
            touched: Vec::new(),
            layout,
        };
        (0..equations).for_each(|equation| solver.schedule(equation));
        solver
    }

    /// The values at `time`, as far as the trajectories foresee them.
    #[inline]
    pub(in crate::modelling::continuous) fn values(&self, time: f64) -> Reader<'_> {
        Reader { now: time, layout: &self.layout, slots: &self.state.x, purpose: Purpose::Values }
    }

    #[inline]
    pub(super) fn schedule(&mut self, equation: usize) {
        let exit = self.state.bands.get(equation).map_or(f64::INFINITY, |band| band.exit);
        self.deadlines.set(equation, exit.min(self.state.reviews[equation].next));
    }

    /// Keeps the first fault.
    #[cold]
    pub(super) fn fail(&mut self, kind: ErrorKind, message: impl Display) {
        self.fault.get_or_insert_with(|| Error::stated(kind, message));
    }
}
