//! Odd models for the tests of the report's page. The variable `MODEL` chooses one.

#[path = "../behaviour/support/hostile.rs"]
mod hostile;

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::prelude::*;

include!(concat!(env!("OUT_DIR"), "/ring.rs"));

#[atomic]
#[derive(Clone, Debug)]
enum Blinker {
    #[ta(1)]
    #[internal(Off)]
    On,
    #[ta(1)]
    #[internal(On)]
    Off,
}

coupled! {
    #[derive(Debug)]
    struct Wall { blinkers: Vec<Blinker> }
}

/// Counts three single ticks, far above 2⁵³.
#[atomic]
#[time(Ticks)]
#[derive(Debug)]
enum Late {
    #[ta(Ticks(1 << 60))]
    #[internal(Counting(1))]
    Waiting,
    #[ta(Ticks(1))]
    #[internal(if *_0 < 4 { Counting(*_0 + 1) } else { Done })]
    #[quantities(count = _0)]
    Counting(u8),
    Done,
}

fn main() -> ExitCode {
    match std::env::var("MODEL").as_deref() {
        Ok("blinker") => Cli::classic().run(Blinker::On),
        Ok("wall") => Cli::parallel().run(Wall { blinkers: vec![Blinker::On; 10_000] }),
        Ok("late") => Cli::classic().run(Late::Waiting),
        Ok("ring") => Cli::classic().run(Ring::At0),
        Ok("speaker") => Cli::classic().run(hostile::Speaker::Speaking),
        other => panic!("there is no model {other:?}"),
    }
}
