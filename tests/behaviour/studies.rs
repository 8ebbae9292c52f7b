//! Studies, and the examples that are held against theory.

use std::error::Error;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::random::rand::RngExt;
use devs_core::study::{Precision, Study, StudyError};
use devs_examples::city::{City, Plan, Road, Timing};
use devs_examples::markovian::{SCENARIOS, Scenario};

use crate::support::under_both;

type Measured = Result<[(&'static str, f64); 1], Box<dyn Error>>;

fn uniform(&scale: &f64, streams: &Streams) -> Measured {
    Ok([("x", scale * streams.named("x").random::<f64>())])
}

#[test]
fn the_closed_forms_are_those_of_the_textbook() {
    let waits = SCENARIOS.map(|scenario| scenario.closed_form()[0].1);
    for (wait, exact) in waits.into_iter().zip([1.0, 4.0 / 9.0, 30.0 / 53.0]) {
        assert!((wait - exact).abs() < 1e-12, "{wait} {exact}");
    }
}

#[test]
fn markovian_queues_agree_with_their_closed_forms() {
    let study = Study::new(SCENARIOS).replications(20).confidence(0.999);
    let results = study.run(|scenario, streams| scenario.simulate(streams, 3000.0)).unwrap();
    for scenario in SCENARIOS {
        for (measure, exact) in scenario.closed_form() {
            let estimate = results.estimate(&scenario, measure).unwrap();
            assert!(
                estimate.covers(exact) && estimate.half_width <= 0.15 * exact,
                "{scenario} {measure} {estimate}"
            );
        }
    }
}

#[test]
fn intervals_cover_the_truth_about_as_often_as_they_say() {
    let mut covered = [0; 3];
    for seed in 1..=200 {
        let study = Study::new(SCENARIOS).seed(seed).replications(5);
        let results = study.run(|scenario, streams| scenario.simulate(streams, 200.0)).unwrap();
        for (scenario, covered) in SCENARIOS.iter().zip(&mut covered) {
            let [_, (measure, exact), ..] = scenario.closed_form();
            *covered += u32::from(results.estimate(scenario, measure).unwrap().covers(exact));
        }
    }
    assert!(covered.iter().all(|count| (180..=198).contains(count)), "{covered:?}");
}

#[test]
fn the_interval_is_that_of_the_t_table() {
    for (replications, level, t) in [
        (2, 0.95, 12.7062),
        (10, 0.95, 2.2622),
        (30, 0.99, 2.7564),
        (10_000, 0.95, 1.9602),
        (10_002, 0.95, 1.9602),
    ] {
        let study = Study::new([0]).replications(replications).confidence(level);
        let results =
            study.run(|_, streams| Ok([("x", (streams.replication() % 2) as f64)])).unwrap();
        let estimate = results.estimate(&0, "x").unwrap();
        let standard_error = 0.5 / (replications as f64 - 1.0).sqrt();
        assert!(
            (estimate.half_width / standard_error - t).abs() < 1e-4,
            "{replications}: {estimate:?}"
        );
    }
    let one = Study::new([1.0]).replications(1).run(uniform).unwrap();
    assert_eq!(one.estimate(&1.0, "x").unwrap().half_width, f64::INFINITY);
}

#[test]
fn a_study_stops_at_its_precision_alike_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let [one, five] = [1, 5].map(|threads| {
        let csv = folder.path().join(format!("{threads}.csv"));
        let study = Study::new([0.1, 1.0, 50.0]).precision("x", Precision::Absolute(0.05), 300);
        (study.threads(threads).csv(&csv).run(uniform).unwrap(), std::fs::read(csv).unwrap())
    });
    assert!(one == five);
    let [easy, hard, hopeless] = [0.1, 1.0, 50.0].map(|scale| one.0.estimate(&scale, "x").unwrap());
    // 1.96² / 12 / 0.05² is 128.
    assert!((100..180).contains(&hard.replications) && hard.half_width <= 0.05, "{hard:?}");
    assert_eq!((easy.replications, hopeless.replications), (10, 300));
    assert!(one.0.imprecise().eq([&50.0]) && one.0.to_string().contains("50 did not reach"));
}

#[test]
fn each_wanted_precision_is_met_within_its_own_limit() {
    let run = |goals: &[(&str, Precision, u64)]| {
        let study = goals.iter().fold(Study::new([0]), |study, &(measure, precision, most)| {
            study.precision(measure, precision, most)
        });
        study
            .run(
                |_, streams| Ok(["x", "y"].map(|name| (name, streams.named(name).random::<f64>()))),
            )
            .unwrap()
    };
    let replications = |goals: &[_]| run(goals).values(&0, "x").len();
    let narrow = ("x", Precision::Absolute(0.05), 500);
    let wide = ("y", Precision::Absolute(0.3), 500);
    let needed = replications(&[narrow]);
    assert!(needed > 100);
    assert_eq!([replications(&[narrow, wide]), replications(&[wide, narrow])], [needed; 2]);
    assert_eq!(replications(&[narrow, ("x", Precision::Relative(0.9), 500)]), needed);
    assert_eq!(replications(&[narrow, ("x", Precision::Absolute(0.9), 500)]), 10);

    let hopeless = ("y", Precision::Absolute(1e-9), 30);
    assert_eq!(replications(&[hopeless, ("x", Precision::Absolute(0.9), 500)]), 30);
    let results = run(&[narrow, hopeless]);
    assert!(results.estimate(&0, "x").unwrap().half_width <= 0.05 && results.imprecise().eq([&0]));
    assert!(
        results.to_string().ends_with("did not reach the wanted precision of `y`"),
        "{results}"
    );
}

#[test]
fn a_rare_event_that_was_not_seen_is_not_measured_precisely() {
    let roomy = Scenario { rate: 1.5, servers: 3, buffer: Some(8) };
    for seed in 1..=20 {
        let study = Study::new([roomy]).seed(seed).precision("lost", Precision::Relative(0.1), 20);
        let results = study.run(|scenario, streams| scenario.simulate(streams, 100.0)).unwrap();
        assert_eq!((results.values(&roomy, "lost").len(), results.imprecise().count()), (20, 1));
    }
}

#[test]
fn a_precision_that_is_met_without_any_variance_gets_a_note() {
    for (value, precision) in [(0.0, Precision::Absolute(0.1)), (1.0, Precision::Relative(0.1))] {
        let results =
            Study::new([0]).precision("x", precision, 99).run(|_, _| Ok([("x", value)])).unwrap();
        assert_eq!((results.values(&0, "x").len(), results.imprecise().count()), (10, 0));
        assert!(results.to_string().contains("gave the same `x` every time"), "{results}");
    }
}

#[test]
fn an_interval_scales_with_values_of_any_size() {
    let estimate = |scale| Study::new([scale]).run(uniform).unwrap().estimate(&scale, "x").unwrap();
    let plain = estimate(1.0);
    for scale in [1e-300, 1e-170, 1e170, f64::MAX] {
        let scaled = estimate(scale);
        let ratios =
            [scaled.mean / scale / plain.mean, scaled.half_width / scale / plain.half_width];
        assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() < 1e-12), "{scaled:?}");
    }
}

