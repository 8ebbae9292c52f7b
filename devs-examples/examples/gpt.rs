//! Teaches hierarchy: a processor in an experimental frame. See `src/gpt.rs`.

use devs_core::trace::TextTracer;
use devs_core::{Error, Simulator};
use devs_examples::gpt::Experiment;

fn main() -> Result<(), Error> {
    Simulator::parallel(Experiment::new(3.0, 5.0, 20.0))?.trace(TextTracer::stdout()).run()
}
