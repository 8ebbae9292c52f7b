//! One state of a search, and the moves that lead on from it.

use std::vec::Vec;

use super::inputs::InputTimer;
use super::plan::Plan;
use crate::base::{Arithmetic, Explorable, Formalism, Result, Time};
use crate::kernel::components::part::Schedule;
use crate::kernel::components::single::SinglePart;
use crate::kernel::traits::{Engine, HasEngine, Initialization, Model, Steered};
use crate::run::start::start;

/// A model that a search can work on. That is any model which is `Clone` and [`Explorable`], and which like its
/// messages is `Send`.
pub trait ExplorableModel:
    Model<Inputs: Send, Outputs: Send>
    + HasEngine<Engine: Engine<Self, Node: Send>>
    + Clone
    + Explorable
    + Send
{
}

impl<M> ExplorableModel for M where
    M: Model<Inputs: Send, Outputs: Send>
        + HasEngine<Engine: Engine<M, Node: Send>>
        + Clone
        + Explorable
        + Send
{
}

/// A run between two steps. It is a simulator without what only a long run needs.
#[derive(Clone)]
pub(super) struct Node<M: Model> {
    pub model: M,
    pub root: SinglePart<M>,
    pub now: M::Time,
    /// One for each input, unless that cannot come again.
    pub inputs: Vec<Option<InputTimer>>,
    /// The deadline of each obligation that is pending.
    pub pending: Vec<Option<M::Time>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// The model's next step.
    Event,
    Input(u32),
    /// Time passes, up to the next event or the next chance of an input.
    Wait,
}

#[derive(Clone, Copy)]
pub(super) struct Move<T> {
    pub action: Action,
    pub time: T,
}

impl<M: Model> Node<M> {
    pub(super) fn start(model: M, plan: &Plan<'_, M>) -> Result<Self> {
        let (model, root) = start(model, &mut Initialization::new(Time::ZERO, 0))?;
        let inputs = plan.inputs.iter().map(|input| input.when.first()).collect();
        let pending =
            plan.obligations.iter().map(|it| it.trigger.is_none().then_some(it.within)).collect();
        let mut node = Self { model, root, now: Time::ZERO, inputs, pending };
        node.review_obligations(plan);
        Ok(node)
    }

    pub(super) fn is_passive(&self) -> bool {
        self.root.next() == Time::INFINITY
    }

    #[inline]
    pub(super) fn moves(&self) -> impl Iterator<Item = Move<M::Time>> {
        let allowed =
            (0..).zip(&self.inputs).filter(|(_, timer)| timer.is_some_and(InputTimer::is_allowed));
        let inputs =
            allowed.map(|(input, _)| Move { action: Action::Input(input), time: self.now });
        self.move_without_input().into_iter().chain(inputs)
    }

    #[inline]
    fn move_without_input(&self) -> Option<Move<M::Time>> {
        let next = self.root.next();
        let longest_wait = self.inputs.iter().flatten().map(|timer| timer.longest_wait()).min();
        match longest_wait.filter(|_| next > self.now) {
            None => (!self.is_passive()).then_some(Move { action: Action::Event, time: next }),
            Some(0) => None,
            Some(ticks) => {
                let time = self.now.deadline_after(Arithmetic::from_key(ticks))?.sooner(next);
                Some(Move { action: Action::Wait, time })
            }
        }
    }

    /// How far the clock can move with nothing else happening. It is infinite where the run has ended.
    pub(super) fn unchanged_until(&self) -> M::Time {
        self.moves().next().map_or(Time::INFINITY, |first| first.time)
    }

    /// Makes a move. Its decisions are those of the script that is being followed.
    #[inline]
    pub(super) fn make<F: Formalism>(
        &mut self,
        chosen: Move<M::Time>,
        plan: &Plan<'_, M>,
    ) -> Result<()> {
        let ticks = chosen.time.key() - self.now.key();
        self.inputs.iter_mut().flatten().for_each(|timer| timer.pass(ticks));
        self.now = chosen.time;
        let collect = match chosen.action {
            Action::Wait => return Ok(()),
            Action::Event => true,
            Action::Input(index) => {
                let input = &plan.inputs[index as usize];
                let timer = &mut self.inputs[index as usize];
                *timer = timer.and_then(|timer| input.when.after(timer));
                (input.send)(self.root.inbox());
                !F::CLASSIC && self.root.next() <= self.now
            }
        };
        let mut orders = plan.orders;
        let cx = &mut Steered::<F>::new(Some(&mut orders));
        let stepped = self.root.step_root::<_, false>(
            &mut self.model,
            M::Engine::root_name(),
            self.now,
            collect,
            cx,
        );
        stepped.map_err(|error| error.at(self.now))
    }

    /// Ends the obligations that this state meets, and begins those that it triggers.
    #[inline]
    pub(super) fn review_obligations(&mut self, plan: &Plan<'_, M>) {
        for (pending, obligation) in self.pending.iter_mut().zip(&plan.obligations) {
            // One that is overdue has been reported, and would only keep states apart.
            pending.take_if(|deadline| *deadline < self.now);
            if obligation.response.holds(&self.model) {
                *pending = None;
            } else if pending.is_none()
                && obligation.trigger.as_ref().is_some_and(|trigger| trigger.holds(&self.model))
            {
                *pending =
                    Some(self.now.deadline_after(obligation.within).unwrap_or(Time::INFINITY));
            }
        }
    }
}
