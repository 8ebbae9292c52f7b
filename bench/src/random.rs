//! The random numbers that the workloads' known counts come from.

use serde::{Deserialize, Serialize};

/// Xorshift64 with the shifts 13, 7 and 17.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stream(u64);

impl Stream {
    pub fn new(number: usize) -> Self {
        let mut stream = Self((number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        stream.uniform();
        stream.uniform();
        stream
    }

    pub fn of_source() -> Self {
        Self::new(1)
    }

    pub fn of_server() -> Self {
        Self::new(2)
    }

    pub fn uniform(&mut self) -> f64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        ((self.0 >> 12) as f64 + 0.5) / (1_u64 << 52) as f64
    }

    pub fn exponential(&mut self, mean: f64) -> f64 {
        -mean * self.uniform().ln()
    }

    pub fn ring_delay(&mut self) -> f64 {
        0.5 + self.uniform()
    }
}
