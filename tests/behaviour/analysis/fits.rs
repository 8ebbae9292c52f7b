//! Fitted, empirical and truncated distributions.

use std::collections::BTreeMap;

use devs_core::fit::{Family, Fits, Fitted};
use devs_core::random::rand_distr::{Distribution, Normal};
use devs_core::random::{Empirical, Streams, Truncated};
use devs_core::stats::Tally;
use serde::Deserialize;

#[derive(Deserialize)]
struct Recorded {
    drawn_from: String,
    fits: BTreeMap<String, RecordedFit>,
    values: Vec<f64>,
}

#[derive(Deserialize)]
struct RecordedFit {
    parameters: Vec<f64>,
    log_likelihood: f64,
    ks: f64,
}

fn parameters(distribution: Fitted) -> Vec<f64> {
    match distribution {
        Fitted::Exponential { mean } => vec![mean],
        Fitted::Gamma { shape, scale } | Fitted::Weibull { shape, scale } => vec![shape, scale],
        Fitted::LogNormal { mu, sigma } => vec![mu, sigma],
        Fitted::Normal { mean, std_dev } => vec![mean, std_dev],
        Fitted::Uniform { low, high } => vec![low, high],
        Fitted::Triangular { low, mode, high } => vec![low, mode, high],
        _ => panic!("{distribution} is new"),
    }
}

fn draws(distribution: impl Distribution<f64>, count: usize) -> impl Iterator<Item = f64> {
    distribution.sample_iter(Streams::new(1, 0).named("draws")).take(count)
}

#[test]
fn each_family_is_fitted_as_scipy_does() {
    for line in std::fs::read_to_string("reference/fits.jsonl").unwrap().lines() {
        let Recorded { drawn_from, fits: expected, values } = serde_json::from_str(line).unwrap();
        let fits = Fits::of(values).unwrap();
        assert_eq!(fits.ranked().len(), 7, "{fits}");
        assert!(fits.ranked().is_sorted_by_key(|fit| fit.aic));
        for fit in fits.ranked() {
            let family = fit.distribution.family();
            let expected = &expected[&family.to_string()];
            let case = format!(
                "{fit:?} on {drawn_from}: {:?} {}",
                expected.parameters, expected.log_likelihood
            );
            let lead = fit.log_likelihood - expected.log_likelihood;
            assert!(lead > -1e-4, "{case}");
            // Where the mode belongs at an end, SciPy stops short of it.
            if family == Family::Triangular && drawn_from != "triangular" {
                continue;
            }
            let found = parameters(fit.distribution);
            assert!(
                found
                    .iter()
                    .zip(&expected.parameters)
                    .all(|(ours, theirs)| (ours / theirs - 1.0).abs() < 1e-4),
                "{case}"
            );
            assert!(lead < 1e-4 && (fit.ks - expected.ks).abs() < 1e-4, "{case}");
            assert_eq!(fit.aic, 2.0 * (found.len() as f64 - fit.log_likelihood));
        }
    }
}

#[test]
fn a_fit_draws_what_it_was_fitted_to() {
    let all = [
        Fitted::Exponential { mean: 3.0 },
        Fitted::Gamma { shape: 3.0, scale: 2e-6 },
        Fitted::Weibull { shape: 2.5, scale: 4e9 },
        Fitted::LogNormal { mu: 2.0, sigma: 0.8 },
        Fitted::Normal { mean: -5.0, std_dev: 2.0 },
        Fitted::Uniform { low: 2.0, high: 5.0 },
        Fitted::Triangular { low: 1.0, mode: 2.0, high: 6.0 },
    ];
    for distribution in all {
        let fits = Fits::of(draws(distribution, 6000)).unwrap();
        let fit = fits.get(distribution.family()).unwrap();
        let mut pairs = parameters(fit.distribution).into_iter().zip(parameters(distribution));
        assert!(pairs.all(|(found, true_value)| (found / true_value - 1.0).abs() < 0.06), "{fits}");
        // A gamma or a Weibull can imitate an exponential, at the price of one parameter.
        assert!(fit.aic - fits.best().unwrap().aic < 2.0 && fit.ks < 0.02, "{fits}");
    }
}

#[test]
fn what_cannot_be_fitted_says_why() {
    let text = Fits::of([0.0, 1.0, 2.0, 7.0]).unwrap().to_string();
    assert_eq!(text.lines().count(), 7);
    assert!(text.starts_with("exponential mean=2.5 "), "{text}");
    assert!(
        text.ends_with("lognormal does not fit: it needs values above 0, and the lowest is 0"),
        "{text}"
    );
    assert!(
        Fits::of([0.0, 0.0, 2.0, 7.0])
            .unwrap()
            .best()
            .unwrap_err()
            .to_string()
            .contains("of which there are 2")
    );
    let refusal = |values: &[f64]| Fits::of(values.iter().copied()).unwrap_err().to_string();
    assert_eq!(refusal(&[1.0, 2.0]), "a fit needs 4 values, and there are 2");
    assert_eq!(refusal(&[2.0; 5]), "all values are 2; use `Fixed(2.0)`");
    assert!(refusal(&[1.0, 2.0, 3.0, f64::NAN]).contains("NaN is not"));
    assert_eq!(Fits::of([1.0, 1.0, 1.0, 2.0]).unwrap().ranked().len(), 7);
}

#[test]
fn the_plot_names_the_best_fits() {
    let fits = Fits::of(draws(Fitted::Gamma { shape: 2.0, scale: 5.0 }, 50)).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fits.plot(&file).unwrap();
    let svg = std::fs::read_to_string(&file).unwrap();
    let plot = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(plot.descendants().filter(|node| node.has_tag_name("circle")).count(), 3 * 50);
    assert!(svg.contains(&fits.best().unwrap().distribution.family().to_string()));
}

#[test]
fn an_empirical_distribution_draws_its_values_or_between_them() {
    let recorded = Empirical::new([9.0, 1.0, 2.0]).unwrap();
    assert!(draws(&recorded, 100).all(|value| [1.0, 2.0, 9.0].contains(&value)));
    assert!((Tally::from_iter(draws(&recorded, 20_000)).mean() - 4.0).abs() < 0.08);
    let between = Tally::from_iter(draws(recorded.interpolated(), 20_000));
    assert!((between.mean() - 3.5).abs() < 0.06 && between.min() >= 1.0 && between.max() <= 9.0);
    assert!(Empirical::new([]).is_err() && Empirical::new([f64::INFINITY]).is_err());
}

#[test]
fn a_truncated_normal_has_the_mean_of_a_half_normal() {
    let normal = Normal::new(0.0, 1.0).unwrap();
    let half = Tally::from_iter(draws(Truncated::new(normal, 0.0..).unwrap(), 20_000));
    assert!((half.mean() - (2.0 / std::f64::consts::PI).sqrt()).abs() < 0.015 && half.min() >= 0.0);
    assert!(Truncated::new(normal, 5.0..).is_err() && Truncated::new(normal, 1.0..0.0).is_err());
}
