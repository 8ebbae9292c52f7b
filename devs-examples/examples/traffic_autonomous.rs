//! Teaches states, ta and δint: a light that cycles. See `src/traffic/autonomous.rs`.

use devs_core::trace::TextTracer;
use devs_core::{Error, Simulator};
use devs_examples::traffic::autonomous::Light;

fn main() -> Result<(), Error> {
    Simulator::classic(Light::default())?.trace(TextTracer::stdout()).run_until(240.0)
}
