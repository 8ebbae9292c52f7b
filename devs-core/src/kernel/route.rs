//! The pieces that generated rules and arrows move messages with.

use crate::error::{Cause, Error, Result};
use crate::{Bag, Port, Segment};

/// Stands among a model's inputs under the name of each output, and the other way round, so that
/// an arrow in the wrong direction is told so and not that the port is unknown.
#[derive(Clone, Copy)]
pub struct WrongWay;

/// A port that messages are taken from.
#[diagnostic::on_unimplemented(
    message = "this port faces the wrong way: nothing can be received from it here",
    label = "wrong direction",
    note = "an arrow starts at an output of a component, or at an input of `self`"
)]
pub trait Outlet {
    type Message;

    /// Starts to empty the port.
    fn first(&mut self) -> Option<Self::Message>;

    /// Goes on to empty it. `position` starts at 0.
    fn after(&mut self, position: &mut usize) -> Option<Self::Message>;

    /// See `Port::assume_empty`.
    fn assume_empty(&mut self);
}

impl<T, const RESERVE: usize> Outlet for Port<T, RESERVE> {
    type Message = T;

    #[inline]
    fn first(&mut self) -> Option<T> {
        self.take(0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after(&mut self, position: &mut usize) -> Option<T> {
        self.take_after(position)
    }

    #[inline]
    fn assume_empty(&mut self) {
        Port::assume_empty(self);
    }
}

/// The one place where an arrow that starts at the wrong kind of port shows.
#[inline]
pub fn outlet<P: Outlet>(port: &mut P) -> &mut P {
    port
}

/// A port that messages are put in.
#[diagnostic::on_unimplemented(
    message = "this port faces the wrong way: nothing can be sent to it here",
    label = "wrong direction",
    note = "an arrow leads to an input of a component, or to an output of `self`"
)]
pub trait Inlet {
    type Message;

    fn put(&mut self, message: Self::Message);
}

impl<T, const RESERVE: usize> Inlet for Port<T, RESERVE> {
    type Message = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, message: T) {
        self.send(message);
    }
}

/// The one place where an arrow that leads to the wrong kind of port shows.
#[inline]
pub fn inlet<P: Inlet>(port: &mut P) -> &mut P {
    port
}

/// A message on its way to one of several receivers. Only the last one is given the original.
pub enum Parcel<'a, T> {
    Lent(&'a T),
    Given(T),
}

impl<'a, T> Parcel<'a, T> {
    /// Lends the message if it is `wanted_later`, and else gives it away.
    #[inline]
    pub fn of(message: &'a mut Option<T>, wanted_later: bool) -> Self {
        let parcel = if wanted_later {
            message.as_ref().map(Self::Lent)
        } else {
            message.take().map(Self::Given)
        };
        parcel.expect("only the last receiver takes a message")
    }

    #[inline]
    pub fn get(&self) -> &T {
        match self {
            Self::Lent(message) => message,
            Self::Given(message) => message,
        }
    }

    #[inline]
    pub fn open(self) -> T
    where
        T: Clone,
    {
        match self {
            Self::Lent(message) => message.clone(),
            Self::Given(message) => message,
        }
    }
}

/// Delivers `parcel` once for each of `receivers`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn spread<I: IntoIterator, T>(
    receivers: I,
    parcel: Parcel<'_, T>,
    mut deliver: impl FnMut(I::Item, Parcel<'_, T>) -> Result<()>,
) -> Result<()> {
    let mut receivers = receivers.into_iter();
    let Some(mut receiver) = receivers.next() else { return Ok(()) };
    for following in receivers {
        deliver(receiver, Parcel::Lent(parcel.get()))?;
        receiver = following;
    }
    deliver(receiver, parcel)
}

/// Fails if an arrow within the collection `name` leads from a member to itself.
#[inline]
pub fn not_itself(
    sender: usize,
    receiver: usize,
    name: &'static str,
    arrow: &'static str,
) -> Result<()> {
    if sender == receiver {
        return Err(Error::new(Cause::SelfLoop { arrow }).within(Segment::member(name, sender)));
    }
    Ok(())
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
