//! Under strict lints. Clippy checks this module as it does all others.

#![forbid(unsafe_code)]
#![deny(missing_docs, warnings, clippy::pedantic, clippy::nursery)]
#![deny(elided_lifetimes_in_paths, missing_debug_implementations, trivial_casts)]
#![deny(unused_lifetimes, unused_qualifications, unused_results, let_underscore_drop)]

use devs_core::prelude::*;

/// A payload that the module keeps to itself.
#[derive(Clone, Copy, Debug)]
struct Secret(u32);

/// Holds a batch for a while.
#[derive(Debug, Default)]
pub struct Buffer {
    passed: usize,
    state: Filling,
}

#[atomic(impl Buffer)]
#[inputs(
    /// Words to hold.
    word: String,
    #[reserve(2)]
    secret: Secret,
    flush: (),
)]
#[outputs(word: (usize, String), secret: Secret)]
#[external(flush => Empty)]
#[confluent(external_first)]
#[derive(Debug)]
enum Filling {
    #[initial]
    #[external(word(first) if first.is_empty() => continue)]
    #[external(word[bag] => Full { words: bag.collect(), since: clock.now() })]
    Empty,
    #[ta(0.5)]
    #[output(word((k, word.clone())) for (k, word) in words.iter().enumerate() if *since >= 0.0)]
    #[output(secret(Secret(1)))]
    #[internal(move { self.passed += words.len(); Empty })]
    #[external(secret(Secret(n)) if n > 0 => { words.clear(); continue })]
    Full { words: Vec<String>, since: f64 },
}

/// Has no ports and does nothing.
#[atomic]
#[derive(Debug, Default)]
pub struct Inert;

impl Atomic for Inert {}

coupled! {
    /// One buffer in front of several.
    #[inputs(word: String)]
    #[outputs(word: String)]
    #[derive(Debug, Default)]
    pub struct Stages { first: Buffer, rest: [Buffer; 2], inert: Option<Inert>, #[param] from: usize }
    couplings {
        self.word -> first.word;
        first.word((k, word)) -> rest[k].word(word) if k < self.rest.len();
        first.secret -> rest[..].secret;
        rest[i].word((_, word)) -> self.word(word.repeat(n)) for n in self.from..=i;
        rest[_].secret(Secret(0)) -> first.flush(());
        rest[_].secret(_) -> _;
    }
    select(|imminent| imminent.last())
}

#[test]
fn under_strict_lints() {
    let mut sim = Simulator::parallel(Stages::default()).unwrap();
    sim.inject(|x| x.word.extend(["", "a", "b"].map(String::from))).unwrap();
    sim.edit(|stages| stages.first.passed = 10).unwrap();
    assert_eq!(sim.step().unwrap(), Some(0.5));
    assert_eq!(sim.model().first.passed, 12);
}
