//! From serde's values to CBOR.

use std::format;
use std::string::String;
use std::vec::Vec;

use ciborium_ll::{Header, simple, tag};
use serde::{Serialize, Serializer, ser};

use super::cursor::{Cursor, MOST_NESTED, NONE, SOME, UNIT, with_stack};
use super::error::{Error, Result};
use super::inspect::{Typed, place};

/// The error names its place, which begins with `root`.
pub(crate) fn encode(value: &impl Serialize, root: &str) -> std::result::Result<Vec<u8>, String> {
    let mut encoder = Encoder { bytes: Vec::new(), depth: 0, types: None };
    encoder.root(value, root)?;
    Ok(encoder.bytes)
}

/// Encodes `value`, and keeps the names of its types beside the bytes.
pub(in crate::run::checkpoint) fn encode_typed(
    value: &impl Serialize,
    root: &str,
) -> std::result::Result<Typed, String> {
    let mut encoder = Encoder { bytes: Vec::new(), depth: 0, types: Some(Vec::new()) };
    encoder.root(value, root)?;
    Ok(Typed { bytes: encoder.bytes, types: encoder.types.unwrap_or_default() })
}

struct Encoder {
    bytes: Vec<u8>,
    /// How many lists and maps are open.
    depth: usize,
    /// What becomes [`Typed::types`], if that is wanted.
    types: Option<Vec<(usize, &'static str)>>,
}

impl Encoder {
    fn root(&mut self, value: &impl Serialize, name: &str) -> std::result::Result<(), String> {
        self.value(value).map_err(|error| {
            format!("at `{name}{}`: {error}", place(&self.bytes, error.offset.unwrap_or(0)))
        })
    }

    /// Notes the type of the next value.
    fn of_type(&mut self, name: &'static str) -> &mut Self {
        if let Some(types) = &mut self.types {
            types.push((self.bytes.len(), name));
        }
        self
    }

    /// Puts the tag of a `Some` before the value that has been written from `start` on.
    fn mark_as_some(&mut self, start: usize) -> Result<()> {
        let content = self.bytes.split_off(start);
        self.header(SOME)?;
        let shift = self.bytes.len() - start;
        let types = self.types.iter_mut().flatten().rev();
        types.take_while(|(offset, _)| *offset >= start).for_each(|(offset, _)| *offset += shift);
        self.bytes.extend(content);
        Ok(())
    }

    fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let start = self.bytes.len();
        with_stack(|| value.serialize(&mut *self)).map_err(|error| error.within(start))
    }

    #[inline]
    fn header(&mut self, header: Header) -> Result<()> {
        ciborium_ll::Encoder::from(&mut self.bytes).push(header).map_err(Error::new)
    }

    fn string(&mut self, header: Header, content: &[u8]) -> Result<()> {
        self.header(header)?;
        self.bytes.extend_from_slice(content);
        Ok(())
    }

    /// CBOR holds a negative integer n as -1 - n, which is `!n`.
    #[inline]
    fn integer(&mut self, is_negative: bool, magnitude: u128) -> Result<()> {
        match u64::try_from(magnitude) {
            Ok(small) if is_negative => self.header(Header::Negative(small)),
            Ok(small) => self.header(Header::Positive(small)),
            Err(_) => {
                self.header(Header::Tag(if is_negative { tag::BIGNEG } else { tag::BIGPOS }))?;
                let zeros = magnitude.leading_zeros() as usize / 8;
                self.serialize_bytes(&magnitude.to_be_bytes()[zeros..])
            }
        }
    }

    fn descend(&mut self, header: Header) -> Result<()> {
        self.depth += 1;
        if self.depth > MOST_NESTED { Err(Error::too_deep()) } else { self.header(header) }
    }

    /// Begins a list or a map. As the content of a `variant`, that lies in a map under its name.
    fn open(&mut self, variant: Option<&str>, header: Header) -> Result<Items<'_>> {
        let outer_depth = self.depth;
        if let Some(variant) = variant {
            self.descend(Header::Map(Some(1)))?;
            self.serialize_str(variant)?;
        }
        self.descend(header)?;
        let needs_break = matches!(header, Header::Array(None) | Header::Map(None));
        Ok(Items { encoder: self, outer_depth, needs_break })
    }
}

macro_rules! widen {
    ($wide:ident: $($method:ident($narrow:ty)),*) => {$(
        fn $method(self, value: $narrow) -> Result<()> {
            self.of_type(stringify!($narrow)).$wide(value.into())
        }
    )*};
}

