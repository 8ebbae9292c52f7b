//! Student-t intervals.

use std::fmt;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::modelling::stats::{BatchMeans, Tally};

/// From here on t is taken from its series around the normal quantile, whose first term left out is
/// below 10⁻⁷. statrs inverts the beta function, which loses digits at large arguments.
const MANY_DEGREES: f64 = 10_000.0;

/// The mean over independent replications, with its Student-t confidence interval. It prints as
/// `2.47 ± 0.13`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Half the width of the interval. It is infinite for one replication.
    pub half_width: f64,
    /// How many replications, batches or other independent values it rests on.
    pub replications: u64,
}

impl Estimate {
    pub(super) fn of(values: &[f64], confidence: f64) -> Option<Self> {
        // In this unit no square of a value overflows or vanishes, and dividing by it is exact.
        let unit =
            power_of_two_near(values.iter().fold(0.0, |largest, value| value.abs().max(largest)));
        let values: Tally = values.iter().map(|value| value / unit).collect();
        let Self { mean, half_width, replications } = Self::of_tally(&values, confidence)?;
        Some(Self { mean: mean * unit, half_width: half_width * unit, replications })
    }

    fn of_tally(values: &Tally, confidence: f64) -> Option<Self> {
        let replications = values.count();
        let degrees = replications.checked_sub(1)? as f64;
        let standard_error = (values.variance() / replications as f64).sqrt();
        let half_width = student_t(degrees, (1.0 + confidence) / 2.0)
            .map_or(f64::INFINITY, |t| t * standard_error);
        Some(Self { mean: values.mean(), half_width, replications })
    }

    /// The lower end of the interval.
    pub fn low(&self) -> f64 {
        self.mean - self.half_width
    }

    /// The upper end of the interval.
    pub fn high(&self) -> f64 {
        self.mean + self.half_width
    }

    /// Whether `value` lies in the interval.
    pub fn covers(&self, value: f64) -> bool {
        (self.low()..=self.high()).contains(&value)
    }
}

impl Tally {
    /// The mean with its interval at this level, such as 0.95, unless there is no value. It needs the feature `study`.
    ///
    /// The values must be independent. The waits of one run are not, and their interval would be far too narrow;
    /// use [`BatchMeans`] for them.
    ///
    /// # Panics
    ///
    /// If `confidence` does not lie between 0 and 1.
    #[track_caller]
    pub fn estimate(&self, confidence: f64) -> Option<Estimate> {
        assert!(
            confidence > 0.0 && confidence < 1.0,
            "a level of confidence lies between 0 and 1, and {confidence} does not"
        );
        Estimate::of_tally(self, confidence)
    }
}

impl BatchMeans {
    /// The mean of the full batches with its interval at this level, such as 0.95, unless there is no value. It
    /// needs the feature `study`.
    ///
    /// # Panics
    ///
    /// If `confidence` does not lie between 0 and 1.
    #[track_caller]
    pub fn estimate(&self, confidence: f64) -> Option<Estimate> {
        Tally::from_iter(self.means().iter().copied()).estimate(confidence)
    }
}

fn power_of_two_near(magnitude: f64) -> f64 {
    const EXPONENT_BITS: u64 = f64::INFINITY.to_bits();
    f64::from_bits(magnitude.clamp(f64::MIN_POSITIVE, f64::MAX).to_bits() & EXPONENT_BITS)
}

fn student_t(degrees: f64, share: f64) -> Option<f64> {
    if degrees < MANY_DEGREES {
        return Some(StudentsT::new(0.0, 1.0, degrees).ok()?.inverse_cdf(share));
    }
    let z = Normal::standard().inverse_cdf(share);
    Some(z + (z.powi(3) + z) / (4.0 * degrees))
}

/// Without a precision, as many decimals as give the half width two digits.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mean, half_width, .. } = *self;
        let fitting =
            half_width.is_normal().then(|| (1.0 - half_width.log10().floor()).max(0.0) as usize);
        match f.precision().or(fitting) {
            Some(decimals) => write!(f, "{mean:.decimals$} ± {half_width:.decimals$}"),
            None => write!(f, "{mean} ± {half_width}"),
        }
    }
}

/// How narrow an interval has to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Precision {
    /// Its half width is at most this.
    Absolute(f64),
    /// Its half width is at most this share of the mean. A mean of 0 never meets it: a rare event
    /// that no replication has seen is not measured to any share of itself.
    Relative(f64),
}

impl Precision {
    pub(super) fn is_met_by(self, estimate: Estimate) -> bool {
        let Estimate { mean, half_width, .. } = estimate;
        match self {
            Self::Absolute(widest) => half_width <= widest,
            Self::Relative(share) => mean != 0.0 && half_width <= share * mean.abs(),
        }
    }
}
