//! A link as an atomic model.

use alloc::vec::Vec;
use core::fmt;

use devs_macros::atomic;

use super::calendar::Calendar;
#[cfg(feature = "partition")]
use super::crossing::Crossing;
use super::envelope::Envelope;
use crate::base::{Clock, Deadline, Explorable, StateVector, Time};
use crate::kernel::routing::messages::{MemberIndex, after};
use crate::kernel::traits::Atomic;
use crate::ports::Message;

/// With more messages in flight, `Debug` gives only their number. A trace prints the state at each of them.
const MOST_LISTED: usize = 8;

/// The messages in flight on the arrows of a coupled model that go `via` it. See [`coupled!`](crate::coupled#links).
///
/// `M` is the message as its receiver gets it. Under `#[time(T)]` write `Link<M, T>`, and for a link that leads
/// to a pool `Link<M, T, Key>`.
///
/// ```
/// # use devs_core::prelude::*;
/// use devs_core::testing::Trial;
/// use devs_core::Link;
///
/// coupled! {
///     #[inputs(post: char)]
///     #[outputs(deliver: char)]
///     #[derive(Debug)]
///     struct Mail { van: Link<char> }
///     couplings { self.post -> self.deliver via van; }
/// }
///
/// let response = Trial::parallel(Mail { van: Link::new(2.0) }).input(1.0, |x| x.post.send('a')).run()?;
/// assert_eq!(response.on(|y| &y.deliver), [(3.0, 'a')]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[atomic(crate = crate)]
#[time(T)]
#[inputs(sent: Envelope<M, T, I>)]
#[outputs(arrived: Envelope<M, T, I>)]
#[independent_of(now, elapsed)]
#[derive(Clone)]
pub struct Link<M: Message, T: Time = f64, I: MemberIndex = usize> {
    pub(super) least: T,
    /// A delay from this on needs no closer look: the least if that is positive, and else none.
    pub(super) plain_delay: T,
    /// The times of its last transition, and of its next arrival.
    pub(super) last: T,
    pub(super) next: T,
    serial: u64,
    calendar: Calendar<Envelope<M, T, I>>,
    #[cfg(feature = "partition")]
    pub(super) crossing: Option<alloc::boxed::Box<Crossing<M, T, I>>>,
}

impl<M: Message, T: Time, I: MemberIndex> Link<M, T, I> {
    /// An empty link, on which no message takes less than `least_delay`. That is its lookahead, and the delay
    /// of an arrow that gives none.
    ///
    /// # Panics
    ///
    /// If `least_delay` is negative, infinite or NaN.
    #[track_caller]
    pub fn new(least_delay: T) -> Self {
        assert!(
            is_a_delay(least_delay),
            "the least delay of a link is finite and not negative, and not {least_delay}"
        );
        Self {
            least: least_delay,
            plain_delay: if least_delay > T::ZERO { least_delay } else { T::INFINITY },
            last: T::ZERO,
            next: T::INFINITY,
            serial: 0,
            calendar: Calendar::new(),
            #[cfg(feature = "partition")]
            crossing: None,
        }
    }

    /// The least time that a message takes.
    pub fn least_delay(&self) -> T {
        self.least
    }

    /// The messages in flight, each after its time of arrival and its receiver's index, in the order in which they
    /// will arrive. For a receiver that is no collection, the index is 0.
    pub fn in_flight(&self) -> impl ExactSizeIterator<Item = (T, I, &M)> {
        self.sorted().into_iter().map(|envelope| (envelope.at, envelope.to, &envelope.message))
    }

    pub(super) fn sorted(&self) -> Vec<&Envelope<M, T, I>> {
        let mut envelopes = Vec::from_iter(self.calendar.iter());
        envelopes.sort_unstable_by_key(|envelope| envelope.order());
        envelopes
    }

    /// Takes messages that were sent elsewhere, in the order of their sending or arrival.
    pub(crate) fn take_over(&mut self, envelopes: impl IntoIterator<Item = Envelope<M, T, I>>) {
        envelopes.into_iter().for_each(|envelope| self.keep(envelope));
    }

