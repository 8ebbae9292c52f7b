//! The families, and their members.

use std::string::ToString;
use std::{fmt, format};

use rand::Rng;
use rand_distr::Distribution;

use crate::base::{AnyTime, Explorable};

/// A family of distributions. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "`Fitted` has their parameters")]
#[non_exhaustive]
pub enum Family {
    Exponential,
    Gamma,
    Weibull,
    LogNormal,
    Normal,
    Uniform,
    Triangular,
}

/// A member of any [`Family`], as one type that a block takes and a checkpoint stores.
///
/// With parameters that the family does not allow it draws NaN, which a block reports.
#[derive(Clone, Copy, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the parameters have their usual names")]
#[non_exhaustive]
#[explore(crate = crate)]
pub enum Fitted {
    Exponential {
        mean: f64,
    },
    Gamma {
        shape: f64,
        scale: f64,
    },
    Weibull {
        shape: f64,
        scale: f64,
    },
    /// `mu` and `sigma` are the mean and the standard deviation of the logarithm.
    LogNormal {
        mu: f64,
        sigma: f64,
    },
    Normal {
        mean: f64,
        std_dev: f64,
    },
    Uniform {
        low: f64,
        high: f64,
    },
    Triangular {
        low: f64,
        mode: f64,
        high: f64,
    },
}

impl Family {
    pub(super) const ALL: [Self; 7] = [
        Self::Exponential,
        Self::Gamma,
        Self::Weibull,
        Self::LogNormal,
        Self::Normal,
        Self::Uniform,
        Self::Triangular,
    ];

    pub(super) fn parameters(self) -> f64 {
        match self {
            Self::Exponential => 1.0,
            Self::Gamma | Self::Weibull | Self::LogNormal | Self::Normal | Self::Uniform => 2.0,
            Self::Triangular => 3.0,
        }
    }
}

impl Fitted {
    /// Its family.
    pub fn family(&self) -> Family {
        match self {
            Self::Exponential { .. } => Family::Exponential,
            Self::Gamma { .. } => Family::Gamma,
            Self::Weibull { .. } => Family::Weibull,
            Self::LogNormal { .. } => Family::LogNormal,
            Self::Normal { .. } => Family::Normal,
            Self::Uniform { .. } => Family::Uniform,
            Self::Triangular { .. } => Family::Triangular,
        }
    }

    fn draw<R: Rng + ?Sized>(self, rng: &mut R) -> Option<f64> {
        Some(match self {
            Self::Exponential { mean } => rand_distr::Exp::new(1.0 / mean).ok()?.sample(rng),
            Self::Gamma { shape, scale } => rand_distr::Gamma::new(shape, scale).ok()?.sample(rng),
            Self::Weibull { shape, scale } => {
                rand_distr::Weibull::new(scale, shape).ok()?.sample(rng)
            }
            Self::LogNormal { mu, sigma } => {
                rand_distr::LogNormal::new(mu, sigma).ok()?.sample(rng)
            }
            Self::Normal { mean, std_dev } => {
                rand_distr::Normal::new(mean, std_dev).ok()?.sample(rng)
            }
            Self::Uniform { low, high } => {
                rand_distr::Uniform::new_inclusive(low, high).ok()?.sample(rng)
            }
            Self::Triangular { low, mode, high } => {
                rand_distr::Triangular::new(low, high, mode).ok()?.sample(rng)
            }
        })
    }
}

impl Distribution<f64> for Fitted {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> f64 {
        self.draw(rng).unwrap_or(f64::NAN)
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Exponential => "exponential",
            Self::Gamma => "gamma",
            Self::Weibull => "weibull",
            Self::LogNormal => "lognormal",
            Self::Normal => "normal",
            Self::Uniform => "uniform",
            Self::Triangular => "triangular",
        })
    }
}

/// The family and then the parameters, each to six digits: `gamma shape=2.01234 scale=139.5`.
impl fmt::Display for Fitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: &[(&str, f64)] = match *self {
            Self::Exponential { mean } => &[("mean", mean)],
            Self::Gamma { shape, scale } | Self::Weibull { shape, scale } => {
                &[("shape", shape), ("scale", scale)]
            }
            Self::LogNormal { mu, sigma } => &[("mu", mu), ("sigma", sigma)],
            Self::Normal { mean, std_dev } => &[("mean", mean), ("std_dev", std_dev)],
            Self::Uniform { low, high } => &[("low", low), ("high", high)],
            Self::Triangular { low, mode, high } => &[("low", low), ("mode", mode), ("high", high)],
        };
        let mut text = self.family().to_string();
        for (name, value) in parameters {
            let rounded = format!("{value:.5e}").parse().unwrap_or(*value);
            text += &format!(" {name}={}", AnyTime::Real(rounded));
        }
        f.pad(&text)
    }
}
