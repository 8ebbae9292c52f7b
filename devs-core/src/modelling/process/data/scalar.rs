//! The locals whose types need not be written.
//!
//! A macro cannot ask the compiler for the type of a local, so it cannot declare a field for it. But one
//! type can hold any small value, and the compiler infers what to pack into it and to unpack from it.

use std::fmt::{self, Debug};

use super::ids::ProcessId;
use crate::base::{AnyTime, Explorable, StateVector, Ticks, Time};

#[derive(Clone, Copy, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub enum Scalar {
    Signed(Unaligned<i64>),
    Unsigned(Unaligned<u64>),
    Real(Unaligned<f64>),
    Single(Unaligned<f32>),
    Ticks(Unaligned<Ticks>),
    Process(Unaligned<ProcessId>),
    Char(Unaligned<char>),
    Bool(bool),
}

/// Lets a `Scalar` take 9 bytes and not 16.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(Rust, packed)]
pub struct Unaligned<V: Copy>(V);

impl Debug for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Signed(Unaligned(value)) => value.fmt(f),
            Self::Unsigned(Unaligned(value)) => value.fmt(f),
            Self::Real(Unaligned(value)) => value.fmt(f),
            Self::Single(Unaligned(value)) => value.fmt(f),
            Self::Ticks(Unaligned(value)) => value.fmt(f),
            Self::Process(Unaligned(value)) => value.fmt(f),
            Self::Char(Unaligned(value)) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
        }
    }
}

#[diagnostic::on_unimplemented(
    message = "this local is used after a wait, so its type must be written",
    label = "it is a `{Self}`",
    note = "write `let local: Type = ..;`, or `let local: Type = local;` after a pattern that binds it",
    note = "the process is stored with it, so it is no closure, and borrows only what is `'static`",
    note = "only a number, a `bool`, a `char`, a time or a `ProcessId` can do without"
)]
pub trait Untyped: Sized {
    fn pack(self) -> Scalar;

    /// The value, unless it has another type.
    fn unpack(scalar: Scalar) -> Option<Self>;
}

macro_rules! untyped {
    ($variant:ident as $stored:ty: $($ty:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Untyped for $ty {
            #[inline]
            fn pack(self) -> Scalar {
                Scalar::$variant(Unaligned(self as $stored))
            }

            #[inline]
            fn unpack(scalar: Scalar) -> Option<Self> {
                let Scalar::$variant(Unaligned(value)) = scalar else { return None };
                Self::try_from(value).ok()
            }
        }
    )*};
}

untyped!(Signed as i64: i8 i16 i32 i64 isize);
untyped!(Unsigned as u64: u8 u16 u32 u64 usize);
untyped!(Single as f32: f32);
untyped!(Process as ProcessId: ProcessId);
untyped!(Char as char: char);

#[diagnostic::do_not_recommend]
impl Untyped for bool {
    #[inline]
    fn pack(self) -> Scalar {
        Scalar::Bool(self)
    }

    #[inline]
    fn unpack(scalar: Scalar) -> Option<Self> {
        if let Scalar::Bool(value) = scalar { Some(value) } else { None }
    }
}

/// This serves `f64`, `Ticks`, and the time of a model that is generic over it.
#[diagnostic::do_not_recommend]
impl<T: Time> Untyped for T {
    #[inline]
    fn pack(self) -> Scalar {
        match self.into() {
            AnyTime::Real(time) => Scalar::Real(Unaligned(time)),
            AnyTime::Ticks(time) => Scalar::Ticks(Unaligned(time)),
        }
    }

    #[inline]
    fn unpack(scalar: Scalar) -> Option<Self> {
        match (T::ZERO.into(), scalar) {
            (AnyTime::Real(_), Scalar::Real(Unaligned(time))) => Some(T::from_f64(time)),
            (AnyTime::Ticks(_), Scalar::Ticks(Unaligned(time))) => Some(T::from_literal(time.0)),
            _ => None,
        }
    }
}

impl<V: Copy + Explorable> Explorable for Unaligned<V> {
    fn describe(&self, state: &mut StateVector) {
        let Self(value) = *self;
        value.describe(state);
    }
}
