//! Random networks on several workers, against the sequential kernel.

use devs_core::partition::{Partitioned, Workers};
use devs_core::prelude::*;
use devs_core::{Error, Parallel, Ports, flatten};
use proptest::prelude::*;

use super::models::{Fault, Network, Transcript, network, saved};
use crate::support::seeded;

/// The same calls on either kind of run.
macro_rules! script {
    ($run:expr) => {
        (|| -> Result<(), Error> {
            $run.run_before(Ticks(4))?;
            $run.inject(|x| {
                x.tick.send(1);
                x.call.extend([(0, 5), (1, 6), (0, 7)]);
            })?;
            $run.run_until(Ticks(9))?;
            $run.inject(|x| x.tick.send(2))?;
            $run.run_until(Ticks(16))
        })()
    };
}

/// All that can be seen of a run: its outputs, and its checkpoint or its error.
type Seen = (Vec<String>, Result<Vec<u8>, String>);

fn alone(model: Network, transcript: &mut Transcript) -> Seen {
    let mut outputs = Vec::new();
    let ending = Simulator::parallel(model).and_then(|sim| {
        let note = |now, _: &Network, y: &<Network as Model>::Outputs| {
            outputs.extend((!y.is_empty()).then(|| format!("{now} {y:?}")))
        };
        let mut sim = sim.observe(note).trace(transcript);
        script!(sim).map(|()| saved(&sim))
    });
    (outputs, ending.map_err(|error| format!("{error:?}")))
}

fn split(model: Network, workers: usize, transcript: Option<&mut Transcript>) -> Seen {
    let mut outputs = Vec::new();
    let ending = Partitioned::new(model, Workers::threads(workers)).and_then(|run| {
        let mut run = run.observe(|now, y| outputs.push(format!("{now} {y:?}")));
        if let Some(transcript) = transcript {
            run = run.trace(transcript)?;
        }
        script!(run)?;
        Ok(saved(&run.assemble()?.unwrap()))
    });
    (outputs, ending.map_err(|error| format!("{error:?}")))
}

fn assert_same_lines(found: &Transcript, expected: &Transcript) {
    for (line, (found, expected)) in found.0.iter().zip(&expected.0).enumerate() {
        assert_eq!(found, expected, "at line {line}");
    }
    assert_eq!(found.0.len(), expected.0.len());
}

fn faults() -> impl Strategy<Value = Option<Fault>> {
    prop::option::of(prop::sample::select(
        &[Fault::NegativeTa, Fault::TooSoon, Fault::OutOfRange][..],
    ))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn states_outputs_traces_and_the_first_error_are_those_of_one_thread(
        nodes in 2..24_usize, seed in 0..1000_u64, workers in 1..6_usize, fault in faults(),
    ) {
        let model = network(nodes, seed, fault);
        let [mut expected, mut found] = <[Transcript; 2]>::default();
        let seen = alone(model.clone(), &mut expected);
        assert_eq!(split(model.clone(), workers, Some(&mut found)), seen);
        assert_same_lines(&found, &expected);
        assert_eq!(split(model.clone(), workers, None), seen);

        // Without listeners a worker takes its steps in another loop.
        let unheard = Partitioned::new(model, Workers::threads(workers)).and_then(|mut run| {
            script!(run)?;
            Ok(saved(&run.assemble()?.unwrap()))
        });
        assert_eq!(unheard.map_err(|error| format!("{error:?}")), seen.1);
    }
}

#[test]
fn the_networks_have_ties_crossings_and_every_fault() {
    let mut transcript = Transcript::default();
    assert!(alone(network(20, 5, None), &mut transcript).0.len() > 10);
    for wanted in
        ["Confluent", "Removed", "network.instant", "network.early", "network.outward", "messages)"]
    {
        assert!(transcript.0.iter().any(|line| line.contains(wanted)), "{wanted}");
    }
    let mut run = Partitioned::new(network(20, 5, None), Workers::threads(3)).unwrap();
    script!(run).unwrap();
    assert!(run.summary().crossing() > 0.3);
    for (fault, kind) in [
        (Fault::NegativeTa, "InvalidTimeAdvance"),
        (Fault::TooSoon, "InvalidDelay"),
        (Fault::OutOfRange, "IndexOutOfRange"),
    ] {
        assert!(
            alone(network(20, 5, Some(fault)), &mut transcript).1.unwrap_err().starts_with(kind)
        );
    }
}

