//! Teaches the proof of a protocol, for every loss and every tie. See `src/alternating_bit.rs`.

use std::process::ExitCode;

use clap::Parser;
use devs_core::Classic;
use devs_core::explore::ExploreError;
use devs_examples::alternating_bit::{Protocol, Settings};

/// Proves that the alternating-bit protocol delivers each frame once and in order.
#[derive(Parser)]
struct Flags {
    /// Plant a fault: the receiver takes a frame that comes again for a new one
    #[arg(long)]
    careless_receiver: bool,
}

fn main() -> Result<ExitCode, ExploreError> {
    let mut protocol = Protocol::new(Settings::default());
    if Flags::parse().careless_receiver {
        protocol = protocol.with_careless_receiver();
    }
    let findings = protocol.requirements(Classic).run()?;
    println!("{findings}");
    Ok(findings.exit_code())
}
