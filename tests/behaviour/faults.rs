//! Mistakes that show only at run time. Each error names the model, the time and the value.

use std::panic::{AssertUnwindSafe, catch_unwind};

use devs_core::prelude::*;
use devs_core::{Error, ErrorKind};

use crate::support::{Relay, Shot, Sink, chain, ring, shot, ticker, under_both};

/// Takes `first` and then `second` as its `ta`, and obeys what it is sent.
#[atomic]
#[time(T)]
#[inputs(answer: Deadline<T>)]
#[derive(Debug, Default)]
struct Scripted<T: Time> {
    elapsed: T,
    first: T,
    second: T,
    transitions: u32,
}

impl<T: Time> Atomic for Scripted<T> {
    fn initial_elapsed(&self) -> T {
        self.elapsed
    }

    fn ta(&self) -> T {
        if self.transitions == 0 { self.first } else { self.second }
    }

    fn internal(&mut self, _: Clock<T>) {
        self.transitions += 1;
    }

    fn external(&mut self, x: &mut Self::Inputs, _: Clock<T>) -> Deadline<T> {
        x.answer.drain().next().unwrap()
    }
}

coupled! {
    #[time(T)]
    #[inputs(answer: Deadline<T>)]
    #[derive(Debug)]
    struct Stage<T: Time> { actors: Vec<Option<Scripted<T>>> }
    couplings { self.answer -> actors[1].answer; }
}

fn stage<T: Time>(elapsed: T, first: T, second: T) -> Stage<T> {
    Stage { actors: vec![None, Some(Scripted { elapsed, first, second, transitions: 0 })] }
}

fn run<M: Model>(model: M) -> Error {
    Simulator::parallel(model).and_then(|mut sim| sim.run()).unwrap_err()
}

#[track_caller]
fn assert_error(error: Error, kind: ErrorKind, start: &str) {
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().starts_with(start), "{error}");
}

#[test]
fn ta_negative_or_nan() {
    let kind = ErrorKind::InvalidTimeAdvance;
    for ta in [-0.5, f64::NAN, f64::NEG_INFINITY] {
        assert_error(
            run(stage(0.0, ta, 1.0)),
            kind,
            &format!("<stage.actors[1]> at time 0: ta is {ta},"),
        );
        assert_error(
            run(stage(0.0, 2.5, ta)),
            kind,
            &format!("<stage.actors[1]> at time 2.5: ta is {ta},"),
        );
    }
    let error = run(stage(Ticks(0), Ticks(2), Ticks(-1)));
    assert!(error.time() == Ticks(2) && error.time() != 2.0);
    assert_eq!(error.path().segments()[1].index(), Some(1));
    assert_error(error, kind, "<stage.actors[1]> at time 2: ta is -1,");
}

#[test]
fn negative_zero_is_zero() {
    let mut sim = Simulator::classic(stage(-0.0, -0.0, f64::INFINITY)).unwrap();
    assert_eq!(sim.step().unwrap(), Some(0.0));

    let mut sim = Simulator::classic(stage(0.0, 5.0, f64::INFINITY)).unwrap();
    sim.inject(|x| x.answer.send(Deadline::At(-0.0))).unwrap();
    assert_eq!(sim.step().unwrap().map(f64::to_bits), Some(0));
}

#[test]
fn an_invalid_ta_in_the_middle_of_a_bag_or_a_confluent() {
    let mut sim = Simulator::parallel(stage(0.0, 1.0, -3.0)).unwrap();
    sim.run_before(1.0).unwrap();
    let error = sim.inject(|x| x.answer.send(Deadline::Keep)).unwrap_err();
    assert_error(error, ErrorKind::InvalidTimeAdvance, "<stage.actors[1]> at time 1: ta is -3,");
}

#[test]
fn initial_elapsed_out_of_range() {
    for (elapsed, ta) in [(-1.0, 5.0), (6.0, 5.0), (f64::NAN, 5.0), (f64::INFINITY, f64::INFINITY)]
    {
        let start = format!("<stage.actors[1]> at time 0: the initial elapsed time is {elapsed},");
        assert_error(run(stage(elapsed, ta, 1.0)), ErrorKind::InvalidElapsed, &start);
    }
}

#[test]
fn a_deadline_in_the_past() {
    for deadline in [1.5, f64::NAN] {
        let mut sim = Simulator::classic(stage(0.0, 5.0, 5.0)).unwrap();
        sim.run_before(2.0).unwrap();
        let error = sim.inject(|x| x.answer.send(Deadline::At(deadline))).unwrap_err();
        let start = format!("<stage.actors[1]> at time 2: `Deadline::At({deadline})`");
        assert_error(error, ErrorKind::InvalidDeadline, &start);
    }
}

#[test]
fn time_overflow() {
    let kind = ErrorKind::TimeOverflow;
    assert_error(
        run(stage(0.0, 1e308, 1e308)),
        kind,
        "<stage.actors[1]> at time 1e308: ta is 1e308,",
    );
    for ta in [i64::MAX - 2, i64::MAX - 1] {
        let start = format!("<stage.actors[1]> at time 2: ta is {ta},");
        assert_error(run(stage(Ticks(0), Ticks(2), Ticks(ta))), kind, &start);
    }
}

#[test]
fn a_nan_limit() {
    let sim = || Simulator::classic(ticker(1.0)).unwrap();
    for outcome in [sim().run_until(f64::NAN), sim().run_before(f64::NAN)] {
        let start = "<ticker> at time 0: the limit of the run is NaN";
        assert_error(outcome.unwrap_err(), ErrorKind::InvalidLimit, start);
    }
}

