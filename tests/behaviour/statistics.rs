//! Statistics, the warm-up, and random streams.

use std::collections::HashSet;

use devs_core::Statistic;
use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::random::rand::Rng;
use devs_core::random::rand_distr::{Distribution, OpenClosed01, Pareto};
use devs_core::stats::{Histogram, Quantiles, Tally, TimeWeighted};
use proptest::prelude::{Just, Strategy, prop, prop_assert, prop_assert_eq, prop_oneof, proptest};

use crate::support::seeded;

#[test]
fn a_tally_keeps_its_digits_far_from_zero() {
    let tally = Tally::from_iter([4.0, 7.0, 13.0, 16.0].map(|value| 1e9 + value));
    assert_eq!((tally.count(), tally.mean(), tally.variance()), (4, 1e9 + 10.0, 30.0));
    assert_eq!((tally.min(), tally.max()), (1e9 + 4.0, 1e9 + 16.0));
    let nothing = Tally::new();
    assert!(
        [nothing.mean(), nothing.variance(), nothing.min(), nothing.max()]
            .iter()
            .all(|x| x.is_nan())
    );
}

#[test]
fn a_level_counts_for_as_long_as_it_lasts() {
    let mut level = TimeWeighted::new(1.0);
    level.set(2.0, 9.0);
    level.set(Ticks(2), 4.0);
    assert_eq!((level.mean(4.0), level.max()), (2.5, 4.0));
    level.discard(6.0);
    level.set(7.0, 0.0);
    assert_eq!((level.mean(10.0), level.max(), level.level()), (1.0, 4.0, 0.0));
}

#[test]
fn quantiles_are_within_half_a_percent() {
    let mut quantiles = Quantiles::new();
    assert!(quantiles.quantile(0.5).is_nan());
    (0..=10_000).for_each(|k| quantiles.record(f64::from(k) - 1000.0));
    for (share, exact) in
        [(0.0, -1000.0_f64), (0.05, -500.0), (0.1, 0.0), (0.5, 4000.0), (0.99, 8900.0)]
    {
        assert!((quantiles.quantile(share) - exact).abs() <= 0.005 * exact.abs(), "{share}");
    }
    quantiles.record(f64::INFINITY);
    assert!(quantiles.quantile(0.5).is_nan());
}

fn quantiles_of(values: impl IntoIterator<Item = f64>) -> Quantiles {
    let mut quantiles = Quantiles::new();
    values.into_iter().for_each(|value| quantiles.record(value));
    quantiles
}

fn is_within_half_a_percent(found: f64, exact: f64) -> bool {
    (found - exact).abs() <= 0.005_000_001 * exact.abs()
}

#[test]
fn a_quantile_is_the_least_value_with_its_share_at_or_below_it() {
    assert_eq!(quantiles_of([1.0, 2.0, 3.0, 4.0, 240.0]).quantile(0.95), 240.0);
    assert_eq!(quantiles_of([5.0, 8.0, 60.0]).quantile(0.99), 60.0);
    assert_eq!(quantiles_of([7.0; 9]).quantile(0.5), 7.0);
    let doubling = quantiles_of((1..=100).map(|rank| 2_f64.powi(rank)));
    for rank in 1..=100 {
        let shares =
            [f64::from(rank) / 100.0, 0.01 * f64::from(rank), 1.0 - f64::from(100 - rank) / 100.0];
        for share in shares {
            assert!(
                is_within_half_a_percent(doubling.quantile(share), 2_f64.powi(rank)),
                "{share}"
            );
        }
    }
}

#[test]
fn an_outlier_leaves_the_other_quantiles_alone_even_in_a_sketch_of_few_bins() {
    for outlier in [1e40, f64::MAX] {
        let small = quantiles_of((1..=10).map(f64::from));
        let stored = serde_json::to_string(&small).unwrap();
        assert!(stored.contains("131072"));
        let of_few_bins = serde_json::from_str(&stored.replace("131072", "8192")).unwrap();
        for mut quantiles in [small, of_few_bins] {
            quantiles.record(outlier);
            assert!(is_within_half_a_percent(quantiles.quantile(0.5), 6.0));
            assert_eq!(quantiles.quantile(0.99), outlier);
        }
    }
}

