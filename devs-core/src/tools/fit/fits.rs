//! All the families fitted to one sample.

use std::collections::BTreeSet;
use std::path::Path;
use std::string::ToString;
use std::vec::Vec;
use std::{fmt, io, vec};

use super::error::FitError;
use super::estimators::estimate;
use super::fitted::{Family, Fitted};
use super::law::Law;
use super::sample::Sample;
use crate::output::plot::{Curve, Style, curves, save};

/// A Q-Q plot has up to this many points at even steps, and one for each of the highest values.
const MOST_POINTS: usize = 200;
const HIGHEST: usize = 20;
const FAMILIES_PLOTTED: usize = 3;

/// The member of one family that gives the values the greatest likelihood, and how well it fits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The distribution.
    pub distribution: Fitted,
    /// The logarithm of the likelihood.
    pub log_likelihood: f64,
    /// Akaike's information criterion. The lowest is the best.
    pub aic: f64,
    /// The Kolmogorov-Smirnov distance: the most by which the share of values at or below some limit differs
    /// from what the distribution gives.
    pub ks: f64,
}

/// Every [`Family`] fitted to the same values. It prints as a line for each, the best first.
///
/// ```
/// let fits = devs_core::fit::Fits::of([3.1, 4.7, 2.2, 8.9, 5.0, 3.8, 6.4, 2.9, 4.1, 12.5])?;
/// println!("{fits}\nThe best is {}.", fits.best()?.distribution);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fits {
    /// There is at least one.
    ranked: Vec<Fit>,
    unfit: Vec<(Family, FitError)>,
    /// How many values are 0, if none is lower.
    zeros: u64,
    /// Some shares, each with the value of the sample at it.
    quantiles: Vec<(f64, f64)>,
}

impl Fits {
    /// Fits each family to `values`.
    ///
    /// # Errors
    ///
    /// If there are fewer than four values, all are equal, or one is not a number up to 10¹⁰⁰.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Result<Self, FitError> {
        let sample = Sample::of(values)?;
        let zeros = if sample.min() == 0.0 { sample.values[0].1 as u64 } else { 0 };
        let mut fits =
            Self { ranked: Vec::new(), unfit: Vec::new(), zeros, quantiles: quantiles(&sample) };
        for family in Family::ALL {
            match estimate(family, &sample).and_then(|distribution| assess(distribution, &sample)) {
                Ok(fit) => fits.ranked.push(fit),
                Err(reason) => fits.unfit.push((family, reason)),
            }
        }
        fits.ranked.sort_by(|one, other| one.aic.total_cmp(&other.aic));
        if fits.ranked.is_empty() {
            Err(FitError::new("no family fits these values"))
        } else {
            Ok(fits)
        }
    }

    /// The fit with the lowest AIC. That does not make it a good one; look at its `ks` and the [plot](Self::plot).
    ///
    /// # Errors
    ///
    /// If the lowest value is 0. That is mostly a short time that was rounded, and yet it rules out the three families
    /// that fit times best.
    pub fn best(&self) -> Result<Fit, FitError> {
        if self.zeros == 0 {
            return Ok(self.ranked[0]);
        }
        Err(FitError::new(format_args!(
            "a value of 0, of which there are {}, rules out gamma, Weibull and lognormal; leave those out, raise them to \
             half the log's resolution, or choose from `ranked`",
            self.zeros
        )))
    }

    /// The fits, the best first. A family that cannot give one of the values has none.
    pub fn ranked(&self) -> &[Fit] {
        &self.ranked
    }

    /// The fit of this family, if it has one.
    pub fn get(&self, family: Family) -> Option<Fit> {
        self.ranked.iter().copied().find(|fit| fit.distribution.family() == family)
    }

    /// Writes a Q-Q plot of the three best fits as SVG. The points of a good one lie on the diagonal.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. An older file is then left as it was.
    pub fn plot(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let diagonal = self.quantiles.iter().map(|&(_, value)| (value, value)).collect();
        let mut all = vec![Curve { name: None, colour: 6, style: Style::Faint, points: diagonal }];
        for (colour, fit) in self.ranked.iter().take(FAMILIES_PLOTTED).enumerate() {
            let Some(law) = Law::of(fit.distribution) else { continue };
            let points =
                self.quantiles.iter().map(|&(share, value)| (value, law.quantile(share))).collect();
            all.push(Curve {
                name: Some(fit.distribution.family().to_string()),
                colour,
                style: Style::Dots,
                points,
            });
        }
        save(&curves("quantile of the values", "quantile of the fit", all)?, path.as_ref())
    }
}

fn assess(distribution: Fitted, sample: &Sample) -> Result<Fit, FitError> {
    let too_extreme = || FitError::new("its likelihood is too extreme to compute");
    let law = Law::of(distribution).ok_or_else(too_extreme)?;
    let log_likelihood = sample.size * sample.mean_of(|value| law.log_density(value));
    let distances = sample.steps().map(|(value, below, through)| {
        let share = law.share_at_or_below(value);
        f64::max(share - below, through - share)
    });
    let aic = 2.0 * (distribution.family().parameters() - log_likelihood);
    let fit = Fit { distribution, log_likelihood, aic, ks: distances.fold(0.0, f64::max) };
    if aic.is_finite() { Ok(fit) } else { Err(too_extreme()) }
}

fn quantiles(sample: &Sample) -> Vec<(f64, f64)> {
    let size = sample.size as usize;
    let ranks =
        (0..size).step_by(size.div_ceil(MOST_POINTS)).chain(size.saturating_sub(HIGHEST)..size);
    let mut shares = BTreeSet::from_iter(ranks)
        .into_iter()
        .map(|rank| (rank as f64 + 0.5) / sample.size)
        .peekable();
    let mut quantiles = Vec::new();
    for (value, _, through) in sample.steps() {
        while let Some(share) = shares.next_if(|&share| share <= through) {
            quantiles.push((share, value));
        }
    }
    quantiles
}

impl fmt::Display for Fits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self
            .ranked
            .iter()
            .map(|fit| fit.distribution.to_string().len())
            .max()
            .unwrap_or_default();
        let mut separator = "";
        for Fit { distribution, aic, ks, .. } in &self.ranked {
            write!(f, "{separator}{distribution:width$}  AIC {aic:.1}  KS {ks:.4}")?;
            separator = "\n";
        }
        self.unfit
            .iter()
            .try_for_each(|(family, reason)| write!(f, "\n{family} does not fit: {reason}"))
    }
}
