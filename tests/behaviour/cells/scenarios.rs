//! Scenario files, against the runs of Cadmium.

use devs_core::cells::{
    Change, Edges, GraphRule, GraphSpace, OutputDelay, ScenarioError, ScenarioFile,
};
use devs_core::prelude::*;
use devs_examples::epidemic::{Lag, regions};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
struct Digit {
    digit: isize,
}

#[derive(Deserialize)]
struct Config {
    factor: isize,
}

/// Any difference in who is asked when, or in a neighbour, an offset or a vicinity, soon shows in every cell.
struct Mixer(Config, OutputDelay);

impl GraphRule for Mixer {
    type State = Digit;
    type Edge = isize;

    fn next(&mut self, own: &Digit, around: Edges<'_, Digit, isize>) -> Change<Digit> {
        let heard: isize = around.iter().map(|(weight, other)| weight * other.digit).sum();
        let digit = (own.digit * self.0.factor + 1 + heard) % 11;
        Change::at_once(Digit { digit }, self.1, 0.5 * (1 + digit % 4) as f64)
    }
}

fn mixers(scenario: &ScenarioFile) -> Result<GraphSpace<Mixer>, ScenarioError> {
    scenario.space_with_edges(
        |cell| Ok((Mixer(cell.config()?, cell.delay()), cell.state()?)),
        |edge| Ok(edge.vicinity::<isize>()? + 4 + edge.offset().first().unwrap_or(&0)),
    )
}

/// Holds the states at eleven times to those in a file, which has a line for each cell.
fn assert_matches<R: GraphRule>(
    space: GraphSpace<R>,
    interval: u8,
    show: fn(&R::State) -> String,
    name: &str,
) {
    let mut lines = Vec::from_iter(space.cells().iter().map(|cell| cell.name().to_owned()));
    let mut sim = Simulator::parallel(space).unwrap();
    for look in 0..=10 {
        sim.run_until((look * interval).into()).unwrap();
        for (line, cell) in lines.iter_mut().zip(sim.model().cells()) {
            *line += &format!(" {}", show(cell.state()));
        }
    }
    lines.sort();
    let expected = std::fs::read_to_string(format!("reference/cells/{name}.txt")).unwrap();
    assert_eq!(lines, Vec::from_iter(expected.lines()), "{name}");
}

#[test]
fn every_kind_of_delay_and_neighbourhood_runs_as_in_cadmium() {
    for name in ["torus", "box", "narrow", "graph"] {
        let scenario = ScenarioFile::read(format!("reference/cells/{name}.json")).unwrap();
        assert_matches(mixers(&scenario).unwrap(), 2, |state| state.digit.to_string(), name);
    }
}

#[test]
fn the_epidemic_runs_as_in_cadmium() {
    for (name, sides) in [("grid", Some(&[9, 9][..])), ("regions", None)] {
        let scenario =
            ScenarioFile::read(format!("../devs-examples/data/epidemic/{name}.json")).unwrap();
        assert_eq!(scenario.sides(), sides);
        let space = regions(&scenario, Lag::OfOutput).unwrap();
        assert_matches(
            space,
            6,
            |state| format!("{}/{}", state.infected, state.recovered),
            &format!("epidemic-{name}"),
        );
    }
}

#[test]
fn keywords_may_have_capitals_and_counts_a_point() {
    let tidy = std::fs::read_to_string("reference/cells/torus.json").unwrap();
    let untidy = tidy
        .replace("moore", "Moore")
        .replace(": \"hybrid", ": \" HYBRID")
        .replace("[6, 5]", "[6.0, 5e0]")
        .replace(": 4}", ": 4.0}");
    assert_matches(
        mixers(&untidy.parse().unwrap()).unwrap(),
        2,
        |state| state.digit.to_string(),
        "torus",
    );
}

