//! The folder of an archive that holds this platform's binary.

use std::env::consts::{ARCH, OS};

fn system() -> &'static str {
    if OS == "macos" { "darwin" } else { OS }
}

/// That of FMI 3.0, such as `x86_64-linux`.
pub fn fmi3_folder() -> String {
    format!("{ARCH}-{}", system())
}

/// That of FMI 2.0, such as `linux64`.
pub(crate) fn fmi2_folder() -> String {
    format!("{}{}", if OS == "windows" { "win" } else { system() }, usize::BITS)
}
