//! Equations that cannot be followed.

use devs_core::continuous::{Equations, Method, Signal, equations};
use devs_core::{Error, ErrorKind, Simulator};

use super::{METHODS, assert_near, integrator, start, values_at};

fn fault<E: Equations>(equations: E, method: Method) -> Error {
    Simulator::parallel(integrator(equations, method, 1e-2))
        .and_then(|mut sim| sim.run_until(1e3))
        .unwrap_err()
}

#[track_caller]
fn assert_says(error: &Error, kind: ErrorKind, words: &str) {
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

equations! {
    #[derive(Debug)]
    struct Tank { first: f64, inflow: f64, least: f64 }

    var level[i] = if i == 1 { self.first } else { 1.0 } for i in 0..2;
    der(level[i]) = if i == 1 { self.inflow - level[i].max(self.least).sqrt() } else { 0.0 };
}

#[test]
fn a_nan_names_its_equation_and_what_that_read() {
    for method in METHODS {
        let error = fault(Tank { first: -1.0, inflow: 0.0, least: f64::MIN }, method);
        assert_eq!(
            error.to_string(),
            "<tank> at time 0: `der(level[1])` is NaN where `level[1]` is -1.0"
        );
        let error = fault(Tank { first: f64::NAN, inflow: 0.0, least: 0.0 }, method);
        assert_says(&error, ErrorKind::Failed, "`level[1]` has been given the value NaN");
        let error = fault(Tank { first: 1.0, inflow: -1.0, least: f64::MIN }, method);
        assert_says(&error, ErrorKind::Failed, "`der(level[1])`");
        assert_near(&[error.time().to_f64()], &[2.0 - 2.0 * 2.0_f64.ln()], 0.03);
    }
}

#[test]
fn an_undefined_rate_of_change_is_an_error_and_its_advice_works() {
    let error = fault(Tank { first: 0.0, inflow: 1.0, least: 0.0 }, Method::Qss2);
    assert_says(
        &error,
        ErrorKind::Failed,
        "`der(level[1])` has no finite rate of change where `level[1]` is 0.0",
    );
    for method in METHODS {
        let mut filling = start(Tank { first: 0.0, inflow: 1.0, least: 1e-9 }, method, 1e-3);
        assert_near(&values_at(&mut filling, 30.0).level, &[1.0, 1.0], 2e-3);
        let mut draining = start(Tank { first: 1.0, inflow: 0.0, least: 1e-12 }, method, 1e-3);
        assert_near(&values_at(&mut draining, 30.0).level, &[1.0, 0.0], 2e-3);
    }
}

#[test]
fn a_nan_in_a_condition_is_not_taken_for_false() {
    equations! {
        #[derive(Debug)]
        struct Gauge;
        var x = -1.0;
        der(x) = 0.0;
        when x.ln() > 1.0 {}
    }
    assert_says(
        &fault(Gauge, Method::Qss2),
        ErrorKind::Failed,
        "`when x.ln() > 1.0` compares a NaN where `x` is -1.0",
    );
}

#[test]
fn endless_bounces_are_an_error_at_their_limit_and_never_pass_the_floor() {
    equations! {
        #[derive(Debug)]
        struct Ball { floor: f64, restitution: f64 }
        var height = self.floor + 10.0;
        var velocity = 0.0;
        der(height) = velocity;
        der(velocity) = -9.81;
        when height < self.floor { velocity *= -self.restitution; }
    }

    for method in [Method::Qss2, Method::Qss3, Method::Liqss2] {
        for floor in [0.0, 1.0, -300.0] {
            for restitution in [0.01, 0.1, 0.3, 0.5, 0.8, 0.95] {
                let error = fault(Ball { floor, restitution }, method);
                assert_says(&error, ErrorKind::ZeroDelayLoop, "`when height < self.floor` pile up");
                let limit = (20.0_f64 / 9.81).sqrt() * (1.0 + restitution) / (1.0 - restitution);
                assert_near(&[error.time().to_f64()], &[limit], 1e-5);
            }
        }
    }
}

#[test]
fn a_switch_without_hysteresis_is_an_error() {
    equations! {
        #[derive(Debug)]
        struct Relay { is_on: bool }
        var x = 19.0;
        der(x) = if self.is_on { 1.0 } else { -0.5 };
        when x > 20.0 { self.is_on = false; }
        when x < 20.0 { self.is_on = true; }
    }

    for method in METHODS {
        let error = fault(Relay { is_on: true }, method);
        assert_says(&error, ErrorKind::ZeroDelayLoop, "20.0` pile up");
        assert_near(&[error.time().to_f64()], &[1.0], 1e-9);
    }
}

#[test]
fn a_solution_that_grows_without_bound_is_an_error() {
    equations! {
        #[derive(Debug)]
        struct Explosion;
        var x = 1.0;
        der(x) = x * x;
    }
    let quantum = devs_core::continuous::Quantum::absolute(1e-4).relative(1e-4);
    let model = devs_core::continuous::Integrator::new(Explosion, Method::Qss3, quantum);
    let error = Simulator::parallel(model).unwrap().run().unwrap_err();
    assert!(error.to_string().contains("`der(x)`"), "{error}");
    assert_near(&[error.time().to_f64()], &[1.0], 1e-3);
}

#[test]
fn an_input_without_a_signal_is_an_error_as_soon_as_time_passes() {
    equations! {
        #[inputs(volume: Signal)]
        #[derive(Debug)]
        struct Gas;
        var x = 0.0;
        der(x) = 1.0 / volume;
    }

    let error = fault(Gas, Method::Qss2);
    assert_says(
        &error,
        ErrorKind::Failed,
        "<gas> at time 1e-9: the input `volume` has had no signal",
    );
    let mut run = start(Gas, Method::Qss2, 1e-2);
    run.inject(|x| x.volume.send(Signal::constant(4.0))).unwrap();
    assert_eq!(values_at(&mut run, 2.0).x, 0.5);
}

#[test]
fn an_edit_cannot_put_in_an_integrator_that_has_not_started() {
    let tank = || Tank { first: 1.0, inflow: 0.0, least: 0.0 };
    let mut run = start(tank(), Method::Qss2, 1e-2);
    let error = run.edit(|model| *model = integrator(tank(), Method::Qss2, 1e-2)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ShapeChanged);
}
