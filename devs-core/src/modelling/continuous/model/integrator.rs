//! The model, and what can be asked of it.

use std::fmt::{self, Debug};

use crate::base::info::ModelInfo;
use crate::base::{Explorable, StateVector};
use crate::kernel::traits::ReadBack;
use crate::modelling::continuous::numbers::Signal;
use crate::modelling::continuous::solver::{
    Layout, Member, Method, Quantum, Reader, Solver, State, System, Watched, Writer,
};
use crate::ports::Ports;

/// The limit on variables, signals and conditions together.
const MOST_EQUATIONS: usize = 10_000_000;

/// A struct under [`equations!`](crate::continuous::equations), which alone implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no equations",
    label = "declare it in `equations!`"
)]
pub trait Equations: System + Debug {
    /// A struct with a field for each variable: an `f64`, or a `Vec` of them.
    type Values;

    #[doc(hidden)]
    type __Inputs: Ports;
    #[doc(hidden)]
    type __Outputs: Ports;

    #[doc(hidden)]
    fn __info() -> &'static ModelInfo;

    #[doc(hidden)]
    fn __read_back() -> Option<ReadBack<Integrator<Self>>>;

    #[doc(hidden)]
    fn __values(values: &Reader<'_>) -> Self::Values;

    #[doc(hidden)]
    fn __send_signal(signal: usize, polynomial: Signal, y: &mut Self::__Outputs);

    /// Sends the outputs of a `when`.
    #[doc(hidden)]
    fn __output(&self, condition: Member, values: &Reader<'_>, y: &mut Self::__Outputs);

    #[doc(hidden)]
    fn __receive(this: &mut Watched<'_, Self>, x: &mut Self::__Inputs, values: &mut Writer<'_>);
}

/// The atomic model that integrates the equations `E`. It has their ports, and its time base is `f64`.
///
/// ```
/// use devs_core::continuous::{Integrator, Method, Quantum, equations};
/// use devs_core::prelude::*;
///
/// equations! {
///     #[derive(Debug)]
///     struct Decay;
///     var x = 1.0;
///     der(x) = -x;
/// }
///
/// let mut sim = Simulator::parallel(Integrator::new(Decay, Method::Qss3, Quantum::absolute(1e-6)))?;
/// sim.run_until(1.0)?;
/// assert!((sim.model().values(sim.now()).x - (-1.0_f64).exp()).abs() < 1e-6);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Integrator<E> {
    pub(super) equations: E,
    pub(super) solver: Solver,
    pub(super) is_started: bool,
}

impl<E: Equations> Integrator<E> {
    /// A model whose variables have their first values.
    ///
    /// # Panics
    ///
    /// If there are more than ten million equations.
    #[track_caller]
    pub fn new(equations: E, method: Method, quantum: Quantum) -> Self {
        let layout = Layout::new(E::__NAMES, equations.__lengths());
        let count = layout.equations();
        assert!(
            count <= MOST_EQUATIONS,
            "there are {count} equations, and the limit is {MOST_EQUATIONS}"
        );
        let members = (0..layout.variables.len()).map(|variable| layout.variables.member(variable));
        let state = State::new(
            &layout,
            members.map(|member| equations.__first_value(member)),
            method,
            quantum,
        );
        Self { equations, solver: Solver::new(layout, state), is_started: false }
    }

    /// The variables at `now`, which is the time of the simulator. The model changes only at its steps, so
    /// it has to be told how much time has passed since.
    ///
    /// # Panics
    ///
    /// If `now` is before its last transition or past its next, since it keeps no history and cannot look ahead. Inside
    /// a flattened model whose clock lags that of the simulator, call [`latest_values`](Self::latest_values).
    #[track_caller]
    pub fn values(&self, now: f64) -> E::Values {
        let (last, next) = (self.solver.state.now, self.solver.deadline());
        // The clock inside a flattened model may round in its own way.
        let slack = now.abs() * 1e-12;
        let is_running = self.is_started && self.solver.fault.is_none();
        assert!(
            !is_running || (last - slack..=next + slack).contains(&now),
            "the values are known from time {last} to {next}, and not at {now}; pass the simulator's `now()`, or \
             call `latest_values`"
        );
        E::__values(&self.solver.values(now))
    }

    /// The variables at the model's last transition, for where the time is not at hand, as in a condition of a search.
    pub fn latest_values(&self) -> E::Values {
        E::__values(&self.solver.values(self.solver.state.now))
    }

    /// The struct with the parameters and modes.
    pub fn parameters(&self) -> &E {
        &self.equations
    }

    /// How many steps all variables have taken together.
    pub fn steps(&self) -> u64 {
        self.solver.state.steps
    }
}

impl<E: Explorable> Explorable for Integrator<E> {
    fn describe(&self, state: &mut StateVector) {
        (&self.equations, &self.solver.state).describe(state);
    }
}

/// The parameters, and then the variables at the last transition.
impl<E: Debug> Debug for Integrator<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A step of a large system must not cost its whole length in a trace.
        const MOST_SHOWN: usize = 8;

        let Solver { layout, state, .. } = &self.solver;
        let value = |slot: usize| state.x[slot].from(state.now).value();
        self.equations.fmt(f)?;
        let mut shown = f.debug_struct("");
        for (declaration, name) in layout.names.variables.iter().enumerate() {
            let slots = layout.variables.numbers(declaration);
            let list = fmt::from_fn(|f| {
                let mut list = f.debug_list();
                list.entries(slots.clone().take(MOST_SHOWN).map(value));
                if slots.len() > MOST_SHOWN { list.finish_non_exhaustive() } else { list.finish() }
            });
            match layout.variables.lengths[declaration] {
                Some(_) => shown.field(name, &list),
                None => shown.field(name, &value(slots.start)),
            };
        }
        shown.finish()
    }
}
