//! From CBOR of any format version to serde's values.

use std::marker::PhantomData;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use ciborium_ll::{Header, simple, tag};
use serde::de::value::{MapAccessDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error as _, Expected, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::cursor::{Cursor, MOST_NESTED, NONE, SOME, UNIT, with_stack};
use super::error::{Error, Result};
use super::inspect::{place, skip};

pub(crate) struct Decoded<T> {
    pub value: T,
    /// How many bytes it took.
    pub length: usize,
    /// The offsets of the values that were read without the guidance of a type, as serde does under
    /// `tag`, `untagged` and `flatten`. They may have been taken for something else.
    pub unguided: Vec<usize>,
    /// Whether a map had no length, as that of a struct with a `flatten` field has not.
    pub has_open_map: bool,
}

/// Reads the first value of `bytes`. The error names its place, which begins with `root`.
pub(crate) fn decode<'de, T: Deserialize<'de>>(
    bytes: &[u8],
    root: &str,
) -> std::result::Result<Decoded<T>, String> {
    let read = |nulls| {
        let cursor = Cursor::new(bytes, 0);
        let mut decoder =
            Decoder { cursor, nulls, depth: 0, unguided: Vec::new(), has_open_map: false };
        let value = decoder.value(PhantomData::<T>)?;
        let unguided = if nulls == Nulls::Alike { vec![0] } else { decoder.unguided };
        let length = decoder.cursor.offset();
        Ok(Decoded { value, length, unguided, has_open_map: decoder.has_open_map })
    };
    read(Nulls::Distinct).or_else(|_| read(Nulls::Alike)).map_err(|error: Error| {
        format!("at `{root}{}`: {error}", place(bytes, error.offset.unwrap_or(0)))
    })
}

/// How `None`, `Some(None)` and `()` are read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nulls {
    Distinct,
    /// As one value, which serves for each. Version 1 wrote them so, and a type that was made for JSON
    /// may count on it: it writes a `Some(None)`, and reads only the inner option.
    Alike,
}

struct Decoder<'a> {
    cursor: Cursor<'a>,
    nulls: Nulls,
    /// How many lists, maps and marked options are open.
    depth: usize,
    unguided: Vec<usize>,
    has_open_map: bool,
}

impl<'a> Decoder<'a> {
    fn value<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let start = self.cursor.offset();
        while self.nulls == Nulls::Alike && self.cursor.peek()? == SOME {
            self.cursor.header()?;
        }
        with_stack(|| seed.deserialize(&mut *self)).map_err(|error| error.within(start))
    }

    fn nested<R>(&mut self, read: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        if self.depth == MOST_NESTED {
            return Err(Error::too_deep());
        }
        self.depth += 1;
        let value = with_stack(|| read(self));
        self.depth -= 1;
        value
    }

    /// Has `read` take the items of a list or a map, and fails if it leaves any.
    fn items<R>(
        &mut self,
        left: Option<usize>,
        read: impl FnOnce(&mut Items<'_, 'a>) -> Result<R>,
    ) -> Result<R> {
        self.nested(|decoder| {
            let mut items = Items { decoder, left };
            let value = read(&mut items)?;
            if items.has_next()? {
                return Err(Error::new("it has more items than its type takes"));
            }
            Ok(value)
        })
    }

    /// The integer that follows a tag for one of more than 64 bits.
    fn magnitude(&mut self) -> Result<u128> {
        let Header::Bytes(length @ Some(..=16)) = self.cursor.header()? else {
            return Err(Error::malformed());
        };
        Ok(self.cursor.bytes(length)?.iter().fold(0, |high, &low| high << 8 | u128::from(low)))
    }

    /// Shows `visitor` the next value as what it is.
    fn visit<'de, V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value> {
        match self.cursor.header()? {
            Header::Positive(value) => visitor.visit_u64(value),
            Header::Negative(magnitude) => match i64::try_from(magnitude) {
                Ok(magnitude) => visitor.visit_i64(!magnitude),
                Err(_) => visitor.visit_i128(!i128::from(magnitude)),
            },
            Header::Tag(tag::BIGPOS) => visitor.visit_u128(self.magnitude()?),
            Header::Tag(tag::BIGNEG) => {
                visitor.visit_i128(!i128::try_from(self.magnitude()?).map_err(Error::new)?)
            }
            Header::Float(value) => visitor.visit_f64(value),
            Header::Simple(simple::FALSE) => visitor.visit_bool(false),
            Header::Simple(simple::TRUE) => visitor.visit_bool(true),
            Header::Text(length) => visitor.visit_str(self.cursor.text(length)?),
            Header::Bytes(length) => visitor.visit_bytes(self.cursor.bytes(length)?),
            Header::Array(left) => self.items(left, |items| visitor.visit_seq(items)),
            Header::Map(left) => {
                self.has_open_map |= left.is_none();
                self.items(left, |items| visitor.visit_map(items))
            }
            NONE if self.nulls == Nulls::Distinct => visitor.visit_none(),
            NONE | UNIT => visitor.visit_unit(),
            SOME => self.nested(|decoder| visitor.visit_some(decoder)),
            _ => Err(Error::malformed()),
        }
    }

    /// The next value, if it is an integer that a `T` can hold.
    fn integer<T: TryFrom<u128> + TryFrom<i128>>(&mut self, expected: &dyn Expected) -> Result<T> {
        let negative = |magnitude: u128| T::try_from(!i128::try_from(magnitude).ok()?).ok();
        let integer = match self.cursor.header()? {
            Header::Positive(value) => T::try_from(u128::from(value)).ok(),
            Header::Negative(magnitude) => negative(magnitude.into()),
            Header::Tag(tag::BIGPOS) => T::try_from(self.magnitude()?).ok(),
            Header::Tag(tag::BIGNEG) => negative(self.magnitude()?),
            _ => return Err(Error::invalid_type(Unexpected::Other("no integer"), expected)),
        };
        integer.ok_or_else(|| Error::invalid_value(Unexpected::Other("out of range"), expected))
    }
}

