//! Teaches timeouts, exact time, a generic model, and the choice of δcon.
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

use devs_core::prelude::*;
use devs_core::random::rand_distr::{Bernoulli, Distribution};
use devs_core::random::{Stream, Streams};

#[derive(Clone, Copy, Debug)]
struct Frame {
    bit: bool,
    payload: u32,
}

#[derive(Debug)]
struct Sender {
    acknowledged: u32,
    total: u32,
    retries: u32,
    timeout: Ticks,
    state: Sending,
}

#[atomic(impl Sender)]
#[time(Ticks)]
#[inputs(ack: bool)]
#[outputs(frame: Frame)]
#[confluent(external_first)]
#[derive(Debug)]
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

#[derive(Debug)]
struct Receiver {
    expected: bool,
    state: Receiving,
}

#[atomic(impl Receiver)]
#[time(Ticks)]
#[inputs(frame: Frame)]
#[outputs(ack: bool, delivered: u32)]
#[derive(Debug)]
enum Receiving {
    #[external(frame(frame) => Answering { frame })]
    Listening,

    #[ta(0)]
    #[output(ack(frame.bit))]
    #[output(delivered(frame.payload) if frame.bit == self.expected)]
    #[internal({ self.expected = !frame.bit; Listening })]
    Answering { frame: Frame },
}

/// Delays each message by the same time, or loses it.
struct Channel<M> {
    delay: Ticks,
    loss: Bernoulli,
    random: Stream,
    /// Each message on its way, with the time of its arrival.
    in_flight: VecDeque<(Ticks, M)>,
    state: Line,
}

#[atomic(impl<M: Clone + Debug> Channel<M>)]
#[time(Ticks)]
#[inputs(enter: M)]
#[outputs(leave: M)]
#[external(enter(message) => { self.accept(message, clock.now()); self.line(clock.now()) })]
#[derive(Debug)]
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
    fn new(delay: Ticks, loss: Bernoulli, random: Stream) -> Self {
        Self { delay, loss, random, in_flight: VecDeque::new(), state: Line::Quiet }
    }

    fn accept(&mut self, message: M, now: Ticks) {
        if !self.loss.sample(&mut self.random) {
            self.in_flight.push_back((now + self.delay, message));
        }
    }

    fn line(&self, now: Ticks) -> Line {
        let first = self.in_flight.front();
        first.map_or(Line::Quiet, |&(due, _)| Line::Carrying { first_arrives_in: due - now })
    }
}

impl<M: Debug> Debug for Channel<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("InFlight").field(&self.in_flight).finish()
    }
}

coupled! {
    /// A sender and a receiver, joined by two lossy channels.
    #[time(Ticks)]
    #[outputs(delivered: u32)]
    #[derive(Debug)]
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
        let loss = Bernoulli::new(loss).expect("`loss` lies between 0 and 1");
        let mut sender =
            Sender { acknowledged: 0, total: frames, retries: 0, timeout, state: Sending::Ready };
        sender.state = sender.next_frame();
        let streams = Streams::new(1, 0);
        Self {
            sender,
            forward: Channel::new(delay, loss, streams.named("forward")),
            receiver: Receiver { expected: false, state: Receiving::Listening },
            backward: Channel::new(delay, loss, streams.named("backward")),
        }
    }

    /// How many frames have been sent again.
    pub fn retries(&self) -> u32 {
        self.sender.retries
    }
}
