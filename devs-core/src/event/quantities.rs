//! The numbers that a model names as worth watching.

use core::fmt::{self, Display};

use crate::base::{Ticks, Time};

/// A value that can be plotted: a number, a `bool`, `Ticks`, or an `Option` of one. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be plotted",
    label = "a quantity is a number, a `bool`, `Ticks`, or an `Option` of one"
)]
pub trait Quantity: Plotted {}

impl<T: Plotted> Quantity for T {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be plotted",
    label = "a quantity is a number, a `bool`, `Ticks`, or an `Option` of one"
)]
pub trait Plotted {
    /// NaN stands for no value.
    fn plotted(&self) -> f64;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Plotted for $number {
            fn plotted(&self) -> f64 {
                *self as f64
            }
        }
    )*};
}

numbers!(f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Plotted for bool {
    fn plotted(&self) -> f64 {
        f64::from(*self)
    }
}

impl Plotted for Ticks {
    fn plotted(&self) -> f64 {
        self.to_f64()
    }
}

impl<T: Plotted> Plotted for Option<T> {
    fn plotted(&self) -> f64 {
        self.as_ref().map_or(f64::NAN, T::plotted)
    }
}

impl<T: Plotted> Plotted for &T {
    fn plotted(&self) -> f64 {
        T::plotted(self)
    }
}

/// How a quantity goes on from now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "partition", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Course {
    Level(f64),
    /// The coefficients of a polynomial of the time since, lowest first.
    #[cfg_attr(not(feature = "continuous"), allow(dead_code))]
    Curve([f64; 4]),
}

impl Course {
    pub(crate) fn value(self) -> f64 {
        let (Self::Level(value) | Self::Curve([value, ..])) = self;
        value
    }

    #[cfg(feature = "report")]
    pub(crate) fn after(self, time: f64) -> Self {
        let Self::Curve([c0, c1, c2, c3]) = self else { return self };
        let value = c0 + time * (c1 + time * (c2 + time * c3));
        Self::Curve([value, c1 + time * (2.0 * c2 + time * 3.0 * c3), c2 + time * 3.0 * c3, c3])
    }
}

/// Takes the quantities of a model, in [`Atomic::quantities`](crate::Atomic::quantities).
pub struct Quantities<'a>(&'a mut dyn FnMut(&dyn Display, Course));

impl<'a> Quantities<'a> {
    pub(crate) fn new(each: &'a mut dyn FnMut(&dyn Display, Course)) -> Self {
        Self(each)
    }

    /// Adds one, which keeps this value until the model's next transition. A model should add the same names each
    /// time, with `None` for one that has no value just now.
    pub fn add(&mut self, name: impl Display, value: impl Quantity) {
        self.add_course(name, Course::Level(value.plotted()));
    }

    pub(crate) fn add_course(&mut self, name: impl Display, course: Course) {
        (self.0)(&name, course);
    }
}

impl fmt::Debug for Quantities<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quantities").finish_non_exhaustive()
    }
}
