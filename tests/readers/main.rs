//! Our files, as programs that we did not write read them.

mod graphviz;
mod gtkwave;
#[path = "../behaviour/support/hostile.rs"]
mod hostile;
mod tutorial;

use std::process::Command;

/// What `command` prints. It has to succeed.
fn output_of(command: &mut Command) -> [String; 2] {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?}: {errors}");
    [out, errors]
}
