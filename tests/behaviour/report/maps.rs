//! Spaces as images, and in the report.

use std::fs::File;
use std::io::BufReader;

use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::report::{Map, Report};
use devs_core::trace::Filter;
use devs_examples::fire::Forest;
use devs_examples::life::glider;

use super::data;
use crate::support::ticker;

#[test]
fn an_image_has_each_cell_in_the_colour_of_its_rule() {
    let mut sim =
        Simulator::parallel(Forest::new(60, &Streams::new(1, 0))).unwrap().trace(Map::new());
    sim.run_until(15.0).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fire.PNG");
    sim.tracer().save(&path).unwrap();

    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 600 * 600 * 3];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert!((10..3000).contains(&sim.model().burnt()));
    for (index, cell) in sim.model().land.cells().iter().enumerate() {
        let pixel = pixels.as_chunks().0[index / 60 * 6000 + index % 60 * 10];
        assert_eq!(Some(pixel), <devs_examples::fire::Fuel as Rule>::colour(cell.state()));
    }
}

#[test]
fn an_animation_has_the_start_and_each_generation() {
    let mut sim = Simulator::parallel(glider(10)).unwrap().trace(Map::new());
    sim.run_until(8.0).unwrap();
    let folder = tempfile::tempdir().unwrap();
    sim.tracer().save(folder.path().join("life.gif")).unwrap();
    let film = gif::Decoder::new(File::open(folder.path().join("life.gif")).unwrap()).unwrap();
    assert_eq!((film.width(), film.into_iter().map(Result::unwrap).count()), (600, 9));
}

#[test]
fn a_map_needs_a_space_and_a_known_ending() {
    let mut sim = Simulator::parallel(ticker(1.0)).unwrap().trace(Map::new());
    sim.run_until(1.0).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let error = |name| sim.tracer().save(folder.path().join(name)).unwrap_err().to_string();
    assert!(error("map.jpg").ends_with("ends in .png or .gif"));
    assert!(error("map.png").contains("no cell space"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn countless_states_are_rounded_and_countless_instants_merged() {
    struct Warming(f64);

    impl Rule<1> for Warming {
        type State = f64;

        fn next(&mut self, own: &f64, _: Neighbours<'_, f64, 1>) -> Change<f64> {
            Change::inertial(own + self.0, self.0)
        }
    }

    let space = Space::new(Grid::moore([40]), |[x]| (Warming(1.0 + (x as f64).sqrt() / 7.0), 0.0));
    let mut sim = Simulator::parallel(space).unwrap().trace(Report::new());
    sim.run_until(1500.0).unwrap();
    let film = &data(sim.tracer(), "films")[0];
    assert!(film["isRounded"] == true && film["isThinned"] == true);
    assert!((500..=2001).contains(&film["times"].as_array().unwrap().len()));
    assert_eq!(film["layers"][0]["legend"]["range"], serde_json::json!([0.0, 1500.0]));
}

#[test]
fn a_window_starts_with_the_cells_as_they_are_then() {
    let film = |first: f64| {
        let mut sim = Simulator::parallel(glider(10))
            .unwrap()
            .trace(Filter::new(Report::new()).between(first, first + 4.0));
        sim.run_until(50.0).unwrap();
        data(sim.tracer().inner(), "films")[0].take()
    };
    // After 40 generations the glider is home.
    let [early, late, other] = [0.5, 40.5, 20.5].map(film);
    assert_eq!(late["times"], serde_json::json!(["40.5", "41", "42", "43", "44"]));
    assert!(early["frames"] == late["frames"] && early["frames"] != other["frames"]);
}
