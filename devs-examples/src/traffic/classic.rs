//! Teaches coupling under Classic DEVS: Z, `select`, and an initial elapsed time.
//!
//! At 3920 the light and the policeman are both imminent. `select` picks the policeman, whose
//! message reaches the light before it can turn green.
//!
//! ```text
//! policeman.output --Z--> light.interrupt      light.observer --> self.signal
//! ```

use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Command, Signal};

/// A light with fixed delays. It needs no data, so the enum is the whole model.
#[atomic]
#[inputs(interrupt: Command)]
#[outputs(observer: Signal)]
#[external(interrupt(Command::ToManual) => GoingManual)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Light {
    /// Traffic flows.
    #[initial]
    #[ta(57)]
    #[output(observer(Signal::ShowYellow))]
    #[internal(Yellow)]
    Green,

    /// Traffic is about to stop.
    #[ta(3)]
    #[output(observer(Signal::ShowRed))]
    #[internal(Red)]
    Yellow,

    /// Traffic waits.
    #[ta(60)]
    #[output(observer(Signal::ShowGreen))]
    #[internal(Green)]
    Red,

    /// The light is switching off.
    #[ta(0)]
    #[output(observer(Signal::TurnOff))]
    #[internal(Manual)]
    GoingManual,

    /// The light is dark.
    #[external(interrupt(Command::ToAuto) => GoingAuto)]
    Manual,

    /// The light is switching on.
    #[ta(0)]
    #[output(observer(Signal::ShowRed))]
    #[internal(Red)]
    GoingAuto,
}

/// What the policeman does. He knows nothing of lights; Z translates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// He starts to direct the traffic.
    GoToWork,
    /// He stops.
    TakeBreak,
}

/// A policeman who is 280 into his first break when the run starts.
#[atomic]
#[outputs(output: Action)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Policeman {
    /// On a break.
    #[initial(elapsed = 280)]
    #[ta(300)]
    #[output(output(Action::GoToWork))]
    #[internal(Working)]
    Idle,

    /// Directing the traffic.
    #[ta(3600)]
    #[output(output(Action::TakeBreak))]
    #[internal(Idle)]
    Working,
}

coupled! {
    /// The light and the policeman.
    #[outputs(signal: Signal)]
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    pub struct System {
        /// The light.
        pub light: Light,
        /// The policeman.
        pub policeman: Policeman,
    }
    couplings {
        policeman.output(Action::GoToWork) -> light.interrupt(Command::ToManual);
        policeman.output(Action::TakeBreak) -> light.interrupt(Command::ToAuto);
        light.observer -> self.signal;
    }
    select { policeman, light }
}
