//! The examples that integrate equations.

use crate::{example, outcome, printed};

#[test]
fn ball_prints_the_time_of_each_bounce() {
    let fall = (20.0_f64 / 9.81).sqrt();
    let times = Vec::from_iter(
        printed("ball --quantum 0.1 --bounces 3").lines().map(|line| line.parse::<f64>().unwrap()),
    );
    assert_eq!(times.len(), 3);
    for (time, falls) in times.into_iter().zip([1.0, 2.6, 3.88]) {
        assert!((time - falls * fall).abs() < 1e-12, "{time}");
    }
    assert_eq!(printed("ball --bounces 0"), "");
}

#[test]
fn ball_refuses_a_bad_quantum_and_endless_bounces() {
    for (flags, code, words) in [
        ("--quantum -1", 2, "a quantum is a positive number"),
        ("--bounces 1000", 1, "at time 12.85"),
    ] {
        let (status, _, errors) = outcome(&mut example(&format!("ball {flags}")));
        assert!(status == code && errors.contains(words), "{errors}");
    }
}

#[test]
fn thermostat_and_inverters_print_their_results() {
    let day = printed("thermostat");
    assert!(day.starts_with("minute,temperature\n0,15.00\n") && day.lines().count() == 26, "{day}");
    // Heating stops at 21. From there the burner rests for 30 minutes, in air of 3 degrees at the least.
    let coldest = 3.0 + 18.0 * (-30.0_f64 / 120.0).exp();
    let temperatures =
        day.lines().skip(2).map(|line| line.split_once(',').unwrap().1.parse::<f64>().unwrap());
    assert!(
        temperatures.into_iter().all(|degrees| (coldest - 0.01..21.01).contains(&degrees)),
        "{day}"
    );
    let chain = printed("inverters --stages 20 --quantum 0.00001");
    assert!(chain.starts_with("edge at 10.968\nedge at 20.698\nsteps "), "{chain}");
}