#[test]
fn a_measure_that_is_left_out_is_missing_alone() {
    let results = Study::new([0]).run(|_, streams| {
        let number = streams.replication() as f64;
        let measures = [("all", number), ("some", if number < 3.0 { number } else { f64::NAN })];
        Ok(measures.into_iter().filter(|(_, value)| !value.is_nan()))
    });
    let table = results.unwrap().to_string();
    assert!(
        table.contains("| 4.5 ± 2.2 | 1.0 ± 2.5 (n = 3) |") && !table.contains("biased"),
        "{table}"
    );
}

#[test]
fn a_study_holds_a_hundred_thousand_measures() {
    let measures = |_: &_, _: &_| Ok((0..100_000).map(|number| (number, f64::from(number))));
    let results = Study::new([0]).replications(1).run(measures).unwrap();
    assert!(
        (0..100_000).all(|number| results.values(&0, &number.to_string()) == [(0, number.into())])
    );
    let twice = Study::new([0]).run(|_, _| Ok([("a", 1.0), ("b", 1.0), ("a", 1.0)])).unwrap();
    assert_eq!(twice.failures()[0].reason, "two measures are named `a`");
}

#[test]
fn a_walk_through_the_scenarios_compares_each_a_few_times() {
    static COMPARISONS: AtomicU64 = AtomicU64::new(0);

    #[derive(Clone)]
    struct Counted(u32);

    impl PartialEq for Counted {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.fetch_add(1, Ordering::Relaxed);
            self.0 == other.0
        }
    }

    impl fmt::Display for Counted {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.fmt(f)
        }
    }

    let study = Study::new((0..2000).map(Counted)).replications(1);
    let results = study.run(|scenario, _| Ok([("x", f64::from(scenario.0))])).unwrap();
    for number in (0..2000).chain((0..2000).rev()) {
        let change = results.difference(&Counted(number), &Counted(700), "x").unwrap();
        assert_eq!(change.mean, f64::from(number) - 700.0);
    }
    for scenario in (0..2000).map(|step| &results.scenarios()[step * 977 % 2000]) {
        assert_eq!(results.estimate(scenario, "x").unwrap().mean, f64::from(scenario.0));
    }
    assert!(results.estimate(&Counted(2000), "x").is_none());
    let comparisons = COMPARISONS.load(Ordering::Relaxed);
    assert!(comparisons < 40 * 2000, "{comparisons}");

    // Each walk starts far from its baseline, in results that have not been searched.
    for (stride, baseline) in [(1, 1000), (1, 0), (3, 1999), (7, 1500)] {
        let results = results.clone();
        COMPARISONS.store(0, Ordering::Relaxed);
        for number in (0..2000).rev().step_by(stride) {
            assert_eq!(results.estimate(&Counted(number), "x").unwrap().mean, f64::from(number));
            assert!(results.difference(&Counted(number), &Counted(baseline), "x").is_some());
        }
        let comparisons = COMPARISONS.load(Ordering::Relaxed);
        assert!(comparisons < 40 * 2000, "{stride}, {baseline}: {comparisons}");
    }
}

