//! The delay that an arrow gives a message, and what its link allows.

use super::model::Link;
use crate::base::{AnyTime, Error, ErrorKind, Result, Time};
use crate::kernel::routing::messages::MemberIndex;
use crate::kernel::routing::origin::Origin;
use crate::ports::Message;

/// What can stand in `via link(..)`.
#[diagnostic::on_unimplemented(
    message = "a delay is a time in `{T}`, and not a `{Self}`",
    label = "not a time of this model"
)]
pub trait Delay<T>: Copy {
    /// The time of arrival, unless the delay is below `least`.
    fn arrival(self, now: T, least: T) -> Option<T>;

    /// The delay, for an error.
    fn length(self, now: T, least: T) -> T;
}

#[diagnostic::do_not_recommend]
impl<T: Time> Delay<T> for T {
    #[inline]
    fn arrival(self, now: T, least: T) -> Option<T> {
        (self >= least).then(|| now.saturating_after(self))
    }

    fn length(self, _: T, _: T) -> T {
        self
    }
}

/// The delay of an arrow that gives none.
#[derive(Clone, Copy, Debug)]
pub struct LeastDelay;

#[diagnostic::do_not_recommend]
impl<T: Time> Delay<T> for LeastDelay {
    #[inline]
    fn arrival(self, now: T, least: T) -> Option<T> {
        Some(now.saturating_after(least))
    }

    fn length(self, _: T, least: T) -> T {
        least
    }
}

/// The delay until this time, without a rounding.
#[cfg(all(feature = "cells", feature = "partition"))]
#[derive(Clone, Copy, Debug)]
pub(crate) struct At<T>(pub T);

#[cfg(all(feature = "cells", feature = "partition"))]
#[diagnostic::do_not_recommend]
impl<T: Time> Delay<T> for At<T> {
    #[inline]
    fn arrival(self, now: T, least: T) -> Option<T> {
        now.deadline_after(least).is_some_and(|soonest| self.0 >= soonest).then_some(self.0)
    }

    fn length(self, now: T, _: T) -> T {
        self.0.since(now)
    }
}

/// When a message arrives that is given to the link `name` at `now`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn arrival_time<M: Message, T: Time, I: MemberIndex>(
    link: &Link<M, T, I>,
    name: &'static str,
    (from, to): (Origin, I),
    now: T,
    delay: impl Delay<T>,
) -> Result<T> {
    match delay.arrival(now, link.plain_delay) {
        Some(time) if time > now && time < T::INFINITY => Ok(time),
        _ => arrival_without_lookahead(link, name, (from, to), now, delay),
    }
}

#[inline(never)]
fn arrival_without_lookahead<M: Message, T: Time, I: MemberIndex>(
    link: &Link<M, T, I>,
    name: &'static str,
    (from, to): (Origin, I),
    now: T,
    delay: impl Delay<T>,
) -> Result<T> {
    let length = delay.length(now, link.least);
    match delay.arrival(now, link.least).filter(|time| length >= T::ZERO && *time < T::INFINITY) {
        Some(time) if link.least <= T::ZERO && !link.crosses(from, to) => Ok(time),
        arrival => Err(refusal(name, link.least, length, arrival.is_some())),
    }
}

impl<M: Message, T: Time, I: MemberIndex> Link<M, T, I> {
    /// Whether another worker of a partitioned run has to be given this message.
    #[inline]
    fn crosses(&self, _from: Origin, _to: I) -> bool {
        #[cfg(feature = "partition")]
        if let Some(crossing) = &self.crossing {
            return _from != Origin::OUTSIDE && !crossing.is_here(_to);
        }
        false
    }
}

#[cold]
#[inline(never)]
fn refusal<T: Time>(name: &str, least: T, delay: T, is_a_time: bool) -> Error {
    let is_finite = delay >= T::ZERO && delay < T::INFINITY;
    let is_too_short =
        !is_a_time && is_finite && delay.partial_cmp(&least).is_none_or(|order| order.is_lt());
    let has_lookahead = least > T::ZERO;
    let [least, delay]: [AnyTime; 2] = [least.into(), delay.into()];
    let invalid = |why| {
        Error::stated(
            ErrorKind::InvalidDelay,
            format_args!("a message on the link `{name}` has a delay of {delay}, {why}"),
        )
    };
    if !is_finite {
        invalid(format_args!("but a delay is finite and not negative"))
    } else if is_too_short {
        invalid(format_args!("which is below the link's least delay of {least}"))
    } else if !is_a_time {
        invalid(format_args!("which puts its arrival past the largest finite time"))
    } else if has_lookahead {
        invalid(format_args!(
            "which is too small to move an `f64` clock this far from 0; count time in `Ticks`"
        ))
    } else {
        Error::stated(
            ErrorKind::Partition,
            format_args!(
                "the link `{name}` has a least delay of {least}, but leads to another worker; give it a positive \
                 one, or assign both ends to one worker"
            ),
        )
    }
}
