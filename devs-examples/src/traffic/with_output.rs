//! Teaches Y and λ: the light tells an observer what it shows.
//!
//! λ runs on the old state, just before δint. So it is Green that sends `ShowYellow`.

use devs_core::prelude::*;

use super::{Delays, Signal};

/// A light with an output.
#[derive(Debug, Default)]
pub struct Light {
    /// Its parameters.
    pub delays: Delays,
    state: Colour,
}

#[atomic(impl Light)]
#[outputs(observer: Signal)]
#[derive(Debug)]
enum Colour {
    #[initial]
    #[ta(self.delays.green)]
    #[output(observer(Signal::ShowYellow))]
    #[internal(Yellow)]
    Green,

    #[ta(self.delays.yellow)]
    #[output(observer(Signal::ShowRed))]
    #[internal(Red)]
    Yellow,

    #[ta(self.delays.red)]
    #[output(observer(Signal::ShowGreen))]
    #[internal(Green)]
    Red,
}
