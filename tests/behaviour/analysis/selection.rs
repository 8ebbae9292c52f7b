//! The search for the best scenario.

use devs_core::random::rand_distr::{Distribution, StandardNormal};
use devs_core::study::{Best, Results, Study};

/// Scenario k has the mean `means[k]` and the standard deviation k + 1. `common` is noise that all share.
fn select(study: Study<usize>, means: &[f64], common: f64) -> Results<usize> {
    let results = study.run(|&scenario, streams| {
        let [own, shared]: [f64; 2] = [streams.named(scenario), streams.named("all")]
            .map(|mut stream| StandardNormal.sample(&mut stream));
        Ok([("cost", means[scenario] + (scenario + 1) as f64 * own + common * shared)])
    });
    results.unwrap()
}

#[test]
fn it_is_right_as_often_as_it_says_in_the_hardest_case() {
    // All the others are behind by just the difference that matters.
    const RUNS: u64 = 300;
    for (best, means, common) in
        [(Best::Lowest, [2.0, 2.0, 0.0], 0.0), (Best::Highest, [2.0, 0.0, 0.0], 50.0)]
    {
        let is_right = |&seed: &u64| {
            let study =
                Study::new(0..3).seed(seed).confidence(0.8).find_best("cost", best, 2.0, 10_000);
            let found = *select(study, &means, common).best().unwrap();
            means[found] != means[1]
        };
        let share = (0..RUNS).filter(is_right).count() as f64 / RUNS as f64;
        assert!((0.8..0.99).contains(&share), "{share}");
    }
}

#[test]
fn replications_go_to_the_close_rivals_on_any_number_of_threads() {
    let run = |threads| {
        select(
            Study::new(0..3).threads(threads).find_best("cost", Best::Lowest, 0.2, 10_000),
            &[0.0, 0.4, 900.0],
            0.0,
        )
    };
    let results = run(1);
    let counts = [0, 1, 2].map(|scenario| results.values(&scenario, "cost").len());
    assert!(counts[0] == counts[1] && counts[0] > 50 && counts[2] == 10, "{counts:?}");
    let verdict = "Scenario 0 has the lowest `cost`. That is right with a probability of 95% or more, if the best leads by 0.2.";
    assert!(results.to_string().ends_with(verdict), "{results}");
    assert_eq!(results, run(3));
}

#[test]
fn it_selects_none_when_it_cannot_tell() {
    let results =
        select(Study::new(0..3).find_best("cost", Best::Lowest, 0.01, 30), &[0.0, 0.0, 1e6], 0.0);
    assert_eq!((results.best(), Vec::from_iter(results.contenders())), (None, vec![&0, &1]));
    assert!(
        results
            .to_string()
            .ends_with("in 30 replications. These may have the lowest `cost`: 0; 1.")
    );

    let study = || Study::new([1.0, 2.0]).find_best("cost", Best::Lowest, 0.1, 30);
    let failing = study()
        .run(|&cost, streams| Ok([("cost", cost / (streams.replication() as f64 - 4.0))]))
        .unwrap();
    assert_eq!(failing.best(), None);
    assert!(failing.to_string().contains("since replication 4 of 1 gave no `cost`"), "{failing}");
    assert_eq!(study().run(|_, _| Ok([("cost", 1.0)])).unwrap().best(), Some(&1.0));
    assert!(
        study()
            .run(|_, _| Ok([("price", 1.0)]))
            .unwrap_err()
            .to_string()
            .contains("the measures are `price`")
    );
}