#[test]
fn results_answer_about_a_name_that_lives_less_long_than_their_own() {
    let results: devs_core::study::Results<&'static str> =
        Study::new(["a"]).run(|_, _| Ok([("x", 1.0)])).unwrap();
    let name = String::from("a");
    assert_eq!(results.values(&name.as_str(), "x").len(), 10);
}

#[test]
fn failures_are_reported_with_their_seeds_and_the_rest_is_kept_and_paired() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let results = Study::new(["=a", "b"]).seed(7).replications(5).csv(file.path()).run(
        |&scenario, streams| match (scenario, streams.replication()) {
            ("=a", 0) => Err("@no \"luck\"".into()),
            ("b", 1) => panic!("out of {}", streams.seed()),
            ("b", 2) => Ok([("x", f64::NAN)]),
            (_, number) => Ok([("x", (number * number + scenario.len() as u64) as f64)]),
        },
    );
    let results = results.unwrap();
    let difference = results.difference(&"=a", &"b", "x").unwrap();
    assert_eq!((difference.mean, difference.half_width, difference.replications), (1.0, 0.0, 2));
    assert_eq!(results.values(&"b", "x"), [(0, 1.0), (3, 10.0), (4, 17.0)]);
    crate::support::snapshot!(
        "study",
        format!("{results}\n\n{}", std::fs::read_to_string(&file).unwrap())
    );
}

#[test]
fn the_file_is_written_while_the_study_runs() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let lines =
        |_: &_, _: &_| Ok([("lines", std::fs::read_to_string(&file)?.lines().count() as f64)]);
    let results = Study::new([0]).replications(3).threads(1).csv(file.path()).run(lines).unwrap();
    assert_eq!(results.values(&0, "lines"), [(0, 1.0), (1, 2.0), (2, 3.0)]);
}

#[test]
fn a_plan_that_makes_no_sense_is_refused() {
    let study = || Study::new([1.0]);
    let cases = [
        (Study::new([]), "needs a scenario"),
        (Study::new([1.0, 1.0]), "two scenarios are named `1`"),
        (study().replications(0), "needs a replication"),
        (study().replications(u64::MAX), "at most 100000000"),
        (study().confidence(95.0), "as 0.95 does, and 95 does not"),
        (study().precision("x", Precision::Relative(0.0), 50), "above 0"),
        (study().precision("x", Precision::Relative(0.1), 5), "fewer than the first 10"),
        (study().precision("y", Precision::Relative(0.1), 50), "measure `y`; the measures are `x`"),
        (study().csv("no/such/folder.csv"), "no/such/folder.csv: "),
    ];
    for (study, cause) in cases {
        let error: StudyError = study.run(uniform).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_jammed_city_overfills_no_road_and_loses_no_car() {
    under_both!(|formalism| {
        let plan = Plan { rows: 2, columns: 3, timing: Timing { green: 1.0 }, cars: 60 };
        let mut sim = Simulator::new(City::new(plan, &Streams::new(1, 0)), formalism).unwrap();
        let mut fullest = 0;
        for second in 0..1500 {
            sim.run_until(second.into()).unwrap();
            let city = sim.model();
            assert_eq!(city.started(), city.trips().0 + city.under_way() as u64, "at {second}");
            fullest = city.roads().iter().map(Road::cars).fold(fullest, usize::max);
        }
        assert_eq!((sim.model().trips().0, fullest), (5 * 60, Road::PLACES));
    });
}

#[test]
fn a_thousand_crossings_run() {
    let plan = Plan { rows: 25, columns: 40, timing: Timing { green: 10.0 }, cars: 2 };
    let mut sim = Simulator::parallel(City::new(plan, &Streams::new(1, 0))).unwrap();
    sim.run_until(1400.0).unwrap();
    assert_eq!((sim.model().trips().0, sim.model().under_way()), (130, 0));
}
