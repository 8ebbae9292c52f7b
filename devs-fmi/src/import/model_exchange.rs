//! The integration of an FMU for Model Exchange, with its events.
//!
//! One step is always *planned*: it has been computed, so that its end can be the model's deadline, but the FMU has not
//! been told that it is complete. An input before then drops it.

use serde::{Deserialize, Serialize};

use super::instance::{Instance, Numbers};
use super::runge_kutta;
use crate::error::{Result, fail};

const MOST_ROUNDS: u32 = 1000;

/// Two events are crowded if this share of the clock's reading, or less, lies between them.
const CROWDED: f64 = 1e-12;
const MOST_CROWDED: u32 = 100;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Integration {
    tolerance: f64,
    reached: Point,
    planned: Point,
    nominals: Vec<f64>,
    /// The length to try for the next step.
    stride: f64,
    time_event: f64,
    last_event: f64,
    /// How many events in a row have been crowded.
    crowded: u32,
    pub is_terminated: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Point {
    time: f64,
    states: Vec<f64>,
    /// Whether each event indicator is positive.
    signs: Vec<bool>,
}

impl Integration {
    /// Takes over an instance that has just been initialized.
    pub(super) fn start(instance: &mut dyn Instance, time: f64, tolerance: f64) -> Result<Self> {
        let [states, indicators] = instance.sizes()?;
        let reached = Point { time, states: vec![0.0; states], signs: vec![false; indicators] };
        let mut integration = Self {
            tolerance,
            planned: reached.clone(),
            reached,
            nominals: vec![1.0; states],
            stride: f64::INFINITY,
            time_event: f64::INFINITY,
            last_event: f64::NEG_INFINITY,
            crowded: 0,
            is_terminated: false,
        };
        integration.finish_event(instance)?;
        Ok(integration)
    }

    pub(super) fn deadline(&self) -> f64 {
        self.planned.time
    }

    /// Goes on to `time`, which is not past the deadline. Returns whether there was an event.
    pub(super) fn advance(&mut self, instance: &mut dyn Instance, time: f64) -> Result<bool> {
        let mut had_event = false;
        while self.reached.time < time && !self.is_terminated {
            if self.planned.time > time || self.planned.time <= self.reached.time {
                self.plan(instance, time)?;
            }
            had_event |= self.complete_step(instance)?;
        }
        Ok(had_event)
    }

    /// Plans a step that ends at `limit` at the latest.
    pub(super) fn plan(&mut self, instance: &mut dyn Instance, limit: f64) -> Result<()> {
        let mut end = self.accurate_step(instance, limit.min(self.time_event))?;
        // The step ends just after the first change of sign.
        let mut before = self.reached.time;
        while end.signs != self.reached.signs && end.time - before > 4.0 * f64::EPSILON * end.time {
            let (middle, _) = self.step_to(instance, before.midpoint(end.time))?;
            if middle.time == before || middle.time == end.time {
                break;
            } else if middle.signs == self.reached.signs {
                before = middle.time;
            } else {
                end = middle;
            }
        }
        self.planned = end;
        instance.set_time_and_states(self.reached.time, &self.reached.states)
    }

    fn accurate_step(&mut self, instance: &mut dyn Instance, limit: f64) -> Result<Point> {
        let from = self.reached.time;
        loop {
            let to = limit.min(from + self.stride);
            if to <= from {
                fail!(
                    Call,
                    "the FMU's states cannot be integrated any further; a derivative is NaN, or grows without bound"
                );
            }
            let (point, error) = self.step_to(instance, to)?;
            let factor = if error.is_nan() { 0.0 } else { 0.9 * error.powf(-0.2) };
            let stride = (to - from).min(self.stride) * factor.clamp(0.2, 5.0);
            if error <= 1.0 {
                // A step that was cut short says little about the next.
                self.stride = if to == limit { self.stride.max(stride) } else { stride };
                return Ok(point);
            }
            self.stride = stride;
        }
    }

    /// The end of a step, and its error as a share of what is allowed.
    fn step_to(&self, instance: &mut dyn Instance, time: f64) -> Result<(Point, f64)> {
        let runge_kutta::Step { states, errors } =
            runge_kutta::step(instance, &self.reached.states, self.reached.time, time)?;
        let scales = states
            .iter()
            .zip(&self.nominals)
            .map(|(state, nominal)| self.tolerance * (state.abs() + 0.01 * nominal.abs()));
        let squares: f64 =
            errors.iter().zip(scales).map(|(error, scale)| (error / scale).powi(2)).sum();
        let error = (squares / states.len().max(1) as f64).sqrt();
        Ok((Point { time, states, signs: self.signs(instance)? }, error))
    }

    fn signs(&self, instance: &mut dyn Instance) -> Result<Vec<bool>> {
        let mut indicators = vec![0.0; self.reached.signs.len()];
        instance.get_numbers(Numbers::EventIndicators, &mut indicators)?;
        Ok(indicators.into_iter().map(|indicator| indicator > 0.0).collect())
    }

    /// Returns whether the step has ended in an event.
    fn complete_step(&mut self, instance: &mut dyn Instance) -> Result<bool> {
        let has_crossed = self.planned.signs != self.reached.signs;
        self.reached.clone_from(&self.planned);
        let now = self.reached.time;
        instance.set_time_and_states(now, &self.reached.states)?;
        let (asks_for_event, terminates) = instance.completed_integrator_step()?;
        self.is_terminated = terminates;
        if terminates || !(has_crossed || asks_for_event || now >= self.time_event) {
            return Ok(terminates);
        }

        self.crowded = if now - self.last_event <= CROWDED * now { self.crowded + 1 } else { 0 };
        self.last_event = now;
        if self.crowded > MOST_CROWDED {
            fail!(Call, "the FMU's events pile up at this time (Zeno behaviour)");
        }
        instance.enter_event_mode()?;
        self.finish_event(instance)?;
        Ok(true)
    }

    /// Leads an instance from the event mode back to continuous time.
    pub(super) fn finish_event(&mut self, instance: &mut dyn Instance) -> Result<()> {
        for _ in 0..MOST_ROUNDS {
            let update = instance.update_discrete_states()?;
            if update.terminates {
                self.is_terminated = true;
                return Ok(());
            }
            if update.needs_another {
                continue;
            }
            self.time_event =
                update.next_event.filter(|time| *time > self.reached.time).unwrap_or(f64::INFINITY);
            instance.enter_continuous_time_mode()?;
            instance.get_numbers(Numbers::States, &mut self.reached.states)?;
            instance.get_numbers(Numbers::Nominals, &mut self.nominals)?;
            self.reached.signs = self.signs(instance)?;
            return Ok(());
        }
        fail!(Call, "the FMU's event has not settled in {MOST_ROUNDS} rounds")
    }
}
