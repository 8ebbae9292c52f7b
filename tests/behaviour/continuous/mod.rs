//! Differential equations, by quantized-state integration.

mod accuracy;
mod coupling;
mod events;
mod faults;
mod numbers;

use devs_core::continuous::{Equations, Integrator, Method, Quantum};
use devs_core::{Parallel, Simulator};

const METHODS: [Method; 5] =
    [Method::Qss1, Method::Qss2, Method::Qss3, Method::Liqss1, Method::Liqss2];

type Run<E> = Simulator<Integrator<E>, Parallel>;

fn integrator<E: Equations>(equations: E, method: Method, quantum: f64) -> Integrator<E> {
    Integrator::new(equations, method, Quantum::absolute(quantum))
}

fn start<E: Equations>(equations: E, method: Method, quantum: f64) -> Run<E> {
    Simulator::parallel(integrator(equations, method, quantum)).unwrap()
}

fn values_at<E: Equations>(run: &mut Run<E>, time: f64) -> E::Values {
    run.run_until(time).unwrap();
    run.model().values(time)
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = |(found, expected): (&f64, &f64)| (found - expected).abs() <= tolerance;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{found:?} is not within {tolerance} of {expected:?}"
    );
}
