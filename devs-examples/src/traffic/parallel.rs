//! Teaches Parallel DEVS: there is no `select`, and δcon settles a tie with an input.
//!
//! With a break of 60 the policeman's message arrives just as the light is due. The light sends its
//! output, and takes the default δcon: δint, then δext.
//!
//! ```text
//! policeman.output --> light.interrupt
//! ```

use std::fmt;

use devs_core::prelude::*;

/// The colour that the light is about to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Go.
    Green,
    /// Stop if you can.
    Yellow,
    /// Stop.
    Red,
}

/// Who directs the traffic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// The policeman.
    Manual,
    /// The light.
    Auto,
}

/// A light without transient states.
#[atomic]
#[inputs(interrupt: Control)]
#[outputs(observer: Colour)]
#[external(interrupt(Control::Manual) => Manual)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Light {
    /// Traffic waits.
    #[initial]
    #[ta(60)]
    #[output(observer(Colour::Green))]
    #[internal(Green)]
    Red,

    /// Traffic flows.
    #[ta(57)]
    #[output(observer(Colour::Yellow))]
    #[internal(Yellow)]
    Green,

    /// Traffic is about to stop.
    #[ta(3)]
    #[output(observer(Colour::Red))]
    #[internal(Red)]
    Yellow,

    /// The light is dark.
    #[external(interrupt(Control::Auto) => Red)]
    Manual,
}

/// A policeman whose break is a parameter.
#[derive(Clone)]
pub struct Policeman {
    idle_for: f64,
    state: Duty,
}

#[atomic(impl Policeman)]
#[outputs(output: Control)]
#[derive(Clone, Debug)]
enum Duty {
    #[ta(self.idle_for)]
    #[output(output(Control::Manual))]
    #[internal(Working)]
    Idle,

    #[ta(360)]
    #[output(output(Control::Auto))]
    #[internal(Idle)]
    Working,
}

/// A trace shows a model's `Debug` text, so this keeps the parameter out of it.
impl fmt::Debug for Policeman {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

coupled! {
    /// The light and the policeman.
    #[derive(Clone, Debug)]
    pub struct System {
        /// The light.
        pub light: Light,
        /// The policeman.
        pub policeman: Policeman,
    }
    couplings {
        policeman.output -> light.interrupt;
    }
}

impl System {
    /// The system whose policeman takes breaks of this length.
    pub fn with_break(idle_for: f64) -> Self {
        Self { light: Light::default(), policeman: Policeman { idle_for, state: Duty::Idle } }
    }
}
