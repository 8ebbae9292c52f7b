//! The bytes of a checkpoint. The module's page has the format.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::vec::Vec;

use super::error::Problem;

const MAGIC: [u8; 8] = *b"DEVSCKPT";
/// The version that is written. Each has only added to the one before, so one reader serves them all.
const VERSION: u32 = 2;

/// Writes `body` behind the fields that identify and check it.
pub(super) fn write(out: &mut impl Write, body: &[u8]) -> io::Result<()> {
    let length = (body.len() as u64).to_le_bytes();
    let checksum = crc32fast::hash(body).to_le_bytes();
    out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &length, &checksum].concat())?;
    out.write_all(body)
}

/// The body of a file that holds nothing else.
pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut file = File::open(path).map_err(Problem::Io)?;
    let body = read(&mut file)?;
    match file.read(&mut [0]).map_err(Problem::Io)? {
        0 => Ok(body),
        _ => Err(Problem::Changed),
    }
}

/// The body, once it is known to be whole. Nothing past it is read.
pub(super) fn read(mut file: impl Read) -> Result<Vec<u8>, Problem> {
    if field(&mut file)? != MAGIC {
        return Err(Problem::NoCheckpoint);
    }
    match u32::from_le_bytes(field(&mut file)?) {
        0 => return Err(Problem::NoCheckpoint),
        1..=VERSION => {}
        found => return Err(Problem::NewerVersion { found, latest: VERSION }),
    }
    let length = u64::from_le_bytes(field(&mut file)?);
    let checksum = u32::from_le_bytes(field(&mut file)?);
    let mut body = Vec::new();
    file.take(length).read_to_end(&mut body).map_err(Problem::Io)?;
    match body.len() as u64 {
        read if read < length => Err(Problem::Cut),
        _ if crc32fast::hash(&body) != checksum => Err(Problem::Changed),
        _ => Ok(body),
    }
}

fn field<const N: usize>(file: &mut impl Read) -> Result<[u8; N], Problem> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Problem::Cut,
        _ => Problem::Io(error),
    })
}
