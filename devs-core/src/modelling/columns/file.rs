//! From a file to its text.

use std::format;
use std::io::Read;
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

use flate2::read::MultiGzDecoder;

use super::error::Problem;

const GZIP_START: &[u8] = b"\x1f\x8b";
const ZIP_START: &[u8] = b"PK\x03\x04";

/// A small gzip file could otherwise fill the memory.
const MOST_UNPACKED: u64 = 4 << 30;

pub(super) fn text(path: &Path) -> Result<String, Problem> {
    let mut bytes = std::fs::read(path).map_err(Problem::Io)?;
    if bytes.starts_with(GZIP_START) {
        bytes = unpacked(&bytes)?;
    }
    if bytes.starts_with(ZIP_START) {
        return Err(Problem::File(
            "this is a workbook or a zip archive; save its table as CSV".to_string(),
        ));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn unpacked(packed: &[u8]) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    match MultiGzDecoder::new(packed).take(MOST_UNPACKED + 1).read_to_end(&mut bytes) {
        Err(error) => {
            Err(Problem::File(format!("this gzip file is damaged or cut short: {error}")))
        }
        Ok(size) if size as u64 > MOST_UNPACKED => {
            Err(Problem::File("this gzip file holds more than 4 GiB; unpack it first".to_string()))
        }
        Ok(_) => Ok(bytes),
    }
}
