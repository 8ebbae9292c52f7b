//! The decisions of a step that someone else than the model can make.

/// Decides ties in place of `select`, or the order within bags. A search, its replay and a shuffle do.
pub trait Steering {
    fn decides(&self, order: Order) -> bool;

    /// Picks the one that comes next, among two or more.
    fn pick(&mut self, order: Order, among: usize) -> usize;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// That of the imminent components of one coupled model, under Classic DEVS.
    Tie,
    /// That of the messages on one input port of an atomic model.
    Bag,
}