impl<'a> Serializer for &'a mut Encoder {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeTupleStruct = Items<'a>;
    type SerializeTupleVariant = Items<'a>;
    type SerializeMap = Items<'a>;
    type SerializeStruct = Items<'a>;
    type SerializeStructVariant = Items<'a>;

    widen!(serialize_i128: serialize_i8(i8), serialize_i16(i16));
    widen!(serialize_i128: serialize_i32(i32), serialize_i64(i64));
    widen!(serialize_u128: serialize_u8(u8), serialize_u16(u16));
    widen!(serialize_u128: serialize_u32(u32), serialize_u64(u64));
    widen!(serialize_f64: serialize_f32(f32));

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_bool(self, value: bool) -> Result<()> {
        self.header(Header::Simple(if value { simple::TRUE } else { simple::FALSE }))
    }

    fn serialize_i128(self, value: i128) -> Result<()> {
        let magnitude = if value < 0 { !value } else { value };
        self.integer(value < 0, magnitude.cast_unsigned())
    }

    fn serialize_u128(self, value: u128) -> Result<()> {
        self.integer(false, value)
    }

    fn serialize_f64(self, value: f64) -> Result<()> {
        self.header(Header::Float(value))
    }

    fn serialize_char(self, value: char) -> Result<()> {
        self.of_type("char").serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, value: &str) -> Result<()> {
        self.string(Header::Text(Some(value.len())), value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<()> {
        self.string(Header::Bytes(Some(value.len())), value)
    }

    fn serialize_none(self) -> Result<()> {
        self.header(NONE)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        let start = self.bytes.len();
        self.value(value)?;
        if [NONE, UNIT, SOME].contains(&Cursor::new(&self.bytes, start).peek()?) {
            self.mark_as_some(start)?;
        }
        Ok(())
    }

    fn serialize_unit(self) -> Result<()> {
        self.header(UNIT)
    }

    fn serialize_unit_struct(self, name: &'static str) -> Result<()> {
        self.of_type(name).header(UNIT)
    }

    fn serialize_unit_variant(self, name: &'static str, _: u32, variant: &str) -> Result<()> {
        self.of_type(name).serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<()> {
        self.of_type(name).value(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<()> {
        let mut map = self.of_type(name).open(None, Header::Map(Some(1)))?;
        map.field(variant, value)?;
        map.close()
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Items<'a>> {
        self.open(None, Header::Array(length))
    }

    fn serialize_tuple(self, length: usize) -> Result<Items<'a>> {
        self.of_type("tuple").open(None, Header::Array(Some(length)))
    }

    fn serialize_tuple_struct(self, name: &'static str, length: usize) -> Result<Items<'a>> {
        self.of_type(name).open(None, Header::Array(Some(length)))
    }

    fn serialize_tuple_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &str,
        length: usize,
    ) -> Result<Items<'a>> {
        self.of_type(name).open(Some(variant), Header::Array(Some(length)))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Items<'a>> {
        self.open(None, Header::Map(length))
    }

    fn serialize_struct(self, name: &'static str, length: usize) -> Result<Items<'a>> {
        self.of_type(name).open(None, Header::Map(Some(length)))
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &str,
        length: usize,
    ) -> Result<Items<'a>> {
        self.of_type(name).open(Some(variant), Header::Map(Some(length)))
    }
}

/// A list or a map that is being written.
struct Items<'a> {
    encoder: &'a mut Encoder,
    outer_depth: usize,
    needs_break: bool,
}

impl Items<'_> {
    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<()> {
        self.encoder.serialize_str(name)?;
        self.encoder.value(value)
    }

    fn close(self) -> Result<()> {
        self.encoder.depth = self.outer_depth;
        if self.needs_break { self.encoder.header(Header::Break) } else { Ok(()) }
    }
}

macro_rules! unnamed_items {
    ($($kind:ident: $($method:ident),+;)*) => {$(
        impl ser::$kind for Items<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.encoder.value(value)
            })+

            fn end(self) -> Result<()> {
                self.close()
            }
        }
    )*};
}

unnamed_items! {
    SerializeSeq: serialize_element;
    SerializeTuple: serialize_element;
    SerializeTupleStruct: serialize_field;
    SerializeTupleVariant: serialize_field;
    SerializeMap: serialize_key, serialize_value;
}

macro_rules! named_items {
    ($($kind:ident),*) => {$(
        impl ser::$kind for Items<'_> {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<()> {
                self.field(name, value)
            }

            fn end(self) -> Result<()> {
                self.close()
            }
        }
    )*};
}

named_items!(SerializeStruct, SerializeStructVariant);
