//! A ball that is dropped from 10 m, and bounces.

use devs_core::continuous::equations;
use serde::{Deserialize, Serialize};

const GRAVITY: f64 = 9.81;
const RESTITUTION: f64 = 0.8;

equations! {
    /// A ball that is caught at its last bounce.
    #[outputs(
        /// The speed of each impact.
        impact: f64,
    )]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Ball {
        /// How many bounces are still to come.
        pub left: u32,
        /// The time of each bounce so far.
        pub bounces: Vec<f64>,
    }

    /// In metres.
    var height = 10.0;
    /// In metres a second, upwards.
    var velocity = 0.0;

    der(height) = velocity;
    der(velocity) = if self.left > 0 { -GRAVITY } else { 0.0 };

    #[output(impact(-velocity))]
    when self.left > 0 && height < 0.0 {
        self.left -= 1;
        self.bounces.push(time);
        height = 0.0;
        velocity = if self.left > 0 { -RESTITUTION * velocity } else { 0.0 };
    }
}

impl Ball {
    /// A ball that bounces this many times.
    pub fn new(bounces: u32) -> Self {
        Self { left: bounces, bounces: Vec::new() }
    }
}
