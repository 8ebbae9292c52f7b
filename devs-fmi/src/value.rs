//! The values of variables, and the Rust types that stand for them.

use std::fmt::{self, Debug, Display};

use serde::{Deserialize, Serialize};

/// A Rust type for the value of a variable: a [`Scalar`], a `String`, a `Box<[u8]>` for `Binary`, a `Vec` of one of
/// these for an array, or [`Value`] for any. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no type of an FMU's variable",
    label = "use a number, `bool`, `String`, `Box<[u8]>`, or a `Vec` of one of these"
)]
pub trait Data: Convert + Clone + Debug {}

/// A number or a `bool`. The trait is sealed.
pub trait Scalar: Data + Copy + PartialEq + 'static {}

/// The hidden half of [`Data`].
pub trait Convert: Sized {
    /// The type of its elements, and whether it is an array. `None` stands for any.
    const __TYPE: Option<(Type, bool)>;

    /// Wraps it.
    fn __into_value(self) -> Value;

    /// Unwraps it, if the value has its type.
    fn __from_value(value: Value) -> Option<Self>;
}

/// The value of a variable of any type. It is displayed as in the standard's CSV files: an array with spaces between
/// its elements, and bytes in hexadecimal.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Value(pub(crate) Elements);

macro_rules! types {
    ($($name:ident($ty:ty) $text:expr),* $(,)?) => {
        /// By the names of FMI 3.0.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Type { $($name),* }

        #[derive(Clone, PartialEq, Serialize, Deserialize)]
        pub(crate) enum Elements { $($name(Vec<$ty>)),* }

        impl Type {
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name { $(stringify!($name) => Some(Self::$name),)* _ => None }
            }

            /// The Rust type of a variable.
            pub(crate) fn in_rust(self, is_array: bool) -> &'static str {
                match self {
                    $(Self::$name if is_array => concat!("Vec<", stringify!($ty), ">"), Self::$name => stringify!($ty),)*
                }
            }
        }

        impl Value {
            pub(crate) fn zeros(ty: Type, len: usize) -> Self {
                Self(match ty { $(Type::$name => Elements::$name(vec![Default::default(); len])),* })
            }

            pub(crate) fn type_and_len(&self) -> (Type, usize) {
                match &self.0 { $(Elements::$name(elements) => (Type::$name, elements.len())),* }
            }

            fn words(&self) -> Vec<String> {
                match &self.0 { $(Elements::$name(elements) => elements.iter().map($text).collect()),* }
            }
        }

        $(
            impl Data for $ty {}
            impl Data for Vec<$ty> {}

            impl Convert for $ty {
                const __TYPE: Option<(Type, bool)> = Some((Type::$name, false));

                fn __into_value(self) -> Value {
                    vec![self].__into_value()
                }

                fn __from_value(value: Value) -> Option<Self> {
                    Vec::<$ty>::__from_value(value)?.pop()
                }
            }

            impl Convert for Vec<$ty> {
                const __TYPE: Option<(Type, bool)> = Some((Type::$name, true));

                fn __into_value(self) -> Value {
                    Value(Elements::$name(self))
                }

                fn __from_value(value: Value) -> Option<Self> {
                    if let Elements::$name(elements) = value.0 { Some(elements) } else { None }
                }
            }
        )*
    };
}

types! {
    Float32(f32) float_text,
    Float64(f64) float_text,
    Int8(i8) ToString::to_string,
    UInt8(u8) ToString::to_string,
    Int16(i16) ToString::to_string,
    UInt16(u16) ToString::to_string,
    Int32(i32) ToString::to_string,
    UInt32(u32) ToString::to_string,
    Int64(i64) ToString::to_string,
    UInt64(u64) ToString::to_string,
    Boolean(bool) ToString::to_string,
    String(String) Clone::clone,
    Binary(Box<[u8]>) hex::encode,
}

macro_rules! scalars {
    ($($ty:ty)*) => { $(impl Scalar for $ty {})* };
}

scalars!(f32 f64 i8 u8 i16 u16 i32 u32 i64 u64 bool);

/// Unlike `Display`, `Debug` uses an exponent for the very large and the very small.
fn float_text(number: &impl Debug) -> String {
    format!("{number:?}").trim_end_matches(".0").to_owned()
}

impl Data for Value {}

impl Convert for Value {
    const __TYPE: Option<(Type, bool)> = None;

    fn __into_value(self) -> Value {
        self
    }

    fn __from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}

impl Value {
    /// Whether it is a `String`, or an array of them.
    pub fn is_text(&self) -> bool {
        matches!(self.0, Elements::String(_))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words().join(" "))
    }
}

impl Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
