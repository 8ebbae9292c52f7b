//! The chain of the example `inverters`. The error is that of the times at which the pulse's edges leave it.

use devs_core::Simulator;
use devs_core::continuous::{Method, Quantum};
use devs_examples::inverters::{Circuit, GAIN, LOW, PULSE, SUPPLY, THRESHOLD};

use super::Problem;
use super::peer::{self, PeerMethod, System};

/// With its number of stages.
pub struct Inverters(pub usize);

impl Inverters {
    /// Just after the pulse has left.
    fn end(&self) -> f64 {
        20.0 + 0.22 * self.0 as f64
    }
}

fn pulse(time: f64) -> f64 {
    let piece = PULSE.array_windows().find(|[(from, _), (to, _)]| (*from..*to).contains(&time));
    piece.map_or(0.0, |[(from, low), (to, high)]| low + (high - low) * (time - from) / (to - from))
}

/// By how much the two terms of a transistor's current are above their thresholds.
fn excess(gate: f64, drain: f64) -> [f64; 2] {
    [(gate - THRESHOLD).max(0.0), (gate - drain - THRESHOLD).max(0.0)]
}

impl System for Inverters {
    const IS_SPARSE: bool = true;

    fn first_values(&self) -> Vec<f64> {
        [SUPPLY, LOW].into_iter().cycle().take(self.0).collect()
    }

    fn derivatives(&self, x: &[f64], time: f64, derivatives: &mut [f64]) {
        let derivative = |gate, drain| {
            let [open, closed] = excess(gate, drain);
            SUPPLY - drain - GAIN * (open * open - closed * closed)
        };
        derivatives[0] = derivative(pulse(time), x[0]);
        for ((result, gate), drain) in derivatives[1..].iter_mut().zip(x).zip(&x[1..]) {
            *result = derivative(*gate, *drain);
        }
    }

    fn jacobian_times(&self, x: &[f64], time: f64, v: &[f64], product: &mut [f64]) {
        for stage in 0..self.0 {
            let (gate, gate_change) =
                if stage == 0 { (pulse(time), 0.0) } else { (x[stage - 1], v[stage - 1]) };
            let [open, closed] = excess(gate, x[stage]);
            product[stage] =
                -v[stage] - 2.0 * GAIN * (open * gate_change - closed * (gate_change - v[stage]));
        }
    }

    fn stops(&self) -> Vec<f64> {
        PULSE.iter().map(|(time, _)| *time).chain([self.end()]).collect()
    }

    fn level(&self) -> Option<f64> {
        Some(SUPPLY / 2.0)
    }
}

impl Problem for Inverters {
    fn ours(&self, method: Method, quantum: f64) -> anyhow::Result<Vec<f64>> {
        let mut sim =
            Simulator::parallel(Circuit::new(self.0, method, Quantum::absolute(quantum)))?;
        sim.run_until(self.end())?;
        Ok(sim.model().chain.parameters().edges.clone())
    }

    fn peer(&self, method: PeerMethod, tolerance: f64) -> anyhow::Result<Vec<f64>> {
        Ok(peer::solve(self, method, tolerance)?.crossings)
    }
}
