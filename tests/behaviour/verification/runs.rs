//! Counterexamples as stories, as files and in the simulator.

use devs_core::Classic;
use devs_core::explore::{Explore, Run, When};
use devs_core::prelude::*;
use devs_core::report::Report;
use devs_core::trace::TextTracer;
use devs_examples::fischer::Fischer;

use super::models::{Lamp, Race, Worker};

const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/runs/lamp-v1.json");

fn fischer(wait: i64) -> Explore<'static, Fischer, Classic> {
    Explore::classic(Fischer::new(2, Ticks(1), Ticks(wait)))
        .always("one at a time", |it| it.inside() <= 1)
}

fn lamp(least: i64) -> Explore<'static, Lamp, Classic> {
    let explore =
        Explore::classic(Lamp::Off)
            .input("press", When::every(Ticks(least)..=Ticks(6)), |x| x.press.send(()));
    explore.always("whole", |lamp| *lamp != Lamp::Broken)
}

#[test]
fn findings_tell_the_story_of_times_choices_and_states() {
    let lasso = Explore::classic(Worker::new(0.5))
        .eventually("quits", Worker::is_gone)
        .time_to("pay", Worker::is_paid);
    let all = [fischer(1).run(), lamp(2).run(), lasso.run()]
        .map(|findings| findings.unwrap().to_string());
    crate::support::snapshot!("findings", all.join("\n\n"));
}

#[test]
fn a_counterexample_replays_under_any_tracer_and_the_run_goes_on() {
    let explore = fischer(1);
    let findings = explore.run().unwrap();
    let run = findings.counterexample().unwrap();
    let mut text = Vec::new();
    let mut report = Report::new();
    let mut steps = 0;
    let sim = Simulator::classic(Fischer::new(2, Ticks(1), Ticks(1)))
        .unwrap()
        .observe(|_, _, _| steps += 1);
    let mut sim = sim.trace((TextTracer::new(&mut text), &mut report));
    explore.replay(run, &mut sim).unwrap();
    assert_eq!((sim.model().inside(), sim.now()), (2, run.end()));
    sim.step().unwrap();
    drop(sim);

    assert_eq!(steps, run.steps() + 1);
    assert!(String::from_utf8(text).unwrap().matches("Inside").count() >= 2);
    let mut page = Vec::new();
    report.write(&mut page).unwrap();
    assert!(String::from_utf8(page).unwrap().contains("Inside with turn Some(1)"));
}

#[test]
fn an_order_of_a_bag_replays() {
    let explore = Explore::parallel(Race::new())
        .every_bag_order()
        .reachable("upset", |race| race.order() == [2, 0, 1]);
    let mut sim = Simulator::parallel(Race::new()).unwrap();
    explore.replay(explore.run().unwrap().run_of("upset").unwrap(), &mut sim).unwrap();
    assert_eq!(sim.model().order(), [2, 0, 1]);
}

#[test]
fn a_saved_run_is_a_regression_test() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let findings = lamp(2).run().unwrap();
    findings.counterexample().unwrap().save(&path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), std::fs::read_to_string(SAVED).unwrap());

    let run = Run::load(SAVED).unwrap();
    assert_eq!(Some(&run), findings.counterexample());
    assert!(lamp(2).is_refuted_by(&run).unwrap());
    let lenient =
        Explore::classic(Lamp::Off)
            .input("press", When::every(Ticks(2)..=Ticks(6)), |x| x.press.send(()));
    assert!(!lenient.always("whole", |_| true).is_refuted_by(&run).unwrap());
    let mut sim = Simulator::classic(Lamp::Off).unwrap();
    lamp(2).replay(&run, &mut sim).unwrap();
    assert_eq!((sim.now(), sim.model()), (Ticks(4), &Lamp::Broken));
}

#[test]
fn a_run_that_the_model_cannot_take_is_refused() {
    let findings = fischer(1).run().unwrap();
    let run = findings.counterexample().unwrap();
    let mut mended = Simulator::classic(Fischer::new(2, Ticks(1), Ticks(2))).unwrap();
    let mut larger = Simulator::classic(Fischer::new(3, Ticks(1), Ticks(1))).unwrap();
    let errors = [
        fischer(2).replay(run, &mut mended).unwrap_err(),
        fischer(1).replay(run, &mut larger).unwrap_err(),
        fischer(2).is_refuted_by(run).unwrap_err(),
    ];
    for (error, step) in errors.iter().zip([4, 1, 4]) {
        assert!(
            error
                .to_string()
                .starts_with(&format!("this model cannot take step {step} of the run")),
            "{error}"
        );
    }
}

#[test]
fn a_file_that_is_no_run_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let saved = std::fs::read_to_string(SAVED).unwrap();
    let load = |text: &str| {
        std::fs::write(&path, text).unwrap();
        Run::<Ticks>::load(&path)
    };
    assert_eq!(load(&format!("\u{feff}{}", saved.replace('\n', "\r\n"))).unwrap().steps(), 4);
    for (text, reason) in [
        (saved.replace("\"version\": 1", "\"version\": 2"), "has the format 2"),
        (saved.replace("\"4\"", "\"4.5\""), "not a saved run of such a model"),
        (saved[..40].to_string(), "EOF"),
    ] {
        let error = load(&text).unwrap_err().to_string();
        assert!(error.contains("run.json: ") && error.contains(reason), "{error}");
    }
}
