//! Where a series has left its start behind.

use super::tally::Tally;

/// How many values at the start of `series` belong to its warm-up, by White's marginal standard error rule, MSER.
///
/// It drops the values without which the mean of the rest has the least standard error. Each value should be a mean
/// already, over several replications or over about five observations. There is no answer if that would drop half
/// the series or more, since the run is then too short, or if there are fewer than ten values or one is not finite.
///
/// ```
/// let series = [9.0, 6.0, 3.0, 1.0, 2.0, 1.0, 2.0, 1.0, 2.0, 1.0, 2.0, 1.0];
/// assert_eq!(devs_core::stats::mser(&series), Some(3));
/// ```
pub fn mser(series: &[f64]) -> Option<usize> {
    if series.len() < 10 || series.iter().any(|value| !value.is_finite()) {
        return None;
    }
    // Later cuts are not tried, since a few last values may agree by chance.
    let half = series.len() / 2;
    let mut rest: Tally = series[half + 1..].iter().copied().collect();
    let mut best = (f64::INFINITY, half);
    for dropped in (0..=half).rev() {
        rest.record(series[dropped]);
        let count = rest.count() as f64;
        let error = rest.variance() * (count - 1.0) / (count * count);
        if error <= best.0 {
            best = (error, dropped);
        }
    }
    Some(best.1).filter(|&dropped| dropped < half)
}
