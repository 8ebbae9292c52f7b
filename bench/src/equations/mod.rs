//! Differential equations at equal error, beside diffsol.
//!
//! Each solver gets the loosest tolerance of a ladder at which it is within the error, and also is at the next
//! rung, since one rung may be lucky.

mod inverters;
mod oscillators;
mod peer;

use std::time::Instant;

use anyhow::Context;
use devs_core::continuous::Method;

use crate::table;
use inverters::Inverters;
use oscillators::Oscillators;
use peer::PeerMethod;

const ROUNDS: usize = 5;
const REFERENCE_TOLERANCE: f64 = 1e-11;

trait Problem {
    /// The numbers whose error counts.
    fn ours(&self, method: Method, quantum: f64) -> anyhow::Result<Vec<f64>>;

    fn peer(&self, method: PeerMethod, tolerance: f64) -> anyhow::Result<Vec<f64>>;
}

#[derive(Clone, Copy)]
enum Solver {
    Ours(Method),
    Peer(PeerMethod),
}

impl Solver {
    fn solve(self, problem: &dyn Problem, tolerance: f64) -> anyhow::Result<Vec<f64>> {
        match self {
            Self::Ours(method) => problem.ours(method, tolerance),
            Self::Peer(method) => problem.peer(method, tolerance),
        }
    }

    /// The tolerance that reaches `error`.
    fn tolerance(self, problem: &dyn Problem, exact: &[f64], error: f64) -> anyhow::Result<f64> {
        let is_within = |found: Vec<f64>| {
            found.len() == exact.len()
                && found.iter().zip(exact).all(|(found, exact)| (found - exact).abs() <= error)
        };
        let mut passed = None;
        let mut ladder = (4..40).map(|rung| 10.0_f64.powf(-f64::from(rung) / 4.0));
        let found = ladder.find_map(|tolerance| {
            let passes = self.solve(problem, tolerance).is_ok_and(is_within);
            std::mem::replace(&mut passed, passes.then_some(tolerance)).filter(|_| passes)
        });
        found.context("no tolerance reaches the error")
    }
}

/// The milliseconds of our method, and of the peer's two.
fn times(problem: &dyn Problem, method: Method, error: f64) -> anyhow::Result<[f64; 3]> {
    let exact = problem.peer(PeerMethod::Explicit, REFERENCE_TOLERANCE)?;
    let solvers =
        [Solver::Ours(method), Solver::Peer(PeerMethod::Explicit), Solver::Peer(PeerMethod::Bdf)];
    let tolerances = solvers.iter().map(|solver| solver.tolerance(problem, &exact, error));
    let tolerances = tolerances.collect::<anyhow::Result<Vec<_>>>()?;
    let mut best = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        for ((solver, tolerance), best) in solvers.iter().zip(&tolerances).zip(&mut best) {
            let start = Instant::now();
            std::hint::black_box(solver.solve(problem, *tolerance)?);
            *best = best.min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    Ok(best)
}

pub fn report() -> anyhow::Result<()> {
    let cases: [(&str, &dyn Problem, Method, f64); 3] = [
        ("1,000 inverters", &Inverters(1000), Method::Liqss2, 0.1),
        ("1,000 inverters", &Inverters(1000), Method::Liqss2, 0.01),
        ("20 oscillators, all coupled", &Oscillators(20), Method::Qss3, 1e-4),
    ];
    let mut rows = table(&[
        "System",
        "Error",
        "Method",
        "Ours, ms",
        "Tsit45, ms",
        "BDF, ms",
        "The better over ours",
    ]);
    for (name, problem, method, error) in cases {
        let [ours, explicit, bdf] = times(problem, method, error)?;
        let figures =
            [ours, explicit, bdf, explicit.min(bdf) / ours].map(|figure| format!("{figure:.3}"));
        rows.add_row(
            [name.to_string(), error.to_string(), format!("{method:?}")].into_iter().chain(figures),
        );
    }
    println!("{rows}\n");

    let mut rows = table(&["Inverters", "µs for each, at a quantum of 0.001"]);
    for stages in [100, 1000, 10_000, 100_000] {
        let start = Instant::now();
        Inverters(stages).ours(Method::Liqss2, 1e-3)?;
        rows.add_row([
            stages.to_string(),
            format!("{:.0}", start.elapsed().as_secs_f64() * 1e6 / stages as f64),
        ]);
    }
    println!("{rows}");
    Ok(())
}
