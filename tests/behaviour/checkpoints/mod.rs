//! Saving a run, and going on with it.

#[path = "../../checkpoints/ferry.rs"]
mod ferry;
#[path = "../../checkpoints/harbour.rs"]
mod harbour;
#[path = "../../checkpoints/heath.rs"]
mod heath;
#[path = "../../checkpoints/isles.rs"]
mod isles;
#[path = "../../checkpoints/mill.rs"]
mod mill;
#[path = "../../checkpoints/oddments.rs"]
mod oddments;
#[path = "../../checkpoints/office.rs"]
mod office;
mod processes;
mod samples;
mod shape;
#[path = "../../checkpoints/shelf.rs"]
mod shelf;
#[path = "../../checkpoints/shop.rs"]
mod shop;
mod streams;
#[path = "../../checkpoints/tagged.rs"]
mod tagged;
mod type_arguments;
mod values;
#[path = "../../checkpoints/works.rs"]
mod works;

use std::path::Path;

use devs_core::checkpoint::CheckpointErrorKind as Kind;
use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::{Classic, Formalism, Parallel, flatten};
use devs_examples::life::glider;
use devs_examples::road::Road;
use devs_examples::traffic::classic::{Light, System};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::support::{Chain, Ticker, chain, ring, ticker, under_both};

trait Storable: Model + Clone + Serialize + DeserializeOwned {}

impl<M: Model + Clone + Serialize + DeserializeOwned> Storable for M {}

/// Every event of the next steps, with every digit, and then the model.
fn sequel<M: Model, F: Formalism>(sim: Simulator<M, F>, steps: usize) -> String {
    let mut rows = Vec::new();
    let mut sim = sim.trace(devs_core::export::JsonlTracer::new(&mut rows));
    (0..steps).for_each(|_| _ = sim.step().unwrap());
    let model = sim.into_model();
    format!("{}{model:?}", String::from_utf8(rows).unwrap())
}

/// Saves after every `stride` steps, so that some checkpoints fall within an instant.
fn assert_resumes<M: Storable>(model: &M, stride: usize) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.devs");
    under_both!(|formalism| {
        let mut sim = Simulator::new(model.clone(), formalism).unwrap();
        for _ in 0..8 {
            sim.save(&file).unwrap();
            let restored = Simulator::<M, _>::restore(&file, formalism).unwrap();
            assert_eq!(sequel(restored, 60), sequel(sim.clone(), 60));
            (0..stride).for_each(|_| _ = sim.step().unwrap());
        }
    });
}

#[test]
fn the_rest_of_a_run_is_the_uninterrupted_one() {
    assert_resumes(&System::default(), 1);
    assert_resumes(&Light::Manual, 1);
    assert_resumes(&ring(70), 11);
    assert_resumes(&office::office(), 29);
    assert_resumes(&glider(5), 7);
    assert_resumes(&Road::new(&Streams::new(3, 0)), 23);
    assert_resumes(&works::works::<f64>(), 13);
    assert_resumes(&works::works::<Ticks>(), 13);
    assert_resumes(&harbour::coast::<f64>(), 37);
    assert_resumes(&harbour::coast::<Ticks>(), 29);
    assert_resumes(&flatten(System::default(), Classic).unwrap(), 1);
    assert_resumes(&flatten(Road::new(&Streams::new(3, 0)), Parallel).unwrap(), 23);
}

#[test]
fn a_passive_model_keeps_its_elapsed_time() {
    #[atomic]
    #[inputs(look: ())]
    #[derive(Debug, Serialize, Deserialize)]
    enum Stopwatch {
        #[external(look => Read(clock.elapsed()))]
        Read(f64),
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut sim = Simulator::parallel(Stopwatch::Read(0.0)).unwrap();
    sim.run_until(0.1).unwrap();
    sim.inject(|x| x.look.send(())).unwrap();
    sim.run_until(0.3).unwrap();
    sim.save(&file).unwrap();
    let mut sim = Simulator::<Stopwatch, _>::restore(&file, Parallel).unwrap();
    sim.inject(|x| x.look.send(())).unwrap();
    assert!(matches!(sim.model(), Stopwatch::Read(elapsed) if *elapsed == 0.3 - 0.1));
}

#[test]
fn the_deepest_model_is_restored() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut sim = Simulator::parallel(chain(500)).unwrap();
    sim.inject(|x| x.input.send(0)).unwrap();
    sim.run_until(490.5).unwrap();
    sim.save(&file).unwrap();
    let mut sim = Simulator::<Chain, _>::restore(&file, Parallel).unwrap();
    sim.run().unwrap();
    assert_eq!((sim.now(), sim.outputs().out.iter().next()), (500.0, Some(&500)));
}

