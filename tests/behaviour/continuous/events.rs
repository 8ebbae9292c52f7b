//! State events, time events, modes and inputs.

use std::f64::consts::{PI, TAU};

use devs_core::continuous::{Method, equations};
use devs_core::testing::Trial;
use devs_examples::ball::Ball;

use super::{METHODS, assert_near, integrator, start, values_at};
use crate::support::under_both;

#[test]
fn a_ball_bounces_at_the_roots_whatever_the_quantum() {
    let fall = (20.0_f64 / 9.81).sqrt();
    let expected = Vec::from_iter((0..60).map(|bounce| fall * (9.0 - 8.0 * 0.8_f64.powi(bounce))));
    for method in [Method::Qss2, Method::Qss3, Method::Liqss2] {
        for quantum in [1.0, 1e-4] {
            let mut run = start(Ball::new(60), method, quantum);
            run.run().unwrap();
            assert_near(&run.model().parameters().bounces, &expected, 1e-11);
        }
    }
    let mut run = start(Ball::new(3), Method::Qss1, 1e-3);
    run.run().unwrap();
    assert_near(&run.model().parameters().bounces, &expected[..3], 1e-3);
}

#[test]
fn an_output_shows_the_values_before_the_block() {
    under_both!(|formalism| {
        let response =
            Trial::new(integrator(Ball::new(2), Method::Qss2, 0.1), formalism).run().unwrap();
        let speeds = Vec::from_iter(response.on(|y| &y.impact).into_iter().map(|(_, speed)| speed));
        let first = (20.0_f64 * 9.81).sqrt();
        assert_near(&speeds, &[first, 0.8 * first], 1e-12);
    });
}

#[test]
fn each_direction_of_a_curved_crossing_is_found_though_no_variable_steps() {
    equations! {
        #[derive(Debug, Default)]
        struct Wheel { rises: Vec<f64>, falls: Vec<f64>, grazes: Vec<f64> }

        var angle = 0.0;
        der(angle) = 1.0;

        when angle.sin() > 0.5 { self.rises.push(time); }
        when angle.sin() < -0.5 { self.falls.push(time); }
        when angle.sin() > 0.9999 { self.grazes.push(time); }
    }

    let mut run = start(Wheel::default(), Method::Qss2, 1e-3);
    run.run_until(20.0 * TAU).unwrap();
    let each_turn = |first: f64| Vec::from_iter((0..20).map(|turn| first + f64::from(turn) * TAU));
    let wheel = run.model().parameters();
    assert_near(&wheel.rises, &each_turn(PI / 6.0), 1e-11);
    assert_near(&wheel.falls, &each_turn(7.0 * PI / 6.0), 1e-11);
    assert_near(&wheel.grazes, &each_turn(0.9999_f64.asin()), 1e-10);
    assert_eq!(run.model().steps(), 0);
}

#[test]
fn a_branch_in_a_derivative_switches_on_time() {
    equations! {
        #[derive(Debug)]
        struct Kinks;

        var ramp = 0.0;
        var late = 0.0;
        var folded = 0.0;
        var stairs = 0.0;

        der(ramp) = 1.0;
        der(late) = if ramp > 2.5 { 1.0 } else { 0.0 };
        der(folded) = (ramp - 1.0).abs().clamp(0.0, 2.0);
        der(stairs) = ramp.floor();
    }

    for method in [Method::Qss2, Method::Qss3, Method::Liqss2] {
        let found = values_at(&mut start(Kinks, method, 0.5), 4.0);
        assert_near(&[found.late, found.folded, found.stairs], &[1.5, 4.5, 6.0], 1e-12);
    }
}

#[test]
fn time_events_are_exact_and_one_that_holds_at_the_start_happens_then() {
    equations! {
        #[outputs(tick: u32)]
        #[derive(Debug)]
        struct Metronome { count: u32 }

        #[output(tick(self.count))]
        when time >= 0.1 * f64::from(self.count) { self.count += 1; }
    }

    for method in METHODS {
        let response = Trial::classic(integrator(Metronome { count: 0 }, method, 1.0))
            .run_until(9.95)
            .unwrap();
        let expected = Vec::from_iter((0..100).map(|count| (0.1 * f64::from(count), count)));
        assert_eq!(response.on(|y| &y.tick), expected);
    }
}

equations! {
    /// Tanks that fill, and are emptied when they are full.
    #[inputs(rate: f64, pour: (usize, f64))]
    #[outputs(full: usize)]
    #[derive(Debug)]
    struct Tanks { rate: f64 }

    var level[i] = i as f64 for i in 0..3;
    var emptied = 0.0;

    der(level[i]) = self.rate;
    der(emptied) = 0.0;

    #[output(full(i))]
    when level[i] >= 4.0 for i in 0..3 {
        emptied += level[i];
        level[i] = 0.0;
    }
    on rate(0.0) {}
    on rate(new) { self.rate = new; }
    on pour((tank, amount)) {
        if amount < 0.0 {
            return;
        }
        level[tank] += amount;
    }
}

#[test]
fn inputs_change_parameters_and_variables() {
    for method in METHODS {
        under_both!(|formalism| {
            let response = Trial::new(integrator(Tanks { rate: 1.0 }, method, 0.25), formalism)
                .input(0.5, |x| x.pour.extend([(0, 3.0), (0, 1.5), (1, -9.0)]))
                .input(1.0, |x| x.rate.extend([2.0, 0.0]))
                .run_until(2.25)
                .unwrap();
            let (times, tanks): (Vec<_>, Vec<_>) = response.on(|y| &y.full).into_iter().unzip();
            assert_eq!(tanks, [0, 2, 1]);
            assert_near(&times, &[0.5, 1.5, 2.0], 1e-12);
            let values = response.model().values(2.25);
            assert_near(&values.level, &[3.0, 0.5, 1.5], 1e-12);
            assert_near(&[values.emptied], &[13.0], 1e-12);
        });
    }
}

#[test]
fn an_input_does_not_hide_an_event_of_its_instant() {
    under_both!(|formalism| {
        let response = Trial::new(integrator(Tanks { rate: 1.0 }, Method::Qss2, 0.25), formalism)
            .input(2.0, |x| x.rate.send(-1.0))
            .run_until(3.0)
            .unwrap();
        assert_eq!(response.on(|y| &y.full), [(2.0, 2)]);
    });
}

#[test]
fn a_generic_system_takes_its_law_from_a_type() {
    use devs_core::continuous::Real;

    trait Law {
        fn rate(x: Real) -> Real;
    }

    #[derive(Debug)]
    struct Halving;

    impl Law for Halving {
        fn rate(x: Real) -> Real {
            -x * 2.0_f64.ln()
        }
    }

    equations! {
        #[derive(Debug)]
        struct Decay<L: Law>(L, f64);
        var x = self.1;
        der(x) = L::rate(x);
    }

    assert_near(
        &[values_at(&mut start(Decay(Halving, 8.0), Method::Qss3, 1e-6), 2.0).x],
        &[2.0],
        1e-6,
    );
}
