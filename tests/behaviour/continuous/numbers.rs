//! The rates of change of `Real`, and the roots of signals.

use devs_core::continuous::{Method, Real, Signal, Threshold, equations};
use devs_core::testing::Trial;
use proptest::prelude::*;

use super::{assert_near, integrator};
use crate::support::seeded;

equations! {
    #[outputs(out: Signal)]
    #[derive(Debug)]
    struct Function(fn(Real) -> Real);
    signal out = (self.0)(0.4 + time);
}

#[test]
fn each_function_has_the_value_and_the_slope_of_its_namesake() {
    macro_rules! each {
        ($($function:ident($($argument:expr),*))*) => {
            [$((Function(|x| x.$function($($argument),*)), (|x| x.$function($($argument),*)) as fn(f64) -> f64)),*]
        };
    }
    let functions = each!(
        sqrt() cbrt() recip() exp() exp_m1() ln() ln_1p() log10() sin() cos() tan() asin() acos() atan()
        sinh() cosh() tanh() abs() signum() floor() powi(-2) powi(5) powf(1.7) atan2(-2.0) max(0.3) min(0.3) clamp(0.5, 0.6)
    );
    for (function, plain) in functions {
        let response =
            Trial::parallel(integrator(function, Method::Qss3, 1e-3)).run_until(0.0).unwrap();
        let [(_, signal)] = response.on(|y| &y.out)[..] else { panic!("no single signal") };
        let slope = (plain(0.4 + 1e-6) - plain(0.4 - 1e-6)) / 2e-6;
        assert_near(&signal.coefficients()[..2], &[plain(0.4), slope], 1e-7);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_threshold_finds_each_root_of_a_cubic(
        first in -6.0..3.0_f64, ratios in [0.01..4.0_f64, 0.01..4.0_f64], scale in -9.0..9.0_f64, sign in prop_oneof![Just(-1.0), Just(1.0)],
    ) {
        let [a, b, c] = [first, first + ratios[0], first + ratios[0] + ratios[1]].map(|power| 10.0_f64.powf(power));
        let cubic = [-a * b * c, a * b + b * c + a * c, -a - b - c, 1.0].map(|term| term * sign * 10.0_f64.powf(scale));
        let response = Trial::parallel(Threshold::new(0.0, 0.0)).input(0.0, |x| x.signal.send(Signal::polynomial(cubic))).run().unwrap();
        let (times, sides): (Vec<_>, Vec<_>) = response.on(|y| &y.above).into_iter().unzip();
        prop_assert_eq!(sides, [sign < 0.0, sign > 0.0, sign < 0.0, sign > 0.0]);
        assert_near(&[times[1] / a, times[2] / b, times[3] / c], &[1.0; 3], 1e-10);
    }
}
