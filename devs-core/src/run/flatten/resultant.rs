//! The timers inside a flattened model, and the kernel's passes over them.
//!
//! The textbook keeps an elapsed time for each component. This keeps absolute times, as the kernel
//! does, so that no sum is rounded and a step touches only what is active.

use crate::base::{Arithmetic, Classic, Clock, Formalism, Result, Time};
use crate::kernel::traits::{
    Activation, AtomicState, Context, Engine, Initialization, Model, NodeOf, StateVisitor,
};
use crate::ports::Ports;
use crate::run::start::start;

pub(super) struct Resultant<M: Model> {
    pub node: NodeOf<M>,
    /// The clock inside. It is the one outside, unless the model had run before it joined.
    pub now: M::Time,
    /// The time of the latest transition of any component.
    pub last: M::Time,
    pub next: M::Time,
    pub atomics: u64,
    pub depth: usize,
}

impl<M: Model> Resultant<M> {
    pub(super) fn start(model: M, init: &mut Initialization<M::Time>) -> Result<(M, Self)> {
        let (model, root) = start(model, init)?;
        let Initialization { now, atomics, deepest: depth, .. } = *init;
        let (node, next) = root.into_node();
        let mut resultant = Self { node, now, last: now, next, atomics, depth };
        resultant.find_last(&model)?;
        Ok((model, resultant))
    }

    /// Starts every timer again, with the clock at `now`.
    pub(super) fn restart(&mut self, model: &mut M, now: M::Time) -> Result<()> {
        self.node = M::Engine::node(model, 0);
        self.now = now;
        self.next = M::Engine::start(model, &mut self.node, &mut Initialization::new(now, 0))?;
        self.find_last(model)
    }

    fn find_last(&mut self, model: &M) -> Result<()> {
        let mut latest = Latest(None);
        M::Engine::visit_states(model, &self.node, self.next, &mut latest)?;
        self.last = latest.0.unwrap_or(self.now);
        Ok(())
    }

    pub(super) fn timers(&self) -> [M::Time; 2] {
        [self.last, self.next]
    }

    /// λ, which also fills the inboxes inside.
    pub(super) fn collect<F: Formalism>(
        &mut self,
        model: &M,
        y: &mut M::Outputs,
        outer: &mut impl Context,
    ) -> Result<()> {
        if self.next == Time::INFINITY {
            return Ok(());
        }
        M::Engine::collect::<_, false>(model, &mut self.node, y, self.next, &mut outer.inner::<F>())
    }

    /// δint or δcon, after [`collect`](Self::collect).
    pub(super) fn fire<F: Formalism>(
        &mut self,
        model: &mut M,
        x: &mut M::Inputs,
        clock: Clock<M::Time>,
        outer: &mut impl Context,
    ) -> Result<()> {
        let due = self.next;
        if due == Time::INFINITY {
            return self.receive(model, x, clock, outer);
        }
        if !F::CLASSIC {
            return self.pass::<F>(model, x, due, true, outer);
        }
        self.pass::<F>(model, &mut Default::default(), due, true, outer)?;
        if x.is_empty() { Ok(()) } else { self.pass::<F>(model, x, due, false, outer) }
    }

    /// δext. Under either formalism it is a Classic pass in which nothing was selected.
    pub(super) fn receive(
        &mut self,
        model: &mut M,
        x: &mut M::Inputs,
        clock: Clock<M::Time>,
        outer: &mut impl Context,
    ) -> Result<()> {
        let is_in_step = clock.now().since(self.last) == clock.elapsed();
        let now = if is_in_step { Some(clock.now()) } else { self.after(clock.elapsed()) };
        let now = now.map_or(self.next, |now| now.sooner(self.next)).sooner(Arithmetic::LATEST);
        if x.is_empty() {
            (self.now, self.last) = (now, now);
            return Ok(());
        }
        self.pass::<Classic>(model, x, now, false, outer)
    }

    /// The time at which `elapsed` has passed, unless that is the deadline or later.
    fn after(&self, elapsed: M::Time) -> Option<M::Time> {
        let now =
            self.last.deadline_after(elapsed).filter(|_| elapsed < self.next.since(self.last))?;
        Some(if now < self.now { self.now } else { now })
    }

    fn pass<F: Formalism>(
        &mut self,
        model: &mut M,
        x: &mut M::Inputs,
        now: M::Time,
        collected: bool,
        outer: &mut impl Context,
    ) -> Result<()> {
        let activation = Activation { now, next: self.next, collected };
        (self.now, self.last) = (now, now);
        self.next = M::Engine::transition::<_, false>(
            model,
            &mut self.node,
            x,
            activation,
            &mut outer.inner::<F>(),
        )?;
        Ok(())
    }
}

impl<M: Model> Clone for Resultant<M> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone(), ..*self }
    }
}

struct Latest<T>(Option<T>);

impl<T: Time> StateVisitor<T> for Latest<T> {
    fn atomic(&mut self, _: &dyn AtomicState<T>, last: T, _: T) -> Result<()> {
        self.0 = self.0.filter(|&latest| latest > last).or(Some(last));
        Ok(())
    }
}
