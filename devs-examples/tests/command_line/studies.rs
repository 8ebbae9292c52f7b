//! The examples that simulate traffic and queues, and print their statistics.

use crate::{example, outcome, printed};

/// The mean and the half-width in each column of the row that begins with `scenario`.
fn estimates(table: &str, scenario: &str) -> Vec<(f64, f64)> {
    let row = table.lines().find(|line| line.starts_with(&format!("| {scenario} "))).expect(table);
    let cells = row.split('|').filter_map(|cell| cell.split_once('±'));
    cells.map(|(mean, half)| (mean.trim().parse().unwrap(), half.trim().parse().unwrap())).collect()
}

#[test]
fn closed_forms_prints_waits_that_agree_with_theory() {
    let out = printed("closed_forms");
    for (scenario, wait) in [("M/M/1", 1.0), ("M/M/3", 4.0 / 9.0)] {
        let (mean, half_width) = estimates(&out, scenario)[0];
        assert!((mean - wait).abs() < 2.0 * half_width && half_width < 0.031 * mean, "{out}");
        assert!(out.contains(&format!("{scenario} in theory: wait {wait:.4},")), "{out}");
    }
}

#[test]
fn city_accounts_for_every_car() {
    let out = printed("city");
    let numbers =
        Vec::from_iter(out.split_whitespace().filter_map(|word| word.parse::<f64>().ok()));
    let [started, arrived, under_way, trip] = numbers[..] else { panic!("{out}") };
    assert!(
        started == arrived + under_way && arrived > 100.0 && (20.0..120.0).contains(&trip),
        "{out}"
    );
}

#[test]
fn city_sweep_finds_the_best_green_time_between_the_extremes() {
    let folder = tempfile::tempdir().unwrap();
    let (status, out, _) = outcome(example("city_sweep").current_dir(&folder));
    let [short, middling, long] = ["4", "16", "64"].map(|green| estimates(&out, green)[0].0);
    assert!(status == 0 && middling < short && middling < long, "{out}");
    assert!(
        out.contains("seconds longer than with 16")
            && folder.path().join("city_sweep.svg").exists()
    );
}