/// Methods that need no more than another one does.
macro_rules! forward {
    ($to:ident: $($method:ident($($unused:ty),*)),* $(,)?) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value> {
            self.$to(visitor)
        }
    )*};
}

// A visitor that is written by hand may take only the kind of value that it has asked for, so a kind
// that is stored like another is turned back.
impl<'de> Deserializer<'de> for &mut Decoder<'_> {
    type Error = Error;

    forward!(visit:
        deserialize_bool(), deserialize_u8(), deserialize_u16(), deserialize_u32(), deserialize_u64(),
        deserialize_str(), deserialize_string(), deserialize_bytes(), deserialize_byte_buf(),
        deserialize_map(), deserialize_struct(&str, &[&str]), deserialize_identifier(),
    );
    forward!(deserialize_i64: deserialize_i8(), deserialize_i16(), deserialize_i32());
    forward!(deserialize_f64: deserialize_f32());
    forward!(deserialize_unit: deserialize_unit_struct(&str));
    forward!(deserialize_seq: deserialize_tuple(usize), deserialize_tuple_struct(&str, usize));

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let start = self.cursor.offset();
        let earlier = self.unguided.len();
        let value = self.visit(visitor)?;
        // This value covers those inside it.
        self.unguided.truncate(earlier);
        self.unguided.push(start);
        Ok(value)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        skip(&mut self.cursor)?;
        visitor.visit_unit()
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let value = self.integer(&visitor)?;
        visitor.visit_i64(value)
    }

    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let value = self.integer(&visitor)?;
        visitor.visit_i128(value)
    }

    fn deserialize_u128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let value = self.integer(&visitor)?;
        visitor.visit_u128(value)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.cursor.header()? {
            Header::Float(value) => visitor.visit_f64(value),
            // serde's own visitor would take an integer, and so `Ticks` for a real time.
            _ => Err(Error::invalid_type(Unexpected::Other("no float"), &visitor)),
        }
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_char(String::deserialize(self)?.parse().map_err(Error::new)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.cursor.peek()? {
            NONE | UNIT => self.cursor.header().and_then(|_| visitor.visit_none()),
            SOME => self.visit(visitor),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.cursor.peek()? {
            NONE => self.cursor.header().and_then(|_| visitor.visit_unit()),
            _ => self.visit(visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Header::Bytes(length) = self.cursor.peek()? else { return self.visit(visitor) };
        self.cursor.header()?;
        SeqDeserializer::new(self.cursor.bytes(length)?.iter().copied()).deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.cursor.header()? {
            Header::Text(length) => {
                visitor.visit_enum(StrDeserializer::new(self.cursor.text(length)?))
            }
            Header::Map(left @ Some(1)) => {
                self.items(left, |items| visitor.visit_enum(MapAccessDeserializer::new(items)))
            }
            _ => Err(Error::invalid_type(Unexpected::Other("no variant"), &visitor)),
        }
    }
}

/// A list or a map that is being read.
struct Items<'d, 'a> {
    decoder: &'d mut Decoder<'a>,
    left: Option<usize>,
}

impl Items<'_, '_> {
    fn has_next(&mut self) -> Result<bool> {
        self.decoder.cursor.has_next(&mut self.left)
    }
}

impl<'de> SeqAccess<'de> for Items<'_, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.has_next()?.then(|| self.decoder.value(seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        self.left
    }
}

impl<'de> MapAccess<'de> for Items<'_, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.decoder.value(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        self.left
    }
}
