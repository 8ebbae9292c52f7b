//! The examples that read a log, and the flags of a study.

use std::path::Path;

use super::{example, outcome};

fn run_in(folder: &Path, line: &str) -> (i32, String, String) {
    outcome(example(line).current_dir(folder))
}

fn on_log(text: &str, line: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("log"), text).unwrap();
    run_in(folder.path(), &format!("{line} --log log"))
}

#[test]
fn staffing_gives_one_result_for_each_spelling() {
    // The waits are 0, 60 and 0, and the server is busy for 140 of 200 seconds.
    let cases = [
        (
            "At,Took\n2026-03-04T10:00:00Z,90\n2026-03-04T10:00:30Z,30\n2026-03-04T10:03:00Z,20\n",
            "--time at --duration took",
        ),
        (
            "Export\nat;took\n1772618580000;0:00:20\n1772618430000;0:00:30\n1772618400000;0:01:30",
            "--time at --duration took",
        ),
        (
            "d,t,took\n3/4/2026,10:00 AM,1.5\n3/4/2026,10:00:30,0.5\n3/4/2026,10:03,0:00:20",
            "--date d --time t --duration took --first month --numbers-in took min",
        ),
        ("; SWF\n1 30 -1 30\n2 0 -1 90\n3 180 -1 20\n", "--time 2 --duration 4"),
    ];
    for (text, flags) in cases {
        let expected = "jobs 3\nmean wait 20.000000\nutilization 0.700000\n";
        assert_eq!(
            on_log(text, &format!("staffing --servers 1 {flags}")),
            (0, expected.into(), String::new())
        );
    }
}

#[test]
fn staffing_names_the_flag_that_settles_a_doubt() {
    let (status, out, errors) =
        on_log("at,took\n3/4/2026 10:00,1", "staffing --servers 1 --time at --duration took");
    assert_eq!((status, out.as_str()), (1, ""));
    assert!(
        errors.contains("the day or the month")
            && errors.ends_with("--first day, or --first month.\n"),
        "{errors}"
    );
}

#[test]
fn fit_prints_each_family_with_the_best_first() {
    let (status, out, errors) =
        outcome(&mut example("fit --log data/help-desk.csv --column handling_time"));
    let families = Vec::from_iter(out.lines().map(|line| line.split(' ').next().unwrap()));
    assert_eq!((status, families.len(), families[0]), (0, 7, "gamma"), "{out}");
    assert!(errors.ends_with("values are missing, and are left out\n"), "{errors}");
}

#[test]
fn roster_goes_from_a_log_to_a_decision_and_its_plots() {
    let folder = tempfile::tempdir().unwrap();
    let (status, out, errors) = run_in(folder.path(), "roster");
    assert_eq!(status, 0, "{errors}");
    assert!(out.ends_with("The cheapest roster that is enough has early=5, late=4.\n"), "{out}");
    assert!(
        ["answered", "handling", "waiting"]
            .iter()
            .all(|plot| folder.path().join(format!("roster-{plot}.svg")).exists())
    );
}

#[test]
fn a_study_obeys_its_flags_and_goes_on_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| run_in(folder.path(), &format!("mm3 --seed 4 {flags}"));
    let unbroken =
        run("--replications 3 --confidence 0.9 --csv whole.csv --plot utilization busy.svg");
    assert!(unbroken.1.contains("Means with 90% intervals, from seed 4."), "{unbroken:?}");
    assert!(folder.path().join("busy.svg").exists());
    assert_eq!(run("--replications 2 --workers 1 --csv part.csv").0, 0);
    assert_eq!(run("--replications 3 --confidence 0.9 --resume part.csv"), unbroken);
    let [whole, part] =
        ["whole.csv", "part.csv"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    assert_eq!(whole, part);

    assert_eq!(run("--replications many").0, 2);
    let (status, _, errors) = run("--resume part.csv --plot wait part.csv");
    assert!(status == 1 && errors.contains("would overwrite"), "{errors}");
}
