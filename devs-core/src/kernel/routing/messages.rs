//! The pieces that generated rules and arrows move messages with.

use core::fmt::Debug;
use core::ops::Range;

use crate::base::{Cause, Error, Result, Segment};
use crate::kernel::components::inboxes::out_of_range;
use crate::kernel::type_checks::Fits;
use crate::ports::{Bag, Port};

/// Starts to empty `port`: its first message, and the positions of the others.
#[inline]
pub fn first<T, const RESERVE: usize>(port: &mut Port<T, RESERVE>) -> (Option<T>, Range<usize>) {
    port.open()
}

/// Goes on to empty `port`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn after<T, const RESERVE: usize>(
    port: &mut Port<T, RESERVE>,
    positions: &mut Range<usize>,
) -> Option<T> {
    port.take(positions.next()?)
}

/// Empties `port` into `rules`. A lone message gets a copy of them without a loop.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn receive<T, const RESERVE: usize>(port: &mut Port<T, RESERVE>, mut rules: impl FnMut(T)) {
    let (Some(mut message), mut positions) = port.open() else { return };
    if positions.is_empty() {
        return rules(message);
    }
    loop {
        rules(message);
        let Some(next) = after(port, &mut positions) else { return };
        message = next;
    }
}

#[inline]
pub fn has_spilled<T, const RESERVE: usize>(port: &Port<T, RESERVE>) -> bool {
    port.has_spilled()
}

#[inline]
pub fn swap_spill<T, const RESERVE: usize>(
    port: &mut Port<T, RESERVE>,
    other: &mut Port<T, RESERVE>,
) {
    port.swap_spill(other);
}

/// Sends a message along an arrow without Z. The first argument only gives [`Fits`] its `U`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn forward<T, U, const RESERVE: usize>(
    _: U,
    port: &mut Port<T, RESERVE>,
    message: impl Fits<T, U>,
) {
    port.send(message.fit());
}

/// A message on its way to one of several receivers. Only the last one is given the original.
#[derive(Debug)]
pub enum SharedMessage<'a, T> {
    Borrowed(&'a T),
    Owned(T),
}

impl<'a, T> SharedMessage<'a, T> {
    /// Lends the message if it is `wanted_later`, and else gives it away.
    #[inline]
    pub fn of(message: &'a mut Option<T>, wanted_later: bool) -> Self {
        let shared = if wanted_later {
            message.as_ref().map(Self::Borrowed)
        } else {
            message.take().map(Self::Owned)
        };
        shared.expect("only the last receiver takes a message")
    }

    #[inline]
    pub fn get(&self) -> &T {
        match self {
            Self::Borrowed(message) => message,
            Self::Owned(message) => message,
        }
    }

    #[inline]
    pub fn into_owned(self) -> T
    where
        T: Clone,
    {
        match self {
            Self::Borrowed(message) => message.clone(),
            Self::Owned(message) => message,
        }
    }
}

/// Delivers `shared` once for each of `receivers`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn spread<I: IntoIterator, T>(
    receivers: I,
    shared: SharedMessage<'_, T>,
    mut deliver: impl FnMut(I::Item, SharedMessage<'_, T>) -> Result<()>,
) -> Result<()> {
    let mut receivers = receivers.into_iter();
    let Some(mut receiver) = receivers.next() else { return Ok(()) };
    for following in receivers {
        deliver(receiver, SharedMessage::Borrowed(shared.get()))?;
        receiver = following;
    }
    deliver(receiver, shared)
}

/// What names a member at the end of an arrow: an index, or a pool's key.
pub trait MemberIndex: Copy + PartialEq + Debug {
    fn in_path(self) -> usize;
}

impl MemberIndex for usize {
    #[inline]
    fn in_path(self) -> usize {
        self
    }
}

/// Fails if an arrow within the collection `name` leads from a member to itself.
#[inline]
pub fn not_itself<I: MemberIndex>(
    sender: I,
    receiver: I,
    name: &'static str,
    arrow: &'static str,
) -> Result<()> {
    if sender == receiver {
        return Err(
            Error::new(Cause::SelfLoop { arrow }).within(Segment::member(name, sender.in_path()))
        );
    }
    Ok(())
}

/// Fails unless the collection `name`, of this length, has `member`.
#[inline]
pub fn in_range(member: usize, len: usize, name: &'static str, arrow: &'static str) -> Result<()> {
    if member < len { Ok(()) } else { Err(out_of_range(name, member, len, arrow)) }
}

/// Keeps `section` out of its caller, in a model with many components.
#[inline(never)]
pub fn outlined(section: impl FnOnce() -> Result<()>) -> Result<()> {
    section()
}

/// What is left of `bag`, for a rule `port[bag]`.
#[inline]
pub fn rest_of<'a, T, const RESERVE: usize>(
    bag: &'a mut Bag<'_, T, RESERVE>,
) -> Bag<'a, T, RESERVE> {
    bag.split_off()
}

/// Lends the first message of `bag` to `test` by value, since that is how rules bind.
#[inline]
pub fn test_first<T, const RESERVE: usize>(
    bag: &mut Bag<'_, T, RESERVE>,
    test: impl FnOnce(T) -> (bool, T),
) -> bool {
    bag.next().map(test).is_some_and(|(passed, message)| {
        bag.put_back(message);
        passed
    })
}

/// A Fisher-Yates shuffle, in which picks of 0 leave the order as it is.
pub fn shuffle<T, const RESERVE: usize>(
    port: &mut Port<T, RESERVE>,
    pick: &mut dyn FnMut(usize) -> usize,
) {
    let len = port.len();
    for position in 0..len.saturating_sub(1) {
        port.swap(position, position + pick(len - position));
    }
}
