//! Reading a model back from what was written of it, to learn before the file is needed that it serves.

use std::format;
use std::string::String;

use serde::{Deserialize, Serialize};

use super::cbor::{self, Decoded};
use crate::kernel::traits::{Model, ReadBack};
use crate::kernel::type_checks::Probe;

// `save` does not ask for `Deserialize`, so the macros ask this of each model where they define it.
impl<'de, M: Model + Serialize + Deserialize<'de>> Probe<M> {
    #[doc(hidden)]
    pub const READ_BACK: Option<ReadBack<M>> = Some(ReadBack(read_back::<M>));
}

/// The model in `stored`, or else where and why it does not come back.
///
/// Only the values that serde reads unguided are compared. Any other comes back as its type says, and
/// may differ on purpose, as one under `skip_deserializing` does.
pub(super) fn read_back<'de, M: Model + Serialize + Deserialize<'de>>(
    stored: &[u8],
) -> Result<M, String> {
    let root = M::info().root_name;
    let Decoded { value, unguided, has_open_map, .. } = cbor::decode::<M>(stored, root)?;
    // A flattened `None` writes nothing, and yet may come back as a `Some`.
    if unguided.is_empty() && !has_open_map {
        return Ok(value);
    }
    let again = cbor::encode(&value, root)?;
    if again == stored {
        return Ok(value);
    }
    let unguided_again = cbor::decode::<M>(&again, root)?.unguided;
    let before = (stored, &unguided[..]);
    let after = (&again[..], &unguided_again[..]);
    for (one, other) in [(before, after), (after, before)] {
        if let Some(offset) = cbor::first_unmatched(one, other) {
            let place = cbor::place(one.0, offset);
            return Err(format!("at `{root}{place}`: it comes back as another value"));
        }
    }
    Ok(value)
}