    /// Empties it, and gives the messages in the order of their arrival.
    pub(super) fn take_all(&mut self) -> Vec<Envelope<M, T, I>> {
        let envelopes = self.sorted().into_iter().cloned().collect();
        (self.calendar, self.next) = (Calendar::new(), T::INFINITY);
        envelopes
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keep(&mut self, envelope: Envelope<M, T, I>) {
        self.next = self.next.sooner(envelope.at);
        self.calendar.insert(Envelope { serial: self.serial, ..envelope });
        self.serial += 1;
    }

    /// Whether `x` has one message, which needs nothing more than to be kept.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_plain(&mut self, x: &LinkInputs<M, T, I>) -> bool {
        #[cfg(feature = "partition")]
        if let (Some(crossing), Some(first)) = (&mut self.crossing, x.sent.get(0)) {
            return x.sent.len() == 1 && crossing.lets_stay(first);
        }
        x.sent.len() == 1
    }

    #[inline(never)]
    fn accept_all(&mut self, x: &mut LinkInputs<M, T, I>) {
        let (mut next, mut positions) = x.sent.open();
        while let Some(envelope) = next {
            next = after(&mut x.sent, &mut positions);
            #[cfg(feature = "partition")]
            if let Some(crossing) = &mut self.crossing {
                let staying = crossing.sort_out(envelope);
                self.take_over(staying);
                continue;
            }
            self.keep(envelope);
        }
    }

    #[inline(never)]
    fn send_all_due(&self, y: &mut LinkOutputs<M, T, I>, now: T) {
        self.calendar.each_due(now.key(), |envelope| y.arrived.send(envelope.clone()));
        y.arrived.sort_by_key(Envelope::order);
    }
}

pub(super) fn is_a_delay<T: Time>(delay: T) -> bool {
    delay >= T::ZERO && delay < T::INFINITY
}

impl<M: Message, T: Time, I: MemberIndex> Atomic for Link<M, T, I> {
    /// Each message keeps the time that it had left at the link's last transition.
    fn start_at(&mut self, now: T) {
        let last = core::mem::replace(&mut self.last, now);
        if last != now {
            let later = |at: T| now.deadline_after(at.since(last)).unwrap_or(T::LATEST);
            let envelopes = self.take_all();
            self.take_over(
                envelopes
                    .into_iter()
                    .map(|envelope| Envelope { at: later(envelope.at), ..envelope }),
            );
        }
    }

    #[inline]
    fn ta(&self) -> T {
        self.next.since(self.last)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn output(&self, y: &mut Self::Outputs, clock: Clock<T>) {
        match self.calendar.only_due(clock.now().key()) {
            Some(envelope) => y.arrived.send(envelope.clone()),
            None => {
                // By value, or the outbox would have to lie in memory for a lone message too.
                let mut all = core::mem::take(y);
                self.send_all_due(&mut all, clock.now());
                *y = all;
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn internal(&mut self, clock: Clock<T>) {
        self.last = clock.now();
        self.next = T::from_key(self.calendar.remove_due(clock.now().key(), T::INFINITY.key()));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        self.last = clock.now();
        if self.is_plain(x)
            && let (Some(envelope), _) = x.sent.open()
        {
            self.keep(envelope);
        } else {
            self.accept_all(x);
        }
        Deadline::At(self.next)
    }

    #[inline(always)]
    fn __deadline(&self) -> Option<T> {
        Some(self.next)
    }
}

impl<M: Message + Explorable, T: Time, I: MemberIndex + Explorable> Explorable for Link<M, T, I> {
    fn describe(&self, state: &mut StateVector) {
        self.least.key().describe(state);
        state.list(self.sorted(), |envelope, state| {
            state.instant(envelope.at);
            (envelope.to, envelope.from.0.get(), &envelope.message).describe(state);
        });
    }
}

impl<M: Message, T: Time, I: MemberIndex> fmt::Debug for Link<M, T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.calendar.len() {
            ..=MOST_LISTED => f.debug_tuple("Link").field(&self.sorted()).finish(),
            len => write!(f, "Link({len} messages)"),
        }
    }
}
