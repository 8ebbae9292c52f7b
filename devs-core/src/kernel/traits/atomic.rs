//! The functions of an atomic model.

use core::fmt::Display;

use super::bag_timer::BagTimer;
use super::model::Model;
use super::state_visitor::AtomicState;
use crate::base::info::ModelInfo;
use crate::base::{Clock, ClockUse, Deadline, Error, Result, Time};
#[cfg(feature = "alloc")]
use crate::event::Activity;
use crate::event::{Quantities, State, View};

/// The functions of an atomic model. Rules expand to this trait; under
/// [`#[atomic]`](crate::atomic) on a struct, or `#[atomic(manual)]` on an enum, you write it.
///
/// ```
/// use devs_core::prelude::*;
///
/// #[atomic]
/// #[inputs(add: u32)]
/// #[outputs(total: u32)]
/// #[derive(Debug, Default)]
/// struct Meter {
///     sum: u32,
/// }
///
/// impl Atomic for Meter {
///     fn ta(&self) -> f64 {
///         60.0
///     }
///     fn output(&self, y: &mut Self::Outputs, _: Clock) {
///         y.total.send(self.sum);
///     }
///     fn internal(&mut self, _: Clock) {
///         self.sum = 0;
///     }
///     fn external(&mut self, x: &mut Self::Inputs, _: Clock) -> Deadline {
///         self.sum += x.add.drain().sum::<u32>();
///         Deadline::Keep
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has ports but no behaviour",
    label = "write `impl Atomic for {Self}`",
    note = "on a struct, and with `manual`, `#[atomic]` leaves ta, λ and δ to you"
)]
pub trait Atomic: Model {
    /// Tells the model the time at which it joins a run, before anything else is asked of it. That is 0,
    /// but for a new member of a pool. By default nothing happens.
    #[inline]
    fn start_at(&mut self, now: Self::Time) {
        let _ = now;
    }

    /// The e of q_init: how long the model has already been in its first state. By default 0.
    #[inline]
    fn initial_elapsed(&self) -> Self::Time {
        Time::ZERO
    }

    /// The time advance: how long the current state lasts without input. By default for ever.
    #[inline]
    fn ta(&self) -> Self::Time {
        Time::INFINITY
    }

    /// λ: what the model sends at its deadline, just before δint or δcon. By default nothing.
    #[inline]
    fn output(&self, y: &mut Self::Outputs, clock: Clock<Self::Time>) {
        let _ = (y, clock);
    }

    /// δint: the transition at the deadline. By default the state stays, and its timer restarts.
    #[inline]
    fn internal(&mut self, clock: Clock<Self::Time>) {
        let _ = clock;
    }

    /// δext: the transition on a bag of inputs, of which whatever is left afterwards is dropped.
    /// By default [`Deadline::Ignore`].
    #[inline]
    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<Self::Time>) -> Deadline<Self::Time> {
        let _ = (x, clock);
        Deadline::Ignore
    }

    /// δcon: the transition on a bag that arrives at the deadline, under Parallel DEVS. By default
    /// δint, then δext with e = 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn confluent(
        &mut self,
        x: &mut Self::Inputs,
        clock: Clock<Self::Time>,
    ) -> Deadline<Self::Time> {
        self.internal(clock);
        let mut timer = BagTimer::new(clock);
        timer.restart();
        match self.external(x, next_clock(self, &mut timer)) {
            Deadline::Keep => timer.keep(),
            Deadline::Ignore => {}
            moved => return moved,
        }
        timer.deadline()
    }

    /// Discards what the model's [statistics](crate::Statistic) have gathered, when
    /// [`Simulator::discard_warm_up`](crate::Simulator::discard_warm_up) asks. By default nothing.
    fn discard_warm_up(&mut self, now: Self::Time) {
        let _ = now;
    }

    /// Why the model cannot go on, if it cannot. This is asked at the start and after each transition, and
    /// an answer ends the run with an error of the kind [`Failed`](crate::ErrorKind::Failed), which adds the
    /// model's path and the time. By default there is none.
    // As methods, this and the next could hide one of the modeller's own.
    #[inline(always)]
    fn failure(model: &Self) -> Option<impl Display> {
        let _ = model;
        None::<&str>
    }

    /// Names the numbers that are worth watching, which a report plots. Only a tracer asks, after each transition. By
    /// default there are none.
    fn quantities(model: &Self, quantities: &mut Quantities<'_>) {
        let _ = (model, quantities);
    }

    #[doc(hidden)]
    fn __colour(&self) -> Option<[u8; 3]> {
        None
    }

    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    fn __activities(&self) -> Option<alloc::vec::Vec<Activity>> {
        None
    }

    /// Whether this is an `Outbox` with messages, which δext wakes after a `structure` block.
    #[doc(hidden)]
    #[inline]
    fn __is_filled_outbox(&self) -> bool {
        false
    }

    /// Asked at the start and after each transition, so that the models of this crate can report a fault
    /// of any kind.
    #[doc(hidden)]
    #[inline(always)]
    fn __check(&self) -> Result<()> {
        Self::failure(self).map_or(Ok(()), |reason| Err(Error::failed(reason)))
    }

    /// Asked after an edit, so that a model of this crate can refuse one that it cannot go on from.
    #[doc(hidden)]
    fn __check_edit(&self) -> Result<()> {
        Ok(())
    }

    /// A model of this crate that keeps the time of its next event gives it here, which spares the way
    /// through `ta` and its rounding.
    #[doc(hidden)]
    #[inline(always)]
    fn __deadline(&self) -> Option<Self::Time> {
        None
    }
}

impl<A: Atomic> View for A {
    fn show_quantities(&self, quantities: &mut Quantities<'_>) {
        self.__quantities(quantities);
        A::quantities(self, quantities);
    }

    fn colour(&self) -> Option<[u8; 3]> {
        self.__colour()
    }

    #[cfg(feature = "alloc")]
    fn activities(&self) -> Option<alloc::vec::Vec<Activity>> {
        self.__activities()
    }
}

impl<A: Atomic> AtomicState<A::Time> for A {
    fn table(&self) -> &'static ModelInfo {
        A::info()
    }

    fn traced_state(&self) -> State<'_> {
        State::new(self, self.__state_index())
    }

    fn time_advance(&self) -> A::Time {
        self.ta()
    }

    #[inline]
    fn clock_use(&self) -> ClockUse {
        self.__clock_use()
    }

    fn check_edit(&self) -> Result<()> {
        self.__check_edit()
    }
}

/// The clock for the next message of a bag. It has to be read before a rule that may say `continue`,
/// since that rule can change what `ta` reads while the deadline must stay.
#[inline]
pub fn next_clock<A: Atomic>(model: &A, timer: &mut BagTimer<A::Time>) -> Clock<A::Time> {
    if timer.is_restarting() {
        timer.set_remaining(model.ta());
    }
    timer.clock()
}

/// δcon under `#[confluent(external_first)]`.
#[inline]
pub fn external_first<A: Atomic>(
    model: &mut A,
    x: &mut A::Inputs,
    clock: Clock<A::Time>,
) -> Deadline<A::Time> {
    match model.external(x, clock) {
        Deadline::Ignore => model.internal(clock),
        Deadline::Keep => model.internal(clock.restarted(Time::ZERO)),
        moved => return moved,
    }
    Deadline::Restart
}
