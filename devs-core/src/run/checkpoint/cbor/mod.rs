//! serde's values as CBOR, with `None`, `Some` and `()` kept apart.
//!
//! The usual mapping writes one `null` for `None`, `Some(None)` and `()`, which loses states.

mod cursor;
mod decoder;
mod encoder;
mod error;
mod inspect;

pub(crate) use decoder::{Decoded, decode};
pub(crate) use encoder::encode;
pub(super) use encoder::encode_typed;
pub(super) use inspect::{first_unmatched, place};