fn any_magnitude() -> impl Strategy<Value = f64> {
    let magnitude =
        prop_oneof![Just(0.0), 1.0..4.0, (-14.0..308.0).prop_map(|power| 10_f64.powf(power))];
    (magnitude, prop_oneof![Just(1.0), Just(-1.0)]).prop_map(|(magnitude, sign)| magnitude * sign)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn quantiles_agree_with_the_sorted_values(mut values in prop::collection::vec(any_magnitude(), 1..30)) {
        let quantiles = quantiles_of(values.iter().copied());
        values.sort_by(f64::total_cmp);
        for percent in (0..=100).step_by(7).chain([50, 100]) {
            let exact = values[(percent * values.len()).div_ceil(100).max(1) - 1];
            let found = quantiles.quantile(percent as f64 / 100.0);
            prop_assert!(is_within_half_a_percent(found, exact), "{found} for {exact} at {percent}");
            prop_assert!((values[0]..=values[values.len() - 1]).contains(&found));
        }
    }

    #[test]
    fn a_typed_edge_opens_its_bin(
        first in -100_000..100_000_i64,
        width in 1..300_i64,
        bins in 1..200_i64,
        exponent in prop_oneof![-6..3, -300..300],
    ) {
        let typed = |bin: i64| format!("{}e{exponent}", first + bin * width).parse::<f64>().unwrap();
        let mut histogram = Histogram::new(typed(0)..typed(bins), bins as usize);
        (0..bins).for_each(|bin| histogram.record(typed(bin)));
        let expected = (0..bins).map(|bin| (typed(bin)..typed(bin + 1), 1));
        prop_assert_eq!(Vec::from_iter(histogram.bins()), Vec::from_iter(expected));
    }
}

