//! A study goes on from its CSV file.

use std::sync::atomic::{AtomicUsize, Ordering};

use devs_core::random::rand::RngExt;
use devs_core::study::{Precision, Results, Study, StudyError};

const SCENARIOS: [&str; 2] = ["=a", "b,\n\"c\""];

fn study() -> Study<&'static str> {
    Study::new(SCENARIOS).replications(3).precision("-x", Precision::Absolute(1e-9), 5)
}

/// The results, and how many replications were run for them.
fn run(study: Study<&str>, scale: f64) -> Result<(Results<&str>, usize), StudyError> {
    let calls = AtomicUsize::new(0);
    let results = study.run(|scenario, streams| {
        calls.fetch_add(1, Ordering::Relaxed);
        if streams.replication() == 1 {
            return Err("no\nluck".into());
        }
        Ok([("-x", scale * streams.named(scenario).random::<f64>()), ("y", 1e-300)])
    })?;
    Ok((results, calls.into_inner()))
}

#[test]
fn a_file_cut_at_any_byte_gives_the_unbroken_results_and_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.csv");
    let (unbroken, calls) = run(study().resume(&path), 1.0).unwrap();
    assert_eq!(calls, 10);
    let whole = std::fs::read(&path).unwrap();
    for length in 0..=whole.len() {
        std::fs::write(&path, &whole[..length]).unwrap();
        let (resumed, calls) = run(study().resume(&path), 1.0).unwrap();
        assert_eq!(resumed, unbroken, "at {length}");
        assert_eq!(std::fs::read(&path).unwrap(), whole, "at {length}");
        // One for each scenario and the last are run again, to check them.
        assert!(length < whole.len() || calls == 3, "{calls}");
    }
}

#[test]
fn a_smaller_study_takes_nothing_from_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(study().csv(file.path()), 1.0).unwrap();
    let whole = std::fs::read(&file).unwrap();
    run(Study::new(SCENARIOS).replications(2).resume(file.path()), 1.0).unwrap();
    assert_eq!(std::fs::read(&file).unwrap(), whole);
}

#[test]
fn the_file_of_another_study_is_refused_and_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(study().csv(file.path()), 1.0).unwrap();
    let whole = std::fs::read_to_string(&file).unwrap();
    let refusal = |study: Study<&str>, scale, text: &str| {
        std::fs::write(&file, text).unwrap();
        let error = run(study.resume(file.path()), scale).unwrap_err().to_string();
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
        error
    };
    assert!(refusal(study().seed(2), 1.0, &whole).ends_with("a study from seed 1, and not from 2"));
    assert!(refusal(Study::new(["=a"]), 1.0, &whole).ends_with("which the study does not"));
    assert!(refusal(study(), 2.0, &whole).ends_with("has the model changed, or the file?"));
    assert!(refusal(study(), 1.0, &whole.replace(',', ";")).contains("its first line is not"));
    assert!(refusal(study(), 1.0, "my notes").contains("its first line is not"));
}
