//! An FMU's archive, unpacked.

use std::env::consts::DLL_SUFFIX;
use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use tempfile::TempDir;
use zip::ZipArchive;

use super::description::{Abilities, Description, InterfaceType, Role, Version};
use crate::error::{FmiError, FmiErrorKind, Result, fail};
use crate::platform::{fmi2_folder, fmi3_folder};
use crate::value::Type;

/// The most bytes that an archive may unpack to.
const MOST_BYTES: u128 = 8 << 30;

/// An FMU that has been unpacked into a temporary folder. None of its code has run yet. Clones share the folder, and
/// the last one removes it.
#[derive(Clone)]
pub struct FmuFile(Arc<Unpacked>);

struct Unpacked {
    path: PathBuf,
    folder: TempDir,
    description: Description,
}

impl FmuFile {
    /// Unpacks the archive at `path`, and reads its description.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is no FMU, or is not of FMI 2.0 or 3.0.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let located = |kind, cause: &dyn fmt::Display| {
            FmiError::new(kind, format_args!("cannot open the FMU {}: {cause}", path.display()))
        };
        let (path, folder, xml) =
            unpack(path).map_err(|cause| located(FmiErrorKind::Archive, &cause))?;
        let description =
            Description::parse(&xml).map_err(|cause| located(cause.kind(), &cause))?;
        Ok(Self(Arc::new(Unpacked { path, folder, description })))
    }

    /// Whether it can be run in this way.
    pub fn offers(&self, interface: InterfaceType) -> bool {
        self.description().interfaces.contains_key(&interface)
    }

    /// The names of its outputs, in the order of its description.
    pub fn outputs(&self) -> impl Iterator<Item = &str> {
        let outputs =
            self.description().variables.iter().filter(|variable| variable.role == Role::Output);
        outputs.map(|variable| variable.name.as_str())
    }

    /// The end of its default experiment, if it names one.
    pub fn stop_time(&self) -> Option<f64> {
        self.description().stop_time
    }

    /// The step of its default experiment, if it names one.
    pub fn step_size(&self) -> Option<f64> {
        self.description().step_size
    }

    /// It is absolute.
    pub(super) fn path(&self) -> &Path {
        &self.0.path
    }

    pub(super) fn description(&self) -> &Description {
        &self.0.description
    }

    pub(super) fn resources(&self) -> PathBuf {
        self.0.folder.path().join("resources")
    }

    pub(super) fn abilities(&self, interface: InterfaceType) -> Result<&Abilities> {
        let Description { name, interfaces, .. } = self.description();
        match (interfaces.get(&interface), interfaces.keys().next()) {
            (Some(abilities), _) => Ok(abilities),
            (None, Some(other)) => {
                fail!(Unsupported, "the FMU `{name}` is not for {interface}, but for {other}")
            }
            (None, None) => fail!(
                Unsupported,
                "the FMU `{name}` is for neither Co-Simulation nor Model Exchange"
            ),
        }
    }

    pub(super) fn binary(&self, interface: InterfaceType) -> Result<PathBuf> {
        let Description { name, version, .. } = self.description();
        let file = format!("{}{DLL_SUFFIX}", self.abilities(interface)?.identifier);
        let binaries = self.0.folder.path().join("binaries");
        // Since 2.0.5, FMI 2.0 allows the newer names too.
        let folders = if *version == Version::Two {
            vec![fmi3_folder(), fmi2_folder()]
        } else {
            vec![fmi3_folder()]
        };
        if let Some(found) = folders
            .iter()
            .map(|folder| binaries.join(folder).join(&file))
            .find(|path| path.is_file())
        {
            return Ok(found);
        }
        let entries = fs::read_dir(&binaries).into_iter().flatten().flatten();
        let mut present =
            Vec::from_iter(entries.map(|entry| entry.file_name().display().to_string()));
        present.sort();
        let present = if present.is_empty() {
            "no binaries".to_owned()
        } else {
            format!("the folders {}", present.join(", "))
        };
        let wanted = &folders[folders.len() - 1];
        fail!(
            Binary,
            "the FMU `{name}` has no binary for this platform, binaries/{wanted}/{file}; it has {present}"
        )
    }

    /// The position of the variable `name`, which must have the type `wanted` if that is given.
    pub(super) fn variable(&self, name: &str, wanted: Option<(Type, bool)>) -> Result<usize> {
        const MOST_NAMED: usize = 3;

        let description = self.description();
        let model = &description.name;
        let Some(&position) = description.positions.get(name) else {
            let mut known =
                Vec::from_iter(description.variables.iter().map(|variable| &variable.name));
            known.sort_by_cached_key(|known| strsim::osa_distance(known, name));
            let known =
                Vec::from_iter(known.iter().take(MOST_NAMED).map(|known| format!("`{known}`")));
            fail!(
                Variable,
                "the FMU `{model}` has no variable `{name}`; the nearest names are {}",
                known.join(", ")
            )
        };
        let variable = &description.variables[position];
        match wanted {
            Some((ty, is_array)) if (ty, is_array) != (variable.ty, variable.len.is_some()) => {
                let (found, wanted) =
                    (variable.ty.in_rust(variable.len.is_some()), ty.in_rust(is_array));
                fail!(
                    Variable,
                    "the variable `{name}` of the FMU `{model}` has the type `{found}`, and not `{wanted}`"
                )
            }
            _ => Ok(position),
        }
    }
}

/// Gives the absolute path, the folder and the description's text.
fn unpack(path: &Path) -> std::result::Result<(PathBuf, TempDir, String), Box<dyn Error>> {
    let mut archive = ZipArchive::new(io::BufReader::new(File::open(path)?))?;
    if archive.decompressed_size() > Some(MOST_BYTES) {
        return Err(format!("it would unpack to more than {} GiB", MOST_BYTES >> 30).into());
    }
    let description = archive
        .by_name("modelDescription.xml")
        .map_err(|_| "it has no modelDescription.xml at its top")?;
    let xml = io::read_to_string(description)
        .map_err(|cause| format!("modelDescription.xml: {cause}"))?;
    let folder = tempfile::tempdir()?;
    archive.extract(&folder)?;
    Ok((std::path::absolute(path)?, folder, xml))
}

impl fmt::Debug for FmuFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FmuFile").field(&self.path()).finish()
    }
}
