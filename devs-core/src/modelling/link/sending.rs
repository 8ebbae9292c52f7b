//! The delay that an arrow gives a message, and what its link allows.

use core::fmt;

use super::model::{Link, is_a_delay};
use crate::base::{Error, ErrorKind, Result, Segment, Time};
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

/// The names of a link, and of whoever gives it a message.
#[derive(Clone, Copy, Debug)]
pub struct SendingNames {
    /// The link's field.
    pub link: &'static str,
    /// The field of the sender with its index, if it has one. `None` is the coupled model itself.
    pub sender: Option<(&'static str, Option<usize>)>,
}

/// When a message arrives that is given to `link` at `now`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn arrival_time<M: Message, T: Time, I: MemberIndex>(
    link: &Link<M, T, I>,
    names: impl FnOnce() -> SendingNames,
    (from, to): (Origin, I),
    now: T,
    delay: impl Delay<T>,
) -> Result<T> {
    match delay.arrival(now, link.plain_delay) {
        Some(time) if time > now && time < T::INFINITY => Ok(time),
        _ => link.arrival_without_lookahead(&names(), (from, to), now, delay),
    }
}

impl<M: Message, T: Time, I: MemberIndex> Link<M, T, I> {
    #[inline(never)]
    fn arrival_without_lookahead(
        &self,
        names: &SendingNames,
        (from, to): (Origin, I),
        now: T,
        delay: impl Delay<T>,
    ) -> Result<T> {
        let length = delay.length(now, self.least);
        let invalid = |why: fmt::Arguments<'_>| {
            let (link, delay) = (names.link, length.into());
            Error::stated(
                ErrorKind::InvalidDelay,
                format_args!("a message on the link `{link}` has a delay of {delay}, {why}"),
            )
        };
        let error = match delay.arrival(now, self.least) {
            _ if !is_a_delay(length) => {
                invalid(format_args!("but a delay is finite and not negative"))
            }
            None => invalid(format_args!(
                "which is below the link's least delay of {}",
                self.least.into()
            )),
            Some(time) if time == T::INFINITY => {
                invalid(format_args!("which puts its arrival past the largest finite time"))
            }
            Some(_) if self.least > T::ZERO => invalid(format_args!(
                "which is too small to move an `f64` clock this far from 0; count time in `Ticks`"
            )),
            Some(_) if self.crosses(from, to) => Error::stated(
                ErrorKind::Partition,
                format_args!(
                    "the link `{}` has a least delay of 0, but leads to another worker; give it a positive one, or \
                     assign both ends to one worker",
                    names.link
                ),
            ),
            Some(time) => return Ok(time),
        };
        Err(match names.sender {
            Some((name, Some(index))) => error.within(Segment::member(name, index)),
            Some((name, None)) => error.within(Segment::named(name)),
            None => error,
        })
    }

    /// Whether another worker of a partitioned run has to be given this message.
    fn crosses(&self, _from: Origin, _to: I) -> bool {
        #[cfg(feature = "partition")]
        if let Some(crossing) = &self.crossing {
            return _from != Origin::OUTSIDE && !crossing.is_here(_to);
        }
        false
    }
}
