//! The examples of processes.

use super::{example, outcome, printed};

const RECORDINGS: &str = "../tests/reference/processes";

fn rows(text: &str) -> Vec<(&str, f64)> {
    let words = text.lines().map(|line| line.split_once(' ').unwrap());
    words.map(|(outcome, time)| (outcome, time.parse().unwrap())).collect()
}

#[test]
fn the_recordings_of_simpy_and_ciw_are_matched_row_for_row() {
    let runs = [
        ("clinic", "--beds 7 --doctors 2"),
        ("line", "--servers 3,3,1 --buffers 0,2"),
        ("calls", "--agents 2,5,1 --shift 45"),
    ];
    for (name, flags) in runs {
        let recorded = std::fs::read_to_string(format!("{RECORDINGS}/{name}.txt")).unwrap();
        for formalism in ["classic", "parallel"] {
            let out = printed(&format!(
                "{name} --input {RECORDINGS}/{name}.csv {flags} --formalism {formalism}"
            ));
            assert_eq!(rows(&out).len(), 300);
            for (row, (found, expected)) in rows(&out).into_iter().zip(rows(&recorded)).enumerate()
            {
                assert!(
                    found.0 == expected.0 && (found.1 - expected.1).abs() < 1e-5,
                    "{name}, row {row}: {found:?}"
                );
            }
        }
    }
}

#[test]
fn a_clinic_that_is_saved_midway_ends_as_one_that_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("clinic.devs");
    let whole = format!("clinic --input {RECORDINGS}/clinic.csv");
    assert!(printed(&format!("{whole} --until 400 --save {}", file.display())).ends_with("open\n"));
    assert_eq!(printed(&format!("clinic --resume {}", file.display())), printed(&whole));
}

#[test]
fn flags_that_make_no_system_are_refused() {
    let cases = [
        ("clinic --beds 0", "--beds"),
        ("line --servers 3,3", "--servers takes three numbers"),
        ("line --buffers 1", "--buffers takes two numbers"),
        ("calls --agents 0,0", "at least one agent"),
        ("calls --shift -1", "--shift takes a positive time"),
    ];
    for (line, expected) in cases {
        let (status, out, errors) =
            outcome(&mut example(&format!("{line} --input {RECORDINGS}/calls.csv")));
        assert!(status != 0 && out.is_empty() && errors.contains(expected), "{line}: {errors}");
    }
}

#[test]
fn the_five_world_views_agree_with_each_other_and_with_theory() {
    let views = ["enum", "events", "activities", "process", "blocks"];
    let lines = views.map(|view| printed(&format!("world_views --view {view} --customers 50000")));
    assert!(lines.iter().all(|line| *line == lines[0]), "{lines:?}");
    // The mean stay of M/M/1 is 1 / (1 - 0.8), and that of 50,000 has a standard error near 0.2.
    assert!(matches!(rows(&lines[0])[..], [("50000", 4.5..5.5)]), "{lines:?}");
}

#[test]
fn a_machine_makes_parts_while_it_is_not_broken() {
    let out = printed("machine_shop");
    let parts: Vec<u32> =
        out.lines().take(10).map(|line| line.split(' ').nth(3).unwrap().parse().unwrap()).collect();
    // The finite-source queue with fixed repairs has a machine up for about 79% of 40,320 minutes.
    assert!((31_000..33_000).contains(&parts.iter().sum::<u32>()), "{out}");
}
