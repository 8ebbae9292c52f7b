//! Each kind of property, each kind of branch, and each bound.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

use devs_core::explore::{Cutoff, Explorable, Explore, Verdict, When};
use devs_core::prelude::*;
use devs_core::random::Stream;
use devs_core::random::rand::RngExt;
use devs_core::{Classic, Formalism, Parallel};
use devs_examples::fischer::Fischer;

use super::models::{Counter, Lamp, Race, Worker, stream};

fn orders<F: Formalism>(explore: Explore<'_, Race, F>) -> usize {
    static SEEN: Mutex<BTreeSet<Vec<u8>>> = Mutex::new(BTreeSet::new());
    let note = |race: &Race| {
        SEEN.lock().unwrap().insert(race.order());
        true
    };
    explore.always("noted", note).run().unwrap().assert_proved();
    std::mem::take(&mut *SEEN.lock().unwrap()).iter().filter(|order| order.len() == 3).count()
}

#[test]
fn ties_branch_at_every_level_and_bags_on_request() {
    assert_eq!(orders(Explore::classic(Race::new())), 6);
    assert_eq!(orders(Explore::classic(Race::new()).own_select()), 1);
    assert_eq!(orders(Explore::parallel(Race::new())), 1);
    assert_eq!(orders(Explore::parallel(Race::new()).every_bag_order()), 6);
}

#[test]
fn a_cyclic_model_has_few_states() {
    let findings = Explore::classic(Worker::new(0.0)).no_deadlock().run().unwrap();
    findings.assert_proved();
    // Resting, four lengths of work, and paid.
    assert_eq!((findings.states(), findings.transitions(), findings.depth()), (6, 9, 2));
    assert_eq!(findings.collision_chance(), 15.0 / 2_f64.powi(96));
}

#[test]
fn what_is_reachable_has_a_run_and_what_is_not_is_refuted() {
    let search = |quits| {
        Explore::classic(Worker::new(quits)).reachable("quits", Worker::is_gone).run().unwrap()
    };
    let findings = search(0.1);
    assert_eq!((findings.verdict(), findings.counterexample()), (Verdict::Proved, None));
    assert_eq!(findings.run_of("quits").unwrap().steps(), 3);
    assert_eq!((search(0.0).verdict(), search(0.0).run_of("quits")), (Verdict::Refuted, None));
}

#[test]
fn a_deadlock_is_a_rest_that_no_input_can_end() {
    let worker = || Explore::classic(Worker::new(0.5));
    assert_eq!(worker().no_deadlock().run().unwrap().counterexample().unwrap().steps(), 3);
    worker().no_deadlock_unless(Worker::is_gone).run().unwrap().assert_proved();

    let lamp = |when| {
        Explore::classic(Lamp::Off)
            .input("press", when, |x| x.press.send(()))
            .no_deadlock()
            .run()
            .unwrap()
    };
    lamp(When::every(Ticks(4)..=Ticks::INFINITY)).assert_proved();
    assert!(lamp(When::anytime()).counterexample().unwrap().to_string().contains("is Broken"));
    assert_eq!(
        lamp(When::every(Ticks(4)..=Ticks(4)).limit(2)).counterexample().unwrap().end(),
        Ticks(11)
    );
}

#[test]
fn an_input_comes_within_its_bounds_and_on_both_sides_of_an_event() {
    fn breaks(formalism: impl Formalism, least: i64) -> Option<Ticks> {
        let explore = Explore::new(Lamp::Off, formalism).input(
            "press",
            When::every(Ticks(least)..=Ticks(6)),
            |x| x.press.send(()),
        );
        let findings = explore.always("whole", |lamp| *lamp != Lamp::Broken).run().unwrap();
        findings.counterexample().map(|run| run.end())
    }
    assert_eq!(
        [0, 3, 4].map(|least| breaks(Classic, least)),
        [Some(Ticks(1)), Some(Ticks(6)), None]
    );
    // δcon ends the light first.
    assert_eq!([2, 3].map(|least| breaks(Parallel, least)), [Some(Ticks(4)), None]);

    let first_light = |when| {
        let explore = Explore::classic(Lamp::Off).input("press", when, |x| x.press.send(()));
        explore.time_to("on", |lamp| *lamp == Lamp::On).run().unwrap().time_to("on").unwrap()
    };
    assert_eq!(first_light(When::every(Ticks(2)..=Ticks(7))), Ticks(2)..=Ticks(7));
    assert_eq!(first_light(When::anytime()), Ticks(0)..=Ticks::INFINITY);
    assert_eq!(first_light(When::anytime().limit(0)), Ticks::INFINITY..=Ticks::INFINITY);
}

