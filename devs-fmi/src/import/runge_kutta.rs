//! One step of Dormand and Prince's method of order 5, with the estimate of its error.
//!
//! The solvers of other crates keep their own history, and look ahead. Ours may go no further than one step that
//! an input can still undo, and all its state has to fit in a checkpoint.

use super::instance::{Instance, Numbers};
use crate::error::Result;

/// For each stage, the weights of those before it. The last row gives the result.
const STAGES: [&[f64]; 7] = [
    &[],
    &[1.0 / 5.0],
    &[3.0 / 40.0, 9.0 / 40.0],
    &[44.0 / 45.0, -56.0 / 15.0, 32.0 / 9.0],
    &[19372.0 / 6561.0, -25360.0 / 2187.0, 64448.0 / 6561.0, -212.0 / 729.0],
    &[9017.0 / 3168.0, -355.0 / 33.0, 46732.0 / 5247.0, 49.0 / 176.0, -5103.0 / 18656.0],
    &[35.0 / 384.0, 0.0, 500.0 / 1113.0, 125.0 / 192.0, -2187.0 / 6784.0, 11.0 / 84.0],
];

/// Where in the step each stage lies.
const NODES: [f64; 7] = [0.0, 1.0 / 5.0, 3.0 / 10.0, 4.0 / 5.0, 8.0 / 9.0, 1.0, 1.0];

/// The weights of the result, less those of the one of order 4.
const ERROR: [f64; 7] = [
    71.0 / 57600.0,
    0.0,
    -71.0 / 16695.0,
    71.0 / 1920.0,
    -17253.0 / 339200.0,
    22.0 / 525.0,
    -1.0 / 40.0,
];

pub(super) struct Step {
    pub states: Vec<f64>,
    pub errors: Vec<f64>,
}

/// Leaves `instance` at the end of the step.
pub(super) fn step(
    instance: &mut dyn Instance,
    states: &[f64],
    from: f64,
    to: f64,
) -> Result<Step> {
    let mut slopes = Vec::<Vec<f64>>::new();
    let change = |slopes: &[Vec<f64>], weights: &[f64], state: usize| {
        (to - from)
            * slopes.iter().zip(weights).map(|(slope, weight)| weight * slope[state]).sum::<f64>()
    };
    let mut reached = Vec::new();
    for (weights, node) in STAGES.into_iter().zip(NODES) {
        reached = (0..states.len())
            .map(|state| states[state] + change(&slopes, weights, state))
            .collect();
        instance.set_time_and_states(
            if node == 1.0 { to } else { from + node * (to - from) },
            &reached,
        )?;
        let mut slope = vec![0.0; states.len()];
        instance.get_numbers(Numbers::Derivatives, &mut slope)?;
        slopes.push(slope);
    }
    let errors = (0..states.len()).map(|state| change(&slopes, &ERROR, state)).collect();
    Ok(Step { states: reached, errors })
}
