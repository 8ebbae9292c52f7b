//! An amount that processes add to and take from.

use std::fmt;

use super::line::Line;
use super::stock::{Container, Offers, Stock};
use crate::base::Explorable;
use crate::modelling::stats::TimeWeighted;

/// An amount of something in bulk, such as fuel, that processes `put` and `get`.
///
/// Only the first in each of its lines is served. An amount that misses by a part in 10¹² counts as
/// enough, so that rounding blocks nobody.
///
/// It is a field of the struct that the processes share, and must stay in its place while they use it.
///
/// ```
/// # use devs_core::prelude::*;
/// use devs_core::process::{Level, Processes, processes};
///
/// #[derive(Debug)]
/// struct Shop { tank: Level }
///
/// #[processes]
/// impl Shop {
///     #[initial]
///     async fn customer(&mut self) {
///         get(self.tank, 40.0).await;
///     }
/// }
///
/// let mut sim = Simulator::parallel(Processes::new(Shop { tank: Level::new(200.0).starting_with(50.0) }))?;
/// sim.run()?;
/// assert_eq!(sim.model().tank.amount(), 10.0);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Level {
    pub(crate) stock: Stock,
    offers: Offers<f64>,
}

impl Level {
    /// An empty level that holds up to `capacity`, which may be infinite.
    ///
    /// # Panics
    ///
    /// If `capacity` is not positive.
    #[track_caller]
    pub fn new(capacity: f64) -> Self {
        assert!(capacity > 0.0, "the capacity of a level is positive, and {capacity} is not");
        Self { stock: Stock::new(capacity, None), offers: Offers::new() }
    }

    /// The level with this amount in it from the start.
    ///
    /// # Panics
    ///
    /// If `amount` is negative, not finite, or above the capacity.
    #[must_use]
    #[track_caller]
    pub fn starting_with(mut self, amount: f64) -> Self {
        let capacity = self.stock.capacity;
        let fits = amount.is_finite() && (0.0..=capacity).contains(&amount);
        assert!(fits, "a level of capacity {capacity} cannot start with {amount}");
        self.stock.content = TimeWeighted::new(amount);
        self
    }

    /// How much it can hold.
    pub fn capacity(&self) -> f64 {
        self.stock.capacity
    }

    /// How much it has.
    pub fn amount(&self) -> f64 {
        self.stock.content.level()
    }

    /// How much more it could hold.
    pub fn room(&self) -> f64 {
        self.stock.room()
    }

    /// The amount over time.
    pub fn content(&self) -> &TimeWeighted {
        &self.stock.content
    }

    /// Those who wait for an amount, with their statistics.
    pub fn getters(&self) -> &Line {
        &self.stock.getters
    }

    /// Those who wait for room, with their statistics.
    pub fn putters(&self) -> &Line {
        &self.stock.putters
    }
}

#[diagnostic::do_not_recommend]
impl Container for Level {
    type Item = f64;

    fn stock(&self) -> &Stock {
        &self.stock
    }

    fn stock_mut(&mut self) -> &mut Stock {
        &mut self.stock
    }

    fn offers(&mut self) -> &mut Offers<f64> {
        &mut self.offers
    }

    fn size(amount: &f64) -> f64 {
        *amount
    }

    fn keep(&mut self, _: f64) {}
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Level").field(&self.amount()).finish()
    }
}
