//! What the tests of processes have in common.

use std::fmt::Display;

use devs_core::process::{ProcessModel, Processes};
use devs_core::{Classic, Parallel, Simulator};

/// What has happened, as `time what`.
#[derive(Clone, Debug, Default)]
pub(super) struct Story(Vec<String>);

impl Story {
    pub(super) fn tell(&mut self, time: impl Display, what: impl Display) {
        self.0.push(format!("{time} {what}"));
    }
}

impl PartialEq<&str> for Story {
    fn eq(&self, expected: &&str) -> bool {
        self.0.join(", ") == *expected
    }
}

/// The model once it is passive, which must be the same under both formalisms.
pub(super) fn played<S>(shared: S) -> Processes<S>
where
    S: ProcessModel,
    Processes<S>: Clone,
{
    let model = Processes::new(shared);
    let mut classic = Simulator::new(model.clone(), Classic).unwrap();
    let mut parallel = Simulator::new(model, Parallel).unwrap();
    classic.run().unwrap();
    parallel.run().unwrap();
    assert_eq!(format!("{:?}", classic.model()), format!("{:?}", parallel.model()));
    parallel.into_model()
}
