//! Teaches timeouts, exact time, a generic model, the choice of δcon, and the proof of a protocol.
//!
//! The sender repeats a frame until it is acknowledged. If the timeout equals the round trip, the
//! acknowledgement arrives exactly at the deadline, and must count as in time. That takes three
//! things: `Ticks`, so that the two times are equal; `external_first`, or under Classic DEVS
//! `select`, so that the input comes first; and no λ on the waiting state, since λ runs before δcon.
//!
//! ```text
//! sender --frame--> forward --> receiver --> self.delivered
//!    ^------------ backward <--ack--+
//! ```

use std::collections::VecDeque;
use std::fmt::{self, Debug};

use devs_core::Formalism;
use devs_core::explore::{Explorable, Explore};
use devs_core::prelude::*;
use devs_core::random::{Stream, Streams};

#[derive(Clone, Copy, Debug, Explorable)]
struct Frame {
    bit: bool,
    payload: u32,
}

#[derive(Clone, Debug, Explorable)]
struct Sender {
    acknowledged: u32,
    total: u32,
    // It only grows, and nothing acts on it.
    #[explore(skip)]
    retries: u32,
    timeout: Ticks,
    state: Sending,
}

#[atomic(impl Sender)]
#[time(Ticks)]
#[inputs(ack: bool)]
#[outputs(frame: Frame)]
#[confluent(external_first)]
#[derive(Clone, Debug, Explorable)]
enum Sending {
    #[ta(0)]
    #[output(frame(Frame { bit: self.bit(), payload: self.acknowledged }))]
    #[internal(Waiting)]
    Ready,

    #[ta(self.timeout)]
    #[internal({ self.retries += 1; Ready })]
    #[external(ack(bit) if bit == self.bit() => { self.acknowledged += 1; self.next_frame() })]
    Waiting,

    Finished,
}

impl Sender {
    fn bit(&self) -> bool {
        self.acknowledged % 2 == 1
    }

    fn next_frame(&self) -> Sending {
        if self.acknowledged < self.total { Sending::Ready } else { Sending::Finished }
    }
}

#[derive(Clone, Explorable)]
struct Receiver {
    expected: bool,
    /// A fault, planted for a search to find: a frame that comes again is taken for a new one.
    ignores_the_bit: bool,
    delivered: u32,
    is_in_order: bool,
    state: Receiving,
}

#[atomic(impl Receiver)]
#[time(Ticks)]
#[inputs(frame: Frame)]
#[outputs(ack: bool, delivered: u32)]
#[derive(Clone, Debug, Explorable)]
enum Receiving {
    #[external(frame(frame) => Answering { frame })]
    Listening,

    #[ta(0)]
    #[output(ack(frame.bit))]
    #[output(delivered(frame.payload) if self.is_new(*frame))]
    #[internal({ let frame = *frame; self.take(frame); Listening })]
    Answering { frame: Frame },
}

impl Receiver {
    fn is_new(&self, frame: Frame) -> bool {
        frame.bit == self.expected || self.ignores_the_bit
    }

    fn take(&mut self, frame: Frame) {
        if self.is_new(frame) {
            self.is_in_order &= frame.payload == self.delivered;
            self.delivered += 1;
        }
        self.expected = !frame.bit;
    }
}

impl Debug for Receiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Receiver")
            .field("expected", &self.expected)
            .field("state", &self.state)
            .finish()
    }
}

/// Delays each message by the same time, or loses it.
#[derive(Clone, Explorable)]
struct Channel<M> {
    delay: Ticks,
    loss: f64,
    random: Stream,
    in_flight: VecDeque<Passage<M>>,
    state: Line,
}

