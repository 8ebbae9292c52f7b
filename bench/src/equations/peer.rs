//! A system of equations in diffsol.

use diffsol::{
    FaerSparseLU, FaerSparseMat, NalgebraLU, NalgebraMat, OdeBuilder, OdeEquations,
    OdeSolverMethod, OdeSolverStopReason, Vector,
};

#[derive(Clone, Copy)]
pub enum PeerMethod {
    /// Tsit45.
    Explicit,
    Bdf,
}

pub trait System {
    const IS_SPARSE: bool;

    fn first_values(&self) -> Vec<f64>;

    fn derivatives(&self, x: &[f64], time: f64, derivatives: &mut [f64]);

    /// The product of the Jacobian and `v`.
    fn jacobian_times(&self, x: &[f64], time: f64, v: &[f64], product: &mut [f64]);

    /// The times at which an input has a corner, and then the end.
    fn stops(&self) -> Vec<f64>;

    /// The level whose crossings by the last variable are noted.
    fn level(&self) -> Option<f64>;
}

pub struct Solution {
    pub crossings: Vec<f64>,
    pub last_values: Vec<f64>,
}

pub fn solve<S: System>(
    system: &S,
    method: PeerMethod,
    tolerance: f64,
) -> anyhow::Result<Solution> {
    let first = system.first_values();
    macro_rules! problem {
        ($matrix:ty) => {{
            let mut problem = OdeBuilder::<$matrix>::new()
                .rtol(tolerance)
                .atol([tolerance])
                .use_coloring(S::IS_SPARSE)
                .rhs_implicit(
                    |x, _, time, derivatives| system.derivatives(x, time, derivatives),
                    |x, _, time, v, product| system.jacobian_times(x, time, v, product),
                )
                .init(|_, _, x| x.copy_from_slice(&first), first.len())
                .build()?;
            // Its limits on effort are meant for smaller problems.
            problem.ode_options.max_number_timesteps = usize::MAX;
            problem.ode_options.max_nonlinear_solver_failures = usize::MAX;
            problem.ode_options.max_error_test_failures = usize::MAX;
            problem
        }};
    }
    match method {
        PeerMethod::Explicit => run(system, problem!(NalgebraMat<f64>).tsit45()?),
        PeerMethod::Bdf if S::IS_SPARSE => {
            run(system, problem!(FaerSparseMat<f64>).bdf::<FaerSparseLU<f64>>()?)
        }
        PeerMethod::Bdf => run(system, problem!(NalgebraMat<f64>).bdf::<NalgebraLU<f64>>()?),
    }
}

fn run<'a, E: OdeEquations<T = f64> + 'a>(
    system: &impl System,
    mut solver: impl OdeSolverMethod<'a, E>,
) -> anyhow::Result<Solution> {
    let last = solver.state().y.len() - 1;
    let is_above = |x: &E::V| system.level().is_some_and(|level| x.get_index(last) > level);
    let mut crossings = Vec::new();
    for stop in system.stops() {
        solver.set_stop_time(stop)?;
        loop {
            let (mut before, was_above) = (solver.state().t, is_above(solver.state().y));
            let reason = solver.step()?;
            if is_above(solver.state().y) != was_above {
                let mut after = solver.state().t;
                for _ in 0..30 {
                    let middle = 0.5 * (before + after);
                    if is_above(&solver.interpolate(middle)?) == was_above {
                        before = middle
                    } else {
                        after = middle
                    }
                }
                crossings.push(after);
            }
            if matches!(reason, OdeSolverStopReason::TstopReached) {
                break;
            }
        }
    }
    Ok(Solution { crossings, last_values: solver.state().y.clone_as_vec() })
}
