//! Kuramoto's oscillators, each of which pulls at every other: a smooth and dense system. The error is that of
//! their last phases.

use devs_core::Simulator;
use devs_core::continuous::{Integrator, Method, Quantum, Real, equations};

use super::Problem;
use super::peer::{self, PeerMethod, System};

const END: f64 = 50.0;

equations! {
    /// With their number.
    #[derive(Clone, Copy, Debug)]
    pub struct Oscillators(pub usize);

    var phase[i] = i as f64 for i in 0..self.0;
    der(phase[i]) = self.frequency(i) + self.pull() * (0..self.0).map(|j| (phase[j] - phase[i]).sin()).sum::<Real>();
}

impl Oscillators {
    fn frequency(&self, i: usize) -> f64 {
        1.0 + i as f64 / self.0 as f64
    }

    fn pull(&self) -> f64 {
        0.3 / self.0 as f64
    }
}

impl System for Oscillators {
    const IS_SPARSE: bool = false;

    fn first_values(&self) -> Vec<f64> {
        (0..self.0).map(|i| i as f64).collect()
    }

    fn derivatives(&self, x: &[f64], _: f64, derivatives: &mut [f64]) {
        for (i, result) in derivatives.iter_mut().enumerate() {
            *result = self.frequency(i)
                + self.pull() * x.iter().map(|other| (other - x[i]).sin()).sum::<f64>();
        }
    }

    fn jacobian_times(&self, x: &[f64], _: f64, v: &[f64], product: &mut [f64]) {
        for (i, result) in product.iter_mut().enumerate() {
            *result =
                self.pull() * (0..self.0).map(|j| (x[j] - x[i]).cos() * (v[j] - v[i])).sum::<f64>();
        }
    }

    fn stops(&self) -> Vec<f64> {
        vec![END]
    }

    fn level(&self) -> Option<f64> {
        None
    }
}

impl Problem for Oscillators {
    fn ours(&self, method: Method, quantum: f64) -> anyhow::Result<Vec<f64>> {
        let mut sim =
            Simulator::parallel(Integrator::new(*self, method, Quantum::absolute(quantum)))?;
        sim.run_until(END)?;
        Ok(sim.model().values(END).phase)
    }

    fn peer(&self, method: PeerMethod, tolerance: f64) -> anyhow::Result<Vec<f64>> {
        Ok(peer::solve(self, method, tolerance)?.last_values)
    }
}
