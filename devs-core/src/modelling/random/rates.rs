//! Arrivals whose rate follows a schedule.

use std::vec;
use std::vec::Vec;

use rand::{Rng, RngExt};
use rand_distr::Exp1;

use crate::base::Explorable;

/// The rate of a Poisson process, which is constant in each of some periods. They repeat after the last.
///
/// A gap depends on the time, so this is no `Distribution`. Give it to `blocks::Arrivals`, or draw with [`gap_after`](Self::gap_after).
///
/// ```
/// use devs_core::random::Rates;
///
/// // In hours: nobody until 8, then 30 an hour until 18.
/// let day = Rates::new([(8.0, 0.0), (10.0, 30.0), (6.0, 0.0)]);
/// assert_eq!(day.rate_at(24.0 + 9.0), 30.0);
/// ```
#[derive(Clone, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Rates {
    periods: Vec<Period>,
    /// The length of all periods.
    cycle: f64,
    /// The mean number of arrivals in them.
    expected: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
struct Period {
    length: f64,
    rate: f64,
    start: f64,
    /// The mean number of arrivals in the periods before it.
    expected_before: f64,
}

impl Rates {
    /// Periods that each have a length, and a mean number of arrivals in one unit of time. The first begins at
    /// time 0.
    ///
    /// # Panics
    ///
    /// If there is no period, a length is not positive, a rate is negative, or either is not finite.
    #[track_caller]
    pub fn new(periods: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut rates = Self { periods: Vec::new(), cycle: 0.0, expected: 0.0 };
        for (length, rate) in periods {
            assert!(
                length > 0.0 && length.is_finite(),
                "the length of a period is positive and finite, and {length} is not"
            );
            assert!(
                rate >= 0.0 && rate.is_finite(),
                "a rate is finite and not negative, and {rate} is not"
            );
            rates.periods.push(Period {
                length,
                rate,
                start: rates.cycle,
                expected_before: rates.expected,
            });
            rates.cycle += length;
            rates.expected += length * rate;
        }
        assert!(!rates.periods.is_empty(), "rates have at least one period");
        rates
    }

    /// The rates of arrivals at these `times`, in a cycle of this many `periods`, each of this `length`.
    ///
    /// A rate is the number of arrivals in a period over the time that has been spent in it, from the period of
    /// the first arrival to that of the last. A period that is never reached has the rate 0.
    ///
    /// # Panics
    ///
    /// If there is no period, `length` is not positive and finite, or a time is negative or not finite.
    #[track_caller]
    pub fn estimate(times: impl IntoIterator<Item = f64>, periods: usize, length: f64) -> Self {
        assert!(periods > 0, "rates have at least one period");
        let count = periods as u64;
        let mut arrivals = vec![0.0; periods];
        let mut first = u64::MAX;
        let mut last = 0;
        for time in times {
            assert!(time >= 0.0 && time.is_finite(), "nothing can arrive at time {time}");
            let period = (time / length) as u64;
            arrivals[(period % count) as usize] += 1.0;
            first = first.min(period);
            last = last.max(period);
        }
        // How often a period of the cycle begins before the period `end` of the run.
        let passes = |period: u64, end: u64| end.saturating_sub(period).div_ceil(count);
        Self::new((0..).zip(arrivals).map(|(period, arrivals)| {
            let seen = passes(period, last.saturating_add(1)).saturating_sub(passes(period, first));
            (length, arrivals / (seen.max(1) as f64 * length))
        }))
    }

    /// The length and the rate of each period.
    pub fn periods(&self) -> impl ExactSizeIterator<Item = (f64, f64)> {
        self.periods.iter().map(|period| (period.length, period.rate))
    }

    /// The rate at this time.
    pub fn rate_at(&self, time: f64) -> f64 {
        self.period_at(time.rem_euclid(self.cycle)).rate
    }

    /// These rates times `factor`, as for a busier season.
    ///
    /// # Panics
    ///
    /// If `factor` is negative or not finite.
    #[must_use]
    #[track_caller]
    pub fn scaled(&self, factor: f64) -> Self {
        Self::new(self.periods().map(|(length, rate)| (length, rate * factor)))
    }

    /// Draws the time from `now` to the next arrival. It is infinite if all rates are 0.
    pub fn gap_after<R: Rng + ?Sized>(&self, now: f64, rng: &mut R) -> f64 {
        if self.expected == 0.0 {
            return f64::INFINITY;
        }
        // Counted in expected arrivals, the process has the rate 1.
        let phase = now.rem_euclid(self.cycle);
        let from = self.period_at(phase);
        let count =
            from.expected_before + (phase - from.start) * from.rate + rng.sample::<f64, _>(Exp1);
        let within = count % self.expected;
        let cycles = ((count - within) / self.expected).round();
        // Among periods that have the same count before them, only the last has arrivals.
        let to = self.periods
            [self.periods.partition_point(|period| period.expected_before <= within) - 1];
        (cycles * self.cycle + to.start + (within - to.expected_before) / to.rate - phase).max(0.0)
    }

    fn period_at(&self, phase: f64) -> Period {
        self.periods[self.periods.partition_point(|period| period.start <= phase).saturating_sub(1)]
    }
}
