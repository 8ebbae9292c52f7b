//! Real time, and the signals that reach a run through it.

use core::time::Duration;

/// Real time, and the way that the world reaches a run. Firmware implements it on a timer and its
/// interrupts.
pub trait WallClock {
    /// The inputs of the model.
    type Inputs;

    /// The time since any fixed instant. It never goes back.
    fn now(&mut self) -> Duration;

    /// Returns the oldest signal, with the time at which it was given. If none is there, sleeps until
    /// one comes or the clock reads `deadline`. To wake early with `None` does no harm.
    ///
    /// Without a deadline, `None` says that no signal can come any more.
    fn wait(&mut self, deadline: Option<Duration>) -> Option<(Duration, Signal<Self::Inputs>)>;
}

/// What the world can tell a paced run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Signal<X> {
    /// Inject these inputs, at the simulated time that matches the signal's.
    Input(X),
    /// Hold simulated time. Inputs are still injected, and no event happens.
    Pause,
    /// Go on from there.
    Resume,
    /// Return to the caller.
    Stop,
}
