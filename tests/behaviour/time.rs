//! The two time bases.

use devs_core::AnyTime;
use devs_core::prelude::*;
use devs_core::testing::Trial;

use crate::support::{Ticker, ticker};

#[test]
fn periods_1_and_3_meet_on_every_third_tick() {
    coupled! {
        #[time(Ticks)]
        #[outputs(fast: u32, slow: u32)]
        #[derive(Debug)]
        struct Pair { fast: Ticker<Ticks>, slow: Ticker<Ticks> }
        couplings { fast.out -> self.fast; slow.out -> self.slow; }
    }
    let mut steps = 0;
    let sim = Simulator::parallel(Pair { fast: ticker(Ticks(1)), slow: ticker(Ticks(3)) }).unwrap();
    let mut sim = sim.observe(|now, _, y| {
        steps += 1;
        assert_eq!((now, y.fast.len(), y.slow.len()), (Ticks(steps), 1, (steps % 3 == 0).into()));
    });
    sim.run_until(Ticks(1_000_000)).unwrap();
    drop(sim);
    assert_eq!(steps, 1_000_000);
}

#[test]
fn ignoring_or_continuing_leaves_an_f64_deadline_bit_for_bit() {
    #[atomic]
    #[inputs(ignored: (), noted: ())]
    #[derive(Debug)]
    enum Timer {
        #[ta(0.9)]
        #[internal(Running)]
        #[external(noted(()) => continue)]
        Running,
    }
    let mut sim = Simulator::parallel(Timer::Running).unwrap();
    let mut would_drift = false;
    for now in (1..900).map(|k| f64::from(k) / 1000.0) {
        would_drift |= now + (0.9 - now) != 0.9;
        sim.run_before(now).unwrap();
        sim.inject(|x| x.ignored.send(())).unwrap();
        sim.inject(|x| x.noted.send(())).unwrap();
        assert_eq!(sim.next_time().to_bits(), 0.9_f64.to_bits());
    }
    assert!(would_drift);
}

#[test]
fn a_literal_ta_serves_a_generic_time_base() {
    #[atomic]
    #[time(T)]
    #[derive(Debug)]
    enum Wait<T: Time> {
        #[ta(2)]
        #[internal(Then { delay: *then })]
        First {
            then: T,
        },
        #[ta(delay)]
        #[internal(Done)]
        Then {
            delay: T,
        },
        Done,
    }
    fn end<T: Time>(then: T) -> T {
        let mut sim = Simulator::classic(Wait::First { then }).unwrap();
        sim.run().unwrap();
        sim.now()
    }
    assert_eq!((end(0.5), end(Ticks(i64::MAX - 3))), (2.5, Ticks(i64::MAX - 1)));
}

#[test]
fn the_first_event_is_at_ta_less_e() {
    #[atomic]
    #[derive(Debug)]
    enum Started {
        #[initial(elapsed = *age)]
        #[ta(life)]
        #[internal(Over)]
        Alive {
            age: f64,
            life: f64,
        },
        Over,
    }
    let first = |age, life| Simulator::classic(Started::Alive { age, life }).unwrap().next_time();
    assert_eq!(
        [first(0.1, 0.1), first(1.0, 4.0), first(5.0, f64::INFINITY)],
        [0.0, 3.0, f64::INFINITY]
    );
}

#[test]
fn ticks_do_arithmetic_with_infinity() {
    assert_eq!([Ticks(7) / 2, Ticks(7) * -2, Ticks(7) - Ticks(9)], [3, -14, -2].map(Ticks));
    let infinite = Ticks::INFINITY;
    assert_eq!([infinite + Ticks(-1), infinite * 2, infinite / 2], [infinite; 3]);
    assert_eq!((infinite.to_string(), infinite.to_f64()), ("inf".to_owned(), f64::INFINITY));
    assert_eq!([Ticks(1), Ticks(2)].into_iter().sum::<Ticks>(), Ticks(3));
}

#[test]
#[should_panic = "does not fit in `Ticks`"]
fn ticks_never_wrap() {
    let _ = Ticks(i64::MAX - 1) + Ticks(1);
}

#[test]
fn at_the_deadline_elapsed_is_exactly_ta() {
    #[atomic]
    #[inputs(poke: ())]
    #[outputs(elapsed: f64)]
    #[derive(Debug, PartialEq)]
    enum Countdown {
        #[ta(0.1)]
        #[internal(Left(0.2))]
        First,
        #[ta(_0)]
        #[output(elapsed(clock.elapsed()))]
        #[internal(Over(clock.elapsed()))]
        #[external(poke => Left(*_0 - clock.elapsed()))]
        Left(f64),
        Over(f64),
    }
    let deadline = 0.1 + 0.2;
    assert!(deadline - 0.1 > 0.2);
    let quiet = Trial::classic(Countdown::First).run().unwrap();
    assert_eq!(
        (quiet.on(|y| &y.elapsed), quiet.model()),
        (vec![(deadline, 0.2)], &Countdown::Over(0.2))
    );
    let poked =
        Trial::classic(Countdown::First).input(deadline, |x| x.poke.send(())).run().unwrap();
    assert_eq!(poked.on(|y| &y.elapsed), [(deadline, 0.0)]);
}

#[test]
fn times_of_either_base_are_ordered_and_read() {
    let [early, late] = [(1 << 60), (1 << 60) + 1].map(|count| AnyTime::from(Ticks(count)));
    assert!(early < late && AnyTime::from(0.5) < early);
    assert_eq!(AnyTime::from(1.0).partial_cmp(&Ticks(1).into()), None);
    assert_eq!(
        ["7", "inf", "0.5"].map(|text| text.parse().ok()),
        [Some(Ticks(7)), Some(Ticks::INFINITY), None]
    );
}
