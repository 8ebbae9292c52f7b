//! How far a long search has come.

use std::format;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};

const FIRST_SHOWN: Duration = Duration::from_secs(1);
const REDRAWN: Duration = Duration::from_millis(200);

/// A line on standard error. indicatif draws it only on a terminal.
pub(super) struct Progress {
    start: Instant,
    next_drawn: Duration,
    line: Option<ProgressBar>,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self { start: Instant::now(), next_drawn: FIRST_SHOWN, line: None }
    }

    /// Shows these counts if that is due, and returns how long the search has taken.
    pub(super) fn update(&mut self, states: usize, waiting: usize, depth: u64) -> Duration {
        let elapsed = self.start.elapsed();
        if elapsed >= self.next_drawn {
            self.next_drawn = elapsed + REDRAWN;
            let [states, waiting] = [states, waiting].map(|count| HumanCount(count as u64));
            let line = self.line.get_or_insert_with(ProgressBar::new_spinner);
            line.set_message(format!(
                "{states} states, of which {waiting} wait; {depth} steps deep"
            ));
            line.tick();
        }
        elapsed
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.line.iter().for_each(ProgressBar::finish_and_clear);
    }
}
