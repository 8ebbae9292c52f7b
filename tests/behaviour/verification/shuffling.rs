//! Ties and bags in a random order, and choices in an ordinary run.

use std::collections::BTreeSet;

use devs_core::explore::compare_orders;
use devs_core::prelude::*;
use devs_core::random::Between;
use devs_core::random::rand_distr::Distribution;
use devs_core::trace::TextTracer;
use devs_core::{Classic, Formalism, Parallel, Shuffle, flatten};

use super::models::{Race, stream};

fn orders(formalism: impl Formalism, shuffle: fn(u64) -> Shuffle) -> usize {
    let listed =
        compare_orders(&Race::new(), formalism, Ticks(5), (0..200).map(shuffle), Race::order)
            .unwrap();
    assert_eq!((&listed[0].value[..], listed[0].shuffle), (&[0, 1, 2][..], Shuffle::default()));
    assert_eq!(listed.iter().map(|outcome| outcome.runs).sum::<usize>(), 201);
    for outcome in &listed {
        let sim =
            Simulator::new(Race::new(), formalism).unwrap().trace(TextTracer::new(Vec::new()));
        let mut sim = sim.shuffled(outcome.shuffle);
        sim.run().unwrap();
        assert_eq!(sim.model().order(), outcome.value);
    }
    listed.len()
}

#[test]
fn the_outcomes_are_listed_and_each_can_be_run_again() {
    assert_eq!(
        [Shuffle::ties, Shuffle::bags, Shuffle::both].map(|shuffle| orders(Classic, shuffle)),
        [6, 1, 6]
    );
    assert_eq!(
        [Shuffle::ties, Shuffle::bags, Shuffle::both].map(|shuffle| orders(Parallel, shuffle)),
        [1, 6, 6]
    );
}

#[test]
fn ties_inside_a_flattened_model_are_shuffled() {
    let flat = flatten(Race::new(), Classic).unwrap();
    let listed = compare_orders(&flat, Parallel, Ticks(5), (0..200).map(Shuffle::ties), |flat| {
        flat.inner().order()
    });
    assert_eq!(listed.unwrap().len(), 6);
}

#[test]
fn in_an_ordinary_run_a_choice_is_a_draw() {
    let mut random = stream();
    assert_eq!(
        BTreeSet::from_iter((0..100).map(|_| random.choose(-1..2))),
        BTreeSet::from([-1, 0, 1])
    );
    assert_eq!(
        BTreeSet::from_iter((0..100).map(|_| Between::new(2..=4).sample(&mut random) as u8)),
        BTreeSet::from([2, 3, 4])
    );
    let hits = (0..10_000).filter(|_| random.chance(0.3)).count();
    assert!((2850..3150).contains(&hits), "{hits}");
    assert_ne!(random.choose(0..=u64::MAX), random.choose(0..=u64::MAX));
}
