//! What a store and a level have in common.

use std::collections::VecDeque;
use std::vec::Vec;

use super::line::Line;
use crate::base::{Explorable, StateVector, Statistic, Time};
use crate::modelling::process::data::Entry;
use crate::modelling::stats::TimeWeighted;

/// A store or a level.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a `Store` nor a `Level`",
    label = "`get` and `put` need one of those",
    note = "a `Resource` has `seize` and `release`"
)]
pub trait Container {
    type Item;

    fn stock(&self) -> &Stock;

    fn stock_mut(&mut self) -> &mut Stock;

    fn offers(&mut self) -> &mut Offers<Self::Item>;

    /// How much room `item` takes.
    fn size(item: &Self::Item) -> f64;

    /// Keeps an item that the stock has counted.
    fn keep(&mut self, item: Self::Item);
}

/// All of a container but its items.
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Stock {
    pub(crate) content: TimeWeighted,
    pub(crate) capacity: f64,
    pub(crate) getters: Line,
    pub(crate) putters: Line,
    /// A level has none, since none of its getters lets another pass.
    pub(crate) round: Option<Round>,
    pub(crate) is_started: bool,
}

/// New items being shown to the getters of a store, one after the other.
#[derive(Clone, Debug, Default, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(crate) struct Round {
    /// How many of the last items some getter has yet to see.
    pub new_items: usize,
    /// The getters that wanted none of them.
    #[explore(skip)]
    pub passed: Vec<Entry>,
}

impl Stock {
    pub(super) fn new(capacity: f64, round: Option<Round>) -> Self {
        Self {
            content: TimeWeighted::default(),
            capacity,
            getters: Line::new(),
            putters: Line::new(),
            round,
            is_started: false,
        }
    }

    /// Whether its model has started it.
    pub fn is_started(&self) -> bool {
        self.is_started
    }

    #[inline]
    pub(crate) fn room(&self) -> f64 {
        self.capacity - self.content.level()
    }

    /// Whether `amount` can be had from `available`. Ten times 0.1 can be had from 1.
    #[inline]
    pub(crate) fn suffices(available: f64, amount: f64) -> bool {
        const ROUNDING: f64 = 1e-12;
        amount * (1.0 - ROUNDING) <= available
    }

    #[inline]
    pub(crate) fn add(&mut self, amount: f64, now: impl Time) {
        self.content.set(now, (self.content.level() + amount).clamp(0.0, self.capacity));
    }

    pub(crate) fn discard(&mut self, now: impl Time) {
        self.content.__discard_exactly_at(now.into());
        self.getters.discard(now);
        self.putters.discard(now);
    }
}

/// The items of those who wait to put them, by the order of their entries in the line.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offers<I> {
    offers: VecDeque<Offer<I>>,
    taken: usize,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Offer<I> {
    Open { order: u64, item: I },
    Taken { order: u64 },
}

impl<I> Offers<I> {
    pub(super) const fn new() -> Self {
        Self { offers: VecDeque::new(), taken: 0 }
    }

    /// Adds an offer, whose `order` is higher than any before.
    pub(crate) fn push(&mut self, order: u64, item: I) {
        self.offers.push_back(Offer::Open { order, item });
    }

    pub(crate) fn get(&self, order: u64) -> &I {
        let Offer::Open { item, .. } = &self.offers[self.position(order)] else { replaced() };
        item
    }

    pub(crate) fn take(&mut self, order: u64) -> I {
        let position = self.position(order);
        let offer = std::mem::replace(&mut self.offers[position], Offer::Taken { order });
        let Offer::Open { item, .. } = offer else { replaced() };
        self.taken += 1;
        if self.taken * 2 > self.offers.len() {
            self.offers.retain(|offer| matches!(offer, Offer::Open { .. }));
            self.taken = 0;
        }
        item
    }

    fn position(&self, order: u64) -> usize {
        let order_of = |(Offer::Open { order, .. } | Offer::Taken { order }): &Offer<I>| *order;
        self.offers.binary_search_by_key(&order, order_of).unwrap_or_else(|_| replaced())
    }
}

/// They lie in the order of their tickets, which the scheduler describes with the line of putters.
impl<I: Explorable> Explorable for Offers<I> {
    fn describe(&self, state: &mut StateVector) {
        let open = self.offers.iter().filter_map(|offer| match offer {
            Offer::Open { item, .. } => Some(item),
            Offer::Taken { .. } => None,
        });
        state.list(open, I::describe);
    }
}

#[cold]
fn replaced() -> ! {
    panic!("a store or a level was replaced or moved while a process waited to put into it")
}
