#![doc = include_str!("../README.md")]

mod error;
mod export;
mod import;
mod platform;
mod value;

pub use error::{FmiError, FmiErrorKind};
pub use export::Export;
pub use import::{Binding, Fmu, FmuFile, InterfaceType};
pub use value::{Data, Scalar, Value};

/// What our macros and our command call. None of it is public API.
#[doc(hidden)]
pub mod __private {
    pub use devs_core;

    pub use crate::export::abi;
    pub use crate::import::PortBinding;
    pub use crate::platform::fmi3_folder;
    pub use crate::value::Convert;
}