/// The error of a scenario that has this entry beside a sound default one.
fn refusal(grid: Option<&str>, entry: &str) -> String {
    let grid = grid.map(|grid| format!(r#""scenario": {grid},"#)).unwrap_or_default();
    let text = format!(
        r#"{{{grid} "cells": {{"default": {{"state": {{"digit": 1}}, "config": {{"factor": 2}}}}, {entry}}}}}"#
    );
    text.parse().and_then(|scenario| mixers(&scenario)).unwrap_err().to_string()
}

#[test]
fn a_mistake_in_an_entry_names_its_key() {
    for (entry, start) in [
        (r#""a": {"state": {"digti": 2}}"#, "`cells.a.state.digti`: nothing reads this key"),
        (r#""a": {"state": {"digit": "2"}}"#, "`cells.a.state.digit`: invalid type: string"),
        (r#""a": {"config": null}"#, "`cells.a.config`: it is missing"),
        (
            r#""a": {"delay": "inertia"}"#,
            "`cells.a.delay`: unknown variant `inertia`, expected one of `inertial`",
        ),
        (
            r#""a": {"neighbourhood": {}}"#,
            "`cells.a.neighbourhood`: unknown field `neighbourhood`, expected one of",
        ),
        (r#""a": {"neighborhood": {"b": 1}}"#, "`cells.a.neighborhood.b`: no cell has this name"),
        (
            r#""a": {"neighborhood": {"a": 0.5}}"#,
            "`cells.a.neighborhood.a`: invalid type: floating point",
        ),
        (r#""a": {"cell_map": [[0, 0]]}"#, "`cells.a.cell_map`: a list here is for a grid"),
        (r#""a": {"eoc": ["out"]}"#, "`cells.a.eoc`: a scenario cannot add ports"),
        (r#""a": {}, "a": {}"#, "the key `a` is given twice at line 1"),
        (r#""a": {"state": {"digit": 1, "digit": 2}}"#, "the key `digit` is given twice at line 1"),
        (r#""a": {"delay": 2}"#, "`cells.a.delay`: this is `inertial`"),
        (r#""a": []"#, "`cells.a`: an entry is an object"),
        (r#""a": {},"#, "trailing comma at line 1"),
    ] {
        let message = refusal(None, entry);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_mistake_on_a_grid_names_its_key() {
    let small = r#"{"shape": [3, 2], "origin": [1, 1]}"#;
    let shape = |shape: &str| {
        format!(r#""a": {{"cell_map": [], "neighborhood": [{{"type": "moore"}}, {shape}]}}"#)
    };
    let plain = r#""a": {}"#.to_owned();
    for (grid, entry, start) in [
        (
            small,
            plain.clone(),
            "`cells.a.cell_map`: on a grid, each entry but `default` lists its cells",
        ),
        (r#"{"shape": [3, 0]}"#, plain.clone(), "`scenario.shape`: a grid has at least one axis"),
        (
            r#"{"shape": [100000, 100000]}"#,
            plain.clone(),
            "`scenario.shape`: a scenario has at most 67108864 cells",
        ),
        (
            r#"{"shape": [3], "origin": [0, 0]}"#,
            plain.clone(),
            "`scenario.origin`: it needs as many numbers",
        ),
        (r#"{"shape": [3], "wraped": true}"#, plain, "`scenario.wraped`: unknown field"),
        (
            small,
            r#""a": {"cell_map": [[1, 1], [0, 1]]}"#.into(),
            "`cells.a.cell_map[1]`: (0,1) is not on the grid, which goes from (1,1) to (3,2)",
        ),
        (
            small,
            r#""a": {"cell_map": [[1, 1]]}, "b": {"cell_map": [[1, 1]]}"#.into(),
            "`cells.b.cell_map[0]`: (1,1) is in the `cell_map` of `a` already",
        ),
        (
            small,
            shape(r#"{"type": "hexagonal"}"#),
            "`cells.a.neighborhood[1].type`: unknown variant",
        ),
        (
            small,
            shape(r#"{"type": "relative"}"#),
            "`cells.a.neighborhood[1].neighbors`: this `type` needs it",
        ),
        (
            small,
            shape(r#"{"type": "moore", "range": 0}"#),
            "`cells.a.neighborhood[1].range`: a range is 1 or more",
        ),
        (
            small,
            shape(r#"{"type": "relative", "neighbors": [[0, 2]]}"#),
            "`cells.a.neighborhood[1].neighbors[0]`: this offset is as long",
        ),
    ] {
        let message = refusal(Some(grid), &entry);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn an_error_names_the_file_and_the_entry_that_has_the_key() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("town.json");
    let text =
        r#"{"cells": {"default": {"config": {"factor": 0.5}}, "a": {"state": {"digit": 1}}}}"#;
    std::fs::write(&file, format!("\u{feff}{text}")).unwrap();
    let message = mixers(&ScenarioFile::read(&file).unwrap()).unwrap_err().to_string();
    assert!(
        message.starts_with(&format!("{}: `cells.default.config.factor`: ", file.display())),
        "{message}"
    );

    let crowded = r#"{"scenario": {"shape": [4000, 4000]}, "cells": {"default": {"neighborhood": [{"type": "moore"}]}}}"#;
    assert!(
        crowded.parse::<ScenarioFile>().unwrap_err().to_string().contains("have 144000000 edges")
    );
}

#[test]
fn what_is_misplaced_at_the_top_is_refused_and_the_settings_of_a_viewer_are_not() {
    let parsed = |top: &str| {
        format!(r#"{{{top} "cells": {{"a": {{}}}}}}"#)
            .parse::<ScenarioFile>()
            .map_err(|error| error.to_string())
    };
    assert!(parsed(r#""viewer": [{"field": "digit"}],"#).is_ok());
    for (top, message) in [
        (r#""Scenario": {},"#, "`Scenario`: write `scenario`, in lower case"),
        (r#""wrapped": true,"#, "`wrapped`: it belongs inside `scenario`"),
        (
            r#""pond": {"model": "lake"},"#,
            "`pond`: it looks like an entry, which belongs inside `cells`",
        ),
        ("// a note\n", "key must be a string at line 1 column 2; JSON has no comments"),
    ] {
        assert_eq!(parsed(top).unwrap_err(), message);
    }
    let hidden = r#"{"cells": {"default": {"model": "forest"}, "pond": {"cell_type": "lake"}}}"#;
    assert!(
        hidden
            .parse::<ScenarioFile>()
            .unwrap_err()
            .to_string()
            .starts_with("`cells.pond.cell_type`: the default `model`")
    );
}
