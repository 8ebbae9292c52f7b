//! Statistics, the warm-up, and random streams.

use std::collections::HashSet;

use devs_core::Statistic;
use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::random::rand::Rng;
use devs_core::stats::{Histogram, Quantiles, Tally, TimeWeighted};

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
