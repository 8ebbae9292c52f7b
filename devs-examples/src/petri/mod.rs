//! Teaches Petri nets as DEVS models: a place/transition net from a PNML file, and its token game.

mod enabled;
mod game;
mod net;
mod pnml;

pub use game::{Game, GameInputs, GameOutputs};
pub use net::{Arc, Net, Transition};
pub use pnml::{PnmlError, read_pnml};
