//! The density and the distribution function of a fit.

use std::boxed::Box;

use statrs::distribution::{
    Continuous, ContinuousCDF, Exp, Gamma, LogNormal, Normal, Triangular, Uniform, Weibull,
};

use super::fitted::Fitted;

trait Functions: Continuous<f64, f64> + ContinuousCDF<f64, f64> {}

impl<D: Continuous<f64, f64> + ContinuousCDF<f64, f64>> Functions for D {}

/// The scale is kept apart, since statrs raises it to the power of the shape, which can overflow.
pub(super) struct Law {
    unscaled: Box<dyn Functions>,
    scale: f64,
}

impl Law {
    /// There is none for parameters that the family does not allow.
    pub(super) fn of(distribution: Fitted) -> Option<Self> {
        let (unscaled, scale): (Box<dyn Functions>, f64) = match distribution {
            Fitted::Exponential { mean } => (Box::new(Exp::new(1.0).ok()?), mean),
            Fitted::Gamma { shape, scale } => (Box::new(Gamma::new(shape, 1.0).ok()?), scale),
            Fitted::Weibull { shape, scale } => (Box::new(Weibull::new(shape, 1.0).ok()?), scale),
            Fitted::LogNormal { mu, sigma } => (Box::new(LogNormal::new(mu, sigma).ok()?), 1.0),
            Fitted::Normal { mean, std_dev } => (Box::new(Normal::new(mean, std_dev).ok()?), 1.0),
            Fitted::Uniform { low, high } => (Box::new(Uniform::new(low, high).ok()?), 1.0),
            Fitted::Triangular { low, mode, high } => {
                (Box::new(Triangular::new(low, high, mode).ok()?), 1.0)
            }
        };
        Some(Self { unscaled, scale })
    }

    pub(super) fn log_density(&self, value: f64) -> f64 {
        self.unscaled.ln_pdf(value / self.scale) - self.scale.ln()
    }

    pub(super) fn share_at_or_below(&self, value: f64) -> f64 {
        self.unscaled.cdf(value / self.scale)
    }

    pub(super) fn quantile(&self, share: f64) -> f64 {
        self.unscaled.inverse_cdf(share) * self.scale
    }
}
