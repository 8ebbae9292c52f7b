//! The sample files in `tests/checkpoints` open whole, and what we write keeps its form.

use std::path::{Path, PathBuf};

use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::stats::Quantiles;
use devs_core::{Classic, Formalism, Parallel};
use devs_examples::traffic::classic::System;
use serde::Serialize;

use super::ferry::ferry;
use super::harbour::{self, Coast};
use super::heath::heath;
use super::isles::isles;
use super::mill::mill;
use super::oddments::{Oddments, oddments};
use super::office::{self, Office};
use super::shape::Shape;
use super::shelf::{Goods, Shelf, shelf};
use super::shop::{Shop, shop};
use super::tagged::tagged;
use super::works::works;
use super::{Storable, sequel};
use crate::support::snapshot;

/// The samples of each format version.
const FOLDERS: [&str; 2] = ["checkpoints/v1", "checkpoints/v2"];

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

fn assert_holds<M: Storable, F: Formalism>(file: &Path, sim: Simulator<M, F>, formalism: F) {
    let restored = Simulator::<M, _>::restore(file, formalism).unwrap();
    assert_eq!(json(restored.model()), json(sim.model()), "{file:?}");
    assert_eq!(sequel(restored, 300), sequel(sim, 300), "{file:?}");
}

fn run_before<M: Model, F: Formalism>(model: M, formalism: F, time: M::Time) -> Simulator<M, F> {
    let mut sim = Simulator::new(model, formalism).unwrap();
    sim.run_before(time).unwrap();
    sim
}

/// Each sample of the shop, with the run that it holds.
fn shops(folder: &str) -> Vec<(PathBuf, Simulator<Shop, Parallel>)> {
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let with_run = |file: PathBuf| {
        let steps: usize = file.file_stem()?.to_str()?.strip_prefix("shop-")?.parse().unwrap();
        let mut sim = Simulator::parallel(shop()).unwrap();
        (0..steps).for_each(|_| _ = sim.step().unwrap());
        Some((file, sim))
    };
    let shops = Vec::from_iter(files.filter_map(with_run));
    assert!(!shops.is_empty(), "{folder} holds no shop");
    shops
}

/// Each sample of the harbours in this time base, with the run that it holds.
fn coasts<T: Time>(base: &str) -> [(PathBuf, Simulator<Coast<T>, Parallel>); 4] {
    harbour::STEPS.map(|steps| {
        let mut sim = Simulator::parallel(harbour::coast()).unwrap();
        (0..steps).for_each(|_| _ = sim.step().unwrap());
        (format!("checkpoints/v2/harbour-{base}-{steps}.devs").into(), sim)
    })
}

fn offices() -> [(PathBuf, Simulator<Office, Parallel>); 4] {
    office::STEPS.map(|steps| {
        let mut sim = Simulator::parallel(office::office()).unwrap();
        (0..steps).for_each(|_| _ = sim.step().unwrap());
        (format!("checkpoints/v2/office-{steps}.devs").into(), sim)
    })
}

#[test]
fn workstations_schedules_and_records_open_whole() {
    offices().into_iter().for_each(|(file, sim)| assert_holds(&file, sim, Parallel));
}

#[test]
fn processes_open_whole_in_mid_wait() {
    coasts::<f64>("f64").into_iter().for_each(|(file, sim)| assert_holds(&file, sim, Parallel));
    coasts::<Ticks>("ticks").into_iter().for_each(|(file, sim)| assert_holds(&file, sim, Parallel));
}

#[test]
fn runs_open_whole_under_both_formalisms_and_time_bases() {
    let sim = run_before(System::default(), Classic, 3920.0);
    assert_holds(Path::new("checkpoints/v1-traffic-tie.devs"), sim, Classic);
    for prefix in ["checkpoints/v1-", "checkpoints/v2/"] {
        let sim = run_before(works::<f64>(), Parallel, 180.0);
        assert_holds(Path::new(&format!("{prefix}works-f64.devs")), sim, Parallel);
        let sim = run_before(works::<Ticks>(), Classic, Ticks(180));
        assert_holds(Path::new(&format!("{prefix}works-ticks.devs")), sim, Classic);
    }
}

#[test]
fn a_station_in_a_tagged_enum_opens_whole() {
    for folder in FOLDERS {
        let sim = Simulator::classic(tagged()).unwrap();
        assert_holds(&Path::new(folder).join("tagged.devs"), sim, Classic);
    }
}

#[test]
fn migrants_open_whole_in_an_outbox_and_on_their_way() {
    assert_holds(Path::new("checkpoints/v2/ferry.devs"), ferry().unwrap(), Parallel);
}

#[test]
fn links_and_distributed_cells_open_whole() {
    assert_holds(Path::new("checkpoints/v2/heath.devs"), heath().unwrap(), Parallel);
}

