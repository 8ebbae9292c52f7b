//! Evaluating the equations that are stale.

use std::cell::RefCell;
use std::format;
use std::mem;
use std::vec::Vec;

use super::layout::Kind;
use super::reader::{Purpose, Reader};
use super::state::{Band, Solver};
use super::system::System;
use crate::base::ErrorKind;
use crate::modelling::continuous::numbers::{
    Outlook, Signal, Trajectory, after, first_exit, with_outlook,
};

/// How long an approximation stands at first. Its Taylor terms may all be 0, as those of t⁵ are at 0, so
/// longer strides have to be earned.
const FIRST_STRIDE: f64 = 1e-9;
const STRIDE_GROWTH: f64 = 4.0;

/// The share of a quantum that the terms which a method drops may add up to.
const DROPPED_SHARE: f64 = 0.5;

impl Solver {
    /// Evaluates all that is stale.
    #[inline]
    pub(super) fn settle(&mut self, system: &impl System) {
        self.settle_derivatives(system);
        if !self.stale.others.is_empty() {
            self.settle_others(system);
        }
    }

    #[inline]
    pub(super) fn settle_derivatives(&mut self, system: &impl System) {
        while let Some(variable) = self.stale.derivatives.pop() {
            self.stale.is_listed[variable] = false;
            self.update_derivative(system, variable);
            self.schedule(variable);
        }
    }

    fn settle_others(&mut self, system: &impl System) {
        let mut others = mem::take(&mut self.stale.others);
        // Events of one instant happen in the order in which they are written.
        others.sort_unstable();
        for equation in others.drain(..) {
            self.stale.is_listed[equation] = false;
            match self.layout.kind(equation) {
                Kind::Signal(signal) => self.update_signal(system, equation, signal),
                Kind::Condition(condition) => self.update_condition(system, equation, condition),
                Kind::Derivative(_) => unreachable!("derivatives have a list of their own"),
            }
            self.schedule(equation);
        }
        self.stale.others = others;
    }

    /// Gives x the derivative that it has from now on.
    fn update_derivative(&mut self, system: &impl System, variable: usize) {
        let now = self.state.now;
        let order = self.state.method.order();
        let member = self.layout.variables.member(variable);
        let (derivative, mut outlook) = self
            .evaluate(variable, |values| system.__derivative(member, values))
            .unwrap_or_else(|outlook| (0.0.into(), outlook));
        let terms = derivative.taylor().0;

        let kept =
            |power: usize| if power <= order { terms[power - 1] / power as f64 } else { 0.0 };
        let mut x = Signal([self.state.x[variable].from(now).value(), terms[0], kept(2), kept(3)]);
        if !x.is_finite() || outlook.is_undefined {
            self.fail_undefined(variable, terms[0], outlook);
            x = Signal::constant(x.value());
        }
        self.state.x[variable] = Trajectory { since: now, signal: x };
        self.stale.add_all(&self.state.readers[variable].of_x);
        self.find_exit(variable);

        let dropped = [1, 2, 3].map(|power| if power < order { 0.0 } else { terms[power] });
        let is_exact = derivative.is_cubic() && dropped == [0.0; 3];
        if !is_exact {
            outlook.trust(derivative);
            limit_dropped(&mut outlook, dropped, &self.state.bands[variable], now);
        }
        self.state.bands[variable].derivative = Signal(terms);
        self.state.reviews[variable].is_exact = is_exact;
        self.plan_review(variable, outlook);
    }

    fn update_signal(&mut self, system: &impl System, equation: usize, signal: usize) {
        let (value, mut outlook) =
            match self.evaluate(equation, |values| system.__signal(signal, values)) {
                Ok(result) => result,
                Err(outlook) => return self.plan_review(equation, outlook),
            };
        let now = self.state.now;
        let polynomial = value.taylor();
        if !polynomial.is_finite() || outlook.is_undefined {
            self.fail_undefined(equation, value.value(), outlook);
        }
        if !value.is_cubic() {
            outlook.trust(value);
            // The last term stands for the first that is missing.
            outlook.limit((self.state.quantum.at(value.value()) / polynomial.0[3].abs()).cbrt());
        }
        let outgoing = &mut self.state.signals[signal];
        if outgoing.latest.is_none_or(|latest| latest.from(now) != polynomial) {
            outgoing.latest = Some(Trajectory { since: now, signal: polynomial });
            outgoing.is_unsent = true;
        }
        self.plan_review(equation, outlook);
    }

    fn update_condition(&mut self, system: &impl System, equation: usize, condition: usize) {
        let member = self.layout.conditions.member(condition);
        let (holds, outlook) = self
            .evaluate(equation, |values| system.__condition(member, values))
            .unwrap_or_else(|outlook| (false, outlook));
        if outlook.is_undefined {
            self.fail_undefined(equation, 0.0, outlook);
        }
        if !mem::replace(&mut self.state.conditions[condition].holds, holds) && holds {
            self.state.due.push_back(condition);
        }
        self.plan_review(equation, outlook);
    }

