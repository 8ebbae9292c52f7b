//! What a transition does to a model's timer.

/// What δext or δcon does to the model's timer.
///
/// From δcon, whose deadline has just passed, `Keep` and `Ignore` mean `Restart`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deadline<T = f64> {
    /// The next event is `ta` from now.
    Restart,
    /// The deadline stays exactly, and the elapsed time starts again from 0.
    Keep,
    /// Nothing changes, not even the elapsed time.
    Ignore,
    /// The next event is at this time. It is absolute because, in floating point,
    /// `now + (deadline - now)` need not be `deadline`.
    At(T),
    /// Carries a `ta` that was asked for in the middle of a bag, and is invalid, to the kernel.
    #[doc(hidden)]
    __InvalidTa(T),
}