#[test]
fn a_checkpoint_from_four_workers_resumes_on_two_and_on_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.devs");
    for seed in 0..6 {
        let mut whole = Simulator::parallel(network(30, seed, None)).unwrap();
        let mut four = Partitioned::new(network(30, seed, None), Workers::threads(4)).unwrap();
        whole.run_before(Ticks(8)).unwrap();
        four.run_before(Ticks(8)).unwrap();
        four.save(&file).unwrap();

        let [mut expected, mut found] = <[Transcript; 2]>::default();
        let mut whole = whole.trace(&mut expected);
        let restored = Simulator::<Network, _>::restore(&file, Parallel).unwrap();
        let mut two =
            Partitioned::split(restored, Workers::threads(2)).unwrap().trace(&mut found).unwrap();
        whole.run_until(Ticks(14)).unwrap();
        two.run_until(Ticks(14)).unwrap();
        let mut one = two.assemble().unwrap().unwrap();
        drop(two);
        whole.save(&file).unwrap();
        let mut whole = Simulator::<Network, _>::restore(&file, Parallel).unwrap();
        assert_same_lines(&found, &expected);

        whole.run_until(Ticks(20)).unwrap();
        one.run_until(Ticks(20)).unwrap();
        four.run_until(Ticks(20)).unwrap();
        assert_eq!(saved(&one), saved(&whole));
        assert_eq!(saved(&four.assemble().unwrap().unwrap()), saved(&whole));
    }
}

#[test]
fn a_run_can_be_split_within_an_instant() {
    let mut sim = Simulator::parallel(network(16, 3, None)).unwrap();
    for _ in 0..25 {
        sim.step().unwrap();
        let mut run = Partitioned::split(sim.clone(), Workers::threads(3)).unwrap();
        let mut whole = sim.clone();
        assert_eq!(run.next_time(), whole.next_time());
        let until = sim.now() + Ticks(3);
        run.run_until(until).unwrap();
        whole.run_until(until).unwrap();
        assert_eq!(run.next_time(), whole.next_time());
        assert_eq!(saved(&run.assemble().unwrap().unwrap()), saved(&whole));
    }
}

#[test]
fn a_distributed_collection_acts_as_a_vec_does_also_when_flattened() {
    use super::models::Node;
    macro_rules! ring {
        ($name:ident, $collection:ty, $($partition:tt)*) => {
            coupled! {
                #[time(Ticks)]
                #[outputs(report: u64)]
                #[derive(Clone, Debug, serde::Serialize)]
                struct $name { nodes: $collection }
                couplings {
                    nodes[i].near -> nodes[(i + 1) % self.nodes.len()].near;
                    nodes[i].to_hub -> nodes[(i + 5) % self.nodes.len()].far;
                    nodes[_].report -> self.report;
                }
                $($partition)*
            }
        };
    }
    ring!(Plain, Vec<Node>,);
    ring!(Shared, devs_core::partition::Distributed<Node>, partition { nodes });

    fn story<M: Model<Time = Ticks>>(
        model: M,
        formalism: impl devs_core::Formalism,
    ) -> Vec<String> {
        let mut story = Vec::new();
        let mut sim = Simulator::new(model, formalism).unwrap().observe(|now, model, y| {
            let [model, y] = [format!("{model:?}"), format!("{y:?}")];
            story.push(format!(
                "{now} {} {}",
                model.rsplit("nodes: [").next().unwrap(),
                y.split_once('{').unwrap().1
            ));
        });
        sim.run_until(Ticks(12)).unwrap();
        story
    }
    for count in [7, 40] {
        let nodes = network(count, 2, None).nodes;
        let plain = Plain { nodes: nodes.iter().cloned().collect() };
        let shared = Shared { nodes };
        crate::support::under_both!(|formalism| {
            let expected = story(plain.clone(), formalism);
            assert!(expected.len() > 10);
            assert_eq!(story(shared.clone(), formalism), expected);
            let expected = story(flatten(plain.clone(), formalism).unwrap(), Parallel);
            assert_eq!(story(flatten(shared.clone(), formalism).unwrap(), Parallel), expected);
        });
    }
}
