//! A waiting process as data, and what its lowered code needs for loops and for `?`.

use std::convert::Infallible;
use std::fmt::DebugStruct;
use std::ops::{ControlFlow, Range, RangeFrom};

/// The wait that a process is at, with the locals that it needs afterwards.
pub trait Frame {
    fn position(&self) -> Position;

    fn locals(&self, shown: &mut DebugStruct<'_, '_>);
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub process: &'static &'static str,
    /// The source of the wait, unless the process has yet to run.
    pub wait: Option<&'static str>,
    pub is_interruptible: bool,
}

/// How one `async fn` stopped.
#[derive(Debug)]
pub enum Step<F, R> {
    Waiting(F),
    Returned(R),
    /// The whole process ends here, since it was cancelled or has failed.
    Aborted,
}

#[inline]
pub fn next_in_open<V: Copy>(next: &mut V) -> Option<V>
where
    RangeFrom<V>: Iterator<Item = V>,
{
    let mut range = *next..;
    let value = range.next();
    *next = range.start;
    value
}

#[inline]
pub fn next_in_range<V: Copy>(next: &mut V, end: V) -> Option<V>
where
    Range<V>: Iterator<Item = V>,
{
    let mut range = *next..end;
    let value = range.next();
    *next = range.start;
    value
}

#[inline]
pub fn next_in_inclusive<V: Copy + PartialEq>(
    next: &mut V,
    last: V,
    is_over: &mut bool,
) -> Option<V>
where
    Range<V>: Iterator<Item = V>,
{
    if *next == last {
        return (!std::mem::replace(is_over, true)).then_some(last);
    }
    next_in_range(next, last)
}

/// What `?` does, since the standard trait for it is not stable.
#[diagnostic::on_unimplemented(
    message = "`?` needs a `Result` or an `Option`, and this is `{Self}`"
)]
pub trait EarlyReturn {
    type Output;
    type Residual;

    fn branch(self) -> ControlFlow<Self::Residual, Self::Output>;
}

#[diagnostic::on_unimplemented(
    message = "`?` cannot leave an `async fn` that returns `{Self}`",
    label = "let the function return this kind of `Result` or `Option`"
)]
pub trait FromResidual<R> {
    fn from_residual(residual: R) -> Self;
}

impl<V, E> EarlyReturn for Result<V, E> {
    type Output = V;
    type Residual = Result<Infallible, E>;

    #[inline]
    fn branch(self) -> ControlFlow<Self::Residual, V> {
        self.map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)
    }
}

#[diagnostic::do_not_recommend]
impl<V, E, Own: From<E>> FromResidual<Result<Infallible, E>> for Result<V, Own> {
    #[inline]
    fn from_residual(Err(error): Result<Infallible, E>) -> Self {
        Err(error.into())
    }
}

impl<V> EarlyReturn for Option<V> {
    type Output = V;
    type Residual = Option<Infallible>;

    #[inline]
    fn branch(self) -> ControlFlow<Self::Residual, V> {
        self.map_or(ControlFlow::Break(None), ControlFlow::Continue)
    }
}

#[diagnostic::do_not_recommend]
impl<V> FromResidual<Option<Infallible>> for Option<V> {
    #[inline]
    fn from_residual(_: Option<Infallible>) -> Self {
        None
    }
}
