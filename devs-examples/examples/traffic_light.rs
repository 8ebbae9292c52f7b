//! Teaches coupling under Classic DEVS: a light and a policeman. See `src/traffic/classic.rs`.

use devs_core::trace::TextTracer;
use devs_core::{Error, Simulator};
use devs_examples::traffic::classic::System;

fn main() -> Result<(), Error> {
    Simulator::classic(System::default())?.trace(TextTracer::stdout()).run_until(4000.0)
}
