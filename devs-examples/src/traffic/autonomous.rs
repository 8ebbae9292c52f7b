//! Teaches S, q_init, ta and δint: a light that cycles by itself.
//!
//! The variants are the states. The delays are parameters, which outlive any one state, so they
//! live in a struct around the enum, and that struct is the model.
//!
//! ```text
//! Green --57--> Yellow --3--> Red --60--> Green
//! ```

use devs_core::prelude::*;

use super::Delays;

/// A light with neither inputs nor outputs.
#[derive(Debug, Default)]
pub struct Light {
    /// Its parameters.
    pub delays: Delays,
    state: Colour,
}

#[atomic(impl Light)]
#[derive(Debug)]
enum Colour {
    #[initial]
    #[ta(self.delays.green)]
    #[internal(Yellow)]
    Green,

    #[ta(self.delays.yellow)]
    #[internal(Red)]
    Yellow,

    #[ta(self.delays.red)]
    #[internal(Green)]
    Red,
}
