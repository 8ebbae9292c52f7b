//! The loop that waits for each event.

use core::ops::ControlFlow;
use core::time::Duration;

use super::clock::{Signal, WallClock};
use super::outcome::{Ending, Lateness, PaceError};
use crate::base::{Formalism, Time};
use crate::kernel::traits::Model;
use crate::run::observer::Observer;
use crate::run::simulator::Simulator;
use crate::run::tracing::Tracing;

/// Steps a simulator as a [`WallClock`] comes to each event.
///
/// Its first run ties simulated time to the clock, and every deadline is reckoned from that one
/// instant. So a late step delays no later one, and a run in several calls does not drift.
///
/// ```
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// use devs_core::realtime::{Pacer, SystemClock};
///
/// let (clock, _) = SystemClock::new();
/// // A thousand units of simulated time to the second.
/// Pacer::new(clock, 1000.0).run(&mut Simulator::classic(Lamp::On)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Pacer<C: WallClock, T = f64> {
    clock: C,
    speed: f64,
    tolerance: Duration,
    sync: Option<SyncPoint<T>>,
    paused_at: Option<Duration>,
    /// A signal that waits for the events before it, since the run is behind.
    held: Option<(Duration, Signal<C::Inputs>)>,
    lateness: Lateness,
}

/// One instant by both clocks.
#[derive(Clone, Copy, Debug)]
struct SyncPoint<T> {
    wall: Duration,
    simulated: T,
}

/// What the pacer waits for.
#[derive(Clone, Copy)]
struct Goal<T> {
    time: T,
    /// Whether an event is due then. If not, it is the limit of the run.
    is_event: bool,
    /// When the wall clock gets there. It never does in a pause, or if the time is infinite.
    deadline: Option<Duration>,
}

impl<T> Goal<T> {
    /// Whether it comes after a signal at `at`. A signal at the instant of an event goes first.
    fn follows(&self, at: Duration) -> bool {
        self.deadline.is_none_or(|deadline| at < deadline || (at == deadline && self.is_event))
    }
}

#[derive(Clone, Copy)]
enum Limit {
    Included,
    Excluded,
}

impl<C: WallClock, T: Time> Pacer<C, T> {
    /// A pacer that lets `speed` units of simulated time pass in a second.
    ///
    /// # Panics
    ///
    /// If `speed` is not positive and finite.
    #[track_caller]
    pub fn new(clock: C, speed: f64) -> Self {
        assert!(
            speed > 0.0 && speed.is_finite(),
            "a speed is positive and finite, and {speed} is not"
        );
        Self {
            clock,
            speed,
            tolerance: Duration::MAX,
            sync: None,
            paused_at: None,
            held: None,
            lateness: Lateness::default(),
        }
    }

    /// Makes it an error for an event to be later than this. By default a late run catches up as it can.
    #[must_use]
    pub fn tolerance(self, tolerance: Duration) -> Self {
        Self { tolerance, ..self }
    }

    /// How late the steps so far were.
    pub fn lateness(&self) -> Lateness {
        self.lateness
    }

    /// The clock.
    pub fn clock(&self) -> &C {
        &self.clock
    }

    /// Runs until it is stopped, or the model is passive and no signal can come.
    ///
    /// # Errors
    ///
    /// If the simulator fails, or an event is too late.
    pub fn run<M, F: Formalism, O: Observer<M>, Tr: Tracing>(
        &mut self,
        sim: &mut Simulator<M, F, O, Tr>,
    ) -> Result<Ending, PaceError>
    where
        M: Model<Time = T, Inputs = C::Inputs>,
    {
        self.run_until(sim, T::INFINITY)
    }

    /// [`Simulator::run_until`] in real time. It returns when the clock has reached `limit`.
    ///
    /// # Errors
    ///
    /// If the simulator fails, or an event is too late.
    pub fn run_until<M, F: Formalism, O: Observer<M>, Tr: Tracing>(
        &mut self,
        sim: &mut Simulator<M, F, O, Tr>,
        limit: T,
    ) -> Result<Ending, PaceError>
    where
        M: Model<Time = T, Inputs = C::Inputs>,
    {
        self.pace(sim, limit, Limit::Included)
    }

    /// [`Simulator::run_before`] in real time: what is due at `limit` stays pending.
    ///
    /// # Errors
    ///
    /// If the simulator fails, or an event is too late.
    pub fn run_before<M, F: Formalism, O: Observer<M>, Tr: Tracing>(
        &mut self,
        sim: &mut Simulator<M, F, O, Tr>,
        limit: T,
    ) -> Result<Ending, PaceError>
    where
        M: Model<Time = T, Inputs = C::Inputs>,
    {
        self.pace(sim, limit, Limit::Excluded)
    }

