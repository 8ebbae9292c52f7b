//! The examples of verification, against what is known of them.

use devs_core::explore::{Explore, Verdict};
use devs_core::prelude::*;
use devs_core::{Classic, Parallel};
use devs_examples::alternating_bit::{Protocol, Settings};
use devs_examples::fischer::Fischer;
use devs_examples::microwave::Oven;

#[test]
fn fischer_is_safe_just_when_the_wait_is_longer_than_the_write() {
    for processes in 1..=3 {
        for (write, wait) in (0..4).flat_map(|write| (0..5).map(move |wait| (write, wait))) {
            let explore = Explore::classic(Fischer::new(processes, Ticks(write), Ticks(wait)));
            let findings = explore
                .always("alone", |it| it.inside() <= 1)
                .reachable("enters", |it| it.inside() > 0)
                .run()
                .unwrap();
            let expected =
                if wait > write || processes == 1 { Verdict::Proved } else { Verdict::Refuted };
            assert_eq!(
                findings.verdict(),
                expected,
                "{processes} processes, write {write}, wait {wait}"
            );
        }
    }
}

#[test]
fn the_alternating_bit_survives_every_loss_and_tie_but_not_a_careless_receiver() {
    for timeout in [4, 10, 11].map(Ticks) {
        let protocol = Protocol::new(Settings { timeout, ..Settings::default() });
        protocol.clone().requirements(Classic).run().unwrap().assert_proved();
        protocol.clone().requirements(Parallel).run().unwrap().assert_proved();
        let findings = protocol.with_careless_receiver().requirements(Classic).run().unwrap();
        assert_eq!(findings.verdict_of("each frame once and in order"), Verdict::Refuted);
    }
}

#[test]
fn the_alternating_bit_ends_only_if_the_channels_let_it() {
    let search = |loss| {
        let protocol = Protocol::new(Settings { loss, ..Settings::default() });
        Explore::classic(protocol)
            .own_select()
            .eventually("ends", Protocol::has_finished)
            .time_to("end", Protocol::has_finished)
            .run()
            .unwrap()
    };
    assert_eq!(search(0.3).counterexample().unwrap().loop_start(), Some(0));
    assert_eq!(search(0.0).time_to("end"), Some(Ticks(30)..=Ticks(30)));
}

#[test]
fn the_oven_never_heats_with_its_door_open() {
    Oven::default().requirements().run().unwrap().assert_proved();
}

#[test]
fn the_oven_goes_on_from_its_history() {
    let mut sim = Simulator::classic(Oven::default()).unwrap();
    sim.inject(|x| x.start.send(())).unwrap();
    sim.run_until(Ticks(5)).unwrap();
    sim.inject(|x| x.open.send(())).unwrap();
    sim.run_until(Ticks(100)).unwrap();
    sim.inject(|x| x.close.send(())).unwrap();
    assert!(sim.model().is_heating());
    sim.run().unwrap();
    assert_eq!((sim.now(), sim.outputs().ping.len()), (Ticks(105), 1));
}

#[test]
fn a_shared_rule_comes_after_those_of_a_state_and_before_those_of_all() {
    #[atomic]
    #[inputs(key: char)]
    #[external(key(_) => Heard("all"))]
    #[external(in Inner | Deaf: key('a') => Heard(name), key('b') => Heard("shared"))]
    #[derive(Debug, PartialEq)]
    enum Nest {
        #[external(key('b') => Heard("own"))]
        Inner {
            name: &'static str,
        },
        #[external(key(_) => continue)]
        Deaf {
            name: &'static str,
        },
        Heard(&'static str),
    }
    let heard = |nest: Nest, key| {
        let mut sim = Simulator::classic(nest).unwrap();
        sim.inject(|x| x.key.send(key)).unwrap();
        sim.into_model()
    };
    assert_eq!(
        ['a', 'b', 'c'].map(|key| heard(Nest::Inner { name: "inner" }, key)),
        ["inner", "own", "all"].map(Nest::Heard)
    );
    assert_eq!(
        [Nest::Deaf { name: "" }, Nest::Heard("")].map(|nest| heard(nest, 'a')),
        [Nest::Deaf { name: "" }, Nest::Heard("all")]
    );
}
