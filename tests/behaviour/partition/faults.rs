//! What goes wrong only in a partitioned run, and how all workers end.

use devs_core::partition::{Assignment, Distributed, Partitioned, Workers};
use devs_core::prelude::*;
use devs_core::trace::{Event, EventKind, TraceError, Tracer};
use devs_core::{Error, ErrorKind, Link};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize)]
struct Unwritable;

impl Serialize for Unwritable {
    fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(serde::ser::Error::custom("it is secret"))
    }
}

#[atomic]
#[inputs(direct: (), linked: (), secret: Unwritable)]
#[outputs(direct: usize, linked: usize, secret: usize)]
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Actor {
    Idle,
    #[ta(1e-3)]
    #[internal(Busy)]
    Busy,
    #[ta(2)]
    #[output(direct(*_0))]
    #[internal(Idle)]
    Direct(usize),
    #[ta(2)]
    #[output(linked(*_0))]
    #[internal(Idle)]
    Linked(usize),
    #[ta(2)]
    #[output(secret(*_0))]
    #[internal(Idle)]
    Secret(usize),
    #[ta(_0)]
    #[internal(panic!("out of fuel at {}", clock.now()))]
    Doomed(f64),
    #[ta(0)]
    #[internal(Spinning)]
    Spinning,
    #[ta(_0)]
    #[internal(Idle)]
    Sleeping(f64),
}

coupled! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Stage { actors: Distributed<Actor>, instant: Link<()>, post: Link<Unwritable>, #[param] shift: usize }
    couplings {
        actors[_].direct(j) -> actors[j].direct(());
        actors[_].linked(j) -> actors[j].linked(()) via instant(1);
        actors[_].secret(j) -> actors[j].secret(Unwritable) via post;
    }
    partition { actors: Assignment::by(|i, workers| i % workers + self.shift) }
}

fn stage(actors: impl Into<Vec<Actor>>, lookahead: f64) -> Stage {
    Stage {
        actors: actors.into().into(),
        instant: Link::new(0.0),
        post: Link::new(lookahead),
        shift: 0,
    }
}

fn error_on_two(model: Stage) -> Error {
    Partitioned::new(model, Workers::threads(2)).and_then(|mut run| run.run()).unwrap_err()
}

#[test]
fn no_time_across_workers_is_an_error_that_names_the_arrow_or_the_link() {
    for (actor, wanted) in [
        (
            Actor::Direct as fn(_) -> _,
            "the arrow `actors[_].direct(j) -> actors[j].direct(())` takes no time, but leads to `actors[1]`",
        ),
        (Actor::Linked, "the link `instant` has a least delay of 0, but leads to another worker"),
    ] {
        let error = error_on_two(stage([actor(1), Actor::Idle], 1.0));
        assert_eq!((error.kind(), error.time().to_f64()), (ErrorKind::Partition, 2.0));
        assert!(error.to_string().contains(wanted), "{error}");

        let on_one_worker = stage([actor(2), Actor::Idle, Actor::Idle], 1.0);
        Partitioned::new(on_one_worker, Workers::threads(2)).unwrap().run().unwrap();
    }
}

#[test]
fn a_panic_ends_a_worker_that_would_run_for_ever_and_the_earliest_is_reported() {
    // With this lookahead the whole run is one window.
    let model = stage([Actor::Busy, Actor::Doomed(3.0), Actor::Doomed(4.0)], 1e300);
    let mut run = Partitioned::new(model, Workers::threads(2)).unwrap();
    let error = run.run().unwrap_err();
    assert_eq!(
        format!("{error:?}"),
        "Panic: <stage.actors[1]> at time 3: a worker panicked: out of fuel at 3"
    );
    assert_eq!(run.now(), 3.0);
    assert_eq!(run.run().unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(run.assemble().unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn a_panic_in_making_or_in_reading_a_member_is_an_error() {
    let actors =
        Distributed::new(4, |index| if index == 3 { panic!("no such actor") } else { Actor::Idle });
    assert!(
        error_on_two(Stage { actors, ..stage([], 1.0) }).to_string().ends_with("no such actor")
    );

    let mut run =
        Partitioned::new(stage([Actor::Idle, Actor::Busy], 1.0), Workers::threads(2)).unwrap();
    let read = run
        .gather(|stage| &stage.actors, |actor| assert!(matches!(actor, Actor::Idle), "too busy"));
    assert!(read.unwrap_err().to_string().ends_with("too busy"));
    run.run_until(1.0).unwrap();
}

#[test]
fn a_zero_delay_loop_ends_as_on_one_thread() {
    let model = stage([Actor::Busy, Actor::Spinning, Actor::Idle], 1.0);
    let expected = Simulator::parallel(model.clone()).unwrap().run().unwrap_err();
    assert_eq!(error_on_two(model).to_string(), expected.to_string());
}

#[test]
fn a_message_that_serde_refuses_is_an_error() {
    let error = error_on_two(stage([Actor::Secret(1), Actor::Idle], 1.0));
    assert!(
        error.kind() == ErrorKind::Partition && error.to_string().ends_with("it is secret"),
        "{error}"
    );
}

#[test]
fn a_failing_tracer_ends_an_endless_run() {
    struct Failing;
    impl Tracer for Failing {
        fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
            match event.kind {
                EventKind::Transition { .. } if event.time.to_f64() > 0.01 => {
                    Err(std::io::Error::other("the disk is full").into())
                }
                _ => Ok(()),
            }
        }
    }
    let model = stage([Actor::Idle, Actor::Busy], 0.1);
    let expected = Simulator::parallel(model.clone()).unwrap().trace(Failing).run().unwrap_err();
    let error = Partitioned::new(model, Workers::threads(2))
        .unwrap()
        .trace(Failing)
        .unwrap()
        .run()
        .unwrap_err();
    assert_eq!(error.to_string(), expected.to_string());
    assert!(std::error::Error::source(&error).is_some());
}

#[test]
fn wrong_numbers_of_workers_and_wrong_assignments_are_refused() {
    for count in [0, 1025] {
        let error = Partitioned::new(stage([], 1.0), Workers::threads(count)).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("<stage> at time 0: a run takes 1 to 1024 threads, and not {count}")
        );
    }
    assert_eq!(
        error_on_two(Stage { shift: 1, ..stage([Actor::Idle, Actor::Idle], 1.0) }).to_string(),
        "<stage.actors> at time 0: the assignment gives member 1 to worker 2, but the workers are 0 to 1"
    );
}

#[test]
fn idle_time_is_skipped_and_the_clock_ends_as_on_one_thread() {
    let model = stage([Actor::Sleeping(1e6), Actor::Sleeping(1e30), Actor::Sleeping(5.0)], 1e-3);
    let mut run = Partitioned::new(model, Workers::threads(5)).unwrap();
    run.run_until(7.0).unwrap();
    run.run_until(6.0).unwrap();
    assert_eq!(run.now(), 7.0);
    run.run().unwrap();
    assert_eq!((run.now(), run.summary().windows(), run.summary().transitions()), (1e30, 3, 3));
    assert_eq!((run.next_time(), run.summary().balance()), (f64::INFINITY, 0.2));
    assert_eq!(run.run_until(f64::NAN).unwrap_err().kind(), ErrorKind::InvalidLimit);
}
