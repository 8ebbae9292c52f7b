//! The traffic light and its policeman, after the DEVS tutorials of Yentl Van Tendeloo and Hans
//! Vangheluwe. Read the modules in this order: [`autonomous`], [`with_output`], [`with_input`],
//! [`classic`], [`parallel`].

pub mod autonomous;
pub mod classic;
pub mod parallel;
pub mod with_input;
pub mod with_output;

/// How long each colour lasts.
#[derive(Clone, Copy, Debug)]
pub struct Delays {
    /// The time in green.
    pub green: f64,
    /// The time in yellow.
    pub yellow: f64,
    /// The time in red.
    pub red: f64,
}

impl Default for Delays {
    fn default() -> Self {
        Self { green: 57.0, yellow: 3.0, red: 60.0 }
    }
}

/// What the light tells its observer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// It is about to show green.
    ShowGreen,
    /// It is about to show yellow.
    ShowYellow,
    /// It is about to show red.
    ShowRed,
    /// It is about to go dark.
    TurnOff,
}

/// What the light can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Command {
    /// Someone else directs the traffic.
    ToManual,
    /// The light directs the traffic.
    ToAuto,
}
