//! Tracers.

use std::io;

use devs_core::ErrorKind;
use devs_core::prelude::*;
use devs_core::trace::{Event, EventKind, TextTracer, TraceError, Tracer};

use crate::support::{Relay, Shot, Sink, shot, snapshot, ticker, trace_of};

coupled! {
    #[outputs(out: u32)]
    #[derive(Debug)]
    struct Pair { shots: [Shot; 2] }
    couplings { shots[_].out -> self.out; }
}

coupled! {
    #[derive(Debug)]
    struct ShootingRange { pair: Pair, absent: Option<Relay>, target: Sink }
    couplings { pair.out -> absent.input; pair.out -> target.input; }
}

fn range() -> ShootingRange {
    let pair = Pair { shots: [shot(1.0, [1, 2]), shot(1.0, [3])] };
    ShootingRange { pair, absent: None, target: Sink::default() }
}

#[derive(Default)]
struct Lines(Vec<String>);

impl Tracer for Lines {
    fn event(&mut self, Event { time, path, kind, .. }: &Event<'_>) -> Result<(), TraceError> {
        self.0.push(format!("{time} {path} {kind:?}"));
        Ok(())
    }
}

#[test]
fn a_tracer_is_told_every_event() {
    let mut sim = Simulator::classic(range()).unwrap().trace(Lines::default());
    sim.step().unwrap();
    snapshot!("events", sim.into_tracer().0.join("\n"));
}

#[test]
fn the_root_is_named_after_its_type_unless_the_modeller_names_it() {
    let unnamed = trace_of(Simulator::parallel(range()), |sim| sim.run());
    assert!(unnamed.contains("<shooting_range.pair.shots[1]>"));
    let named = trace_of(Simulator::parallel(range()).map(|sim| sim.named("top")), |sim| sim.run());
    assert_eq!(named, unnamed.replace("shooting_range", "top"));
    assert_eq!(trace_of(Simulator::parallel(Some(Box::new(range()))), |sim| sim.run()), unnamed);
}

#[test]
fn tracers_combine_and_can_be_lent() {
    let (mut first, mut second) = (Lines::default(), Lines::default());
    let tracers = (&mut first, (Some(&mut second), None::<Lines>));
    Simulator::parallel(range()).unwrap().trace(tracers).run().unwrap();
    assert!(!first.0.is_empty());
    assert_eq!(first.0, second.0);
}

#[test]
fn large_ticks_are_printed_exactly() {
    let trace = trace_of(Simulator::classic(ticker(Ticks((1 << 60) + 1))), |_| Ok(()));
    assert!(trace.contains("at time 1152921504606846977.00\n"));
}

#[test]
fn a_failed_write_ends_the_run() {
    let mut room = [0; 1000];
    let tracer = TextTracer::new(&mut room[..]);
    let error = Simulator::classic(ticker(1.0)).unwrap().trace(tracer).run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Trace);
    let source = std::error::Error::source(&error).unwrap().downcast_ref::<io::Error>();
    assert_eq!(source.unwrap().kind(), io::ErrorKind::WriteZero);
}

#[test]
fn a_tracer_that_fails_at_once_is_reported_by_the_next_call() {
    struct Refuser;
    impl Tracer for Refuser {
        fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
            match event.kind {
                EventKind::Initial { .. } => Err(TraceError::new("no room")),
                _ => Ok(()),
            }
        }
    }
    let error = Simulator::classic(ticker(1.0)).unwrap().trace(Refuser).step().unwrap_err();
    assert_eq!(error.to_string(), "<ticker> at time 0: the tracer failed: no room");
}
