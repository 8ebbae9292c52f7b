//! Teaches δext, and input from outside a run. See `src/traffic/with_input.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::traffic::Command;
use devs_examples::traffic::with_input::Light;

fn main() -> ExitCode {
    Cli::<Light>::classic()
        .input(100.0, |x| x.interrupt.send(Command::ToManual))
        .input(150.0, |x| x.interrupt.send(Command::ToAuto))
        .input_port("interrupt", |x, command| x.interrupt.send(command))
        .until(240.0)
        .run(Light::default())
}
