//! `cargo fmu`: builds a library under `export!`, and packs it as an FMU.

use std::env::consts::DLL_EXTENSION;
use std::error::Error;
use std::ffi::{OsString, c_void};
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use cargo_metadata::{CrateType, Message};
use devs_fmi::__private::fmi3_folder;
use libloading::Library;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const HELP: &str = "\
Builds a library that calls `devs_fmi::export!`, packs it as an FMU, and prints where that is.

Usage: cargo fmu [OPTIONS]

The options are those of `cargo build`, such as --package and --example. The profile is `release`,
unless you give --profile.";

type Describe =
    unsafe extern "C" fn(*mut c_void, unsafe extern "C" fn(*mut c_void, *const u8, usize)) -> bool;

fn main() -> ExitCode {
    // Cargo passes the name of the subcommand first.
    let options =
        Vec::from_iter(std::env::args_os().skip(1).skip_while(|argument| argument == "fmu"));
    if options.iter().any(|option| option == "--help" || option == "-h") {
        println!("{HELP}");
        return ExitCode::SUCCESS;
    }
    match run(&options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &[OsString]) -> Result<(), Box<dyn Error>> {
    let mut has_packed = false;
    for (name, library) in build(options)? {
        if let Some(description) = describe(&library)? {
            let fmu = library.with_file_name(format!("{name}.fmu"));
            pack(&fmu, &name, &description, &library)
                .map_err(|cause| format!("cannot write {}: {cause}", fmu.display()))?;
            println!("{}", fmu.display());
            has_packed = true;
        }
    }
    let advice = "no library calls `devs_fmi::export!`; the one that does needs `crate-type = [\"cdylib\"]` under `[lib]` in Cargo.toml";
    if has_packed { Ok(()) } else { Err(advice.into()) }
}

/// The name and the file of each dynamic library that Cargo builds.
fn build(options: &[OsString]) -> Result<Vec<(String, PathBuf)>, Box<dyn Error>> {
    let has_profile = options
        .iter()
        .filter_map(|option| option.to_str())
        .any(|option| option.starts_with("--profile") || matches!(option, "--release" | "-r"));
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--message-format=json-render-diagnostics"])
        .args((!has_profile).then_some("--release"))
        .args(options)
        .stdout(Stdio::piped())
        .spawn()?;
    let mut libraries = Vec::new();
    for message in
        Message::parse_stream(BufReader::new(cargo.stdout.take().ok_or("Cargo gave no output")?))
    {
        if let Message::CompilerArtifact(artifact) = message?
            && artifact.target.crate_types.contains(&CrateType::CDyLib)
            && let Some(file) =
                artifact.filenames.iter().find(|file| file.extension() == Some(DLL_EXTENSION))
        {
            libraries.push((artifact.target.name.replace('-', "_"), file.into()));
        }
    }
    if cargo.wait()?.success() { Ok(libraries) } else { Err("the build has failed".into()) }
}

/// Asks a library for its description. It has none unless it calls `export!`.
fn describe(library: &Path) -> Result<Option<String>, Box<dyn Error>> {
    unsafe extern "C" fn receive(text: *mut c_void, bytes: *const u8, len: usize) {
        // SAFETY: The library passes back the vector from below, with a text of this length.
        unsafe {
            (*text.cast::<Vec<u8>>()).extend_from_slice(std::slice::from_raw_parts(bytes, len))
        };
    }

    let mut text = Vec::new();
    // SAFETY: The library is the user's own code, and `export!` gives the symbol this type.
    let is_description = unsafe {
        let library = Library::new(library)?;
        let Ok(describe) = library.get::<Describe>(b"devsModelDescription") else {
            return Ok(None);
        };
        describe((&raw mut text).cast(), receive)
    };
    let text = String::from_utf8(text)?;
    if is_description { Ok(Some(text)) } else { Err(text.into()) }
}

fn pack(fmu: &Path, name: &str, description: &str, library: &Path) -> Result<(), Box<dyn Error>> {
    let mut archive = ZipWriter::new(File::create(fmu)?);
    archive.start_file("modelDescription.xml", SimpleFileOptions::default())?;
    archive.write_all(description.as_bytes())?;
    archive.start_file(
        format!("binaries/{}/{name}.{DLL_EXTENSION}", fmi3_folder()),
        SimpleFileOptions::default(),
    )?;
    io::copy(&mut File::open(library)?, &mut archive)?;
    archive.finish()?;
    Ok(())
}
