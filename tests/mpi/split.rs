//! The faults of a partitioned run.

use devs_core::partition::{Assignment, Distributed, Partitioned, Workers};
use devs_core::prelude::*;
use devs_core::study::Cluster;
use devs_core::{Error, Link};
use serde::{Deserialize, Serialize};

#[atomic]
#[inputs(token: ())]
#[outputs(token: ())]
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Node {
    #[ta(1)]
    #[output(token(()))]
    #[internal(Sending { heard: *heard })]
    #[external(token => { *heard += 1; continue })]
    Sending { heard: u32 },
    #[ta(3)]
    #[internal(panic!("the node is worn out"))]
    Wearing,
}

coupled! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Ring { nodes: Distributed<Node>, wire: Link<()>, #[param] name: char }
    couplings { nodes[i].token -> nodes[(i + 1) % self.nodes.len()].token via wire; }
    partition { nodes: Assignment::by(|i, workers| (i + usize::from(is_shifted())) % workers) }
}

fn is_shifted() -> bool {
    std::env::args().any(|word| word == "split-assignment")
        && std::env::var("PMIX_RANK").is_ok_and(|rank| rank == "1")
}

pub(crate) fn run(fault: &str, cluster: &Cluster) -> Result<(), Error> {
    let differs_in = |subject| fault == subject && !cluster.is_first();
    let wears = fault == "panic";
    let node =
        move |index| if wears && index == 7 { Node::Wearing } else { Node::Sending { heard: 0 } };
    let ring = Ring {
        nodes: Distributed::new(10 + usize::from(differs_in("members")), node),
        wire: Link::new(0.5),
        name: if differs_in("parameter") { 'b' } else { 'a' },
    };
    let mut run = Partitioned::new(ring, Workers::ranks(cluster))?;
    if differs_in("early-end") {
        return Ok(());
    }
    // After a panic in one process, the others would run for ever.
    run.run_until(if wears || differs_in("limit") { f64::INFINITY } else { 5.0 })?;
    let nodes =
        run.gather(|ring| &ring.nodes, |node| matches!(node, Node::Sending { heard: 4 }))?;
    assert_eq!(nodes, cluster.is_first().then(|| vec![true; 10]));
    Ok(())
}