    /// Runs an equation, and notes what it reads. It has no result while it reads an input that has had no signal.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn evaluate<T>(
        &mut self,
        equation: usize,
        run: impl FnOnce(&Reader<'_>) -> T,
    ) -> Result<(T, Outlook), Outlook> {
        let Self { layout, state, reads, last_reads, .. } = self;
        let is_condition = equation >= layout.first_condition();
        reads.clear();
        let values = Reader {
            now: state.now,
            layout,
            slots: if is_condition { &state.x } else { &state.q },
            purpose: Purpose::Evaluation(RefCell::new(reads)),
        };
        let result = with_outlook(state.now, || run(&values));

        if !reads.iter().eq(&last_reads[equation]) {
            last_reads[equation].clone_from(reads);
            for slot in reads.iter() {
                let readers = &mut state.readers[*slot];
                let readers = if is_condition { &mut readers.of_x } else { &mut readers.of_q };
                if let Err(place) = readers.binary_search(&equation) {
                    readers.insert(place, equation);
                }
            }
        }
        if state.missing.iter().any(|input| reads.contains(input)) {
            return Err(Outlook::new(state.now));
        }
        Ok(result)
    }

    /// Finds when x - q leaves its band.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn find_exit(&mut self, variable: usize) {
        let now = self.state.now;
        let [x, q] = [&self.state.x, &self.state.q].map(|slots| slots[variable].from(now).0);
        let band = &mut self.state.bands[variable];
        let gap = x[0] - q[0] - band.centre;
        band.exit = if gap.abs() >= band.half_width {
            now
        } else {
            let inside = first_exit([gap, x[1] - q[1], x[2] - q[2], x[3]], band.half_width);
            after(now, inside).min(band.end)
        };
    }

    #[inline]
    fn plan_review(&mut self, equation: usize, mut outlook: Outlook) {
        let now = self.state.now;
        let review = &mut self.state.reviews[equation];
        if outlook.is_approximate {
            let earned =
                if review.stride > 0.0 { STRIDE_GROWTH * (now - review.last) } else { 0.0 };
            review.stride = review.stride.max(earned).max(FIRST_STRIDE);
            outlook.limit(review.stride);
        } else {
            review.stride = 0.0;
        }
        review.last = now;
        review.next = outlook.until;
    }

    #[cold]
    fn fail_undefined(&mut self, equation: usize, value: f64, outlook: Outlook) {
        const MOST_SHOWN: usize = 6;

        let slots =
            if equation >= self.layout.first_condition() { &self.state.x } else { &self.state.q };
        let mut reads = self.reads.clone();
        reads.sort_unstable();
        reads.dedup();
        let values = reads.iter().take(MOST_SHOWN).map(|slot| {
            format!(
                "`{}` is {:?}",
                self.layout.slot_name(*slot),
                slots[*slot].from(self.state.now).value()
            )
        });
        let values = Vec::from_iter(values).join(" and ");
        let place = if values.is_empty() { values } else { format!(" where {values}") };
        let name = self.layout.equation_name(equation);
        let message = if !value.is_finite() {
            format!("{name} is {value}{place}")
        } else if outlook.is_undefined {
            format!("{name} compares a NaN{place}")
        } else {
            format!(
                "{name} has no finite rate of change{place}; keep a function off a point where it has no \
                 derivative, as `x.max(1e-9).sqrt()` does"
            )
        };
        self.fail(ErrorKind::Failed, message);
    }
}

/// Ends `outlook` before the last Taylor terms of a derivative, which the method drops, can matter. That
/// is seldom before the next step, which evaluates it again.
#[inline]
fn limit_dropped(outlook: &mut Outlook, dropped: [f64; 3], band: &Band, now: f64) {
    let tolerance = DROPPED_SHARE * band.half_width;
    let duration = band.exit - now;
    let mut growth = 1.0;
    for (term, power) in dropped.into_iter().zip([1.0, 2.0, 3.0]) {
        growth *= duration;
        // An error in the derivative adds up, unless the variable forgets it sooner.
        let error = term.abs() * growth;
        let is_harmless =
            error * duration <= (power + 1.0) * tolerance || error <= band.damping * tolerance;
        if term == 0.0 || is_harmless {
            continue;
        }
        let adding_up = ((power + 1.0) * tolerance / term.abs()).powf(1.0 / (power + 1.0));
        let forgotten = (band.damping * tolerance / term.abs()).powf(1.0 / power);
        outlook.limit(if term.is_finite() { adding_up.max(forgotten) } else { FIRST_STRIDE });
    }
}
