//! Models and helpers that several subjects share.

pub(crate) mod hostile;
mod models;

use devs_core::trace::TextTracer;
use devs_core::{Error, Formalism, Model, Observer, Simulator};
pub(crate) use models::*;

pub(crate) type Traced<M, F, O = ()> = Simulator<M, F, O, TextTracer<Vec<u8>>>;

/// The text trace of whatever `run` does.
pub(crate) fn trace_of<M: Model, F: Formalism, O: Observer<M>>(
    sim: Result<Simulator<M, F, O>, Error>,
    run: impl FnOnce(&mut Traced<M, F, O>) -> Result<(), Error>,
) -> String {
    let mut sim = sim.unwrap().trace(TextTracer::new(Vec::new()));
    run(&mut sim).unwrap();
    String::from_utf8(sim.tracer().writer().clone()).unwrap()
}

/// `model` once it is passive.
pub(crate) fn finished<M: Model>(model: M, formalism: impl Formalism) -> M {
    let mut sim = Simulator::new(model, formalism).unwrap();
    sim.run().unwrap();
    sim.into_model()
}

/// Runs `$check` once for each formalism, with `$formalism` as its value.
macro_rules! under_both {
    (|$formalism:ident| $check:expr) => {{
        let $formalism = devs_core::Classic;
        $check;
        let $formalism = devs_core::Parallel;
        $check;
    }};
}

pub(crate) use under_both;

/// Settings under which insta keeps its files in `tests/snapshots`.
macro_rules! snapshot {
    ($name:expr, $value:expr) => {
        insta::with_settings!(
            { snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"), prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!($name, $value) }
        )
    };
}

pub(crate) use snapshot;

/// A proptest runner that tries the same cases on every run.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
