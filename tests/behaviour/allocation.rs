//! A run allocates nothing once its ports have reached their high-water marks.

use devs_core::prelude::*;
use devs_examples::traffic::classic::System;

use crate::support::{Ticker, ring, ticker, under_both};

fn allocations(run: impl FnOnce()) -> u64 {
    allocation_counter::measure(run).count_total
}

#[test]
fn the_traffic_light_never_allocates() {
    under_both!(|formalism| {
        let run = || Simulator::new(System::default(), formalism).unwrap().run_until(1e5).unwrap();
        assert_eq!(allocations(run), 0);
    });
}

#[test]
fn a_ring_of_100_000_runs_without_allocating() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(ring(100_000), formalism).unwrap();
        assert_eq!(allocations(|| sim.run_until(2.0).unwrap()), 0);
        assert!(sim.model().nodes.iter().all(|node| node.fired > 0 && node.heard > 0));
    });
}

#[test]
fn a_fan_in_past_its_reserve_allocates_in_the_first_round_only() {
    coupled! {
        #[derive(Debug)]
        struct FanIn { senders: Vec<Ticker>, receiver: Ticker }
        couplings { senders[_].out -> receiver.input; }
    }
    let model = FanIn { senders: vec![ticker(1.0); 100], receiver: ticker(f64::INFINITY) };
    let mut sim = Simulator::parallel(model).unwrap();
    assert_ne!(allocations(|| sim.run_until(1.0).unwrap()), 0);
    assert_eq!(allocations(|| sim.run_until(50.0).unwrap()), 0);
    assert_eq!(sim.model().receiver.heard, 5000);
}

#[test]
fn a_burst_past_the_senders_reserve_allocates_in_the_first_round_only() {
    #[atomic]
    #[outputs(out: u32)]
    #[derive(Clone, Debug)]
    enum Burst {
        #[ta(1)]
        #[output(out(number) for number in 0..10)]
        #[internal(Firing)]
        Firing,
    }
    coupled! {
        #[derive(Debug)]
        struct Battery { one: Burst, few: [Burst; 2], many: Vec<Burst>, target: Ticker }
        couplings { one.out -> target.input; few[_].out -> target.input; many[_].out -> target.input; }
    }
    under_both!(|formalism| {
        let few = [Burst::Firing, Burst::Firing];
        let many = vec![Burst::Firing; 20];
        let battery = Battery { one: Burst::Firing, few, many, target: ticker(f64::INFINITY) };
        let mut sim = Simulator::new(battery, formalism).unwrap();
        sim.run_until(1.0).unwrap();
        assert_eq!(allocations(|| sim.run_until(10.0).unwrap()), 0);
        assert_eq!(sim.model().target.heard, 2300);
    });
}

#[test]
fn a_port_holds_its_reserve_inline() {
    #[atomic]
    #[inputs(#[reserve(4)] input: u32)]
    #[derive(Debug)]
    enum Adder {
        #[external(input(term) => Sum(*_0 + term))]
        Sum(u32),
    }
    let mut sim = Simulator::parallel(Adder::Sum(0)).unwrap();
    assert_eq!(allocations(|| sim.inject(|x| x.input.extend(1..=4)).unwrap()), 0);
    assert!(matches!(sim.model(), Adder::Sum(10)));
}
