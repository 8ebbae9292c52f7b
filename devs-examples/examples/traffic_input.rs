//! Teaches δext, and input from outside a run. See `src/traffic/with_input.rs`.

use devs_core::trace::TextTracer;
use devs_core::{Error, Simulator};
use devs_examples::traffic::Command;
use devs_examples::traffic::with_input::Light;

fn main() -> Result<(), Error> {
    let mut sim = Simulator::classic(Light::default())?.trace(TextTracer::stdout());
    sim.run_before(100.0)?;
    sim.inject(|x| x.interrupt.send(Command::ToManual))?;
    sim.run_before(150.0)?;
    sim.inject(|x| x.interrupt.send(Command::ToAuto))?;
    sim.run_until(240.0)
}
