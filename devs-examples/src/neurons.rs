//! Teaches interchangeable parts: an interface, a generic coupled model, and an enum of models.
//!
//! Six nodes of three kinds pass spikes along weighted edges, which are read from a file.
//!
//! | Nodes | Kind |
//! |---|---|
//! | 0, 1 | pacemakers, with periods 3 and 5 |
//! | 2, 3 | neurons |
//! | 4, 5 | a neuron and then a slow fibre, coupled in a line |

use std::path::Path;

use devs_core::columns::{self, Cell, ReadError};
use devs_core::prelude::*;

const NODES: usize = 6;

/// What every node looks like from outside. A spike carries a charge.
#[interface]
#[inputs(charge: f64)]
#[outputs(spike: f64)]
#[derive(Debug)]
struct Excitable;

#[atomic]
#[implements(Excitable)]
#[derive(Debug)]
enum Pacemaker {
    #[ta(period)]
    #[output(spike(1.0))]
    #[internal(Beating { period: *period })]
    Beating { period: f64 },
}

/// Adds up charges, and fires soon after their sum reaches 1.
#[atomic]
#[implements(Excitable)]
#[derive(Debug)]
enum Neuron {
    #[external(charge[bag] => {
        *potential += bag.sum::<f64>();
        if *potential >= 1.0 { Firing } else { continue }
    })]
    Resting { potential: f64 },

    #[ta(0.5)]
    #[output(spike(1.0))]
    #[internal(Resting { potential: 0.0 })]
    Firing,
}

#[atomic]
#[implements(Excitable)]
#[derive(Debug)]
enum Fibre {
    #[external(charge(carried) => Conducting { carried })]
    Quiet,

    #[ta(2)]
    #[output(spike(*carried))]
    #[internal(Quiet)]
    Conducting { carried: f64 },
}

coupled! {
    /// Any two nodes in a row are a node.
    #[implements(Excitable)]
    #[derive(Debug)]
    struct Line<A: Implements<Excitable>, B: Implements<Excitable>> { first: A, second: B }
    couplings {
        self.charge -> first.charge;
        first.spike -> second.charge;
        second.spike -> self.spike;
    }
}

#[one_of(Excitable)]
#[derive(Debug)]
enum Node {
    Pacemaker(Pacemaker),
    Neuron(Neuron),
    Distant(Line<Neuron, Fibre>),
}

coupled! {
    /// The nodes and their edges. Its output says which node has spiked.
    #[outputs(spiked: usize)]
    #[derive(Debug)]
    pub struct Network { nodes: Vec<Node>, #[param] edges: Vec<Vec<(usize, f64)>> }
    couplings {
        nodes[i].spike(charge) -> nodes[j].charge(charge * weight) for &(j, weight) in &self.edges[i];
        nodes[i].spike(_) -> self.spiked(i);
    }
}

impl Network {
    /// The network whose edges are the columns `from`, `to` and `weight` of a table.
    ///
    /// # Errors
    ///
    /// If the table cannot be read, or an edge names a missing node or leads back to its own.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        let node = |cell: Cell<'_>| match cell.whole()? {
            index @ ..NODES => Ok(index),
            index => {
                Err(cell.refuse(format!("there is no node {index}; they are 0 to {}", NODES - 1)))
            }
        };
        let mut edges = vec![Vec::new(); NODES];
        columns::read(path, ["from", "to", "weight"], |[from, to, weight]| {
            if node(from)? == node(to)? {
                return Err(to.refuse("an edge may not lead from a node to itself"));
            }
            edges[node(from)?].push((node(to)?, weight.number()?));
            Ok(())
        })?;
        let neuron = || Neuron::Resting { potential: 0.0 };
        let pacemakers = [3.0, 5.0].map(|period| Node::Pacemaker(Pacemaker::Beating { period }));
        let near = [(); 2].map(|()| Node::Neuron(neuron()));
        let distant =
            [(); 2].map(|()| Node::Distant(Line { first: neuron(), second: Fibre::Quiet }));
        Ok(Self { nodes: [pacemakers, near, distant].into_iter().flatten().collect(), edges })
    }
}
