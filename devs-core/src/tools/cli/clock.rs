//! The wall clock of `--real-time`, which hears pauses and the keyboard.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::keyboard::Keyboard;
use super::pause::Pause;
use crate::run::realtime::{Signal, WallClock};

/// How often a sleeping run looks whether it is to pause.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

/// Not a `SystemClock`, whose handle reaches another thread only if the inputs are `Send`.
pub(super) struct Clock<'a, X> {
    start: Instant,
    pause: Option<&'a Pause>,
    /// It goes at the end of standard input.
    keyboard: Option<Keyboard<X>>,
}

impl<'a, X> Clock<'a, X> {
    pub(super) fn new(pause: Option<&'a Pause>, keyboard: Option<Keyboard<X>>) -> Self {
        Self { start: Instant::now(), pause, keyboard }
    }

    fn stop(&self) -> Option<(Duration, Signal<X>)> {
        self.pause?.is_requested().then(|| (self.start.elapsed(), Signal::Stop))
    }

    fn next_sleep(&self, deadline: Duration) -> Duration {
        deadline.saturating_sub(self.start.elapsed()).min(LONGEST_SLEEP)
    }
}

impl<X: Default> WallClock for Clock<'_, X> {
    type Inputs = X;

    fn now(&mut self) -> Duration {
        self.start.elapsed()
    }

    fn wait(&mut self, deadline: Option<Duration>) -> Option<(Duration, Signal<X>)> {
        while let Some(keyboard) = &self.keyboard {
            if let Some(stop) = self.stop() {
                return Some(stop);
            }
            match keyboard.wait(self.next_sleep(deadline.unwrap_or(Duration::MAX))) {
                Ok(Some(x)) => return Some((self.now(), Signal::Input(x))),
                Err(RecvTimeoutError::Disconnected) => self.keyboard = None,
                Err(RecvTimeoutError::Timeout) if deadline.is_some() => return None,
                Ok(None) | Err(RecvTimeoutError::Timeout) => {}
            }
        }
        std::thread::sleep(self.next_sleep(deadline?));
        self.stop()
    }
}