#[test]
fn a_response_is_in_time_up_to_its_very_deadline() {
    let within = |ticks| {
        Explore::classic(Worker::new(0.5))
            .responds("pay", Worker::is_working, Worker::is_paid, ticks)
            .run()
            .unwrap()
    };
    within(Ticks(5)).assert_proved();
    within(Ticks::INFINITY).assert_proved();
    let story = within(Ticks(4)).counterexample().unwrap().to_string();
    assert!(
        story.contains("chooses 5 from 2 to 5")
            && story.ends_with(
                "at time 7, 4 after its trigger, and nothing more happens until after that."
            ),
        "{story}"
    );
}

#[test]
fn eventually_is_refuted_by_a_lasso_or_by_an_end() {
    let findings =
        Explore::classic(Worker::new(0.5)).eventually("quits", Worker::is_gone).run().unwrap();
    let lasso = findings.counterexample().unwrap();
    assert_eq!((lasso.loop_start(), lasso.steps()), (Some(0), 3));

    Explore::classic(Worker::new(0.5))
        .eventually("pay", Worker::is_paid)
        .run()
        .unwrap()
        .assert_proved();
    let again = Explore::classic(Worker::new(1.0)).responds(
        "again",
        Worker::is_paid,
        Worker::is_working,
        Ticks::INFINITY,
    );
    let findings = again.run().unwrap();
    assert_eq!(
        (
            findings.counterexample().unwrap().loop_start(),
            findings.counterexample().unwrap().steps()
        ),
        (None, 3)
    );
}

#[test]
fn the_least_and_the_greatest_time_go_by_the_clock_and_not_by_steps() {
    let times = |quits| {
        let explore = Explore::classic(Worker::new(quits))
            .time_to("pay", Worker::is_paid)
            .time_to("end", Worker::is_gone);
        let findings = explore.run().unwrap();
        ["pay", "end"].map(|name| findings.time_to(name).unwrap())
    };
    assert_eq!(times(1.0), [Ticks(5)..=Ticks(8), Ticks(5)..=Ticks(8)]);
    assert_eq!(times(0.5), [Ticks(5)..=Ticks(8), Ticks(5)..=Ticks::INFINITY]);
}

/// What a [`Dice`] does with its throws.
#[derive(Clone, Copy, Debug, Explorable)]
enum Game {
    Spin,
    Panic,
    Rewind,
    Draw,
    Dither,
    Lottery,
    Peek,
}

#[derive(Clone, Debug, Explorable)]
struct Dice {
    game: Game,
    random: Stream,
    state: Rolling,
}

#[atomic(impl Dice)]
#[time(Ticks)]
#[derive(Clone, Debug, Explorable)]
enum Rolling {
    #[ta(_0)]
    #[internal(self.throw().map_or(Still, |ticks| Rolls(Ticks(ticks))))]
    Rolls(Ticks),
    Still,
}

impl Dice {
    fn throw(&mut self) -> Option<i64> {
        static GLOBAL: AtomicU8 = AtomicU8::new(2);
        match self.game {
            Game::Spin => Some(self.random.choose(0..=1)),
            Game::Panic => Some(6 / self.random.choose(-2..=0_i64).abs()),
            Game::Rewind => Some(self.random.choose(-1..=1) * 2 + 1),
            Game::Draw => self.random.random_bool(0.0001).then_some(1),
            Game::Dither => (1..).find(|_| self.random.chance(0.5)),
            Game::Lottery => Some(self.random.choose(1..=1 << 40)),
            Game::Peek => Some(GLOBAL.fetch_add(1, Ordering::Relaxed).into()),
        }
    }

    fn explore(game: Game) -> Explore<'static, Self, Classic> {
        Explore::classic(Self { game, random: stream(), state: Rolling::Rolls(Ticks(1)) })
    }
}