fn refusal<M: Model + DeserializeOwned>(file: &Path, formalism: impl Formalism) -> (Kind, String) {
    let error = Simulator::<M, _>::restore(file, formalism).unwrap_err();
    let text = error.to_string();
    (error.kind(), text.strip_prefix(&format!("{}: ", file.display())).unwrap().to_string())
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    Simulator::classic(ticker(1.0)).unwrap().save(&file).unwrap();
    let whole = std::fs::read(&file).unwrap();
    let read = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        refusal::<Ticker>(file.path(), Classic)
    };
    for position in 0..whole.len() {
        assert_eq!(read(&whole[..position]), (Kind::Damaged, "the checkpoint is cut short".into()));
        let mut changed = whole.clone();
        changed[position] ^= 4;
        let is_version = (8..12).contains(&position);
        assert_eq!(read(&changed).0, if is_version { Kind::NewerVersion } else { Kind::Damaged });
    }
    assert!(read(&[&whole[..], b"\n"].concat()).1.contains("corrupt"));
    assert_eq!(read(b"time,size\n1,2\n").1, "this is not a checkpoint");
    assert!(read(b"DEVSCKPT\x03\0\0\0").1.starts_with("the checkpoint has format version 3"));
}

#[test]
fn another_model_or_formalism_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path();
    Simulator::classic(System::default()).unwrap().save(path).unwrap();
    let expected = "the run was saved under Classic DEVS, and cannot go on under Parallel DEVS";
    assert_eq!(refusal::<System>(path, Parallel), (Kind::OtherFormalism, expected.into()));
    let expected = "the checkpoint is of another model: it holds a `System`, and not a `Light`";
    assert_eq!(refusal::<Light>(path, Classic), (Kind::OtherModel, expected.into()));

    mod unwired {
        use devs_examples::traffic::classic::{Light, Policeman};

        devs_core::coupled! {
            #[outputs(signal: ())]
            #[derive(Debug, serde::Deserialize)]
            pub(crate) struct System { light: Light, policeman: Policeman }
        }
    }
    assert!(refusal::<unwired::System>(path, Classic).1.contains("there `System` has an arrow"));

    Simulator::classic(ticker(Ticks(1))).unwrap().save(path).unwrap();
    assert!(refusal::<Ticker>(path, Classic).1.ends_with("it counts time in the other base"));
    assert_eq!(refusal::<Ticker>(&path.with_extension("missing"), Classic).0, Kind::Io);
}

#[test]
fn a_failed_save_leaves_the_older_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.devs");
    let mut sim = Simulator::classic(ticker(1.0)).unwrap();
    sim.save(&file).unwrap();
    assert_eq!(sim.save(folder.path()).unwrap_err().kind(), Kind::Io);
    sim.edit(|ticker| ticker.period = -1.0).unwrap();
    sim.run().unwrap_err();
    assert_eq!(sim.save(&file).unwrap_err().kind(), Kind::Unsavable);
    assert_eq!(Simulator::<Ticker, _>::restore(&file, Classic).unwrap().model().period, 1.0);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_save_follows_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, real] = ["link", "real"].map(|name| folder.path().join(name));
    symlink("real", &link).unwrap();
    let mut sim = Simulator::classic(ticker(1.0)).unwrap();
    sim.save(&link).unwrap();
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    sim.run_until(7.0).unwrap();
    sim.save(&link).unwrap();
    assert_eq!(Simulator::<Ticker, _>::restore(&real, Classic).unwrap().now(), 7.0);
    assert!(link.is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn parts_in_another_order_are_another_model_even_when_flattened() {
    macro_rules! pair {
        ($module:ident: $first:ident, $second:ident) => {
            mod $module {
                devs_core::coupled! {
                    #[derive(Debug, serde::Serialize, serde::Deserialize)]
                    pub(crate) struct Pair { pub $first: super::Ticker, pub $second: super::Ticker }
                }
            }
        };
    }
    pair!(saved: fast, slow);
    pair!(swapped: slow, fast);
    let file = tempfile::NamedTempFile::new().unwrap();
    let pair = || saved::Pair { fast: ticker(1.0), slow: ticker(9.0) };
    let expected = "there `Pair` has `fast: Ticker` as part 1, and here it has not";
    Simulator::classic(pair()).unwrap().save(&file).unwrap();
    assert!(refusal::<swapped::Pair>(file.path(), Classic).1.ends_with(expected));
    Simulator::classic(flatten(pair(), Classic).unwrap()).unwrap().save(&file).unwrap();
    assert!(
        refusal::<devs_core::Flat<swapped::Pair, Classic>>(file.path(), Classic)
            .1
            .ends_with(expected)
    );
}

#[test]
fn streams_survive_in_a_tagged_enum() {
    #[atomic]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "state")]
    enum Seeded {
        Ready { stream: devs_core::random::Stream, streams: Streams },
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let streams = Streams::new(u64::MAX, 2).within("part");
    let sim = Simulator::classic(Seeded::Ready { stream: streams.named("own"), streams }).unwrap();
    sim.save(&file).unwrap();
    assert_eq!(Simulator::<Seeded, _>::restore(&file, Classic).unwrap().model(), sim.model());
}
