//! `--workers`, with the other flags.

use super::{example, outcome, printed};

/// What a split run prints. Its summary goes to standard error.
fn printed_split(line: &str) -> String {
    let (status, out, errors) = outcome(&mut example(line));
    assert!(status == 0 && errors.starts_with("workers: "), "{line}: {errors}");
    out
}

#[test]
fn any_number_of_workers_prints_the_same() {
    for line in [
        "phold --nodes 50 --until 5",
        "contagion --people 2000",
        "phold --nodes 5 --until 1 --trace jsonl",
    ] {
        let (_, expected, _) = outcome(&mut example(line));
        assert!(!expected.is_empty());
        for workers in [2, 7] {
            assert_eq!(printed_split(&format!("{line} --workers {workers}")), expected);
        }
    }
    assert_eq!(printed("contagion --people 2000").lines().count(), 2);
    assert_ne!(
        printed("phold --nodes 50 --until 5"),
        printed("phold --nodes 50 --until 5 --seed 2")
    );
}

#[test]
fn phold_and_contagion_print_what_their_models_must_give() {
    let numbers = |line| {
        Vec::from_iter(printed(line).split_whitespace().filter_map(|word| word.parse::<f64>().ok()))
    };
    // Each of 16 events for each node recurs once in a unit of time, on average.
    let events = numbers("phold --nodes 50 --until 20")[0];
    assert!((events / (16.0 * 50.0 * 20.0) - 1.0).abs() < 0.03, "{events}");
    let [ill, people, peak, day_of_peak, last_day] = numbers("contagion --people 2000")[..] else {
        panic!()
    };
    assert!(
        people == 2000.0 && 1.0 < peak && peak < ill && ill <= people && day_of_peak < last_day
    );
}

#[test]
fn reports_and_checkpoints_do_not_depend_on_the_workers() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let (status, out, errors) =
            outcome(example(&format!("phold --nodes 9 {flags}")).current_dir(&folder));
        assert_eq!(status, 0, "{errors}");
        out
    };
    run("--until 1 --workers 4 --save four --report four.html --save-every 0.001");
    run("--until 1 --save one --report one.html");
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    assert!(read("four") == read("one") && read("four.html") == read("one.html"));
    for workers in [1, 2] {
        assert_eq!(run(&format!("--until 3 --resume four --workers {workers}")), run("--until 3"));
    }
}

#[test]
fn what_cannot_be_split_is_refused() {
    for (line, expected, wanted) in [
        ("phold --workers 2 --formalism classic", 1, "add `--formalism parallel`"),
        ("phold --workers 2 --shuffle bags", 1, "`--shuffle` cannot be split"),
        ("phold --workers 2 --real-time 1", 1, "`--real-time` cannot be split"),
        ("phold --workers 0", 2, "1..=1024"),
        ("traffic_light --workers 2", 2, "its `Cli` needs `.workers()`"),
    ] {
        let (status, _, errors) = outcome(&mut example(line));
        assert!(status == expected && errors.contains(wanted), "{line}: {errors}");
    }
}
