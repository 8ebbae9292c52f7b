//! Teaches X, δext, and passive and transient states: the light can be switched off and on.
//!
//! λ never runs with δext. To answer an input, the light goes through a state whose ta is 0.
//!
//! ```text
//! any state --?ToManual--> GoingManual --0, !TurnOff--> Manual
//! Manual    --?ToAuto----> GoingAuto   --0, !ShowRed--> Red
//! ```

use devs_core::prelude::*;

use super::{Command, Delays, Signal};

/// A light with an input and an output.
#[derive(Debug, Default)]
pub struct Light {
    /// Its parameters.
    pub delays: Delays,
    state: Mode,
}

#[atomic(impl Light)]
#[inputs(interrupt: Command)]
#[outputs(observer: Signal)]
// On the enum, a rule holds in every state.
#[external(interrupt(Command::ToManual) => GoingManual)]
#[derive(Debug)]
enum Mode {
    // Without a `ta` a state is passive: only an input ends it.
    #[external(interrupt(Command::ToAuto) => GoingAuto)]
    Manual,

    #[ta(0)]
    #[output(observer(Signal::TurnOff))]
    #[internal(Manual)]
    GoingManual,

    #[ta(0)]
    #[output(observer(Signal::ShowRed))]
    #[internal(Red)]
    GoingAuto,

    #[ta(self.delays.red)]
    #[output(observer(Signal::ShowGreen))]
    #[internal(Green)]
    Red,

    #[initial]
    #[ta(self.delays.green)]
    #[output(observer(Signal::ShowYellow))]
    #[internal(Yellow)]
    Green,

    #[ta(self.delays.yellow)]
    #[output(observer(Signal::ShowRed))]
    #[internal(Red)]
    Yellow,
}
