//! Teaches statecharts: proves that an oven never heats with its door open. See `src/microwave.rs`.

use std::process::ExitCode;

use devs_core::explore::ExploreError;
use devs_examples::microwave::Oven;

fn main() -> Result<ExitCode, ExploreError> {
    let findings = Oven::default().requirements().run()?;
    println!("{findings}");
    Ok(findings.exit_code())
}
