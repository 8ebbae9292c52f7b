//! A pulse that runs down a chain of logical inverters. The system is large, sparse and stiff, and at any time
//! only a few of its stages move.

use devs_core::continuous::{Integrator, Method, Piecewise, Quantum, Real, Signal, equations};
use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

/// The voltage of the supply.
pub const SUPPLY: f64 = 5.0;
/// The voltage at which a transistor begins to conduct.
pub const THRESHOLD: f64 = 1.0;
/// The gain of a transistor, which makes the system stiff.
pub const GAIN: f64 = 100.0;
/// The voltage of a stage whose input is high.
pub const LOW: f64 = 6.247e-3;
/// The corners of the pulse, each a time and a voltage.
pub const PULSE: [(f64, f64); 4] = [(5.0, 0.0), (10.0, SUPPLY), (15.0, SUPPLY), (17.0, 0.0)];

fn current(gate: Real, drain: Real) -> Real {
    (gate - THRESHOLD).max(0.0).powi(2) - (gate - drain - THRESHOLD).max(0.0).powi(2)
}

equations! {
    /// The chain.
    #[inputs(input: Signal)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Chain {
        /// How many inverters there are.
        pub stages: usize,
        /// When the last of them has passed half the supply, in either direction.
        pub edges: Vec<f64>,
    }

    /// The output of each stage.
    var voltage[i] = if i.is_multiple_of(2) { SUPPLY } else { LOW } for i in 0..self.stages;

    der(voltage[i]) = {
        let gate = if i == 0 { input } else { voltage[i - 1] };
        SUPPLY - voltage[i] - GAIN * current(gate, voltage[i])
    };

    when (voltage[self.stages - 1] > SUPPLY / 2.0) == (self.stages + self.edges.len()).is_multiple_of(2) {
        self.edges.push(time);
    }
}

coupled! {
    /// The chain, and the source of its pulse.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Circuit {
        pulse: Piecewise,
        /// The inverters.
        pub chain: Integrator<Chain>,
    }

    couplings {
        pulse.out -> chain.input;
    }
}

impl Circuit {
    /// A chain at rest, of one stage or more.
    pub fn new(stages: usize, method: Method, quantum: Quantum) -> Self {
        let chain = Chain { stages, edges: Vec::new() };
        Self { pulse: Piecewise::new(PULSE), chain: Integrator::new(chain, method, quantum) }
    }
}
