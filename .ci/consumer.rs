//! The program that `.ci/packages` builds outside the checkout.

#[allow(dead_code, reason = "only the Classic system runs")]
mod traffic;

use devs_core::Simulator;
use devs_core::trace::TextTracer;

fn main() -> Result<(), devs_core::Error> {
    let system = traffic::classic::System::default();
    Simulator::classic(system)?.trace(TextTracer::stdout()).run_until(4000.0)
}