#[test]
fn cells_on_a_graph_open_whole() {
    assert_holds(Path::new("checkpoints/v2/isles.devs"), isles().unwrap(), Classic);
}

#[test]
fn integrators_open_whole() {
    assert_holds(Path::new("checkpoints/v2/mill.devs"), mill().unwrap(), Classic);
}

#[test]
fn awkward_values_open_whole_and_keep_their_bytes() {
    let sample = "checkpoints/v2/oddments.devs";
    let restored = Simulator::<Oddments, _>::restore(sample, Classic).unwrap();
    assert_eq!(format!("{:?}", restored.model()), format!("{:?}", oddments()));

    let file = tempfile::NamedTempFile::new().unwrap();
    restored.save(&file).unwrap();
    assert_eq!(std::fs::read(&file).unwrap(), std::fs::read(sample).unwrap());
}

#[test]
fn blocks_open_whole_in_each_state() {
    for (file, sim) in FOLDERS.into_iter().flat_map(shops) {
        assert_holds(&file, sim, Parallel);
    }
}

/// The goods in each sample of the shelf, and beside them the goods as they are built today.
fn shelves() -> impl Iterator<Item = [Goods; 2]> {
    FOLDERS.into_iter().map(|folder| {
        let restored = Simulator::<Shelf, _>::restore(format!("{folder}/shelf.devs"), Classic);
        [restored.unwrap().into_model(), shelf()].map(|Shelf::Holding(goods)| *goods)
    })
}

fn is_near(found: f64, expected: f64, share: f64) -> bool {
    (found - expected).abs() <= share * expected.abs() || found.is_nan() && expected.is_nan()
}

#[test]
fn statistics_streams_keys_and_grids_open_whole() {
    for [found, expected] in shelves() {
        assert_eq!(json(&found.exact), json(&expected.exact));
        let counts = Vec::from_iter(found.tenths.bins().map(|(_, count)| count));
        assert_eq!(counts, [1, 0, 2, 0, 0, 0, 0, 1]);
        for ((found, _), (expected, _)) in found.tenths.bins().zip(expected.tenths.bins()) {
            assert!(is_near(found.end, expected.end, 1e-15), "{found:?}");
        }
    }
}

#[test]
fn quantiles_open_whole_and_go_on() {
    // Each of the two may be 0.5% off.
    let assert_agree = |found: &Quantiles, expected: &Quantiles| {
        for share in (0..=40).map(|step| f64::from(step) / 40.0) {
            let [found, expected] = [found, expected].map(|series| series.quantile(share));
            assert!(is_near(found, expected, 0.0101), "{found} for {expected} at {share}");
        }
    };
    for [found, expected] in shelves() {
        assert_eq!(found.quantiles.len(), expected.quantiles.len());
        for (mut found, mut expected) in found.quantiles.into_iter().zip(expected.quantiles) {
            assert_agree(&found, &expected);
            for value in [-5e4, -2.0, 0.0, 3.0, 7e6] {
                found.record(value);
                expected.record(value);
            }
            assert_agree(&found, &expected);
        }
    }
}

#[test]
fn distributions_open_whole() {
    for goods in shelves() {
        let [found, expected] = goods.map(|goods| {
            let mut stream = Streams::new(1, 0).named("draws");
            Vec::from_iter((0..20).flat_map(|_| goods.distributions.draw(&mut stream)))
        });
        for ((name, found), (_, expected)) in found.into_iter().zip(expected) {
            // Some store a logarithm or a power, whose last bit may differ between platforms.
            assert!(is_near(found, expected, 1e-12), "{name}: {found} for {expected}");
        }
    }
}

/// A difference here is a change of the file format, by us or by a dependency. See
/// `docs/compatibility.md` before you accept one.
#[test]
fn what_we_write_keeps_its_form() {
    fn add<M: Storable, F: Formalism>(shape: &mut Shape, sim: &Simulator<M, F>) {
        let file = tempfile::NamedTempFile::new().unwrap();
        sim.save(&file).unwrap();
        shape.add_file(&std::fs::read(&file).unwrap());
    }
    let mut shape = Shape::default();
    add(&mut shape, &ferry().unwrap());
    add(&mut shape, &heath().unwrap());
    add(&mut shape, &isles().unwrap());
    add(&mut shape, &mill().unwrap());
    add(&mut shape, &Simulator::classic(shelf()).unwrap());
    add(&mut shape, &run_before(works::<f64>(), Parallel, 180.0));
    add(&mut shape, &run_before(works::<Ticks>(), Classic, Ticks(180)));
    shops(FOLDERS[0]).iter().for_each(|(_, sim)| add(&mut shape, sim));
    coasts::<f64>("f64").iter().for_each(|(_, sim)| add(&mut shape, sim));
    offices().iter().for_each(|(_, sim)| add(&mut shape, sim));
    snapshot!("stored_forms", shape.to_string());
}
