//! Draws that a search tries in every way.

use std::format;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::string::String;

use rand::{Rng, RngExt};
use rand_distr::Distribution;

use super::streams::Stream;
use crate::base::{Explorable, Ticks};
#[cfg(feature = "explore")]
use crate::run::script::decide;

#[cfg(not(feature = "explore"))]
fn decide(_options: u64, _note: impl FnOnce(u32) -> String) -> Option<u32> {
    None
}

/// The choices of a model. A run draws them, and a search tries each.
impl Stream {
    /// Whether something with this probability happens. A search tries both, unless it is 0 or 1.
    ///
    /// # Panics
    ///
    /// If `probability` is not between 0 and 1.
    #[inline]
    #[track_caller]
    pub fn chance(&mut self, probability: f64) -> bool {
        assert!(
            (0.0..=1.0).contains(&probability),
            "a probability lies between 0 and 1, and {probability} does not"
        );
        let is_certain = probability == 1.0;
        let options = if is_certain || probability == 0.0 { 1 } else { 2 };
        match decide(options, |taken| {
            format!("chooses {} for a chance of {probability}", taken == 1)
        }) {
            Some(taken) => is_certain || taken == 1,
            None => self.random_bool(probability),
        }
    }

    /// One of the whole numbers or `Ticks` in `range`, each as often as any other. A search tries all.
    ///
    /// # Panics
    ///
    /// If the range is empty, or lacks an end.
    #[inline]
    #[track_caller]
    pub fn choose<V: Whole>(&mut self, range: impl RangeBounds<V>) -> V {
        let least = match range.start_bound() {
            Bound::Included(&least) => Some(least.widened()),
            Bound::Excluded(&below) => Some(below.widened() + 1),
            Bound::Unbounded => None,
        };
        let most = match range.end_bound() {
            Bound::Included(&most) => Some(most.widened()),
            Bound::Excluded(&above) => Some(above.widened() - 1),
            Bound::Unbounded => None,
        };
        let ends = least.zip(most).filter(|(least, most)| least <= most);
        let (least, most) =
            ends.expect("a choice needs a range that has both ends and is not empty");
        V::narrowed(between(least, most, self))
    }
}

#[inline]
fn between<R: Rng + ?Sized>(least: i128, most: i128, rng: &mut R) -> i128 {
    let span = (most - least) as u64;
    let note = |taken| -> String {
        format!("chooses {} from {least} to {most}", least + i128::from(taken))
    };
    let offset =
        decide(span.saturating_add(1), note).map_or_else(|| rng.random_range(0..=span), u64::from);
    least + i128::from(offset)
}

/// An integer of up to 64 bits, or [`Ticks`]: what a stream can [choose](Stream::choose). The trait is sealed.
pub trait Whole: Widens + Copy {}

pub trait Widens {
    fn widened(self) -> i128;

    fn narrowed(wide: i128) -> Self;
}

macro_rules! whole {
    ($($integer:ty)*) => {$(
        impl Whole for $integer {}

        impl Widens for $integer {
            #[inline]
            fn widened(self) -> i128 {
                self as i128
            }

            #[inline]
            fn narrowed(wide: i128) -> Self {
                wide as Self
            }
        }
    )*};
}

whole!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl Whole for Ticks {}

impl Widens for Ticks {
    #[inline]
    fn widened(self) -> i128 {
        self.0.into()
    }

    #[inline]
    fn narrowed(wide: i128) -> Self {
        Self(wide as i64)
    }
}

/// The distribution of the whole numbers in a range, each as often as any other. A search tries all, so this gives
/// a block a duration within bounds.
///
/// ```
/// use devs_core::blocks::{Delay, Job};
/// use devs_core::random::{Between, Streams};
///
/// let belt = Delay::<Job, _>::new(Between::new(2..=4), Streams::new(1, 0).named("belt"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Between(u32, u32);

impl Between {
    /// The numbers in `range`.
    ///
    /// # Panics
    ///
    /// If it is empty.
    #[track_caller]
    pub fn new(range: RangeInclusive<u32>) -> Self {
        let (least, most) = range.into_inner();
        assert!(least <= most, "no number lies between {least} and {most}");
        Self(least, most)
    }
}

impl Distribution<f64> for Between {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> f64 {
        let Self(least, most) = *self;
        between(least.into(), most.into(), rng) as f64
    }
}
