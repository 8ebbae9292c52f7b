//! The FMU of `ball.c`, and Cargo.

use std::env::consts::DLL_SUFFIX;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use devs_fmi::__private::fmi3_folder;
use devs_fmi::{FmuFile, InterfaceType};
use tempfile::NamedTempFile;
use zip::write::SimpleFileOptions;

pub(crate) const DESCRIPTIONS: [&str; 2] = [include_str!("ball-2.xml"), include_str!("ball-3.xml")];

static BINARIES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    ["-DVERSION=2", "-DVERSION=3"].map(|version| {
        let binary = NamedTempFile::new().unwrap();
        let mut compiler = Command::new("cc");
        compiler
            .args(["-shared", "-fPIC", "-w", version, "tests/fmi/ball.c", "-lm", "-o"])
            .arg(binary.path());
        assert!(compiler.status().unwrap().success());
        fs::read(binary.path()).unwrap()
    })
});

devs_fmi::binding! {
    pub(crate) struct Ball;
    inputs { thrust: f64, flag: bool, label: String }
    outputs { height: f64 = "body.h", bounces: i32, seconds: i32 }
}

pub(crate) fn write_archive(path: &Path, entries: &[(&str, &[u8])]) {
    let mut archive = zip::ZipWriter::new(File::create(path).unwrap());
    for (name, bytes) in entries {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap();
}

pub(crate) fn binary_name() -> String {
    format!("binaries/{}/ball{DLL_SUFFIX}", fmi3_folder())
}

/// The ball's archive with this description, of either version.
pub(crate) fn archive(description: &str) -> NamedTempFile {
    let binary = &BINARIES[usize::from(description.contains("instantiationToken"))];
    let file = NamedTempFile::new().unwrap();
    write_archive(
        file.path(),
        &[("modelDescription.xml", description.as_bytes()), (&binary_name(), binary)],
    );
    file
}

pub(crate) fn in_each_version(check: impl Fn(&FmuFile)) {
    for description in DESCRIPTIONS {
        let archive = archive(description);
        check(&FmuFile::open(&archive).unwrap());
    }
}

pub(crate) fn in_each_way(check: impl Fn(&FmuFile, InterfaceType)) {
    in_each_version(|file| {
        [InterfaceType::CoSimulation, InterfaceType::ModelExchange]
            .into_iter()
            .for_each(|interface| check(file, interface))
    });
}

/// What a command prints, which must succeed.
pub(crate) fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The options under which Cargo builds an example as it has built the tests.
pub(crate) fn example(name: &str) -> Vec<&str> {
    let features = cfg!(feature = "explore").then_some("--all-features");
    ["--profile", "dev", "--example", name].into_iter().chain(features).collect()
}

/// The FMU of the example `bank`.
pub(crate) static BANK: LazyLock<PathBuf> = LazyLock::new(|| {
    printed(Command::new(env!("CARGO_BIN_EXE_cargo-fmu")).args(example("bank"))).trim().into()
});
