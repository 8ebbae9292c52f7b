//! The edges of bins of equal width, worked out in decimal.
//!
//! In binary, three eighths of 0.8 is a little more than 0.3, so a value of 0.3 would miss its bin.

use std::format;
use std::ops::Range;
use std::vec::Vec;

/// More digits than an `f64` has, and few enough to multiply by any number of bins in an `i128`.
const DIGITS: i32 = 25;

/// The `bins + 1` edges in `range`, which is finite. Each is the `f64` nearest to its decimal value.
pub(super) fn edges(range: Range<f64>, bins: usize) -> Vec<f64> {
    let exponent = Decimal::of(range.start.abs().max(range.end.abs())).exponent;
    let [start, end] = [range.start, range.end].map(|end| Decimal::of(end).digits_at(exponent));
    let inner = (1..bins).map(|bin| {
        let digits = start + (end - start) * bin as i128 / bins as i128;
        Decimal { digits, exponent }.to_f64()
    });
    [range.start].into_iter().chain(inner).chain([range.end]).collect()
}

/// The number `digits` × 10^`exponent`.
#[derive(Clone, Copy)]
struct Decimal {
    digits: i128,
    exponent: i32,
}

impl Decimal {
    /// `value` in [`DIGITS`] digits. One that 15 digits lead to was typed so, and is padded with
    /// zeros. Any other was computed, as 2π is, and is taken as it stands.
    fn of(value: f64) -> Self {
        let typed = format!("{value:.14e}");
        let is_typed = typed.parse() == Ok(value);
        let text = if is_typed { typed } else { format!("{value:.*e}", DIGITS as usize - 1) };
        let (mantissa, exponent) = text.split_once('e').expect("`{:e}` writes an exponent");
        let (whole, fraction) = mantissa.split_once('.').expect("a precision gives decimals");
        let digits = format!("{whole}{fraction:0<width$}", width = DIGITS as usize - 1);
        Self {
            digits: digits.parse().expect("the digits fit"),
            exponent: exponent.parse::<i32>().expect("an exponent is whole") - (DIGITS - 1),
        }
    }

    /// The digits that are left at an exponent which is no lower, unless the number is 0.
    fn digits_at(self, exponent: i32) -> i128 {
        let divisor = 10_i128.checked_pow(exponent.abs_diff(self.exponent));
        divisor.map_or(0, |divisor| self.digits / divisor)
    }

    fn to_f64(self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().expect("it is written as a float")
    }
}
