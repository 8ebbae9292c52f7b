//! An FMU as an atomic model.

mod atomic;
mod binding;
mod description;
mod file;
mod fmu;
mod instance;
mod model_exchange;
mod run;
mod runge_kutta;
mod stored;

pub use binding::{Binding, PortBinding};
pub use description::InterfaceType;
pub use file::FmuFile;
pub use fmu::Fmu;