/// The time at which a message arrives, and that message.
#[derive(Clone, Explorable)]
struct Passage<M>(#[explore(instant)] Ticks, M);

#[atomic(impl<M: Clone + Debug> Channel<M>)]
#[time(Ticks)]
#[inputs(enter: M)]
#[outputs(leave: M)]
// It reads the clock, but only the differences of its times matter.
#[independent_of(now)]
#[external(enter(message) => { self.accept(message, clock.now()); self.line(clock.now()) })]
#[derive(Clone, Debug, Explorable)]
enum Line {
    Quiet,

    #[ta(first_arrives_in)]
    #[output(leave(self.in_flight[0].1.clone()))]
    #[internal({ self.in_flight.pop_front(); self.line(clock.now()) })]
    Carrying {
        first_arrives_in: Ticks,
    },
}

impl<M> Channel<M> {
    fn new(delay: Ticks, loss: f64, random: Stream) -> Self {
        Self { delay, loss, random, in_flight: VecDeque::new(), state: Line::Quiet }
    }

    fn accept(&mut self, message: M, now: Ticks) {
        if !self.random.chance(self.loss) {
            self.in_flight.push_back(Passage(now + self.delay, message));
        }
    }

    fn line(&self, now: Ticks) -> Line {
        let first = self.in_flight.front();
        first.map_or(Line::Quiet, |&Passage(due, _)| Line::Carrying { first_arrives_in: due - now })
    }
}

impl<M: Debug> Debug for Channel<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passages =
            Vec::from_iter(self.in_flight.iter().map(|Passage(due, message)| (due, message)));
        f.debug_tuple("InFlight").field(&passages).finish()
    }
}

coupled! {
    /// A sender and a receiver, joined by two lossy channels.
    #[time(Ticks)]
    #[outputs(delivered: u32)]
    #[derive(Clone, Debug, Explorable)]
    pub struct Protocol {
        sender: Sender,
        forward: Channel<Frame>,
        receiver: Receiver,
        backward: Channel<bool>,
    }
    couplings {
        sender.frame -> forward.enter;
        forward.leave -> receiver.frame;
        receiver.ack -> backward.enter;
        backward.leave -> sender.ack;
        receiver.delivered -> self.delivered;
    }
    select { receiver, forward, backward, sender }
}

/// The parameters of a [`Protocol`].
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How many frames to send.
    pub frames: u32,
    /// The delay of each channel.
    pub delay: Ticks,
    /// How long the sender waits for an acknowledgement.
    pub timeout: Ticks,
    /// The probability, from 0 to 1, that a channel loses a message.
    pub loss: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { frames: 3, delay: Ticks(5), timeout: Ticks(10), loss: 0.3 }
    }
}

impl Protocol {
    /// The protocol before its first frame.
    ///
    /// # Panics
    ///
    /// If `loss` is not a probability.
    pub fn new(Settings { frames, delay, timeout, loss }: Settings) -> Self {
        assert!((0.0..=1.0).contains(&loss), "`loss` lies between 0 and 1");
        let mut sender =
            Sender { acknowledged: 0, total: frames, retries: 0, timeout, state: Sending::Ready };
        sender.state = sender.next_frame();
        let streams = Streams::new(1, 0);
        Self {
            sender,
            forward: Channel::new(delay, loss, streams.named("forward")),
            receiver: Receiver {
                expected: false,
                ignores_the_bit: false,
                delivered: 0,
                is_in_order: true,
                state: Receiving::Listening,
            },
            backward: Channel::new(delay, loss, streams.named("backward")),
        }
    }

    /// Plants a fault: the receiver takes a frame that comes again for a new one.
    #[must_use]
    pub fn with_careless_receiver(mut self) -> Self {
        self.receiver.ignores_the_bit = true;
        self
    }

    /// What the protocol must do, whichever messages are lost.
    pub fn requirements<F: Formalism>(self, formalism: F) -> Explore<'static, Self, F> {
        Explore::new(self, formalism)
            .always("each frame once and in order", |protocol| protocol.receiver.is_in_order)
            .always("only what has arrived is acknowledged", |protocol| {
                protocol.sender.acknowledged <= protocol.receiver.delivered
            })
            .reachable("all frames arrive", Self::has_finished)
            .no_deadlock_unless(Self::has_finished)
    }

    /// Whether every frame has been delivered and acknowledged.
    pub fn has_finished(&self) -> bool {
        matches!(self.sender.state, Sending::Finished)
            && self.receiver.delivered == self.sender.total
    }

    /// How many frames have been sent again.
    pub fn retries(&self) -> u32 {
        self.sender.retries
    }
}
