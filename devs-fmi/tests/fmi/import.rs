//! An FMU as a component. The ball falls at 8 m/s², so it lands at 0.5 s with 4 m/s.

use std::process::Command;

use devs_core::prelude::*;
use devs_core::testing::Trial;
use devs_core::{Classic, ErrorKind, Parallel};
use devs_fmi::InterfaceType::{CoSimulation, ModelExchange};
use devs_fmi::{Fmu, FmuFile, Value};

use crate::fixture::{Ball, DESCRIPTIONS, archive, example, in_each_version, in_each_way, printed};

#[track_caller]
fn assert_near(found: &[(f64, f64)], expected: &[(f64, f64)]) {
    let is_near =
        |(a, b): (&(f64, f64), &(f64, f64))| (a.0 - b.0).abs() < 1e-9 && (a.1 - b.1).abs() < 1e-9;
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(is_near), "{found:?}");
}

#[test]
fn continuous_outputs_come_at_each_point_and_discrete_ones_when_they_change() {
    in_each_way(|file, interface| {
        let ball =
            Fmu::<Ball>::new(file, interface, 0.5).unwrap().start_value("body.h", 100.0).unwrap();
        let response = Trial::classic(ball).run_until(1.5).unwrap();
        assert_near(
            &response.on(|y| &y.height),
            &[(0.0, 100.0), (0.5, 99.0), (1.0, 96.0), (1.5, 91.0)],
        );
        assert_eq!(response.on(|y| &y.seconds), [(0.0, 0), (1.0, 1)]);
    });
}

#[test]
fn model_exchange_finds_state_and_time_events_between_the_points() {
    in_each_version(|file| {
        let ball = Fmu::<Ball>::new(file, ModelExchange, 0.7)
            .unwrap()
            .start_value("restitution", 0.75)
            .unwrap();
        let response = Trial::parallel(ball).run_until(1.9).unwrap();
        let bounces = Vec::from_iter(
            response.on(|y| &y.bounces).into_iter().map(|(time, count)| (time, count.into())),
        );
        assert_near(&bounces, &[(0.0, 0.0), (0.5, 1.0), (1.25, 2.0), (1.8125, 3.0)]);
        assert_eq!(response.on(|y| &y.seconds), [(0.0, 0), (1.0, 1)]);
    });
}

#[test]
fn an_input_takes_effect_at_its_own_time_and_undoes_a_foreseen_bounce() {
    in_each_way(|file, interface| {
        let response = Trial::parallel(Fmu::<Ball>::new(file, interface, 0.75).unwrap())
            .input(0.25, |x| x.thrust.extend([0.0, 16.0]))
            .input(0.75, |x| (x.flag.send(true), x.label.send("caught".into())).0)
            .run_until(0.75)
            .unwrap();
        let ball = response.model();
        assert_near(
            &[(ball.get("body.h").unwrap(), ball.get("velocity").unwrap())],
            &[(0.75, 2.0)],
        );
        assert_eq!(response.on(|y| &y.bounces), [(0.0, 0)]);
        assert_eq!(
            (ball.get("flag").unwrap(), ball.get::<String>("label").unwrap().as_str()),
            (true, "caught")
        );
    });
}

#[test]
fn an_fmu_of_fixed_steps_gets_its_inputs_at_the_next_point() {
    let archive = archive(&DESCRIPTIONS[0].replace("StepSize=\"true\"", "StepSize=\"false\""));
    let ball = Fmu::<Ball>::new(&FmuFile::open(&archive).unwrap(), CoSimulation, 0.25).unwrap();
    let response = Trial::parallel(ball).input(0.1, |x| x.thrust.send(8.0)).run_until(0.5).unwrap();
    assert_near(&response.on(|y| &y.height), &[(0.0, 1.0), (0.25, 0.75), (0.5, 0.25)]);
}

#[atomic]
#[inputs(height: f64)]
#[outputs(thrust: f64)]
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "explore", derive(devs_core::explore::Explorable))]
enum Pilot {
    #[external(height(height) => Steering(if height < 0.9 { *_0 } else { 0.0 }, *_0))]
    Watching(f64),
    #[ta(0)]
    #[output(thrust(*_0))]
    #[internal(Watching(*_1))]
    Steering(f64, f64),
}

coupled! {
    #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
    #[cfg_attr(feature = "explore", derive(devs_core::explore::Explorable))]
    struct Flight { ball: Fmu<Ball>, pilot: Pilot }
    couplings { ball.height -> pilot.height; pilot.thrust -> ball.thrust; }
}

fn flight(file: &FmuFile, interface: devs_fmi::InterfaceType, thrust: f64) -> Flight {
    Flight { ball: Fmu::new(file, interface, 0.1).unwrap(), pilot: Pilot::Watching(thrust) }
}