    fn pace<M, F: Formalism, O: Observer<M>, Tr: Tracing>(
        &mut self,
        sim: &mut Simulator<M, F, O, Tr>,
        limit: T,
        kind: Limit,
    ) -> Result<Ending, PaceError>
    where
        M: Model<Time = T, Inputs = C::Inputs>,
    {
        // This runs nothing, and reports a simulator that has stopped or a limit that is NaN.
        sim.run_before(if sim.now() < limit { sim.now() } else { limit })?;
        self.sync_point(sim.now());
        while sim.now() <= limit {
            let goal = self.next_goal(sim, limit, kind);
            if let Some((at, signal)) = self.signal_before(goal) {
                if self.obey(sim, signal, at, goal.time)?.is_break() {
                    return Ok(Ending::Stopped);
                }
                continue;
            }

            // Without a deadline, the wait ended because no signal can come.
            let Some(deadline) = goal.deadline else {
                let is_paused = self.paused_at.is_some();
                return Ok(if is_paused { Ending::Stopped } else { Ending::Finished });
            };
            // A clock may wake early.
            let Some(late) = self.clock.now().checked_sub(deadline) else { continue };
            if !goal.is_event {
                sim.run_before(limit)?;
                break;
            }
            self.record_lateness(late, goal.time)?;
            sim.step()?;
        }
        Ok(Ending::Finished)
    }

    /// The instant from which all deadlines are reckoned. The first call fixes it.
    fn sync_point(&mut self, now: T) -> &mut SyncPoint<T> {
        self.sync.get_or_insert_with(|| SyncPoint { wall: self.clock.now(), simulated: now })
    }

    /// The next event, or the limit if no event comes before it.
    fn next_goal<M: Model<Time = T>, F: Formalism, O: Observer<M>, Tr: Tracing>(
        &mut self,
        sim: &Simulator<M, F, O, Tr>,
        limit: T,
        kind: Limit,
    ) -> Goal<T> {
        let is_event = match kind {
            Limit::Included => sim.next_time() <= limit,
            Limit::Excluded => sim.next_time() < limit,
        };
        let time = if is_event { sim.next_time() } else { limit };
        let sync = *self.sync_point(sim.now());
        let will_come = time < T::INFINITY && self.paused_at.is_none();
        Goal { time, is_event, deadline: will_come.then(|| sync.wall_time(time, self.speed)) }
    }

    /// Waits for `goal`, and returns a signal that comes before it. A later signal is held back.
    fn signal_before(&mut self, goal: Goal<T>) -> Option<(Duration, Signal<C::Inputs>)> {
        if self.held.is_none() {
            self.held = self.clock.wait(goal.deadline);
        }
        self.held.take_if(|(at, signal)| matches!(signal, Signal::Stop) || goal.follows(*at))
    }

    /// Moves the simulator to the instant of a signal, but not past `next`, and acts on the signal.
    fn obey<M, F: Formalism, O: Observer<M>, Tr: Tracing>(
        &mut self,
        sim: &mut Simulator<M, F, O, Tr>,
        signal: Signal<C::Inputs>,
        at: Duration,
        next: T,
    ) -> Result<ControlFlow<()>, PaceError>
    where
        M: Model<Time = T, Inputs = C::Inputs>,
    {
        let sync = *self.sync_point(sim.now());
        let at = at.max(sync.wall);
        let time = sync.simulated_time(self.paused_at.unwrap_or(at), self.speed).sooner(next);
        // No event comes before `next`, so this only moves the clock.
        if time < T::INFINITY {
            sim.run_before(time)?;
        }
        match signal {
            Signal::Input(inputs) => sim.inject(|x| *x = inputs)?,
            Signal::Pause => self.paused_at = self.paused_at.or(Some(at)),
            Signal::Resume => {
                if let Some(since) = self.paused_at.take() {
                    self.sync_point(sim.now()).wall += at.saturating_sub(since);
                }
            }
            Signal::Stop => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn record_lateness(&mut self, late: Duration, time: T) -> Result<(), PaceError> {
        if late > self.tolerance {
            return Err(PaceError::Late { time: time.into(), by: late });
        }
        let Lateness { steps, total, worst } = self.lateness;
        self.lateness = Lateness {
            steps: steps + 1,
            total: total.saturating_add(late),
            worst: worst.max(late),
        };
        Ok(())
    }
}

impl<T: Time> SyncPoint<T> {
    fn wall_time(self, time: T, speed: f64) -> Duration {
        let seconds = ((time - self.simulated).to_f64() / speed).max(0.0);
        self.wall.saturating_add(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }

    fn simulated_time(self, wall: Duration, speed: f64) -> T {
        let passed = wall.saturating_sub(self.wall).as_secs_f64() * speed;
        let nearest = T::from_f64(passed);
        // A tick that has not begun would let an event happen early.
        self.simulated + if nearest.to_f64() > passed { nearest.just_before() } else { nearest }
    }
}
