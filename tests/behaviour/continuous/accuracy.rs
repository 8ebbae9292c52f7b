//! Errors and steps, against theory and against SciPy.

use devs_core::continuous::{Integrator, Method, Quantum, equations};
use devs_core::prelude::*;
use devs_examples::inverters::Circuit;
use proptest::prelude::*;

use super::{METHODS, assert_near, start, values_at};
use crate::support::seeded;

equations! {
    /// x' = Ax, where A has the eigenvectors (1, `tilt[0]`) and (`tilt[1]`, 1), and x starts at their sum.
    #[derive(Clone, Copy, Debug)]
    struct Linear { rates: [f64; 2], tilt: [f64; 2] }

    var x = 1.0 + self.tilt[1];
    var y = 1.0 + self.tilt[0];

    let first = -self.rates[0] * (x - self.tilt[1] * y) / self.determinant();
    let second = -self.rates[1] * (y - self.tilt[0] * x) / self.determinant();
    der(x) = first + self.tilt[1] * second;
    der(y) = self.tilt[0] * first + second;
}

impl Linear {
    fn determinant(&self) -> f64 {
        1.0 - self.tilt[0] * self.tilt[1]
    }

    fn exact(&self, time: f64) -> [f64; 2] {
        let [first, second] = self.rates.map(|rate| (-rate * time).exp());
        [first + self.tilt[1] * second, self.tilt[0] * first + second]
    }

    /// Kofman's bound |V| |Re(Λ)⁻¹ Λ| |V⁻¹| ΔQ for a quantum of 1. The middle factor is 1 for real eigenvalues.
    fn bound(&self) -> [f64; 2] {
        let [a, b] = self.tilt.map(f64::abs);
        let [first, second] = [1.0 + b, 1.0 + a].map(|sum| sum / self.determinant());
        [first + b * second, a * first + second]
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_linear_system_keeps_to_the_published_bound(
        rates in [0.1..2.0, 0.1..20.0], tilt in [-0.7..0.7, -0.7..0.7], quantum in 1e-3..3e-2,
    ) {
        let system = Linear { rates, tilt };
        for method in METHODS {
            // That of LIQSS is twice as wide.
            let width = if matches!(method, Method::Liqss1 | Method::Liqss2) { 2.0 * quantum } else { quantum };
            let mut run = start(system, method, quantum);
            for time in (1..100).map(|step| f64::from(step) * 0.1) {
                let found = values_at(&mut run, time);
                let (exact, bound) = (system.exact(time), system.bound());
                prop_assert!((found.x - exact[0]).abs() <= bound[0] * width, "{method:?} at {time}");
                prop_assert!((found.y - exact[1]).abs() <= bound[1] * width, "{method:?} at {time}");
            }
        }
    }
}

equations! {
    #[derive(Debug)]
    struct VanDerPol { mu: f64 }

    var x = 2.0;
    var v = 0.0;

    der(x) = v;
    der(v) = self.mu * (1.0 - x * x) * v - x;
}

equations! {
    #[derive(Debug)]
    struct Robertson;

    var a = 1.0;
    var b = 0.0;
    var c = 0.0;

    der(a) = -0.04 * a + 1e4 * b * c;
    der(b) = 0.04 * a - 1e4 * b * c - 3e7 * b * b;
    der(c) = 3e7 * b * b;
}

/// The numbers on each line of SciPy's results for a system.
fn scipy(system: &str) -> Vec<Vec<f64>> {
    let lines = include_str!("../../reference/equations.txt").lines();
    let lines = lines.filter_map(|line| line.strip_prefix(system)?.strip_prefix(' '));
    let rows = Vec::from_iter(
        lines.map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()),
    );
    assert!(!rows.is_empty());
    rows
}

#[test]
fn the_steps_grow_with_the_root_of_the_order() {
    let cases = [
        (Method::Qss1, 1.0, 1e-2),
        (Method::Qss2, 2.0, 1e-4),
        (Method::Qss3, 3.0, 1e-6),
        (Method::Liqss1, 1.0, 1e-2),
        (Method::Liqss2, 2.0, 1e-4),
    ];
    for (method, order, quantum) in cases {
        let [coarse, fine] = [quantum, quantum / 64.0].map(|quantum| {
            let mut run = start(VanDerPol { mu: 1.0 }, method, quantum);
            run.run_until(6.0).unwrap();
            run.model().steps() as f64
        });
        assert_near(&[(fine / coarse).log(64.0)], &[1.0 / order], 0.02);
    }
}

#[test]
fn van_der_pol_is_as_in_scipy() {
    for (method, quantum) in METHODS.into_iter().zip([1e-3, 1e-6, 1e-9, 1e-3, 1e-6]) {
        let mut run = start(VanDerPol { mu: 1.0 }, method, quantum);
        for row in scipy("van-der-pol-1") {
            let found = values_at(&mut run, row[0]);
            assert_near(&[found.x, found.v], &row[1..], 30.0 * quantum);
        }
    }
}

#[test]
fn a_stiff_van_der_pol_is_as_in_scipy_in_few_steps() {
    let quantum = Quantum::absolute(1e-7).relative(1e-5);
    let mut run =
        Simulator::parallel(Integrator::new(VanDerPol { mu: 1000.0 }, Method::Liqss2, quantum))
            .unwrap();
    for row in scipy("van-der-pol-1000") {
        assert_near(&[values_at(&mut run, row[0]).x], &row[1..2], 1e-3);
    }
    // An explicit method needs millions.
    assert!(run.model().steps() < 40_000, "{}", run.model().steps());
}

