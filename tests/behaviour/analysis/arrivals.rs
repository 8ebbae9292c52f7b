//! Arrivals by a schedule, in whole ticks, and from closures.

use devs_core::blocks::{Arrivals, Delay, Gaps, Job, MakeWith, Sink, TimingWith};
use devs_core::prelude::*;
use devs_core::random::rand::RngExt;
use devs_core::random::{Fixed, Rates, Stream, Streams};

fn stream() -> Stream {
    Streams::new(1, 0).named("arrivals")
}

/// The time of each arrival up to `end`.
fn instants<T: Time>(gaps: impl Gaps, end: T) -> Vec<f64> {
    let mut instants = Vec::new();
    let sim = Simulator::parallel(Arrivals::<Job, _, _, T>::new(gaps, stream())).unwrap();
    let mut sim = sim.observe(|now: T, _, y| {
        assert!(y.out.iter().all(|job| job.created == now.to_f64()));
        instants.extend(y.out.iter().map(|job| job.created));
    });
    sim.run_until(end).unwrap();
    drop(sim);
    instants
}

#[test]
fn ticks_round_the_instants_and_not_the_gaps() {
    assert_eq!(instants(Fixed(2.5), Ticks(100_000)).len(), 40_000);
    assert_eq!(instants(Fixed(2.5), Ticks(10)), [3.0, 5.0, 8.0, 10.0]);
    assert_eq!(instants(Fixed(0.25), Ticks(1)), [0.0, 1.0, 1.0, 1.0, 1.0]);

    let rates = Rates::new([(10.0, 0.3), (5.0, 2.0)]);
    let exact = instants(rates.clone(), 1000.5).into_iter().map(f64::round);
    assert_eq!(instants(rates, Ticks(1000)), Vec::from_iter(exact));
}

#[test]
fn each_period_has_a_poisson_count_at_its_rate() {
    const CYCLES: usize = 4000;
    let rates = Rates::new([(1.0, 0.0), (1.0, 0.2), (1.0, 0.0), (1.0, 3.0), (1.0, 0.0)]);
    let mut counts = vec![[0.0; 5]; CYCLES];
    for instant in instants(rates.clone(), 5.0 * CYCLES as f64) {
        counts[instant as usize / 5][instant as usize % 5] += 1.0;
    }
    for (period, (_, rate)) in rates.periods().enumerate() {
        let counts = devs_core::stats::Tally::from_iter(counts.iter().map(|cycle| cycle[period]));
        assert!((counts.mean() - rate).abs() <= 4.0 * (rate / CYCLES as f64).sqrt(), "{counts:?}");
        assert!((counts.variance() - rate).abs() <= 0.15 * rate, "{counts:?}");
    }
    assert!(instants(rates.scaled(0.0), f64::INFINITY).is_empty());
}

#[test]
fn rates_are_estimated_from_the_periods_that_were_seen() {
    let rates = Rates::estimate([12.0, 15.0, 31.0, 49.0], 3, 10.0);
    assert_eq!(Vec::from_iter(rates.periods()), [(10.0, 0.1), (10.0, 0.15), (10.0, 0.0)]);
    assert_eq!(Rates::estimate([], 2, 1.0).rate_at(0.5), 0.0);
}

#[test]
fn a_negative_gap_is_named_even_if_it_would_round_to_0() {
    let mut sim =
        Simulator::parallel(Arrivals::<Job, _, _, Ticks>::new(Fixed(-0.1), stream())).unwrap();
    assert!(sim.run().unwrap_err().to_string().contains("time between arrivals"));
}

#[test]
fn a_scenario_passes_in_its_mix_of_classes() {
    coupled! {
        #[derive(Clone, Debug)]
        struct Post { door: Arrivals<Job, Fixed, MakeWith<Job>>, way: Delay<Job, TimingWith<Job>>, exit: Sink<Job> }
        couplings { door.out -> way.job; way.out -> exit.job; }
    }
    let mean_stay = |heavy: f64, times: [f64; 2]| {
        let maker = MakeWith::new(move |_, created, stream| {
            Job::new(stream.random_bool(heavy).into(), created)
        });
        let door = Arrivals::with_maker(Fixed(1.0), stream(), maker).limit(2000);
        let way = Delay::new(TimingWith::new(move |job: &Job, _| times[job.id as usize]), stream());
        let post = crate::support::finished(
            Post { door, way, exit: Sink::new() }.clone(),
            devs_core::Classic,
        );
        assert_eq!(post.exit.times().count(), 2000);
        post.exit.times().mean()
    };
    assert_eq!(mean_stay(1.0, [1.0, 5.0]), 5.0);
    assert!((mean_stay(0.25, [1.0, 5.0]) - 2.0).abs() < 0.15);
}
