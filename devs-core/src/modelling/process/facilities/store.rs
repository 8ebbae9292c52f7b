//! Items that processes put and get.

use std::collections::VecDeque;
use std::fmt;

use super::line::Line;
use super::stock::{Container, Offers, Round, Stock};
use crate::base::Explorable;
use crate::modelling::stats::TimeWeighted;

/// Items, such as parts or orders, that processes `put` and `get`, first in, first out.
///
/// It is a field of the struct that the processes share, and must stay in its place while they use it.
///
/// ```
/// # use devs_core::prelude::*;
/// use devs_core::process::{Processes, Store, processes};
///
/// #[derive(Debug)]
/// struct Shop { shelf: Store<char> }
///
/// #[processes]
/// impl Shop {
///     #[initial]
///     async fn customer(&mut self) {
///         get(self.shelf).await;
///     }
/// }
///
/// let mut sim = Simulator::parallel(Processes::new(Shop { shelf: Store::new(10).starting_with(['a', 'b']) }))?;
/// sim.run()?;
/// assert_eq!(sim.model().shelf.len(), 1);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Store<I> {
    pub(crate) items: VecDeque<I>,
    pub(crate) stock: Stock,
    offers: Offers<I>,
}

impl<I> Store<I> {
    /// An empty store for up to `capacity` items.
    ///
    /// # Panics
    ///
    /// If `capacity` is 0.
    #[track_caller]
    pub fn new(capacity: usize) -> Self {
        assert!(capacity > 0, "a store has room for at least one item");
        Self::empty(capacity as f64)
    }

    /// An empty store for any number of items.
    pub fn unbounded() -> Self {
        Self::empty(f64::INFINITY)
    }

    fn empty(capacity: f64) -> Self {
        let stock = Stock::new(capacity, Some(Round::default()));
        Self { items: VecDeque::new(), stock, offers: Offers::new() }
    }

    /// The store with these items in it from the start.
    ///
    /// # Panics
    ///
    /// If they are more than it has room for.
    #[must_use]
    #[track_caller]
    pub fn starting_with(mut self, items: impl IntoIterator<Item = I>) -> Self {
        self.items.extend(items);
        let count = self.items.len() as f64;
        let capacity = self.stock.capacity;
        assert!(count <= capacity, "a store for {capacity} items cannot start with {count}");
        self.stock.content = TimeWeighted::new(count);
        self
    }

    /// How many items it can hold, unless it is unbounded.
    pub fn capacity(&self) -> Option<usize> {
        self.stock.capacity.is_finite().then_some(self.stock.capacity as usize)
    }

    /// How many items it has.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether it has no item.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The items, the oldest first.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = &I> + ExactSizeIterator {
        self.items.iter()
    }

    /// The number of items over time.
    pub fn content(&self) -> &TimeWeighted {
        &self.stock.content
    }

    /// Those who wait for an item, with their statistics.
    pub fn getters(&self) -> &Line {
        &self.stock.getters
    }

    /// Those who wait for room, with their statistics.
    pub fn putters(&self) -> &Line {
        &self.stock.putters
    }
}

// Generated code passes the place of a `get` through these, so that a wrong type is told in our words.

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Store`",
    label = "a `get` without an amount takes an item from a store",
    note = "for a `Level`, write `get(self.level, amount)`, and for a `Resource`, `seize(self.resource)`"
)]
#[allow(missing_docs, reason = "public only so that generated code can reach it")]
pub trait IsStore {
    type Item;

    fn store(&self) -> &Store<Self::Item>;

    fn store_mut(&mut self) -> &mut Store<Self::Item>;
}

#[diagnostic::do_not_recommend]
impl<I> IsStore for Store<I> {
    type Item = I;

    #[inline]
    fn store(&self) -> &Self {
        self
    }

    #[inline]
    fn store_mut(&mut self) -> &mut Self {
        self
    }
}

/// An unbounded store.
impl<I> Default for Store<I> {
    fn default() -> Self {
        Self::unbounded()
    }
}

#[diagnostic::do_not_recommend]
impl<I> Container for Store<I> {
    type Item = I;

    fn stock(&self) -> &Stock {
        &self.stock
    }

    fn stock_mut(&mut self) -> &mut Stock {
        &mut self.stock
    }

    fn offers(&mut self) -> &mut Offers<I> {
        &mut self.offers
    }

    fn size(_: &I) -> f64 {
        1.0
    }

    fn keep(&mut self, item: I) {
        self.items.push_back(item);
    }
}

impl<I: fmt::Debug> fmt::Debug for Store<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Store").field(&self.items).finish()
    }
}
