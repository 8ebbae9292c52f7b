//! Compares and names the values in CBOR without deserializing them.

use std::collections::HashMap;
use std::format;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::string::String;
use std::vec::Vec;

use ciborium_ll::Header;

use super::cursor::{Cursor, MOST_NESTED, with_stack};
use super::error::{Error, Result};

/// Each step of a place costs a pass over the bytes, and nobody reads more of them than this.
const MOST_STEPS: usize = 40;

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Passes one value, and gives a hash of it. That leaves out the order of items, which is chance in a
/// `HashMap` or a `HashSet`.
fn digest(cursor: &mut Cursor<'_>, depth: usize) -> Result<u64> {
    if depth > MOST_NESTED {
        return Err(Error::too_deep());
    }
    let inner = |cursor: &mut Cursor<'_>| with_stack(|| digest(cursor, depth + 1));
    let start = cursor.offset();
    let mut sum = 0_u64;
    Ok(match cursor.header()? {
        Header::Array(mut left) => {
            while cursor.has_next(&mut left)? {
                sum = sum.wrapping_add(inner(cursor)?);
            }
            hash(("list", sum))
        }
        Header::Map(mut left) => {
            while cursor.has_next(&mut left)? {
                sum = sum.wrapping_add(hash([inner(cursor)?, inner(cursor)?]));
            }
            hash(("map", sum))
        }
        Header::Tag(tag) => hash((tag, inner(cursor)?)),
        Header::Bytes(length) | Header::Text(length) => {
            cursor.bytes(length)?;
            hash(cursor.since(start))
        }
        _ => hash(cursor.since(start)),
    })
}

pub(super) fn skip(cursor: &mut Cursor<'_>) -> Result<()> {
    digest(cursor, 0).map(|_| ())
}

/// CBOR with what it leaves out: `1_u8` and `1_u64` have the same bytes, and so have `Metres(1.0)` and
/// `Feet(1.0)`.
#[derive(PartialEq)]
pub(in crate::run::checkpoint) struct Typed {
    pub bytes: Vec<u8>,
    /// The name that serde gives a value's type, after the value's offset. The offsets never fall.
    pub types: Vec<(usize, &'static str)>,
}

impl Typed {
    /// A hash of the value at `start` and of all types within it.
    fn digest_at(&self, start: usize) -> Option<u64> {
        let mut cursor = Cursor::new(&self.bytes, start);
        let value = digest(&mut cursor, 0).ok()?;
        let first = self.types.partition_point(|&(offset, _)| offset < start);
        let within = self.types[first..].iter().take_while(|(offset, _)| *offset < cursor.offset());
        Some(within.map(|(_, name)| hash(name)).fold(value, u64::wrapping_add))
    }
}

/// The first of the values at `offsets` in `one` that has no equal among those at `other_offsets` in
/// `other`. Each of those serves once.
pub(in crate::run::checkpoint) fn first_unmatched(
    (one, offsets): (&Typed, &[usize]),
    (other, other_offsets): (&Typed, &[usize]),
) -> Option<usize> {
    let mut unused = HashMap::<_, usize>::new();
    for &offset in other_offsets {
        *unused.entry(other.digest_at(offset)).or_default() += 1;
    }
    offsets.iter().copied().find(|&offset| {
        let count = unused.entry(one.digest_at(offset)).or_default();
        let is_unmatched = *count == 0;
        *count = count.saturating_sub(1);
        is_unmatched
    })
}

/// The way from the first value of `bytes` to the one at `offset`, such as `.line.waiting[2]`. The
/// bytes may end there.
pub(in crate::run::checkpoint) fn place(bytes: &[u8], offset: usize) -> String {
    let mut cursor = Cursor::new(bytes, 0);
    let mut place = String::new();
    for _ in 0..MOST_STEPS {
        if cursor.offset() >= offset {
            return place;
        }
        match step_towards(&mut cursor, offset) {
            Some(step) => place += &step,
            None => return place,
        }
    }
    place + "…"
}

/// Goes into the item of the next value that holds `offset`, and names it.
fn step_towards(cursor: &mut Cursor<'_>, offset: usize) -> Option<String> {
    let (mut left, has_keys) = match cursor.header().ok()? {
        Header::Array(left) => (left, false),
        Header::Map(left) => (left, true),
        _ => return None,
    };
    let mut index = 0;
    while cursor.has_next(&mut left).ok()? {
        let mut key = *cursor;
        if has_keys {
            skip(cursor).ok()?;
        }
        let item = *cursor;
        if skip(cursor).is_err() || cursor.offset() > offset {
            *cursor = item;
            return Some(match key.header() {
                Ok(Header::Text(length)) if has_keys => format!(".{}", key.text(length).ok()?),
                Ok(Header::Positive(number)) if has_keys => format!("[{number}]"),
                _ if has_keys => "[_]".into(),
                _ => format!("[{index}]"),
            });
        }
        index += 1;
    }
    None
}
