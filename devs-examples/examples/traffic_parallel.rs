//! Teaches Parallel DEVS: the light and the policeman again. See `src/traffic/parallel.rs`.

use devs_core::trace::TextTracer;
use devs_core::{Error, Simulator};
use devs_examples::traffic::parallel::System;

fn main() -> Result<(), Error> {
    Simulator::parallel(System::with_break(20.0))?.trace(TextTracer::stdout()).run_until(800.0)
}
