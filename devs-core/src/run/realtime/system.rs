//! The operating system's clock, and signals from other threads.

use std::fmt;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::clock::{Signal, WallClock};

/// The system's monotonic clock, for a model with the inputs `X`.
#[derive(Debug)]
pub struct SystemClock<X> {
    start: Instant,
    signals: Receiver<(Duration, Signal<X>)>,
}

/// The way from any thread to a run that a [`SystemClock`] paces. Each signal wakes it at once.
///
/// Every method returns an error if the clock has been dropped.
#[derive(Debug)]
pub struct Handle<X> {
    start: Instant,
    signals: Sender<(Duration, Signal<X>)>,
}

impl<X> SystemClock<X> {
    /// A clock, and a handle to it. While there is a handle, a passive model waits for input.
    pub fn new() -> (Self, Handle<X>) {
        let start = Instant::now();
        let (sender, receiver) = mpsc::channel();
        (Self { start, signals: receiver }, Handle { start, signals: sender })
    }
}

impl<X> WallClock for SystemClock<X> {
    type Inputs = X;

    fn now(&mut self) -> Duration {
        self.start.elapsed()
    }

    fn wait(&mut self, deadline: Option<Duration>) -> Option<(Duration, Signal<X>)> {
        let Some(deadline) = deadline else { return self.signals.recv().ok() };
        let left = || deadline.saturating_sub(self.start.elapsed());
        let received = self.signals.recv_timeout(left());
        if let Err(RecvTimeoutError::Disconnected) = received {
            std::thread::sleep(left());
        }
        received.ok()
    }
}

impl<X> Handle<X> {
    /// Injects what `send` sends, at the simulated time that matches this instant.
    pub fn send(&self, send: impl FnOnce(&mut X)) -> Result<(), Disconnected>
    where
        X: Default,
    {
        let mut inputs = X::default();
        send(&mut inputs);
        self.signal(Signal::Input(inputs))
    }

    /// Holds simulated time.
    pub fn pause(&self) -> Result<(), Disconnected> {
        self.signal(Signal::Pause)
    }

    /// Goes on from there, without a jump.
    pub fn resume(&self) -> Result<(), Disconnected> {
        self.signal(Signal::Resume)
    }

    /// Has the pacer return.
    pub fn stop(&self) -> Result<(), Disconnected> {
        self.signal(Signal::Stop)
    }

    fn signal(&self, signal: Signal<X>) -> Result<(), Disconnected> {
        self.signals.send((self.start.elapsed(), signal)).map_err(|_| Disconnected)
    }
}

impl<X> Clone for Handle<X> {
    fn clone(&self) -> Self {
        Self { start: self.start, signals: self.signals.clone() }
    }
}

/// The clock of a [`Handle`] has been dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disconnected;

impl fmt::Display for Disconnected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the run has ended")
    }
}

impl std::error::Error for Disconnected {}
