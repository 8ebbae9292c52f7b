//! The functions of the atomic model. A signal or an event that is found waits for λ, with a ta of 0.

use super::integrator::{Equations, Integrator};
use crate::base::info::ModelInfo;
use crate::base::{Clock, Deadline, Error, ErrorKind, Result};
use crate::event::{Course, Quantities};
use crate::kernel::engines::simulator::AtomicSimulator;
use crate::kernel::traits::{Atomic, HasEngine, Implements, Interface, Model, ReadBack};
use crate::modelling::continuous::numbers::Trajectory;
use crate::modelling::continuous::solver::Solver;

impl<E: Equations> HasEngine for Integrator<E> {
    type Engine = AtomicSimulator;

    #[inline]
    fn __read_back() -> Option<ReadBack<Self>> {
        E::__read_back()
    }
}

impl<E: Equations> Model for Integrator<E> {
    type Time = f64;
    type Inputs = E::__Inputs;
    type Outputs = E::__Outputs;

    fn info() -> &'static ModelInfo {
        E::__info()
    }
}

#[diagnostic::do_not_recommend]
impl<I: Interface<Time = f64>, E> Implements<I> for Integrator<E> where
    E: Equations<__Inputs = I::Inputs, __Outputs = I::Outputs>
{
}

impl<E: Equations> Atomic for Integrator<E> {
    fn start_at(&mut self, now: f64) {
        self.solver.start(&self.equations, now);
        self.is_started = true;
    }

    #[inline]
    fn ta(&self) -> f64 {
        Clock::new(self.solver.state.now, 0.0, 0.0).until(self.solver.deadline())
    }

    #[inline]
    fn __deadline(&self) -> Option<f64> {
        Some(self.solver.deadline())
    }

    #[inline]
    fn output(&self, y: &mut E::__Outputs, clock: Clock) {
        let state = &self.solver.state;
        for (signal, outgoing) in state.signals.iter().enumerate() {
            if let Some(latest) = outgoing.latest.filter(|_| outgoing.is_unsent) {
                E::__send_signal(signal, latest.from(clock.now()), y);
            }
        }
        if let Some(condition) = state.due.front() {
            let member = self.solver.layout.conditions.member(*condition);
            self.equations.__output(member, &self.solver.values(clock.now()), y);
        }
    }

    #[inline]
    fn internal(&mut self, clock: Clock) {
        let Self { equations, solver, .. } = self;
        solver.move_to(clock.now());
        solver.state.signals.iter_mut().for_each(|outgoing| outgoing.is_unsent = false);
        solver.react(equations);
        solver.advance(equations);
    }

    fn external(&mut self, x: &mut E::__Inputs, clock: Clock) -> Deadline {
        let Self { equations, solver, .. } = self;
        solver.move_to(clock.now());
        // Under Classic DEVS the input may come first, and must not hide an event of this instant.
        solver.advance(equations);
        solver.change(equations, |equations, values| E::__receive(equations, x, values));
        Deadline::At(solver.deadline())
    }

    fn quantities(model: &Self, quantities: &mut Quantities<'_>) {
        /// Of an array. They are spread over its whole length.
        const MOST_SHOWN: usize = 8;

        let Solver { layout, state, .. } = &model.solver;
        let curve =
            |trajectory: Trajectory| Course::Curve(trajectory.from(state.now).coefficients());
        for (declaration, name) in layout.names.variables.iter().enumerate() {
            let slots = layout.variables.numbers(declaration);
            let shown = slots.len().min(MOST_SHOWN);
            for index in (0..shown).map(|place| place * (slots.len() - 1) / (shown - 1).max(1)) {
                let course = curve(state.x[slots.start + index]);
                match layout.variables.lengths[declaration] {
                    Some(_) => quantities.add_course(format_args!("{name}[{index}]"), course),
                    None => quantities.add_course(name, course),
                }
            }
        }
        let signals = layout.names.signals.iter().zip(&state.signals);
        for (name, outgoing) in signals.filter(|(name, _)| !layout.names.variables.contains(name)) {
            quantities
                .add_course(name, outgoing.latest.map_or(Course::Curve([f64::NAN; 4]), curve));
        }
    }

    #[inline]
    fn __check(&self) -> Result<()> {
        self.solver.fault.clone().map_or(Ok(()), Err)
    }

    fn __check_edit(&self) -> Result<()> {
        if self.is_started {
            return Ok(());
        }
        let message = "an integrator was replaced by one that has not started; to change a variable or a \
                       parameter, inject a message for an `on` block";
        Err(Error::stated(ErrorKind::ShapeChanged, message))
    }
}