#[test]
fn robertsons_reactions_are_as_in_scipy_in_few_steps() {
    for (method, share, most_steps) in
        [(Method::Liqss1, 1e-3, 50_000), (Method::Liqss2, 1e-6, 50_000)]
    {
        let quantum = Quantum::absolute(1e-6 * share).relative(share);
        let mut run = Simulator::parallel(Integrator::new(Robertson, method, quantum)).unwrap();
        for row in scipy("robertson") {
            let found = values_at(&mut run, row[0]);
            assert_near(
                &[found.a / row[1], found.b / row[2], found.c / row[3]],
                &[1.0; 3],
                30.0 * share,
            );
        }
        assert!(run.model().steps() < most_steps, "{method:?}: {}", run.model().steps());
    }
}

fn circuit_after_its_pulse(stages: usize, quantum: f64) -> Circuit {
    let mut sim =
        Simulator::parallel(Circuit::new(stages, Method::Liqss2, Quantum::absolute(quantum)))
            .unwrap();
    sim.run_until(60.0).unwrap();
    sim.into_model()
}

#[test]
fn a_pulse_leaves_the_inverters_as_in_scipy() {
    assert_near(
        &circuit_after_its_pulse(20, 1e-5).chain.parameters().edges,
        &scipy("inverters-20")[0],
        1e-3,
    );
}

#[test]
fn the_steps_of_the_inverters_grow_as_their_number() {
    let [short, long] =
        [40, 160].map(|stages| circuit_after_its_pulse(stages, 1e-2).chain.steps() as f64);
    assert_near(&[long / short], &[4.0], 0.2);
}

#[test]
fn a_step_evaluates_only_the_equations_that_read_its_variable() {
    use std::cell::Cell;

    equations! {
        /// Pairs, of which only the first moves.
        #[derive(Debug)]
        struct Springs { evaluations: Vec<Cell<u32>> }

        var x[i] = if i == 0 { 1.0 } else { 0.0 } for i in 0..self.evaluations.len();
        der(x[i]) = {
            self.evaluations[i].update(|count| count + 1);
            if i.is_multiple_of(2) { x[i + 1] } else { -x[i - 1] }
        };
        when x[0] < 0.0 { x[0] = 1.0; }
    }

    let mut run = start(Springs { evaluations: vec![Cell::new(0); 1000] }, Method::Qss2, 1e-4);
    let at_start = run.model().parameters().evaluations.clone();
    run.run_until(10.0).unwrap();
    let evaluations = &run.model().parameters().evaluations;
    assert!(evaluations[1].get() > 100);
    assert_eq!(evaluations[2..], at_start[2..]);
}

#[test]
fn a_derivative_that_only_time_changes_is_followed() {
    equations! {
        #[derive(Debug)]
        struct Forced;

        var wave = 0.0;
        var flat = 0.0;
        var pulse = 0.0;
        var stiff = 1.0;

        der(wave) = time.cos();
        // All its Taylor terms are 0 at first.
        der(flat) = 6.0 * (time / 10.0).powi(5) / 10.0;
        der(pulse) = (-(time - 5.0).powi(2)).exp();
        der(stiff) = -100.0 * (stiff - time.cos()) - time.sin();
    }

    for (method, quantum) in METHODS.into_iter().zip([1e-3, 1e-5, 1e-7, 1e-3, 1e-5]) {
        let found = values_at(&mut start(Forced, method, quantum), 10.0);
        let expected = [10.0_f64.sin(), 1.0, std::f64::consts::PI.sqrt(), 10.0_f64.cos()];
        assert_near(&[found.wave, found.flat, found.pulse, found.stiff], &expected, 15.0 * quantum);
    }
}

#[test]
fn a_function_that_is_flat_at_first_is_not_stepped_over() {
    use std::f64::consts::PI;

    equations! {
        #[derive(Debug)]
        struct Late;

        var bell = 0.0;
        var peak = 0.0;
        var friction = 1.0;
        var day = 0.0;

        der(bell) = (-4.0 * (time - 50.0).powi(2)).exp();
        der(peak) = 1.0 + 1.0 / (1.0 + (100.0 * (time - 30.0)).powi(2));
        der(friction) = 0.3 - (2000.0 * friction).tanh();
        der(day) = time.rem_euclid(24.0);
    }

    for method in [Method::Qss2, Method::Qss3, Method::Liqss2] {
        let found = values_at(&mut start(Late, method, 1e-5), 60.0);
        let expected =
            [PI.sqrt() / 2.0, 60.0 + 3000.0_f64.atan() / 50.0, 0.3_f64.atanh() / 2000.0, 648.0];
        assert_near(&[found.bell, found.peak, found.friction, found.day], &expected, 3e-4);
    }
}

#[test]
fn a_diode_charges_a_capacitor_as_in_scipy() {
    equations! {
        #[derive(Debug)]
        struct Rectifier;

        var voltage = 0.0;

        let diode = 1e-12 * ((10.0 * (100.0 * std::f64::consts::PI * time).sin() - voltage) / 0.026).exp_m1();
        der(voltage) = (diode - voltage / 1000.0) / 1e-4;
    }

    for method in [Method::Qss2, Method::Qss3, Method::Liqss1, Method::Liqss2] {
        let found = values_at(&mut start(Rectifier, method, 1e-3), 0.1);
        assert_near(&[found.voltage], &[8.1057], 0.01);
    }
}
