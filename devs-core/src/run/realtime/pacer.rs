//! The loop that waits for each event.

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

#[derive(Clone, Copy, PartialEq)]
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
        let (tolerance, lateness) = (Duration::MAX, Lateness::default());
        Self { clock, speed, tolerance, sync: None, paused_at: None, held: None, lateness }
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
    /// As for [`run`](Self::run).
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

    /// The same, but what is due at `limit` stays pending.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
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
        let mut sync = *self
            .sync
            .get_or_insert_with(|| SyncPoint { wall: self.clock.now(), simulated: sim.now() });
        while sim.now() <= limit {
            let is_event =
                sim.next_time() < limit || sim.next_time() == limit && kind == Limit::Included;
            let next = if is_event { sim.next_time() } else { limit };
            let deadline = (next < T::INFINITY && self.paused_at.is_none())
                .then(|| sync.wall_time(next, self.speed));
            self.held = self.held.take().or_else(|| self.clock.wait(deadline));

            let is_in_turn = |(at, signal): &mut (Duration, Signal<_>)| {
                matches!(signal, Signal::Stop)
                    || deadline.is_none_or(|deadline| *at < deadline || is_event && *at == deadline)
            };
            if let Some((at, signal)) = self.held.take_if(is_in_turn) {
                let (at, paused_at) = (at.max(sync.wall), self.paused_at);
                let time = sync.simulated_time(paused_at.unwrap_or(at), self.speed);
                // No event comes before `next`, so this only moves the clock.
                if time < T::INFINITY || next < T::INFINITY {
                    sim.run_before(if time < next { time } else { next })?;
                }
                match signal {
                    Signal::Input(inputs) => sim.inject(|x| *x = inputs)?,
                    Signal::Pause => self.paused_at = paused_at.or(Some(at)),
                    Signal::Resume => {
                        sync.wall += self
                            .paused_at
                            .take()
                            .map_or(Duration::ZERO, |since| at.saturating_sub(since));
                        self.sync = Some(sync);
                    }
                    Signal::Stop => return Ok(Ending::Stopped),
                }
                continue;
            }

            let Some(deadline) = deadline else {
                return Ok(if self.paused_at.is_some() {
                    Ending::Stopped
                } else {
                    Ending::Finished
                });
            };
            let Some(late) = self.clock.now().checked_sub(deadline) else { continue };
            if !is_event {
                sim.run_before(limit)?;
                break;
            }
            self.note(late, next)?;
            sim.step()?;
        }
        Ok(Ending::Finished)
    }

    fn note(&mut self, late: Duration, time: T) -> Result<(), PaceError> {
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
