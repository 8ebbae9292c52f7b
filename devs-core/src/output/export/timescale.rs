//! The unit of a VCD file.

use vcd::TimescaleUnit;

/// The step of time in a VCD file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Timescale {
    /// A second.
    S,
    /// A millisecond.
    Ms,
    /// A microsecond.
    Us,
    /// A nanosecond.
    #[default]
    Ns,
    /// A picosecond.
    Ps,
    /// A femtosecond.
    Fs,
}

impl Timescale {
    pub(super) fn unit(self) -> TimescaleUnit {
        use TimescaleUnit::{FS, MS, NS, PS, S, US};
        [S, MS, US, NS, PS, FS][self as usize]
    }
}
