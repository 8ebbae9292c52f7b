//! Why a run scales, or does not.

use core::fmt;

use serde::{Deserialize, Serialize};

/// With fewer transitions than this for each worker in a window, the exchanges cost about as much as the work.
const FEW_TRANSITIONS: f64 = 1000.0;
const MANY_CROSS: f64 = 0.3;
const POOR_BALANCE: f64 = 0.8;

/// How well a [`Partitioned`](super::Partitioned) run has gone so far. As text it also says what to mend.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub(super) workers: usize,
    pub(super) counts: Counts,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Counts {
    pub windows: u64,
    /// The transitions of the busiest worker of each window.
    pub of_the_busiest: u64,
    pub transitions: u64,
    pub sent: u64,
    pub crossed: u64,
}

impl Counts {
    /// Adds what another worker did in the same windows.
    pub(super) fn beside(self, other: Self) -> Self {
        Self { windows: self.windows, of_the_busiest: self.of_the_busiest, ..self.then(other) }
    }

    /// Adds later windows.
    pub(super) fn then(self, later: Self) -> Self {
        Self {
            windows: self.windows + later.windows,
            of_the_busiest: self.of_the_busiest + later.of_the_busiest,
            transitions: self.transitions + later.transitions,
            sent: self.sent + later.sent,
            crossed: self.crossed + later.crossed,
        }
    }
}

impl Summary {
    /// The number of workers.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// How often the workers have run side by side, and then waited for each other.
    pub fn windows(&self) -> u64 {
        self.counts.windows
    }

    /// The transitions of all members. A member that is a coupled model takes one in each step in which it is active.
    pub fn transitions(&self) -> u64 {
        self.counts.transitions
    }

    /// The mean number of transitions in a window, on all workers together.
    fn transitions_per_window(&self) -> f64 {
        self.counts.transitions as f64 / self.counts.windows.max(1) as f64
    }

    /// The share of the members' messages on links that went to another worker, from 0 to 1.
    pub fn crossing(&self) -> f64 {
        self.counts.crossed as f64 / self.counts.sent.max(1) as f64
    }

    /// The mean worker's transitions over the busiest one's, window by window. It is 1 if all have as much to do,
    /// and the run is at best `balance × workers` times faster than on one.
    pub fn balance(&self) -> f64 {
        match self.counts.of_the_busiest {
            0 => 1.0,
            busiest => self.counts.transitions as f64 / (busiest as f64 * self.workers as f64),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "workers: {}, windows: {}, transitions in a window: {:.0}, messages that cross: {:.1}%, balance: {:.0}%",
            self.workers,
            self.windows(),
            self.transitions_per_window(),
            100.0 * self.crossing(),
            100.0 * self.balance()
        )?;
        let advice = [
            (
                self.transitions_per_window() < FEW_TRANSITIONS * self.workers as f64,
                "a window has little to do; it takes a larger model, a longer least delay or fewer workers",
            ),
            (
                self.crossing() > MANY_CROSS,
                "many messages cross; assign members that send to each other to one worker",
            ),
            (
                self.balance() < POOR_BALANCE,
                "workers wait for the busiest; spread the members that are active at one time",
            ),
        ];
        let mut due =
            advice.iter().filter(|(applies, _)| *applies && self.workers > 1 && self.windows() > 0);
        due.try_for_each(|(_, advice)| write!(f, "\nnote: {advice}"))
    }
}
