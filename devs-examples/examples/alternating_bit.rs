//! Teaches timeouts and exact time: a protocol over lossy channels. See `src/alternating_bit.rs`.

use devs_core::trace::TextTracer;
use devs_core::{Error, Simulator};
use devs_examples::alternating_bit::{Protocol, Settings};

fn main() -> Result<(), Error> {
    Simulator::parallel(Protocol::new(Settings::default()))?.trace(TextTracer::stdout()).run()
}
