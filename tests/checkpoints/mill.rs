//! A run of integrators under every method, with the models that join them to discrete ones.

use devs_core::continuous::{
    Integrator, Method, PeriodicSampler, Piecewise, Quantum, Signal, Threshold, equations,
};
use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

equations! {
    #[inputs(stream: Signal, brake: bool)]
    #[outputs(speed: Signal, turn: usize)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Wheel { is_braked: bool }

    var rate = 0.5;
    var angle[i] = 0.5 * i as f64 for i in 0..2;

    der(rate) = stream / (1.0 + rate * rate) - if self.is_braked { 2.0 * rate } else { 0.1 * rate };
    der(angle[i]) = rate;
    signal speed = rate;

    #[output(turn(i))]
    when angle[i] > 1.0 for i in 0..2 { angle[i] = 0.0; }
    on brake(is_braked) { self.is_braked = is_braked; }
}

coupled! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Mill { stream: Piecewise, wheels: [Integrator<Wheel>; 5], governor: Threshold, gauge: PeriodicSampler }
    couplings {
        stream.out -> wheels[..].stream;
        wheels[i].speed -> governor.signal if i == 1;
        wheels[i].speed -> gauge.signal if i == 2;
        governor.above -> wheels[..].brake;
    }
}

/// The run just before a wheel sends a turn.
pub(crate) fn mill() -> Result<Simulator<Mill, devs_core::Classic>, devs_core::Error> {
    let methods = [Method::Qss1, Method::Qss2, Method::Qss3, Method::Liqss1, Method::Liqss2];
    let quantum = Quantum::absolute(0.01).relative(0.02);
    let mut sim = Simulator::classic(Mill {
        stream: Piecewise::new([(0.0, 1.0), (2.0, 2.0), (30.0, 1.5)]),
        wheels: methods.map(|method| Integrator::new(Wheel { is_braked: false }, method, quantum)),
        governor: Threshold::new(0.8, 1.2),
        gauge: PeriodicSampler::new(0.25),
    })?;
    sim.run_until(3.0)?;
    while sim.model().wheels[2].values(sim.now()).angle[0] < 1.0 - 1e-9 {
        sim.step()?;
    }
    Ok(sim)
}