#[test]
fn an_index_out_of_range() {
    coupled! {
        #[derive(Debug)]
        struct Post { source: Shot<usize>, boxes: Vec<Sink<usize>> }
        couplings { source.out(k) -> boxes[k].input; }
    }
    assert_error(
        run(Post { source: shot(4.0, [1, 2]), boxes: vec![Sink::default(); 2] }),
        ErrorKind::IndexOutOfRange,
        "<post> at time 4: the arrow `source.out(k) -> boxes[k].input` leads to `boxes[2]`, but the \
         length of `boxes` is 2",
    );
}

#[test]
fn a_member_that_reaches_itself() {
    assert_error(
        run(ring(1)),
        ErrorKind::SelfLoop,
        "<ring.nodes[0]> at time 1: the arrow `nodes[i]",
    );
    coupled! {
        #[derive(Debug)]
        struct Crowd { members: [Relay; 2] }
        couplings { members[_].out -> members[..].input; }
    }
    let crowd = Crowd { members: [Relay::Empty, Relay::Holding(0)] };
    assert_error(run(crowd), ErrorKind::SelfLoop, "<crowd.members[1]> at time 1:");
}

#[test]
fn a_select_that_picks_a_model_that_is_not_imminent() {
    coupled! {
        #[derive(Debug)]
        struct Rigged { shots: [Shot; 3], #[param] pick: usize }
        select(|_| RiggedComponent::Shots(self.pick))
    }
    for pick in [2, 7] {
        let rigged = Rigged { shots: [1.0, 1.0, 2.0].map(|at| shot(at, [])), pick };
        let error = Simulator::classic(rigged).unwrap().run().unwrap_err();
        let start =
            format!("<rigged> at time 1: `select` picked `shots[{pick}]`, which is not imminent");
        assert_error(error, ErrorKind::InvalidSelect, &start);
    }
}

#[test]
fn select_is_checked_for_every_kind_of_component() {
    coupled! {
        #[derive(Debug)]
        struct Rigged {
            due: Shot, late: Shot, #[threads] shared: Vec<Shot>, pool: Pool<Shot>,
            #[param] pick: RiggedComponent,
        }
        select(|_| self.pick)
    }
    // The newcomer has the number 2, and the place of the member that has gone.
    let mut pool = Pool::from_iter([shot(1.0, []), shot(1.0, [])]);
    let keys = Vec::from_iter(pool.keys());
    pool.remove(keys[0]);
    let late = pool.insert(shot(2.0, []));
    let step = |pick| {
        let shared = vec![shot(1.0, []), shot(2.0, [])];
        let due = shot(1.0, []);
        let late = shot(2.0, []);
        let pool = pool.clone();
        Simulator::classic(Rigged { due, late, shared, pool, pick }).unwrap().step()
    };
    for pick in [RiggedComponent::Due, RiggedComponent::Shared(0), RiggedComponent::Pool(keys[1])] {
        assert_eq!(step(pick).unwrap(), Some(1.0));
    }
    for (pick, name) in [
        (RiggedComponent::Late, "late"),
        (RiggedComponent::Shared(1), "shared[1]"),
        (RiggedComponent::Pool(late), "pool[2]"),
        (RiggedComponent::Pool(keys[0]), "pool"),
    ] {
        let start = format!("<rigged> at time 1: `select` picked `{name}`, which is not imminent");
        assert_error(step(pick).unwrap_err(), ErrorKind::InvalidSelect, &start);
    }
}

#[test]
fn an_edit_that_changes_the_shape() {
    let kind = ErrorKind::ShapeChanged;
    let mut sim = Simulator::classic(ring(3)).unwrap();
    sim.run_until(0.5).unwrap();
    let error = sim.edit(|ring| ring.nodes.push(ticker(1.0))).unwrap_err();
    let start = "<ring.nodes> at time 0.5: the edit changed the number of models here from 3 to 4";
    assert_error(error, kind, start);

    let mut sim = Simulator::classic(chain(3)).unwrap();
    let error = sim.edit(|chain| chain.rest.as_mut().unwrap().rest = None).unwrap_err();
    assert_error(
        error,
        kind,
        "<chain.rest.rest> at time 0: the edit changed the number of models here from 1 to 0",
    );
}

#[test]
fn nothing_is_replayed_after_an_error() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(stage(0.0, 1.0, -1.0), formalism).unwrap();
        sim.run().unwrap_err();
        let refusals = [
            sim.step().map(drop),
            sim.run(),
            sim.run_until(0.0),
            sim.run_while(|_, _| true),
            sim.inject(|x| x.answer.send(Deadline::Keep)),
            sim.edit(|_| ()),
        ];
        for refusal in refusals {
            let start = "<stage.actors[1]> at time 1: the run stopped here on an error (InvalidTimeAdvance)";
            assert_error(refusal.unwrap_err(), ErrorKind::Stopped, start);
        }
        assert_eq!(sim.model().actors[1].as_ref().unwrap().transitions, 1);
    });
}

#[test]
fn nothing_is_replayed_after_a_panic() {
    #[atomic]
    #[derive(Debug)]
    enum Fuse {
        #[ta(3)]
        #[internal({ *_0 += 1; panic!("blown") })]
        Lit(u32),
    }
    let mut sim = Simulator::classic(Fuse::Lit(0)).unwrap();
    catch_unwind(AssertUnwindSafe(|| sim.run())).unwrap_err();
    assert_error(
        sim.step().unwrap_err(),
        ErrorKind::Stopped,
        "<fuse> at time 3: the run stopped on a panic",
    );
    assert!(matches!(sim.model(), Fuse::Lit(1)));
}
