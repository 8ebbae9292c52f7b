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

/// The copy of `model` that its bytes `stored` hold, or else where and why it does not come back.
///
/// Only the values that serde reads unguided are compared. Any other comes back as its type says, and
/// may differ on purpose, as one under `skip_deserializing` does.
pub(super) fn read_back<'de, M: Model + Serialize + Deserialize<'de>>(
    model: &M,
    stored: &[u8],
) -> Result<M, String> {
    let root = M::info().root_name;
    let Decoded { value, unguided, has_open_map, .. } = cbor::decode::<M>(stored, root)?;
    // A flattened `None` writes nothing, and yet may come back as a `Some`.
    if unguided.is_empty() && !has_open_map {
        return Ok(value);
    }
    let original = cbor::encode_typed(model, root)?;
    let copy = cbor::encode_typed(&value, root)?;
    if original == copy {
        return Ok(value);
    }
    // A model need not give the same bytes twice, so the offsets in `stored` may not hold here.
    let unguided_in = |bytes| cbor::decode::<M>(bytes, root).map(|decoded| decoded.unguided);
    let before = (&original, &unguided_in(&original.bytes)?[..]);
    let after = (&copy, &unguided_in(&copy.bytes)?[..]);
    for (one, other) in [(before, after), (after, before)] {
        if let Some(offset) = cbor::first_unmatched(one, other) {
            let place = cbor::place(&one.0.bytes, offset);
            return Err(format!("at `{root}{place}`: it comes back as another value"));
        }
    }
    Ok(value)
}
