//! A progress bar on standard error, for a run that takes a while.

use std::format;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::background::repeat_during;

const FIRST_SHOWN: Duration = Duration::from_secs(1);
const REDRAWN: Duration = Duration::from_millis(200);
const LENGTH: u64 = 1000;

/// The simulated time. The run only stores it, and another thread draws it.
#[derive(Default)]
pub(super) struct Progress(AtomicU64);

impl Progress {
    #[inline]
    pub(super) fn reach(&self, now: f64) {
        self.0.store(now.to_bits(), Ordering::Relaxed);
    }

    /// Does `run`, and shows how far it is towards `until`. indicatif draws only on a terminal.
    pub(super) fn during<R>(&self, until: f64, run: impl FnOnce() -> R) -> R {
        let template =
            if until.is_finite() { "{wide_bar} {msg}, {eta} left" } else { "{spinner} {msg}" };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(LENGTH).with_style(style);
        let draw = || {
            let now = f64::from_bits(self.0.load(Ordering::Relaxed));
            bar.set_message(format!("time {now:.2}"));
            bar.set_position((now / until * LENGTH as f64) as u64);
        };
        let outcome = repeat_during(FIRST_SHOWN, REDRAWN, draw, run);
        bar.finish_and_clear();
        outcome
    }
}
