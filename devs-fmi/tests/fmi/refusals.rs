//! What is wrong with an FMU or its use is found before the run.

use devs_core::Simulator;
use devs_fmi::FmiErrorKind::{Archive, Binary, Setting, Unsupported, Variable};
use devs_fmi::InterfaceType::{CoSimulation, ModelExchange};
use devs_fmi::{FmiError, FmiErrorKind, Fmu, FmuFile, binding};
use tempfile::NamedTempFile;

use crate::fixture::{Ball, DESCRIPTIONS, archive, binary_name, in_each_version, write_archive};

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(
    result: Result<T, FmiError>,
    kind: FmiErrorKind,
    words: &str,
) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

fn ball_of(entries: &[(&str, &[u8])]) -> Result<Fmu<Ball>, FmiError> {
    let file = NamedTempFile::new().unwrap();
    write_archive(file.path(), entries);
    Fmu::new(&FmuFile::open(&file)?, CoSimulation, 1.0)
}

#[test]
fn a_wrong_name_type_or_direction_is_named() {
    binding! { struct Misspelt; outputs { bounce: i32 } }
    binding! { struct Mistyped; outputs { bounces: f64 } }
    binding! { struct Reversed; inputs { bounces: i32 } }

    in_each_version(|file| {
        assert_refused(
            Fmu::<Misspelt>::new(file, CoSimulation, 1.0),
            Variable,
            "no variable `bounce`; the nearest names are `bounces`",
        );
        assert_refused(
            Fmu::<Mistyped>::new(file, CoSimulation, 1.0),
            Variable,
            "has the type `i32`, and not `f64`",
        );
        assert_refused(
            Fmu::<Reversed>::new(file, CoSimulation, 1.0),
            Variable,
            "neither an input nor a tunable",
        );
        let ball = || Fmu::<Ball>::new(file, CoSimulation, 1.0).unwrap();
        assert_refused(
            ball().start_value("restitution", 1),
            Variable,
            "has the type `f64`, and not `i32`",
        );
        assert_refused(ball().start_value("bounces", 1), Variable, "takes no start value");
        assert_refused(ball().tolerance(0.0), Setting, "tolerance");
        assert_refused(Fmu::<Ball>::new(file, CoSimulation, f64::NAN), Setting, "step");
    });
}

#[test]
fn a_broken_archive_is_named() {
    let with = |description: &str| ball_of(&[("modelDescription.xml", description.as_bytes())]);
    assert_refused(FmuFile::open("no-such.fmu"), Archive, "cannot open the FMU no-such.fmu");
    assert_refused(FmuFile::open("Cargo.toml"), Archive, "invalid Zip archive");
    assert_refused(
        ball_of(&[("ball/modelDescription.xml", b"")]),
        Archive,
        "no modelDescription.xml at its top",
    );
    assert_refused(with(&DESCRIPTIONS[1][..300]), Archive, "not well formed");
    assert_refused(
        with(&DESCRIPTIONS[1].replace("\"4\"", "\"four\"")),
        Archive,
        "<Float64> on line 9 of modelDescription.xml has `four`",
    );
    assert_refused(
        with(&DESCRIPTIONS[0].replace("\"2.0\"", "\"1.0\"")),
        Unsupported,
        "it is of FMI 1.0",
    );
    assert_refused(
        with(&DESCRIPTIONS[1].replace("start=\"2\"", "start=\"999999999999\"")),
        Unsupported,
        "its array `pair` has more than",
    );
}

#[test]
fn a_missing_or_broken_binary_is_named() {
    for description in DESCRIPTIONS.map(|text| ("modelDescription.xml", text.as_bytes())) {
        assert_refused(
            ball_of(&[description, ("binaries/other/ball.so", b"")]),
            Binary,
            "it has the folders other",
        );
        assert_refused(
            ball_of(&[description, (&binary_name(), b"text")]),
            Binary,
            "cannot be loaded",
        );
    }
    // The binary of 3.0 is chosen by this word.
    let mismatched = archive(&DESCRIPTIONS[0].replace("guid=", "instantiationToken='' guid="));
    assert_refused(
        Fmu::<Ball>::new(&FmuFile::open(&mismatched).unwrap(), CoSimulation, 1.0),
        Binary,
        "lacks the function fmi2Instantiate",
    );
}

#[test]
fn an_interface_that_is_not_offered_is_named() {
    let archive = archive(&DESCRIPTIONS[1].replace("<ModelExchange", "<ScheduledExecution"));
    assert_refused(
        Fmu::<Ball>::new(&FmuFile::open(&archive).unwrap(), ModelExchange, 1.0),
        Unsupported,
        "but for Co-Simulation",
    );
}

#[test]
fn an_fmu_that_cannot_give_its_state_is_neither_saved_nor_cloned_in_silence() {
    let archive = archive(&DESCRIPTIONS[1].replace("canSerializeFMUState=\"true\"", ""));
    let ball = Fmu::<Ball>::new(&FmuFile::open(&archive).unwrap(), CoSimulation, 1.0).unwrap();
    let mut sim = Simulator::parallel(ball.clone()).unwrap();
    sim.run_until(1.5).unwrap();
    let errors = [
        sim.save(NamedTempFile::new().unwrap()).unwrap_err().to_string(),
        sim.clone().run_until(3.0).unwrap_err().to_string(),
    ];
    assert!(errors.iter().all(|error| error.contains("cannot serialize its state")), "{errors:?}");
}

#[test]
fn a_checkpoint_of_another_fmu_is_refused() {
    let file = archive(DESCRIPTIONS[0]);
    let saved = NamedTempFile::new().unwrap();
    Simulator::parallel(
        Fmu::<Ball>::new(&FmuFile::open(&file).unwrap(), CoSimulation, 1.0).unwrap(),
    )
    .unwrap()
    .save(&saved)
    .unwrap();
    std::fs::copy(archive(&DESCRIPTIONS[0].replace("guid=\"ball", "guid=\"other")), &file).unwrap();
    let error = Simulator::<Fmu<Ball>, _>::restore(&saved, devs_core::Parallel).unwrap_err();
    assert!(error.to_string().contains("is no longer the FMU that was saved"), "{error}");
}
