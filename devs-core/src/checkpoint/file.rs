//! The bytes of a checkpoint. The module's page has the format.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::string::ToString;
use std::vec::Vec;

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{CheckpointError, Header, Problem};

const MAGIC: [u8; 8] = *b"DEVSCKPT";
pub const VERSION: u32 = 1;

/// Far more than the deepest hierarchy needs.
const MOST_NESTED: usize = 100_000;

/// The place of a checkpoint that is yet to be written.
pub struct Target(PathBuf);

impl Target {
    /// Fails now if no file can be made there, and not after a long run.
    pub fn open(path: &Path) -> Result<Self, CheckpointError> {
        let checked = match path.metadata() {
            // A rename would put a file in the place of a device.
            Ok(found) if !found.is_file() => Err(io::Error::other("this is not a regular file")),
            _ => AtomicWriteFile::open(path).and_then(AtomicWriteFile::discard),
        };
        checked
            .map(|()| Self(path.into()))
            .map_err(|error| CheckpointError::new(path, Problem::Io(error)))
    }

    pub(super) fn replace_with(
        self,
        body: Result<Vec<u8>, Problem>,
    ) -> Result<(), CheckpointError> {
        let write = |body: Vec<u8>| {
            let mut file = AtomicWriteFile::open(&self.0)?;
            let (length, checksum) =
                ((body.len() as u64).to_le_bytes(), crc32fast::hash(&body).to_le_bytes());
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &length, &checksum].concat())?;
            file.write_all(&body)?;
            file.commit()
        };
        let written = body.and_then(|body| write(body).map_err(Problem::Io));
        written.map_err(|problem| CheckpointError::new(&self.0, problem))
    }
}

/// The body, once it is known to be whole.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut file = File::open(path).map_err(Problem::Io)?;
    if field(&mut file)? != MAGIC {
        return Err(Problem::NoCheckpoint);
    }
    match u32::from_le_bytes(field(&mut file)?) {
        0 => return Err(Problem::NoCheckpoint),
        VERSION => {}
        newer => return Err(Problem::NewerVersion(newer)),
    }
    let (length, checksum) =
        (u64::from_le_bytes(field(&mut file)?), u32::from_le_bytes(field(&mut file)?));
    let mut body = Vec::new();
    file.take(length.saturating_add(1)).read_to_end(&mut body).map_err(Problem::Io)?;
    match body.len() as u64 {
        read if read < length => Err(Problem::Cut),
        read if read > length || crc32fast::hash(&body) != checksum => Err(Problem::Changed),
        _ => Ok(body),
    }
}

fn field<const N: usize>(file: &mut File) -> Result<[u8; N], Problem> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Problem::Cut,
        _ => Problem::Io(error),
    })
}

pub(super) fn encode<M: Serialize>(header: &Header, model: &M) -> Result<Vec<u8>, Problem> {
    let mut body = Vec::new();
    let written = ciborium::into_writer(header, &mut body)
        .and_then(|()| ciborium::into_writer(&Deep(model), &mut body));
    written.map(|()| body).map_err(|error| match error {
        ciborium::ser::Error::Io(error) => Problem::Io(error),
        ciborium::ser::Error::Value(reason) => Problem::Refused(reason),
    })
}

/// Takes one value off the front of `bytes`.
pub(super) fn decode<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Problem> {
    let value = ciborium::de::from_reader_with_recursion_limit(bytes, MOST_NESTED);
    value.map(|Deep(value)| value).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, reason) => Problem::OtherModel(reason),
        other => Problem::OtherModel(other.to_string()),
    })
}

/// Grows the stack as it goes, since serde takes far more of it for a level than the simulator does.
struct Deep<T>(T);

impl<T: Serialize> Serialize for Deep<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serde_stacker::Serializer::new(serializer))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Deep<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(serde_stacker::Deserializer::new(deserializer)).map(Self)
    }
}
