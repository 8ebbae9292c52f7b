//! The parameters of greatest likelihood, for each family.

use argmin::core::{CostFunction, Executor, State};
use argmin::solver::brent::BrentRoot;
use statrs::function::gamma::digamma;

use super::error::FitError;
use super::fitted::{Family, Fitted};
use super::sample::Sample;
use super::triangular;

/// A shape is looked for between e to these powers.
const LOG_SHAPES: (f64, f64) = (-10.0, 18.0);

pub(super) fn estimate(family: Family, sample: &Sample) -> Result<Fitted, FitError> {
    let lowest = sample.min();
    let needs = match family {
        Family::Exponential if lowest < 0.0 => "from 0 on",
        Family::Gamma | Family::Weibull | Family::LogNormal if lowest <= 0.0 => "above 0",
        _ => {
            return solve(family, sample)
                .ok_or_else(|| FitError::new("the values are too nearly equal for it"));
        }
    };
    Err(FitError::new(format_args!("it needs values {needs}, and the lowest is {lowest}")))
}

fn solve(family: Family, sample: &Sample) -> Option<Fitted> {
    Some(match family {
        Family::Exponential => Fitted::Exponential { mean: sample.mean_of(|x| x) },
        Family::Gamma => gamma(sample)?,
        Family::Weibull => weibull(sample)?,
        Family::LogNormal => {
            let (mu, sigma) = moments(sample, f64::ln);
            Fitted::LogNormal { mu, sigma }
        }
        Family::Normal => {
            let (mean, std_dev) = moments(sample, |x| x);
            Fitted::Normal { mean, std_dev }
        }
        Family::Uniform => Fitted::Uniform { low: sample.min(), high: sample.max() },
        Family::Triangular => triangular::estimate(sample)?,
    })
}

/// The mean and the standard deviation of `function` over the sample.
fn moments(sample: &Sample, function: fn(f64) -> f64) -> (f64, f64) {
    let mean = sample.mean_of(function);
    (mean, sample.mean_of(|x| (function(x) - mean).powi(2)).sqrt())
}

fn gamma(sample: &Sample) -> Option<Fitted> {
    let mean = sample.mean_of(|x| x);
    let spread = -sample.mean_of(|x| (x / mean).ln());
    let shape = shape_where_zero(|shape| shape.ln() - digamma(shape) - spread)?;
    Some(Fitted::Gamma { shape, scale: mean / shape })
}

fn weibull(sample: &Sample) -> Option<Fitted> {
    // As shares of the largest value, no power overflows.
    let logs = sample.values.iter().map(|&(x, count)| (x.ln() - sample.max().ln(), count));
    let logs = Sample { values: logs.collect(), size: sample.size };
    let mean_power = |shape: f64| logs.mean_of(|log| (shape * log).exp());
    let mean_log = logs.mean_of(|log| log);
    let shape = shape_where_zero(|shape| {
        logs.mean_of(|log| log * (shape * log).exp()) / mean_power(shape) - 1.0 / shape - mean_log
    })?;
    Some(Fitted::Weibull { shape, scale: sample.max() * mean_power(shape).powf(1.0 / shape) })
}

/// The shape at which the derivative of the likelihood, which is monotonic, is 0.
fn shape_where_zero(derivative: impl Fn(f64) -> f64) -> Option<f64> {
    struct Equation<F>(F);

    impl<F: Fn(f64) -> f64> CostFunction for Equation<F> {
        type Param = f64;
        type Output = f64;

        fn cost(&self, log_shape: &f64) -> Result<f64, argmin::core::Error> {
            Ok(self.0(log_shape.exp()))
        }
    }

    let solver = BrentRoot::new(LOG_SHAPES.0, LOG_SHAPES.1, 1e-12);
    let solved = Executor::new(Equation(derivative), solver)
        .configure(|state| state.max_iters(200))
        .run()
        .ok()?;
    solved.state().get_best_param().map(|log_shape| log_shape.exp())
}
