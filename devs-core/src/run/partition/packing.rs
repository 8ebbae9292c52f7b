//! Values as they pass between workers. They are written as in a checkpoint, which keeps every bit of a float.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;

use crate::base::{Error, ErrorKind, Result};
use crate::run::checkpoint::{decode, encode};

/// An error calls the value `what`.
pub(crate) fn pack(value: &impl Serialize, what: &str) -> Result<ByteBuf> {
    encode(value, what).map(ByteBuf::from).map_err(|reason| refused("write", &reason))
}

pub(crate) fn unpack<V: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<V> {
    decode(bytes, what).map(|decoded| decoded.value).map_err(|reason| refused("read", &reason))
}

fn refused(verb: &str, reason: &str) -> Error {
    Error::stated(
        ErrorKind::Partition,
        format_args!("serde could not {verb} what passes between workers, {reason}"),
    )
}
