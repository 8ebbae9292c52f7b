//! The triangular distribution of greatest likelihood.
//!
//! Between given ends, the best mode is one of the values (Oliver, 1972). So only the ends are searched for.

use std::vec;
use std::vec::Vec;

use argmin::core::{CostFunction, Executor, State};
use argmin::solver::neldermead::NelderMead;

use super::fitted::Fitted;
use super::sample::Sample;

/// The likelihood can have a peak for a mode at either end, and one between. These start a search towards each.
const STARTS: [[f64; 2]; 3] = [[-3.0, -3.0], [-20.0, -3.0], [-3.0, -20.0]];

/// A larger sample is thinned to this many values to choose among the starts.
const MOST_AT_FIRST: usize = 5000;

pub(super) fn estimate(sample: &Sample) -> Option<Fitted> {
    let thinned = thinned(sample);
    let found = STARTS.into_iter().filter_map(|start| search(&thinned, &start));
    let (start, _) = found.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
    let (margins, _) = search(sample, &start)?;
    let [low, high] = Ends(sample).at(&margins);
    Some(Fitted::Triangular { low, mode: Ends(sample).best_mode(low, high).0, high })
}

/// Neighbouring values become their middle one. The lowest and the highest stay.
fn thinned(sample: &Sample) -> Sample {
    let last = sample.values.len() - 1;
    let between = sample.values[1..last].chunks(last.div_ceil(MOST_AT_FIRST));
    let between =
        between.map(|group| (group[group.len() / 2].0, group.iter().map(|(_, count)| count).sum()));
    let values = [sample.values[0]].into_iter().chain(between).chain([sample.values[last]]);
    Sample { values: values.collect(), size: sample.size }
}

/// The best margins near `start`, and their cost.
fn search(sample: &Sample, start: &[f64]) -> Option<(Vec<f64>, f64)> {
    let simplex =
        vec![start.to_vec(), vec![start[0] - 1.0, start[1]], vec![start[0], start[1] - 1.0]];
    let solver = NelderMead::new(simplex).with_sd_tolerance(1e-8 / sample.size).ok()?;
    let solved =
        Executor::new(Ends(sample), solver).configure(|state| state.max_iters(150)).run().ok()?;
    Some((solved.state().get_best_param()?.clone(), solved.state().get_best_cost()))
}

/// The ends lie outside the sample by two *margins*: the logarithms of those distances, as shares of its range.
struct Ends<'a>(&'a Sample);

impl Ends<'_> {
    fn at(&self, margins: &[f64]) -> [f64; 2] {
        let (min, max) = (self.0.min(), self.0.max());
        let [below, above] = [0, 1].map(|end| (max - min) * margins[end].exp());
        [(min - below).min(min.next_down()), (max + above).max(max.next_up())]
    }

    /// The best mode between these ends, and the mean logarithm of the density with it.
    fn best_mode(&self, low: f64, high: f64) -> (f64, f64) {
        let Sample { values, size } = self.0;
        // The values up to the mode lie on the rising side, and the others on the falling one.
        let mut logs = size * self.0.mean_of(|x| (high - x).ln());
        let mut rising = 0.0;
        let mut best = (low, f64::NEG_INFINITY);
        for &(mode, count) in values {
            let [from_low, to_high] = [mode - low, high - mode].map(f64::ln);
            logs += count * (from_low - to_high);
            rising += count;
            let sum = logs - rising * from_low - (size - rising) * to_high;
            if sum > best.1 {
                best = (mode, sum);
            }
        }
        (best.0, best.1 / size + (2.0 / (high - low)).ln())
    }
}

impl CostFunction for Ends<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, margins: &Vec<f64>) -> Result<f64, argmin::core::Error> {
        let [low, high] = self.at(margins);
        Ok(-self.best_mode(low, high).1)
    }
}
