//! The resultant's functions, for a caller other than the simulator.

use super::flat::{Flat, located};
use crate::base::{Arithmetic, Clock, Deadline, Formalism, Result, Time};
use crate::kernel::traits::{Atomic, Engine, Model, Silent};

impl<M: Model, F: Formalism> Atomic for Flat<M, F> {
    fn initial_elapsed(&self) -> M::Time {
        let resultant = self.resultant.lock();
        resultant.now.since(resultant.last)
    }

    fn ta(&self) -> M::Time {
        let resultant = self.resultant.lock();
        resultant.next.since(resultant.last)
    }

    fn output(&self, y: &mut M::Outputs, _: Clock<M::Time>) {
        let mut copy = self.resultant.lock().clone();
        let outcome = copy.collect::<F>(&self.model, y, &mut Silent::<F>::default());
        or_panic::<M>(outcome, copy.next);
    }

    fn internal(&mut self, clock: Clock<M::Time>) {
        self.confluent(&mut Default::default(), clock);
    }

    fn external(&mut self, x: &mut M::Inputs, clock: Clock<M::Time>) -> Deadline<M::Time> {
        let resultant = self.resultant.get_mut();
        let outcome = resultant.receive(&mut self.model, x, clock, &mut Silent::<F>::default());
        or_panic::<M>(outcome, resultant.now);
        Deadline::Restart
    }

    fn confluent(&mut self, x: &mut M::Inputs, clock: Clock<M::Time>) -> Deadline<M::Time> {
        let resultant = self.resultant.get_mut();
        let due = resultant.next;
        let cx = &mut Silent::<F>::default();
        // λ is part of the step even where nobody listens: it feeds the components inside.
        let outcome = resultant.collect::<F>(&self.model, &mut Default::default(), cx);
        or_panic::<M>(
            outcome.and_then(|()| resultant.fire::<F>(&mut self.model, x, clock, cx)),
            due,
        );
        Deadline::Restart
    }

    fn discard_warm_up(&mut self, now: M::Time) {
        let node = &mut self.resultant.get_mut().node;
        or_panic::<M>(M::Engine::discard_warm_up(&mut self.model, node, now), now);
    }
}

#[track_caller]
fn or_panic<M: Model>(outcome: Result<()>, time: impl Time) {
    if let Err(error) = outcome {
        panic!("{}", located::<M>(error, time));
    }
}
