//! The steps of the variables, as time passes.

use std::format;

use super::method::Quantized;
use super::reader::{Purpose, Reader};
use super::state::{Band, Solver};
use super::system::System;
use crate::base::ErrorKind;
use crate::modelling::continuous::numbers::{Signal, Trajectory, after};

const MOST_SHORT_WAITS: u32 = 10_000;

/// A missing input may still come in the same instant, so it is reported this much later.
const INPUT_WAIT: f64 = 1e-9;

impl Solver {
    /// The time of the next transition.
    #[inline]
    pub(in crate::modelling::continuous) fn deadline(&self) -> f64 {
        let state = &self.state;
        if !state.due.is_empty() || state.signals.iter().any(|signal| signal.is_unsent) {
            state.now
        } else if self.awaited_input().is_some() {
            self.deadlines.earliest().min(after(state.now, INPUT_WAIT))
        } else {
            self.deadlines.earliest()
        }
    }

    /// An input that an equation has read, and that has had no signal.
    #[inline]
    fn awaited_input(&self) -> Option<usize> {
        self.state.missing.iter().copied().find(|slot| {
            let readers = &self.state.readers[*slot];
            !readers.of_q.is_empty() || !readers.of_x.is_empty()
        })
    }

    /// Sets the clock. The equations cannot follow it without their inputs.
    #[inline]
    pub(in crate::modelling::continuous) fn move_to(&mut self, now: f64) {
        if now > self.state.now
            && let Some(slot) = self.awaited_input()
        {
            let message = format!(
                "the input `{}` has had no signal, and the equations need one from their start; couple a \
                 source to it, such as `Piecewise::constant`",
                self.layout.slot_name(slot)
            );
            self.fail(ErrorKind::Failed, message);
        }
        self.state.now = now;
    }

    /// Takes every step and review that is due.
    #[inline]
    pub(in crate::modelling::continuous) fn advance(&mut self, system: &impl System) {
        let now = self.state.now;
        while self.fault.is_none()
            && let Some(equation) = self.deadlines.next_due(&mut self.deadlines.due(now), now)
        {
            self.count_short_waits(equation);
            if self.state.bands.get(equation).is_some_and(|band| band.exit <= now) {
                self.step(system, equation);
            } else {
                self.stale.add(equation);
            }
            self.settle(system);
        }
    }

    #[inline]
    fn count_short_waits(&mut self, equation: usize) {
        let now = self.state.now;
        let review = &mut self.state.reviews[equation];
        let is_short = now - review.woken <= 8.0 * f64::EPSILON * now;
        review.woken = now;
        review.short_waits = if is_short { review.short_waits + 1 } else { 0 };
        if review.short_waits > MOST_SHORT_WAITS {
            let message = format!(
                "the steps of {} have become too short for the clock to count; the solution grows without \
                 bound, or the quantum is too small",
                self.layout.equation_name(equation)
            );
            self.fail(ErrorKind::ZeroDelayLoop, message);
        }
    }

    #[inline]
    fn step(&mut self, system: &impl System, variable: usize) {
        self.state.steps += 1;
        let is_exact = self.state.reviews[variable].is_exact;
        if self.state.method.is_implicit() {
            self.quantize_implicitly(system, variable);
        } else {
            self.quantize_explicitly(variable);
        }
        if !is_exact {
            self.stale.add(variable);
        }
        self.plan_step(variable);
    }

    /// Finds the next step after q has changed, unless an evaluation is about to.
    #[inline]
    pub(super) fn plan_step(&mut self, variable: usize) {
        if !self.stale.is_listed[variable] {
            self.find_exit(variable);
            self.schedule(variable);
        }
    }

    #[inline]
    pub(super) fn quantize_explicitly(&mut self, variable: usize) {
        let x = self.state.x[variable].from(self.state.now);
        let half_width = self.state.quantum.at(x.value());
        self.state.bands[variable] =
            Band { centre: 0.0, half_width, end: f64::INFINITY, ..self.state.bands[variable] };
        self.set_q(variable, self.state.method.explicit(x));
    }

    #[inline]
    fn quantize_implicitly(&mut self, system: &impl System, variable: usize) {
        let now = self.state.now;
        let damping = self.damping(system, variable);
        let derivative = self.state.bands[variable].derivative;
        let [slope, bend, ..] = derivative.after(now - self.state.reviews[variable].last).0;
        let [old_x, old_q] = [&self.state.x, &self.state.q].map(|slots| slots[variable].from(now));
        // The terms that x has dropped matter, since stiffness magnifies them.
        let x = Some(Signal([old_x.value(), slope, 0.5 * bend, 0.0]))
            .filter(Signal::is_finite)
            .unwrap_or(old_x);
        let quantum = self.state.quantum.at(x.value());
        let Quantized { q, centre, duration } =
            self.state.method.implicit(x, old_q, -damping, quantum);
        self.state.bands[variable] = Band {
            centre,
            half_width: quantum,
            exit: now,
            end: after(now, duration),
            derivative,
            damping,
        };
        self.set_q(variable, q);
    }

    /// Minus the variable's entry on the diagonal of the Jacobian, if that is negative.
    #[inline]
    fn damping(&self, system: &impl System, variable: usize) -> f64 {
        let Self { layout, state, .. } = self;
        let values =
            Reader { now: state.now, layout, slots: &state.q, purpose: Purpose::Partial(variable) };
        let entry = system.__derivative(layout.variables.member(variable), &values).taylor().0[1];
        if entry < 0.0 && entry.is_finite() { -entry } else { 0.0 }
    }

    #[inline]
    fn set_q(&mut self, variable: usize, signal: Signal) {
        self.state.q[variable] = Trajectory { since: self.state.now, signal };
        self.stale.add_all(&self.state.readers[variable].of_q);
    }
}
