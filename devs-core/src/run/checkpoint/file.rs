//! The bytes of a checkpoint. The module's page has the format.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::string::ToString;
use std::vec::Vec;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::Problem;
use super::header::Header;

const MAGIC: [u8; 8] = *b"DEVSCKPT";
pub(super) const VERSION: u32 = 1;

/// Far more than the deepest hierarchy needs.
const MOST_NESTED: usize = 100_000;

/// Writes `body` behind the fields that identify and check it.
pub(super) fn write(out: &mut impl Write, body: &[u8]) -> io::Result<()> {
    let length = (body.len() as u64).to_le_bytes();
    let checksum = crc32fast::hash(body).to_le_bytes();
    out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &length, &checksum].concat())?;
    out.write_all(body)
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
        found => return Err(Problem::NewerVersion { found, latest: VERSION }),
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
