//! Ties and bags in a random order.

use core::fmt;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Dxsm;

use super::tracing::Contexts;
use crate::base::{AnyTime, Formalism, Path, TraceError};
use crate::event::Note;
use crate::kernel::traits::{Order, Steering};

/// Which orders of a run are left to chance, for [`Simulator::shuffled`](crate::Simulator::shuffled). The
/// default leaves all to the model.
///
/// The orders of an instant depend on the seed and the time, and not on the model's own random streams.
///
/// ```
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// let mut sim = Simulator::classic(Lamp::On)?.shuffled(devs_core::Shuffle::ties(7));
/// sim.run()?;
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shuffle {
    ties: bool,
    bags: bool,
    seed: u64,
}

impl Shuffle {
    /// Under Classic DEVS, a random one of the imminent components acts in place of the one that `select`
    /// picks, at every level. Each step then takes time in proportion to the number that tie.
    pub const fn ties(seed: u64) -> Self {
        Self { ties: true, bags: false, seed }
    }

    /// An atomic model gets the messages on each of its ports in a random order.
    pub const fn bags(seed: u64) -> Self {
        Self { ties: false, bags: true, seed }
    }

    /// Both [`ties`](Self::ties) and [`bags`](Self::bags).
    pub const fn both(seed: u64) -> Self {
        Self { ties: true, bags: true, seed }
    }
}

impl fmt::Display for Shuffle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match (self.ties, self.bags) {
            (false, false) => return f.write_str("the model's own order"),
            (true, false) => "ties",
            (false, true) => "bags",
            (true, true) => "ties and bags",
        };
        write!(f, "{what} shuffled by seed {}", self.seed)
    }
}

/// Stands for the tracer `Tr` in the type of a [shuffled](crate::Simulator::shuffled) simulator.
#[derive(Clone, Debug)]
pub struct Shuffled<Tr> {
    pub(super) tracer: Tr,
    picker: Picker,
}

impl<Tr> Shuffled<Tr> {
    pub(super) fn new(tracer: Tr, shuffle: Shuffle) -> Self {
        Self { tracer, picker: Picker { shuffle, instant: 0, random: None } }
    }
}

#[derive(Clone, Debug)]
struct Picker {
    shuffle: Shuffle,
    /// The bits of the time.
    instant: u64,
    /// Each instant seeds its own, so that a run which is resumed between two goes on as it would have.
    random: Option<Pcg64Dxsm>,
}

impl Picker {
    fn move_to(&mut self, now: AnyTime) {
        let instant = match now {
            AnyTime::Real(time) => time.to_bits(),
            AnyTime::Ticks(time) => time.0.cast_unsigned(),
        };
        if instant != self.instant {
            self.instant = instant;
            self.random = None;
        }
    }
}

impl Steering for Picker {
    fn decides(&self, order: Order) -> bool {
        match order {
            Order::Tie => self.shuffle.ties,
            Order::Bag => self.shuffle.bags,
        }
    }

    fn pick(&mut self, _: Order, among: usize) -> usize {
        let random = self.random.get_or_insert_with(|| {
            let scrambled = Pcg64Dxsm::seed_from_u64(self.shuffle.seed).next_u64();
            Pcg64Dxsm::seed_from_u64(scrambled ^ self.instant)
        });
        // Not rand's own way to a range, which may change between its versions.
        (random.next_u64() % among as u64) as usize
    }
}

impl<Tr: Contexts> Contexts for Shuffled<Tr> {
    type Context<'a, F: Formalism>
        = Tr::SteeredContext<'a, F>
    where
        Tr: 'a;

    fn context<'a, F: Formalism>(
        &'a mut self,
        path: &'a mut Path,
        now: AnyTime,
    ) -> Self::Context<'a, F> {
        self.picker.move_to(now);
        self.tracer.steered_context(path, now, &mut self.picker)
    }

    type SteeredContext<'a, F: Formalism>
        = Tr::SteeredContext<'a, F>
    where
        Tr: 'a;

    fn steered_context<'a, F: Formalism>(
        &'a mut self,
        path: &'a mut Path,
        now: AnyTime,
        steering: &'a mut (dyn Steering + 'static),
    ) -> Self::SteeredContext<'a, F> {
        self.tracer.steered_context(path, now, steering)
    }

    fn pause(&mut self, now: AnyTime) -> Result<(), TraceError> {
        self.tracer.pause(now)
    }

    fn note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        self.tracer.note(note)
    }
}
