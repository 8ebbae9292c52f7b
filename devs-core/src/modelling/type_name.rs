//! The name of a type argument as a stored field, where that argument says what the other fields mean.
//!
//! serde alone stores `Fifo` and `Lifo` alike, and reads a `Frechet` as a `Gumbel`. The field is a
//! `PhantomData` with `serde(default, with = "type_name")`, since format version 1 does not have it.

use std::any::type_name;
use std::marker::PhantomData;
use std::string::String;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

/// Without its path, so that a type may move, and without its arguments, which compilers print differently.
fn name<T>() -> &'static str {
    let path = type_name::<T>().split('<').next().unwrap_or_default();
    path.rsplit("::").next().unwrap_or_default()
}

pub(super) fn serialize<T, S: Serializer>(_: &PhantomData<T>, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(name::<T>())
}

pub(super) fn deserialize<'de, T, D: Deserializer<'de>>(
    from: D,
) -> Result<PhantomData<T>, D::Error> {
    let stored = String::deserialize(from)?;
    let wanted = name::<T>();
    if stored != wanted {
        return Err(Error::custom(format_args!("it holds a `{stored}`, and not a `{wanted}`")));
    }
    Ok(PhantomData)
}
