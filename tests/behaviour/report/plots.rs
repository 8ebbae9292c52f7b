//! What the report keeps of a quantity.

use devs_core::continuous::{Integrator, Method, Quantum};
use devs_core::prelude::*;
use devs_core::report::Report;
use devs_core::trace::Filter;
use devs_examples::ball::Ball;

use super::{data, points};

#[atomic]
#[outputs(noise: u64)]
#[derive(Debug)]
enum Noisy {
    #[ta(1)]
    #[output(noise(_0 % 7))]
    #[internal(At(*_0 + 1))]
    #[quantities(level = if _0 % 20_011 == 0 { 100 + _0 } else { _0 % 7 })]
    At(u64),
}

fn ball() -> Integrator<Ball> {
    Integrator::new(Ball::new(10), Method::Qss3, Quantum::absolute(1e-3))
}

#[test]
fn a_long_run_is_thinned_and_keeps_each_peak() {
    let mut sim = Simulator::parallel(Noisy::At(0)).unwrap().trace(Report::new());
    sim.run_until(70_000.0).unwrap();
    let level = points(sim.tracer(), "level");
    assert!(level.len() <= 40_000 && level.is_sorted_by_key(|point| point.0));
    let peaks = Vec::from_iter(level.into_iter().filter(|(_, value)| *value >= 100.0));
    assert_eq!(peaks, [0.0, 20_011.0, 40_022.0, 60_033.0].map(|time| (time, 100.0 + time)));
}

#[test]
fn each_message_of_a_numeric_port_is_a_point() {
    let mut sim = Simulator::parallel(Noisy::At(5)).unwrap().trace(Report::new());
    sim.run_until(3.0).unwrap();
    assert_eq!(points(sim.tracer(), "!noise"), [(1.0, 5.0), (2.0, 6.0), (3.0, 0.0)]);
}

#[test]
fn a_curve_is_followed_between_steps_and_through_its_top() {
    let mut sim = Simulator::parallel(ball()).unwrap().trace(Report::new());
    sim.run_until(3.0).unwrap();
    let height = points(sim.tracer(), "height");
    let (fall, rise) = height.split_at(height.partition_point(|(time, _)| *time < 1.42));
    assert!(
        fall.len() > 20
            && fall.iter().all(|(time, value)| (value - 10.0 + 4.905 * time * time).abs() < 1e-9)
    );
    assert!((rise.iter().map(|point| point.1).fold(0.0, f64::max) - 6.4).abs() < 1e-9);
    assert_eq!(rise.last().unwrap().0, 3.0);
}

#[test]
fn a_window_starts_with_the_values_that_hold_then() {
    let mut sim =
        Simulator::parallel(ball()).unwrap().trace(Filter::new(Report::new()).between(1.0, 1.25));
    sim.run_until(3.0).unwrap();
    let report = sim.tracer().inner();
    let height = points(report, "height");
    assert!(
        height[0].0 == 1.0
            && (height[0].1 - 5.095).abs() < 1e-9
            && height.last().unwrap().0 == 1.25,
        "{height:?}"
    );
    assert_eq!(data(report, "run")["transitions"], 0);
}
