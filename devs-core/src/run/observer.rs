//! Typed watching of a run.

use crate::kernel::traits::Model;

/// What [`Simulator::observe`](crate::Simulator::observe) calls after every step: a closure, or
/// `()` for nothing. The trait is sealed.
pub trait Observer<M: Model>: Observes<M> {}

impl<M: Model, O: Observes<M>> Observer<M> for O {}

pub trait Observes<M: Model> {
    fn after_step(&mut self, now: M::Time, model: &M, outputs: &M::Outputs);
}

impl<M: Model> Observes<M> for () {
    #[inline]
    fn after_step(&mut self, _: M::Time, _: &M, _: &M::Outputs) {}
}

impl<M: Model, F: FnMut(M::Time, &M, &M::Outputs)> Observes<M> for F {
    #[inline]
    fn after_step(&mut self, now: M::Time, model: &M, outputs: &M::Outputs) {
        self(now, model, outputs);
    }
}
