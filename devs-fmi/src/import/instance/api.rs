//! What the two versions of the standard have in common.

use std::path::PathBuf;

use crate::error::{Result, fail};
use crate::import::description::{InterfaceType, Variable};
use crate::import::file::FmuFile;
use crate::value::Value;

/// The result of one round of an event.
pub(in crate::import) struct Update {
    pub needs_another: bool,
    pub terminates: bool,
    pub next_event: Option<f64>,
}

/// Each method is the standard's function of a like name.
pub(in crate::import) trait Instance: Send {
    fn enter_initialization_mode(&mut self, tolerance: Option<f64>, start: f64) -> Result<()>;

    fn exit_initialization_mode(&mut self) -> Result<()>;

    fn get(&mut self, variable: &Variable) -> Result<Value>;

    /// `value` must have the variable's type.
    fn set(&mut self, variable: &Variable, value: &Value) -> Result<()>;

    fn serialize_state(&mut self) -> Result<Vec<u8>>;

    fn deserialize_state(&mut self, bytes: &[u8]) -> Result<()>;

    /// Returns whether the FMU has ended its simulation.
    fn do_step(&mut self, from: f64, step: f64) -> Result<bool>;

    fn enter_event_mode(&mut self) -> Result<()>;

    fn update_discrete_states(&mut self) -> Result<Update>;

    fn enter_continuous_time_mode(&mut self) -> Result<()>;

    /// Returns whether there is an event, and whether the FMU has ended its simulation.
    fn completed_integrator_step(&mut self) -> Result<(bool, bool)>;

    /// The numbers of states and of event indicators, which are the lengths of the slices below.
    fn sizes(&mut self) -> Result<[usize; 2]>;

    fn set_time_and_states(&mut self, time: f64, states: &[f64]) -> Result<()>;

    fn get_numbers(&mut self, which: Numbers, numbers: &mut [f64]) -> Result<()>;
}

#[derive(Clone, Copy)]
pub(in crate::import) enum Numbers {
    States,
    Derivatives,
    Nominals,
    EventIndicators,
}

/// Loads the binary with `load`, which runs its code.
pub(super) fn load<L>(
    file: &FmuFile,
    interface: InterfaceType,
    load: unsafe fn(PathBuf) -> std::result::Result<L, libloading::Error>,
) -> Result<L> {
    let binary = file.binary(interface)?;
    // SAFETY: Nothing can make this safe. The manual says that an FMU is native code, which its user must trust.
    match unsafe { load(binary) } {
        Ok(library) => Ok(library),
        Err(cause) => fail!(
            Binary,
            "the binary of the FMU `{}` cannot be loaded: {cause}",
            file.description().name
        ),
    }
}
