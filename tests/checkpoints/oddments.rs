//! A passive model that holds the values which a format is likely to lose.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::marker::PhantomData;

use devs_core::blocks::Fifo;
use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

#[atomic]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Oddments {
    Holding { awkward: Box<Awkward>, unsigned: Vec<u128>, signed: Vec<i128> },
}

/// What serde can read under any of its attributes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Awkward {
    units: ((), Fifo, PhantomData<u8>, [u8; 0]),
    options: Vec<Option<Option<Option<u8>>>>,
    optional_units: Vec<(Option<()>, Option<Fifo>)>,
    wrapped: Vec<Option<Wrapped>>,
    by_option: BTreeMap<Option<Option<bool>>, ()>,
    by_pair: BTreeMap<(i8, char), Variant>,
    by_variant: BTreeMap<Variant, u8>,
    floats: Vec<f64>,
    short_floats: Vec<f32>,
    integers: (u64, i64, i64, i8),
    texts: (String, char, CString),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Wrapped(Option<u8>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Variant {
    Unit,
    Newtype(()),
    Optional(Option<()>),
    Tuple(u8, ()),
    Struct { unit: () },
    Empty {},
}

pub(crate) fn awkward() -> Awkward {
    let variants = [
        Variant::Unit,
        Variant::Newtype(()),
        Variant::Optional(None),
        Variant::Optional(Some(())),
        Variant::Tuple(1, ()),
        Variant::Struct { unit: () },
        Variant::Empty {},
    ];
    Awkward {
        units: ((), Fifo, PhantomData, []),
        options: vec![None, Some(None), Some(Some(None)), Some(Some(Some(0)))],
        optional_units: vec![(None, Some(Fifo)), (Some(()), None)],
        wrapped: vec![None, Some(Wrapped(None)), Some(Wrapped(Some(1)))],
        by_option: [None, Some(None), Some(Some(false))].map(|key| (key, ())).into(),
        by_pair: (-3..).map(|number| (number, 'é')).zip(variants.clone()).collect(),
        by_variant: variants.into_iter().zip(0..).collect(),
        floats: vec![f64::NAN, f64::NEG_INFINITY, -0.0, 0.1, 1.0, 5e-324, f64::MAX],
        short_floats: vec![f32::NAN, f32::INFINITY, -0.0, 0.1, f32::MAX],
        integers: (u64::MAX, i64::MIN, i64::MAX, -1),
        texts: ("a\0\u{fffe}".into(), '🚦', c"bytes".into()),
    }
}

pub(crate) fn oddments() -> Oddments {
    let edge = 1 << 64;
    Oddments::Holding {
        awkward: Box::new(awkward()),
        unsigned: vec![0, u64::MAX.into(), 1 << 64, u128::MAX],
        signed: vec![i128::MIN, -edge - 1, -edge, -1, 0, edge - 1, edge, i128::MAX],
    }
}