#[test]
fn edges_are_the_nearest_numbers_in_any_range() {
    let starts =
        |range, bins| Vec::from_iter(Histogram::new(range, bins).bins().map(|(bin, _)| bin.start));
    assert_eq!(starts(0.0..0.8, 8), [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
    assert_eq!(starts(-0.3..0.3, 6), [-0.3, -0.2, -0.1, 0.0, 0.1, 0.2]);
    assert_eq!(starts(0.0..1.0, 3), [0.0, 1.0 / 3.0, 2.0 / 3.0]);
    assert_eq!(starts(0.0..std::f64::consts::TAU, 2), [0.0, std::f64::consts::PI]);
    assert_eq!(starts(1e-300..4e300, 4), [1e-300, 1e300, 2e300, 3e300]);
    assert_eq!(starts(f64::MIN..f64::MAX, 4), [f64::MIN, f64::MIN / 2.0, 0.0, f64::MAX / 2.0]);
}

#[test]
fn a_level_counts_single_ticks_however_late() {
    for start in [(1 << 53) - 2, 100_000_000_000_000_003, i64::MAX - 99] {
        let mut level = TimeWeighted::new(0.0);
        level.set(Ticks(start), 8.0);
        level.set(Ticks(start + 3), 0.0);
        let end = start + 5;
        assert_eq!((level.mean(Ticks(end)), level.max()), (24.0 / end as f64, 8.0), "{start}");
    }
}

#[test]
fn a_histogram_loses_no_value() {
    let mut histogram = Histogram::new(0.0..1.0, 10);
    [-0.1, 0.0, 0.3, 0.3, 0.99, 1.0, 7.0].into_iter().for_each(|value| histogram.record(value));
    let filled = Vec::from_iter(histogram.bins().filter(|(_, count)| *count > 0));
    assert_eq!(filled, [(0.0..0.1, 1), (0.3..0.4, 2), (0.9..1.0, 1)]);
    assert_eq!((histogram.below(), histogram.above(), histogram.bins().count()), (1, 2, 10));
}

#[test]
fn a_warm_up_goes_from_the_listed_fields_of_host_and_state_and_no_others() {
    #[derive(Debug)]
    struct Meter {
        measured: [u64; 1],
        in_all: u64,
        state: Metering,
    }

    #[atomic(impl Meter)]
    #[statistics(measured)]
    #[derive(Debug)]
    enum Metering {
        #[statistics(1)]
        #[ta(1)]
        #[internal({ self.measured[0] += 1; self.in_all += 1; On(*_0 + 1, *_1 + 1) })]
        On(u64, u64),
    }

    coupled! {
        #[derive(Debug)]
        struct Meters { #[threads] all: Vec<Meter> }
    }

    let all = vec![Meter { measured: [0], in_all: 0, state: Metering::On(0, 0) }];
    let mut sim = Simulator::classic(Meters { all }).unwrap();
    sim.run_until(3.5).unwrap();
    sim.discard_warm_up().unwrap();
    sim.run_until(5.0).unwrap();
    assert!(matches!(
        sim.model().all[0],
        Meter { measured: [2], in_all: 5, state: Metering::On(5, 2) }
    ));
}

#[test]
fn a_warm_up_goes_from_models_in_a_box_an_option_and_a_pool() {
    #[atomic]
    #[derive(Debug)]
    enum Counter {
        #[statistics(0)]
        #[ta(1)]
        #[internal(At(*_0 + 1))]
        At(u64),
    }

    coupled! {
        #[derive(Debug)]
        struct Counters { boxed: Box<Counter>, optional: Option<Counter>, pool: Pool<Counter> }
    }

    let new = || Counter::At(0);
    let counters =
        Counters { boxed: Box::new(new()), optional: Some(new()), pool: Pool::from_iter([new()]) };
    let mut sim = Simulator::parallel(counters).unwrap();
    sim.run_until(3.5).unwrap();
    sim.discard_warm_up().unwrap();
    sim.run_until(5.0).unwrap();
    let Counters { boxed, optional, pool } = sim.model();
    let all = [&**boxed, optional.as_ref().unwrap(), pool.iter().next().unwrap().1];
    assert_eq!(all.map(|Counter::At(count)| *count), [2; 3]);
}

/// The values were computed from the definition, with Python's hashlib and NumPy's PCG64DXSM.
#[test]
fn a_stream_has_the_same_bits_everywhere() {
    let streams = Streams::new(1, 2);
    assert_eq!(streams.named("arrivals").next_u64(), 5_819_595_504_991_567_398);
    assert_eq!(streams.within("roads").named(3).next_u64(), 15_220_453_265_044_090_613);
}

#[test]
fn no_two_seeds_replications_or_names_share_a_stream() {
    let mut draws = HashSet::new();
    for streams in (0..9).flat_map(|seed| (0..9).map(move |number| Streams::new(seed, number))) {
        let nested = [
            streams.within("a").named("b"),
            streams.within("a").named(""),
            streams.within("").named("a"),
        ];
        for mut stream in
            ["a", "b", "ab", "a.b", "a/b"].map(|name| streams.named(name)).into_iter().chain(nested)
        {
            assert!((0..20).all(|_| draws.insert(stream.next_u64())));
        }
    }
}

/// `.ci/lint` checks that the feature `random` alone chooses the same functions.
#[test]
fn a_draw_uses_the_mathematics_of_std() {
    let mut stream = Streams::new(1, 0).named("draws");
    let pareto = Pareto::new(2.0, 3.0).unwrap();
    for _ in 0..1000 {
        let uniform: f64 = OpenClosed01.sample(&mut stream.clone());
        assert_eq!(pareto.sample(&mut stream), 2.0 * uniform.powf(-1.0 / 3.0));
    }
}
