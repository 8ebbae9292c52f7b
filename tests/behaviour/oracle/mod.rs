//! Random networks take the same transitions in an independent interpreter, in the kernel, and
//! flattened. For a longer run, set `PROPTEST_CASES`.

mod compiled;
mod interpreter;
mod record;
mod spec;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use compiled::{Node, Wired, World};
use devs_core::prelude::*;
use devs_core::{Classic, Parallel, flatten};
use interpreter::Journal;
use proptest::prelude::*;
use record::Step;
use spec::{Action, Formalism, Spec};

use crate::support::seeded;

fn step(records: Vec<record::Record>, outputs: impl IntoIterator<Item = u32>, next: f64) -> Step {
    let mut outputs = Vec::from_iter(outputs);
    outputs.sort_unstable();
    Step { records, outputs, next }
}

fn interpreted(spec: &Spec, formalism: Formalism, script: &[Action]) -> Vec<Step> {
    let mut journal = Journal { now: 0, records: Vec::new(), atoms: 0 };
    let (mut model, mut e) = interpreter::Model::new(spec, formalism, &mut journal.atoms);
    let each = script.iter().filter_map(|action| {
        let sigma = model.ta().map(|ta| ta - e);
        let input = action.as_ref().filter(|(delay, _)| sigma.is_none_or(|sigma| *delay <= sigma));
        let delay = input.map(|(delay, _)| *delay).or(sigma)?;
        journal.now += delay;
        let is_due = Some(delay) == sigma && (input.is_none() || formalism == Formalism::Parallel);
        let outputs = if is_due { model.output() } else { Vec::new() };
        match input {
            None => model.internal(&mut journal),
            Some((_, x)) if is_due => model.confluent(x, &mut journal),
            Some((_, x)) => model.external(e + delay, x, &mut journal),
        }
        e = 0;
        let next = model.ta().map_or(f64::INFINITY, |ta| (journal.now + ta) as f64);
        Some(step(std::mem::take(&mut journal.records), outputs, next))
    });
    each.collect()
}

fn simulated<T: Time>(
    model: impl Implements<Wired<T>>,
    formalism: impl devs_core::Formalism,
    world: &World<T>,
    script: &[Action],
) -> Vec<Step> {
    let mut sim = Simulator::new(model, formalism).unwrap();
    let each = script.iter().filter_map(|action| {
        let input = action.as_ref().map(|(delay, bags)| (sim.now() + (world.time)(*delay), bags));
        if let Some((time, [first, second])) = input.filter(|(time, _)| *time <= sim.next_time()) {
            sim.run_before(time).unwrap();
            sim.inject(|x| {
                x.x0.extend(first.clone());
                x.x1.extend(second.clone());
            })
            .unwrap();
        } else {
            sim.step().unwrap()?;
        }
        let records = std::mem::take(&mut *world.records.lock().unwrap());
        Some(step(records, sim.outputs().y.iter().copied(), world.units(sim.next_time())))
    });
    each.collect()
}

/// The run of the model as it is, and that of its resultant.
fn compiled<T: Time>(
    time: fn(i64) -> T,
    spec: &Spec,
    formalism: Formalism,
    script: &[Action],
) -> [Vec<Step>; 2] {
    let world = Arc::new(World { time, records: Default::default(), atoms: 0.into() });
    let node = || {
        world.atoms.store(0, Relaxed);
        Node::new(spec, &world)
    };
    match formalism {
        Formalism::Classic => [
            simulated(node(), Classic, &world, script),
            simulated(flatten(node(), Classic).unwrap(), Classic, &world, script),
        ],
        Formalism::Parallel => [
            simulated(node(), Parallel, &world, script),
            simulated(flatten(node(), Parallel).unwrap(), Parallel, &world, script),
        ],
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn interpreter_kernel_and_resultant_agree(spec in spec::spec(), formalism in spec::formalism(), script in spec::script()) {
        let expected = interpreted(&spec, formalism, &script);
        let exact = [compiled(Ticks, &spec, formalism, &script), compiled(|units| units as f64 / 4.0, &spec, formalism, &script)];
        for run in exact.as_flattened() {
            prop_assert_eq!(run, &expected);
        }
        // Tenths round, so that the interpreter's ties are not theirs, but flattening changes no bit.
        let [kernel, flattened] = compiled(|units| units as f64 / 10.0, &spec, formalism, &script);
        prop_assert_eq!(kernel, flattened);
    }
}
