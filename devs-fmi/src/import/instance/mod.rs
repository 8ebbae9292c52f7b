//! A running instance of an FMU. All of the importer's `unsafe` is in this folder.

mod api;
mod calls;
mod fmi2;
mod fmi3;

pub(super) use api::{Instance, Numbers};

use super::description::{InterfaceType, Version};
use super::file::FmuFile;
use crate::error::Result;

pub(super) fn instantiate(file: &FmuFile, interface: InterfaceType) -> Result<Box<dyn Instance>> {
    // A copy of the binary in another folder has its own global variables.
    let file = if file.abilities(interface)?.is_single {
        FmuFile::open(file.path())?
    } else {
        file.clone()
    };
    Ok(match file.description().version {
        Version::Two => Box::new(fmi2::Fmi2::new(file, interface)?),
        Version::Three => Box::new(fmi3::Fmi3::new(file, interface)?),
    })
}
