//! Endless zero-delay loops end in an error, and long legitimate instants do not.

use devs_core::ErrorKind;
use devs_core::prelude::*;

use crate::support::{Shot, Ticker, finished, shot, ticker, under_both};

/// Sends back at once one less than it gets, until that is 0.
#[atomic]
#[inputs(ball: u64)]
#[outputs(ball: u64)]
#[derive(Debug, PartialEq)]
enum Player {
    #[external(ball(0) => Lost, ball(left) => Hitting(left - 1))]
    Waiting,
    #[ta(0)]
    #[output(ball(*_0))]
    #[internal(Waiting)]
    Hitting(u64),
    Lost,
}

coupled! {
    #[derive(Debug)]
    struct Court { umpire: Shot<u64>, left: Player, right: Player, clock: Ticker }
    couplings {
        umpire.out -> left.ball;
        left.ball -> right.ball;
        right.ball -> left.ball;
    }
}

fn court(strokes: u64) -> Court {
    let (left, right) = (Player::Waiting, Player::Waiting);
    Court { umpire: shot(7.0, [strokes]), left, right, clock: ticker(1.0) }
}

#[test]
fn an_endless_loop_names_the_models_in_it_and_no_others() {
    under_both!(|formalism| {
        let error = Simulator::new(court(u64::MAX), formalism).unwrap().run().unwrap_err();
        assert!(error.kind() == ErrorKind::ZeroDelayLoop && error.time() == 7.0);
        let text = error.to_string();
        assert!(text.contains("<court.left>") && text.contains("<court.right>"), "{text}");
        assert!(!text.contains("umpire") && !text.contains("court.clock"), "{text}");
        assert!(!text.contains("pile up"), "{text}");
        assert!(text.contains("100400 steps") && !text.contains("Ticks"), "{text}");
    });
}

#[test]
fn the_limit_is_configurable_and_exact() {
    let run =
        |limit| Simulator::parallel(court(50)).unwrap().zero_delay_limit(limit).run_until(9.0);
    assert!(run(50).is_ok() && run(u64::MAX).is_ok());
    for limit in [0, 3, 49] {
        assert_eq!(run(limit).unwrap_err().kind(), ErrorKind::ZeroDelayLoop);
    }
}

#[test]
fn stepping_meets_the_same_limit() {
    let mut sim = Simulator::classic(ticker(0.0)).unwrap().zero_delay_limit(5);
    assert_eq!(std::iter::from_fn(|| sim.step().ok()).count(), 5);
}

#[test]
fn a_cascade_of_5000_steps_is_legitimate() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(court(5000), formalism).unwrap();
        sim.run_until(8.0).unwrap();
        assert_eq!(sim.model().left, Player::Lost);
    });
}

#[test]
fn a_million_classic_components_may_be_due_at_once() {
    #[atomic]
    #[derive(Clone, Debug, PartialEq)]
    enum Once {
        #[ta(1)]
        #[internal(Done)]
        Due,
        Done,
    }
    coupled! {
        #[derive(Debug)]
        struct Crowd { members: Vec<Once> }
    }
    let crowd = finished(Crowd { members: vec![Once::Due; 1_000_000] }, devs_core::Classic);
    assert!(crowd.members.iter().all(|member| *member == Once::Done));
}

#[test]
fn a_ta_too_small_for_the_clock_suggests_ticks() {
    let mut sim = Simulator::parallel(ticker(1e17)).unwrap();
    sim.edit(|ticker| ticker.period = 1.0).unwrap();
    let text = sim.run().unwrap_err().to_string();
    assert!(text.starts_with("<ticker> at time 1e17: the clock has not moved"), "{text}");
    assert!(text.contains("a ta of 1 is too small") && text.contains("`Ticks`"), "{text}");
}

/// Flies for a time that changes by `factor` at each bounce, and rests for `pauses` steps in between.
#[atomic]
#[derive(Debug)]
enum Ball {
    #[ta(if *bounces % (*pauses + 1) == 0 { *flight } else { 0.0 })]
    #[internal(Bouncing {
        flight: if *bounces % (*pauses + 1) == 0 { *flight * *factor } else { *flight },
        factor: *factor,
        pauses: *pauses,
        bounces: *bounces + 1,
    })]
    Bouncing { flight: f64, factor: f64, pauses: u64, bounces: u64 },
}

#[test]
fn a_ta_that_keeps_shrinking_is_told_that_events_pile_up() {
    let ball = |flight, factor, pauses| Ball::Bouncing { flight, factor, pauses, bounces: 0 };
    let check = |error: devs_core::Error| {
        let text = error.to_string();
        assert!(text.contains("events pile up") && !text.contains("Ticks"), "{text}");
        assert_eq!(error.kind(), ErrorKind::ZeroDelayLoop);
    };
    for factor in [0.01, 0.1, 0.5, 0.8, 0.99, 0.999] {
        for (flight, pauses) in [(1.0, 0), (1e9, 2)] {
            let mut sim = Simulator::parallel(ball(flight, factor, pauses)).unwrap();
            check(sim.run().unwrap_err());
        }
    }
    for limit in [20, 70, 5000] {
        let sim = Simulator::classic(ball(1.0, 0.8, 0)).unwrap();
        check(sim.zero_delay_limit(limit).run().unwrap_err());
    }
}

#[test]
fn varied_tas_too_small_for_the_clock_do_not_pile_up() {
    #[atomic]
    #[derive(Debug)]
    enum Late {
        #[ta(1e17)]
        #[internal(Busy(0))]
        Waiting,
        #[ta([4.0, 3.0, 0.5, 2.0, 0.01][*_0 % 5])]
        #[internal(Busy(*_0 + 1))]
        Busy(usize),
    }
    let text = Simulator::parallel(Late::Waiting).unwrap().run().unwrap_err().to_string();
    assert!(text.contains("`Ticks`") && !text.contains("pile up"), "{text}");
}
