//! Teaches λ: a light that says what it shows. See `src/traffic/with_output.rs`.

use devs_core::trace::TextTracer;
use devs_core::{Error, Simulator};
use devs_examples::traffic::with_output::Light;

fn main() -> Result<(), Error> {
    Simulator::classic(Light::default())?.trace(TextTracer::stdout()).run_until(240.0)
}
