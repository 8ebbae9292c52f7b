//! The values to fit.

use std::vec::Vec;

use super::error::FitError;

/// The families have up to three parameters.
const LEAST_VALUES: usize = 4;

/// Within this, no sum of squares overflows or vanishes.
const LARGEST: f64 = 1e100;

/// A log has the same few values many times over, so each is kept once.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    /// Each value with how often it occurs, the lowest first. There are at least two.
    pub values: Vec<(f64, f64)>,
    pub size: f64,
}

impl Sample {
    pub(super) fn of(values: impl IntoIterator<Item = f64>) -> Result<Self, FitError> {
        let mut sorted = Vec::from_iter(values);
        if let Some(value) = sorted.iter().find(|value| !(-LARGEST..=LARGEST).contains(*value)) {
            return Err(FitError::new(format_args!(
                "a value to fit is a number up to {LARGEST:e}, and {value:e} is not"
            )));
        }
        if sorted.len() < LEAST_VALUES {
            return Err(FitError::new(format_args!(
                "a fit needs {LEAST_VALUES} values, and there are {}",
                sorted.len()
            )));
        }
        sorted.sort_unstable_by(f64::total_cmp);
        let values =
            sorted.chunk_by(|one, next| one == next).map(|equals| (equals[0], equals.len() as f64));
        let sample = Self { values: values.collect(), size: sorted.len() as f64 };
        if sample.max() - sample.min() < 1.0 / LARGEST {
            return Err(FitError::new(format_args!(
                "all values are {0}; use `Fixed({0:?})`",
                sample.min()
            )));
        }
        Ok(sample)
    }

    pub(super) fn min(&self) -> f64 {
        self.values[0].0
    }

    pub(super) fn max(&self) -> f64 {
        self.values[self.values.len() - 1].0
    }

    pub(super) fn mean_of(&self, function: impl Fn(f64) -> f64) -> f64 {
        self.values.iter().map(|&(value, count)| count * function(value)).sum::<f64>() / self.size
    }

    /// Each value, with the shares of the sample that lie below it, and at or below it.
    pub(super) fn steps(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        self.values.iter().scan(0.0, |seen, &(value, count)| {
            *seen += count;
            Some((value, (*seen - count) / self.size, *seen / self.size))
        })
    }
}
