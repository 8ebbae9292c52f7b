//! Checkpoints in memory, and behind any reader and writer.

use devs_core::Classic;
use devs_core::checkpoint::CheckpointErrorKind;
use devs_core::prelude::*;
use devs_examples::traffic::classic::System;

fn at(time: f64) -> Simulator<System, Classic> {
    let mut sim = Simulator::classic(System::default()).unwrap();
    sim.run_until(time).unwrap();
    sim
}

#[test]
fn a_writer_gets_the_bytes_of_the_file_and_a_reader_gives_one_checkpoint_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.devs");
    let mut bytes = Vec::new();
    at(100.0).save(&path).unwrap();
    at(100.0).save_to(&mut bytes).unwrap();
    assert_eq!(bytes, std::fs::read(&path).unwrap());

    at(200.0).save_to(&mut bytes).unwrap();
    let mut input = &bytes[..];
    let mut next = || Simulator::<System, _>::restore_from(&mut input, Classic);
    assert_eq!([next().unwrap().now(), next().unwrap().now()], [100.0, 200.0]);
    assert_eq!(next().unwrap_err().to_string(), "the checkpoint is cut short");
}

#[test]
fn a_full_writer_is_an_error() {
    assert_eq!(at(1.0).save_to(&mut [0; 30][..]).unwrap_err().kind(), CheckpointErrorKind::Io);
}