#[test]
fn a_clone_and_a_checkpoint_go_on_bit_for_bit() {
    in_each_way(|file, interface| {
        let ending = |mut sim: Simulator<Flight, Classic>| {
            sim.run_until(3.0).unwrap();
            sim.model().ball.get::<f64>("body.h").unwrap()
        };
        let mut sim = Simulator::classic(flight(file, interface, 12.0)).unwrap();
        let expected = ending(sim.clone());
        let saved = tempfile::NamedTempFile::new().unwrap();
        for _ in 0..12 {
            sim.step().unwrap();
            sim.save(&saved).unwrap();
            assert_eq!(ending(Simulator::restore(&saved, Classic).unwrap()), expected);
            assert_eq!(ending(sim.clone()), expected);
        }
    });
}

/// `saved.cbor` must never change, and must open in every release.
#[test]
fn the_stored_form_opens_whole() {
    use ciborium::Value;

    let archive = archive(DESCRIPTIONS[1]);
    let mut saved: Value =
        ciborium::from_reader(std::fs::File::open("tests/fmi/saved.cbor").unwrap()).unwrap();
    saved.as_map_mut().unwrap()[0] = ("path".into(), archive.path().to_str().unwrap().into());
    let ball: Fmu<Ball> = saved.deserialized().unwrap();
    assert_eq!(Value::serialized(&ball).unwrap(), saved);
    assert_eq!((ball.get("bounces").unwrap(), ball.get("restitution").unwrap()), (1, 0.75));
}

#[test]
fn a_failure_inside_names_the_component_and_gives_the_fmus_words() {
    in_each_way(|file, interface| {
        let error = Simulator::parallel(flight(file, interface, 500.0)).unwrap().run().unwrap_err();
        assert_eq!(
            (error.kind(), error.path().to_string().as_str()),
            (ErrorKind::Failed, "flight.ball")
        );
        assert!(error.to_string().ends_with(": The thrust is above 100."), "{error}");
    });
}

#[cfg(feature = "explore")]
#[test]
fn a_search_steps_an_fmu() {
    use devs_core::explore::{Explore, Verdict};

    in_each_way(|file, interface| {
        let explore = Explore::classic(flight(file, interface, 1.0))
            .always("aloft", |flight| flight.ball.get::<i32>("bounces").unwrap() == 0);
        let findings = explore.run().unwrap();
        assert_eq!(findings.verdict(), Verdict::Refuted);
        assert!(findings.to_string().contains("aloft: refuted"), "{findings}");
    });
}

#[test]
fn endless_bounces_are_an_error() {
    in_each_version(|file| {
        let error = Simulator::parallel(Fmu::<Ball>::new(file, ModelExchange, 0.1).unwrap())
            .unwrap()
            .run_until(2.0)
            .unwrap_err();
        assert!(
            error.to_string().contains("Zeno") && (error.time().to_f64() - 1.5).abs() < 1e-6,
            "{error}"
        );
    });
}

#[test]
fn an_fmu_that_ends_its_simulation_is_passive() {
    in_each_way(|file, interface| {
        let ball = Fmu::<Ball>::new(file, interface, 0.5)
            .and_then(|ball| ball.start_value("last", 2)?.start_value("thrust", 8.0))
            .unwrap();
        let response = Trial::parallel(ball).input(5.0, |x| x.thrust.send(500.0)).run().unwrap();
        assert_eq!(response.on(|y| &y.seconds), [(0.0, 0), (1.0, 1), (2.0, 2)]);
        assert!(response.model().is_terminated());
    });
}

#[test]
fn arrays_and_aliases_are_variables_too() {
    devs_fmi::binding! {
        struct Arrays;
        inputs { pair: Vec<f64> }
        outputs { echo: Value = "pair", altitude: f64 }
    }

    let archive = archive(DESCRIPTIONS[1]);
    let ball = Fmu::<Arrays>::new(&FmuFile::open(&archive).unwrap(), ModelExchange, 9.0).unwrap();
    let mut sim = Simulator::new(ball, Parallel).unwrap();
    sim.inject(|x| x.pair.send(vec![1.0, 2.5e-30])).unwrap();
    sim.step().unwrap();
    assert_eq!(format!("{:?}", sim.model()), "Ball { echo: 1 2.5e-30, altitude: 1 }");
    let error = sim.inject(|x| x.pair.send(vec![1.0])).unwrap_err();
    assert!(
        error.to_string().ends_with("`pair` takes 2 of `f64`, and was given 1 of `f64`"),
        "{error}"
    );
}

#[test]
fn the_example_prints_the_outputs_as_csv() {
    let archive = archive(DESCRIPTIONS[0]);
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .arg("run")
        .args(example("fmu"))
        .args(["--", "--until", "0.25", "--step", "0.125", "--file"])
        .arg(archive.path());
    assert_eq!(
        printed(&mut cargo),
        "time,body.h,bounces,seconds\n0,1,0,0\n0.125,0.9375,0,0\n0.25,0.75,0,0\n"
    );
}
