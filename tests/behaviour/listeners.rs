//! What can be done with a run that has its tracer already, and a tracer's own errors.

use std::error::Error;
use std::num::ParseIntError;

use devs_core::export::{CsvTracer, VcdTracer};
use devs_core::prelude::*;
use devs_core::report::Report;
use devs_core::trace::{Event, Filter, TraceError, Tracer};
use devs_examples::traffic::classic::System;

use crate::report::data;

fn start() -> Simulator<System, devs_core::Classic> {
    Simulator::classic(System::default()).unwrap()
}

#[test]
fn a_name_after_the_tracer_gives_the_same_report() {
    let tracer = || Filter::new(Report::new()).only("light").between(10.0, 500.0);
    let mut runs = [start().named("top").trace(tracer()), start().trace(tracer()).named("top")];
    let [early, late] = runs.each_mut().map(|sim| {
        sim.run_until(1000.0).unwrap();
        let mut page = Vec::new();
        sim.tracer().inner().write(&mut page).unwrap();
        page
    });
    assert!(early == late);
}

#[test]
fn a_name_after_the_tracer_adds_only_the_first_states_to_a_file() {
    let (mut early, mut late, mut dump, mut unnamed) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    start().named("top").trace(CsvTracer::new(&mut early)).run_until(100.0).unwrap();
    start()
        .trace((CsvTracer::new(&mut late), VcdTracer::new(&mut dump)))
        .named("top")
        .run_until(100.0)
        .unwrap();
    start().trace(VcdTracer::new(&mut unnamed)).run_until(100.0).unwrap();
    let [early, late, dump, unnamed] =
        [early, late, dump, unnamed].map(|bytes| String::from_utf8(bytes).unwrap());

    let (old, new): (Vec<_>, Vec<_>) = late.lines().partition(|row| row.contains(",system."));
    assert_eq!((old.len(), new), (2, Vec::from_iter(early.lines())));
    let steps = |dump: &str| dump.split_once("#20000000000").unwrap().1.to_string();
    assert_eq!(steps(&dump), steps(&unnamed));
}

#[test]
fn a_report_that_has_seen_steps_refuses_a_new_name_and_keeps_them() {
    let mut sim = start().trace(Report::new());
    sim.run_until(100.0).unwrap();
    let mut sim = sim.named("top");
    assert!(sim.run().unwrap_err().to_string().contains("call `named` before the first step"));
    assert_eq!(data(sim.tracer(), "run")["end"], "100");
}

#[test]
fn any_error_of_a_tracer_is_the_source_of_the_runs() {
    struct Picky;

    impl Tracer for Picky {
        fn event(&mut self, _: &Event<'_>) -> Result<(), TraceError> {
            "many".parse::<u8>().map(drop).map_err(TraceError::other)
        }
    }

    let error = start().trace(Picky).run().unwrap_err();
    assert!(
        error.source().unwrap().is::<ParseIntError>()
            && error.to_string().contains("invalid digit")
    );
}

#[test]
fn a_filter_on_the_old_name_is_an_error() {
    let mut sim = start().trace(Filter::new(Report::new()).only("system.light")).named("top");
    assert!(sim.run_until(1.0).unwrap_err().to_string().contains("no model is at `system.light`"));
}

/// A second method of either name would make these paths ambiguous.
#[test]
fn methods_can_be_called_by_their_paths_and_a_shuffled_run_gives_its_tracer_back() {
    let mut sim =
        Simulator::named(start(), "top").trace(Report::new()).shuffled(devs_core::Shuffle::ties(1));
    sim.run_until(100.0).unwrap();
    assert_eq!(data(&Simulator::into_tracer(sim.unshuffled()), "run")["models"][0]["path"], "top");
}
