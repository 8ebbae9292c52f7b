//! A study's table, plot and CSV file, with awkward names and numbers.

use devs_core::study::{Precision, Results, Study};

/// The texts of the plot of `x`, and the centre of each point.
fn plot<S: PartialEq>(results: &Results<S>, axis: &str) -> (Vec<String>, Vec<[i32; 2]>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    results.plot("x", axis, &file).unwrap();
    let svg = std::fs::read_to_string(&file).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    let texts = named("text").filter_map(|node| node.text()).map(|text| text.trim().to_string());
    let points = named("circle")
        .map(|node| ["cx", "cy"].map(|name| node.attribute(name).unwrap().parse().unwrap()));
    (texts.collect(), points.collect())
}

fn is_on_the_page([x, y]: &[i32; 2]) -> bool {
    (0..720).contains(x) && (0..440).contains(y)
}

#[test]
fn a_plot_has_a_point_for_each_scenario_and_keeps_text_as_text() {
    let study = Study::new(["<script>&", "zwölf\u{1}", "c\u{FFFE}\u{FFFF}"]);
    let results = study.run(|_, streams| Ok([("x", streams.replication() as f64)])).unwrap();
    let (texts, points) = plot(&results, "</text>\u{FFFE}");
    assert!(
        ["<script>&", "zwölf", "c", "</text>"].iter().all(|text| texts.contains(&text.to_string())),
        "{texts:?}"
    );
    assert_eq!(points.len(), 3);
    assert!(results.plot("y", "", tempfile::NamedTempFile::new().unwrap()).is_err());
}

#[cfg(unix)]
#[test]
fn a_plot_takes_the_place_of_an_older_one_only_when_it_is_whole() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "older").unwrap();
    let results = Study::new([1]).run(|_, _| Ok([("x", 1.0)])).unwrap();
    results.plot("x", "size", &file).unwrap();
    assert!(std::fs::read_to_string(&file).unwrap().starts_with("<svg"));
    // The older file is still open, so this shows that nothing has written into it.
    assert_eq!(std::io::read_to_string(file.as_file()).unwrap(), "older");
}

#[test]
fn a_plot_parts_numbers_of_any_size_on_both_axes() {
    for size in [5e-324, 1e-300, 1e-20, 1e-4, 1.0, 1e17, 1e200, f64::MAX] {
        let results = Study::new([-size, 0.0, size]).run(|&value, _| Ok([("x", value)])).unwrap();
        let (texts, points) = plot(&results, "size");
        assert!(points.len() == 3 && points.iter().all(is_on_the_page), "{size}: {points:?}");
        assert!(
            points.is_sorted_by(|a, b| a[0] + 200 < b[0] && a[1] > b[1] + 100),
            "{size}: {points:?}"
        );
        let ticks = Vec::from_iter(texts.iter().filter_map(|text| text.parse::<f64>().ok()));
        let highest = ticks.iter().fold(0.0, |highest, tick| tick.max(highest));
        assert!(ticks.len() >= 6 && (0.5..=1.2).contains(&(highest / size)), "{size}: {texts:?}");
    }
}

#[test]
fn a_plot_shows_equal_values_and_endless_intervals() {
    let sizes = [0.0, 5e-324, 1e-300, -3.0, 1e11, 1e300, f64::MAX, f64::MIN];
    for (size, replications) in sizes.into_iter().flat_map(|size| [(size, 1), (size, 4)]) {
        for factors in [[1.0, 1.0], [1.0, -1.0], [1.0, 0.5], [1.0, 1.0 - f64::EPSILON]] {
            let study = Study::new([size]).replications(replications);
            let results = study
                .run(|_, streams| Ok([("x", size * factors[streams.replication() as usize % 2])]));
            let (_, points) = plot(&results.unwrap(), "size");
            assert!(
                points.len() == 1 && is_on_the_page(&points[0]),
                "{size} {factors:?}: {points:?}"
            );
        }
    }
    let results = Study::new([1.0, f64::INFINITY]).run(|_, _| Ok([("x", 1.0)])).unwrap();
    assert!(plot(&results, "room").0.contains(&"inf".to_string()));
}

#[test]
fn a_name_keeps_to_its_cell_and_its_line() {
    let study = Study::new(["a|b", "c\r\nd", r"e\|"]).replications(2);
    let results = study.precision("x|\n", Precision::Relative(0.1), 2).run(|&name, _| match name {
        "c\r\nd" => Err("no".into()),
        _ => Ok([("x|\n", 0.0)]),
    });
    let table = results.unwrap().to_string();
    let lines = Vec::from_iter(table.lines());
    let expected = [
        r"| scenario | replications | x\|\n |",
        r"|----------|--------------|-------|",
        r"| a\|b     | 2            | 0 ± 0 |",
        r"| c\r\nd   | 0            |       |",
        r"| e\\\|    | 2            | 0 ± 0 |",
    ];
    assert_eq!(lines[..5], expected);
    assert!(lines.contains(&r"scenario c\r\nd did not reach the wanted precision"), "{table}");
    assert!(lines.contains(&r"scenario c\r\nd, seed 1, replication 1 failed: no"), "{table}");
}

#[test]
fn no_name_or_reason_is_a_formula_in_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let formulas = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "\r=1"];
    let study = Study::new(formulas).replications(2).csv(file.path());
    let results = study.run(|&text, streams| match streams.replication() {
        0 => Ok([(text, -1.0)]),
        _ => Err(text.into()),
    });
    assert_eq!(results.unwrap().failures().len(), formulas.len());
    let rows = Vec::from_iter(csv::Reader::from_path(&file).unwrap().records().map(Result::unwrap));
    for (index, formula) in formulas.into_iter().enumerate() {
        let text = format!("'{formula}");
        assert_eq!(rows[index], vec![&text, "1", "0", &text, "-1.0", ""]);
        assert_eq!(rows[formulas.len() + index], vec![&text, "1", "1", "", "", &text]);
    }
}

#[test]
fn an_error_has_its_cause_as_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let study = Study::new([1]).csv(folder.path().join("missing/values.csv"));
    let error = study.run(|_, _| Ok([("wait", 1.0)])).unwrap_err();
    let cause =
        std::error::Error::source(&error).unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!(cause.kind(), std::io::ErrorKind::NotFound);
}

#[test]
fn names_stay_text_in_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.html");
    let results = Study::new(["<b>one</b>", "two"])
        .run(|_, streams| Ok([("<i>wait", streams.replication() as f64)]));
    results.unwrap().report(&path).unwrap();
    let page = std::fs::read_to_string(path).unwrap();
    assert!(
        page.contains("&lt;b&gt;one")
            && page.contains("&lt;i&gt;wait")
            && !page.contains("<b>one")
            && !page.contains("<i>wait")
    );
}