#[test]
fn zero_time_loops_errors_and_panics_are_found_unasked() {
    for (game, property, ending) in [
        (Game::Spin, "no zero-time loop", "no time passes."),
        (Game::Panic, "no error", "attempt to divide by zero"),
        (
            Game::Rewind,
            "no error",
            "<dice> at time 1: ta is -1, but a time advance is zero, positive or infinite",
        ),
    ] {
        let explore = Dice::explore(game);
        let findings = explore.run().unwrap();
        let run = findings.counterexample().unwrap();
        assert_eq!((findings.verdict(), run.property()), (Verdict::Refuted, property));
        assert!(run.to_string().ends_with(ending), "{run}");
        assert!(explore.is_refuted_by(run).unwrap());
    }
    let findings = Dice::explore(Game::Panic).always("true", |_| true).keep_going().run().unwrap();
    assert_eq!(findings.verdict_of("true"), Verdict::Incomplete(Cutoff::Counterexample));
}

#[test]
fn an_incomplete_search_names_its_bound_and_proves_nothing() {
    let counter = || {
        Explore::classic(Counter::At(0))
            .always("true", |_| true)
            .reachable("never", |_| false)
            .time_to("when", |_| false)
    };
    for (explore, bound, states) in [
        (counter().state_limit(100), Cutoff::States, Some(100)),
        (counter().step_limit(7), Cutoff::Steps, Some(8)),
        (counter().until(Ticks(9)), Cutoff::Time, Some(10)),
        (counter().memory_limit(10_000), Cutoff::Memory, None),
        (counter().timeout(Duration::ZERO), Cutoff::Timeout, None),
    ] {
        let findings = explore.run().unwrap();
        for verdict in
            [findings.verdict(), findings.verdict_of("true"), findings.verdict_of("never")]
        {
            assert_eq!(verdict, Verdict::Incomplete(bound));
        }
        assert_eq!((findings.time_to("when"), states.map(|_| findings.states())), (None, states));
        assert!(!findings.to_string().contains("proved"), "{findings}");
    }
    for (game, bound) in [
        (Game::Draw, Cutoff::Draws),
        (Game::Dither, Cutoff::Branches),
        (Game::Lottery, Cutoff::Branches),
    ] {
        assert_eq!(Dice::explore(game).run().unwrap().verdict(), Verdict::Incomplete(bound));
    }
    // A bound that is just met is not hit.
    Explore::classic(Worker::new(0.0)).state_limit(6).run().unwrap().assert_proved();
    Explore::classic(Race::new()).step_limit(3).until(Ticks(1)).run().unwrap().assert_proved();
}

#[test]
fn a_proof_that_may_say_little_has_a_note() {
    let explore = Explore::classic(Lamp::Off).responds(
        "dims",
        |lamp| *lamp == Lamp::On,
        |lamp| *lamp == Lamp::Off,
        Ticks(1),
    );
    let text = explore.time_to("on", |lamp| *lamp == Lamp::On).run().unwrap().to_string();
    for line in [
        "on: never",
        "Note: the model has input ports, and the search was given no `input`",
        "Note: in no state was a response for \"dims\" awaited",
    ] {
        assert!(text.lines().any(|printed| printed == line), "{text}");
    }
}

#[test]
fn a_search_that_makes_no_sense_is_refused() {
    let refusal = |explore: Explore<'_, Dice, Classic>| explore.run().unwrap_err().to_string();
    let dice = || Dice::explore(Game::Spin);
    assert!(refusal(Dice::explore(Game::Peek)).starts_with("the model does not repeat itself"));
    assert_eq!(
        refusal(dice().always("a", |_| true).reachable("a", |_| true)),
        "two properties are called \"a\""
    );
    assert_eq!(
        refusal(dice().until(Ticks(-1))),
        "a time is zero, positive or infinite, and -1 is not"
    );
    assert_eq!(refusal(dice().threads(0)), "a search needs at least one thread");
}

#[test]
fn the_findings_are_the_same_on_any_number_of_threads() {
    for (wait, most) in [(2, u64::MAX), (3, 5000)] {
        let [one, three] = [1, 3].map(|threads| {
            let explore = Explore::classic(Fischer::new(5, Ticks(2), Ticks(wait)))
                .threads(threads)
                .state_limit(most);
            explore
                .always("alone", |it| it.inside() <= 1)
                .eventually("enters", |it| it.inside() > 0)
                .run()
                .unwrap()
        });
        assert!(one.states() > 2000, "{one}");
        assert_eq!(one, three);
    }
}
