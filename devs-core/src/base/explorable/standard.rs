//! The types of the standard library, and times, as parts of a state.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::marker::PhantomData;
use core::ops::{Bound, Range, RangeInclusive};

use super::vector::{Explorable, Instants, StateVector};
use crate::base::time::{Ticks, Time};

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Explorable for $number {
            #[inline]
            fn describe(&self, state: &mut StateVector) {
                state.bytes.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn __describe_all(values: &[Self], state: &mut StateVector) {
                state.bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

macro_rules! by_hash {
    ($($ty:ty),*) => {$(
        impl Explorable for $ty {
            #[inline]
            fn describe(&self, state: &mut StateVector) {
                state.hashed(self);
            }
        }
    )*};
}

by_hash!((), bool, char, str, String, Ticks, core::time::Duration);

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<V: Explorable + ?Sized> Explorable for $pointer {
            #[inline]
            fn describe(&self, state: &mut StateVector) {
                V::describe(self, state);
            }
        }
    )*};
}

pointers!(&V, Box<V>);
#[cfg(target_has_atomic = "ptr")]
pointers!(alloc::sync::Arc<V>);

macro_rules! collections {
    ($($collection:ident<$($item:ident),*>),*) => {$(
        impl<$($item: Explorable),*> Explorable for $collection<$($item),*> {
            fn describe(&self, state: &mut StateVector) {
                state.list(self, |item, state| item.describe(state));
            }
        }
    )*};
}

// A heap goes by the order in which it lies, which decides among equal items.
collections!(VecDeque<V>, BTreeSet<V>, BTreeMap<K, V>, BinaryHeap<V>);

macro_rules! tuples {
    ($first:ident $($rest:ident)*) => {
        impl<$first: Explorable, $($rest: Explorable),*> Explorable for ($first, $($rest,)*) {
            #[inline]
            #[allow(non_snake_case, reason = "each value is named as its type is")]
            fn describe(&self, state: &mut StateVector) {
                let ($first, $($rest,)*) = self;
                $first.describe(state);
                $($rest.describe(state);)*
            }
        }

        tuples!($($rest)*);
    };
    () => {};
}

tuples!(A B C D E F G H);

impl<V: Explorable> Explorable for [V] {
    #[inline]
    fn describe(&self, state: &mut StateVector) {
        self.len().describe(state);
        V::__describe_all(self, state);
    }
}

impl<V: Explorable> Explorable for Vec<V> {
    #[inline]
    fn describe(&self, state: &mut StateVector) {
        self.as_slice().describe(state);
    }
}

impl<V: Explorable, const N: usize> Explorable for [V; N] {
    #[inline]
    fn describe(&self, state: &mut StateVector) {
        V::__describe_all(self, state);
    }
}

impl<V: Explorable> Explorable for Option<V> {
    #[inline]
    fn describe(&self, state: &mut StateVector) {
        self.is_some().describe(state);
        self.iter().for_each(|value| value.describe(state));
    }
}

impl<V: Explorable, E: Explorable> Explorable for Result<V, E> {
    fn describe(&self, state: &mut StateVector) {
        (self.as_ref().ok(), self.as_ref().err()).describe(state);
    }
}

impl<V: Explorable> Explorable for Reverse<V> {
    fn describe(&self, state: &mut StateVector) {
        self.0.describe(state);
    }
}

impl<V: Explorable> Explorable for Range<V> {
    fn describe(&self, state: &mut StateVector) {
        (&self.start, &self.end).describe(state);
    }
}

impl<V: Explorable + PartialOrd> Explorable for RangeInclusive<V> {
    fn describe(&self, state: &mut StateVector) {
        (self.start(), self.end(), self.is_empty()).describe(state);
    }
}

impl<V: Explorable> Explorable for Bound<V> {
    fn describe(&self, state: &mut StateVector) {
        match self {
            Self::Included(value) => Some((true, value)),
            Self::Excluded(value) => Some((false, value)),
            Self::Unbounded => None,
        }
        .describe(state);
    }
}

impl<V: ?Sized> Explorable for PhantomData<V> {
    #[inline]
    fn describe(&self, _: &mut StateVector) {}
}

/// The order of a waiting line, say.
impl<A, R> Explorable for fn(&A) -> R {
    fn describe(&self, state: &mut StateVector) {
        state.hashed(self);
    }
}

#[diagnostic::do_not_recommend]
impl<T: Time> Instants for T {
    #[inline]
    fn describe_instants(&self, state: &mut StateVector) {
        state.instant(*self);
    }
}

macro_rules! lists_of_instants {
    ($([$($length:tt)*] $list:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<I: Instants, $($length)*> Instants for $list {
            fn describe_instants(&self, state: &mut StateVector) {
                state.list(self, I::describe_instants);
            }
        }
    )*};
}

lists_of_instants!([] Option<I>, [] Vec<I>, [] VecDeque<I>, [const N: usize] [I; N]);
