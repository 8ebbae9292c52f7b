//! The helper for testing one model.

use devs_core::testing::Trial;

use crate::support::Relay;

#[test]
fn inputs_come_in_the_order_of_their_times_and_none_after_the_limit() {
    let trial = Trial::classic(Relay::Empty)
        .input(9.0, |x| x.input.send(90))
        .input(5.0, |x| x.input.send(50));
    let response = trial.input(2.0, |x| x.input.send(20)).run_until(5.0).unwrap();
    assert_eq!((response.on(|y| &y.out), response.model()), (vec![(3.0, 21)], &Relay::Holding(50)));
}

#[test]
fn an_input_at_a_deadline_follows_the_formalism() {
    let classic = Trial::classic(Relay::Holding(0)).input(1.0, |x| x.input.send(10)).run().unwrap();
    let parallel =
        Trial::parallel(Relay::Holding(0)).input(1.0, |x| x.input.send(10)).run().unwrap();
    assert_eq!([classic.to_string(), parallel.to_string()], ["2 out 11\n", "1 out 1\n2 out 11\n"]);
}

#[test]
#[should_panic = "no input can arrive at time -1"]
fn an_input_before_the_start_is_refused() {
    let _ = Trial::classic(Relay::Empty).input(-1.0, |x| x.input.send(0));
}
