//! The waits at stores, levels and input ports.

use std::ops::Range;

use super::state::{Scheduler, Task, Wake};
use super::table::TICKET_STEP;
use crate::base::{ErrorKind, Time};
use crate::modelling::process::data::Place;
use crate::modelling::process::facilities::{Container, Level, Line, Stock, Store};

impl<F, T: Time> Scheduler<F, T> {
    /// Begins the statistics of a store or a level, unless that has been done.
    #[inline]
    pub(crate) fn start_stock(&self, stock: &mut Stock) {
        if !stock.is_started {
            stock.is_started = true;
            stock.discard(self.now);
        }
    }

    /// Begins the `put` with this index, into the container that the code calls `name`.
    pub fn begin_put<C: Container>(
        &mut self,
        container: &mut C,
        name: &str,
        index: u8,
        item: C::Item,
        key: i64,
    ) {
        self.check_amount(container.stock(), C::size(&item), "put", name);
        let entry = self.entry(key, index);
        container.offers().push(entry.order, item);
        let stock = container.stock_mut();
        self.start_stock(stock);
        self.enter(&mut stock.putters, index, key);
    }

    /// The attempt of the `put` with this index, which began at `since`.
    pub fn put<C: Container>(
        &mut self,
        container: &mut C,
        place: Place,
        index: u8,
        since: T,
    ) -> bool {
        if !self.is_first(&mut container.stock_mut().putters, index) {
            return false;
        }
        let order = self.order(index);
        let size = C::size(container.offers().get(order));
        if !Stock::suffices(container.stock().room(), size) {
            return false;
        }
        let item = container.offers().take(order);
        let stock = container.stock_mut();
        stock.putters.queue.remove_first();
        stock.putters.count_served(since, self.now);
        self.deliver(container, place, item);
        true
    }

    /// Gives up the `put` with this index, and returns its item.
    pub fn leave_put<C: Container>(
        &mut self,
        container: &mut C,
        place: Place,
        index: u8,
    ) -> C::Item {
        let stock = container.stock_mut();
        stock.putters.count_giving_up(self.now);
        self.notify_stock(stock, place);
        container.offers().take(self.order(index))
    }

    /// Adds an item that there is room for.
    pub fn deliver<C: Container>(&mut self, container: &mut C, place: Place, item: C::Item) {
        let size = C::size(&item);
        container.keep(item);
        let stock = container.stock_mut();
        stock.add(size, self.now);
        if stock.getters.waiting() > 0 {
            // Those who have let the new items pass have yet to see this one.
            self.recall_passed(stock);
            if let Some(round) = &mut stock.round {
                round.new_items += 1;
            }
        }
        self.notify_stock(stock, place);
    }

    /// Begins the `get` with this index, from a store.
    pub fn begin_get<I>(&mut self, store: &mut Store<I>, index: u8, key: i64) {
        self.start_stock(&mut store.stock);
        self.enter(&mut store.stock.getters, index, key);
    }

    /// The position of the oldest item that the running process may take and `wants`.
    pub fn find<I>(
        &self,
        store: &Store<I>,
        place: Place,
        mut wants: impl FnMut(&I) -> bool,
    ) -> Option<usize> {
        self.on_show(store, place).find(|&position| wants(&store.items[position]))
    }

    /// The attempt of a `get` from a store, which began at `since` and has `found` an item or not.
    pub fn get<I>(
        &mut self,
        store: &mut Store<I>,
        place: Place,
        found: Option<usize>,
        since: T,
    ) -> Option<I> {
        let Some(position) = found else {
            if self.is_offered(place) {
                self.let_pass(&mut store.stock, place);
            }
            return None;
        };
        if let Some(round) = &mut store.stock.round
            && position >= store.items.len() - round.new_items
        {
            round.new_items -= 1;
        }
        store.stock.add(-1.0, self.now);
        store.stock.getters.count_served(since, self.now);
        self.notify_stock(&mut store.stock, place);
        store.items.remove(position)
    }

    /// Begins the `get` with this index, from the level that the code calls `name`.
    pub fn begin_draw(&mut self, level: &mut Level, name: &str, index: u8, amount: f64, key: i64) {
        self.check_amount(&level.stock, amount, "get", name);
        self.start_stock(&mut level.stock);
        self.enter(&mut level.stock.getters, index, key);
    }

    /// The attempt of the `get` with this index from a level, which began at `since`.
    pub fn draw(
        &mut self,
        level: &mut Level,
        place: Place,
        index: u8,
        amount: f64,
        since: T,
    ) -> bool {
        let is_enough = Stock::suffices(level.amount(), amount);
        let stock = &mut level.stock;
        if !(is_enough && self.is_first(&mut stock.getters, index)) {
            return false;
        }
        stock.getters.queue.remove_first();
        stock.getters.count_served(since, self.now);
        stock.add(-amount, self.now);
        self.notify_stock(stock, place);
        true
    }

    /// Gives up a `get`.
    pub fn leave_get(&mut self, container: &mut impl Container, place: Place) {
        let stock = container.stock_mut();
        stock.getters.count_giving_up(self.now);
        self.notify_stock(stock, place);
    }

    /// The getter whose turn it is, if there is anything for it to look at.
    pub(super) fn next_getter(&self, stock: &mut Stock) -> Option<u32> {
        if stock.round.as_ref().is_some_and(|round| round.new_items == 0) {
            return None;
        }
        let first = stock.getters.queue.first(|entry| self.table.is_waiting(entry));
        if first.is_none() {
            self.end_round(stock);
        }
        first.map(|first| first.owner)
    }

    /// The items that the running process may look at. A newcomer may not take those that the getters
    /// before it have yet to see, and sees them in its turn.
    fn on_show<I>(&self, store: &Store<I>, place: Place) -> Range<usize> {
        let first_new =
            store.items.len() - store.stock.round.as_ref().map_or(0, |round| round.new_items);
        match self.running.wake {
            Wake::Begun => 0..first_new,
            _ if self.is_offered(place) => first_new..store.items.len(),
            _ => 0..0,
        }
    }

    fn is_offered(&self, place: Place) -> bool {
        self.running.wake == Wake::Offered && self.running.offering == Some(place)
    }

    /// Gives the next getter its turn, since the running one wants none of the new items.
    fn let_pass(&mut self, stock: &mut Stock, place: Place) {
        if let Some(round) = &mut stock.round
            && let Some(first) = stock.getters.queue.first(|entry| self.table.is_waiting(entry))
            && first.owner == self.running.slot
        {
            stock.getters.queue.remove_first();
            round.passed.push(first);
        }
        self.notify_stock(stock, place);
    }

    fn recall_passed(&self, stock: &mut Stock) {
        let Some(round) = &mut stock.round else { return };
        for entry in round.passed.drain(..) {
            stock.getters.queue.push(entry, |entry| self.table.is_waiting(entry));
        }
    }

    fn end_round(&self, stock: &mut Stock) {
        self.recall_passed(stock);
        if let Some(round) = &mut stock.round {
            round.new_items = 0;
        }
    }

    /// Has both lines looked at, as far as that could help them.
    fn notify_stock(&mut self, stock: &mut Stock, place: Place) {
        let is_round_over = stock.round.as_ref().is_some_and(|round| round.new_items == 0);
        if is_round_over || stock.getters.waiting() == 0 {
            self.end_round(stock);
        } else {
            self.notify(&mut stock.getters, Task::ServeGetter(place));
        }
        self.notify(&mut stock.putters, Task::ServePutter(place));
    }

    fn enter(&self, line: &mut Line, index: u8, key: i64) {
        line.count_arrival(self.now);
        line.queue.push(self.entry(key, index), |entry| self.table.is_waiting(entry));
    }

    /// The order in the entry of the running process's wait with this index.
    fn order(&self, index: u8) -> u64 {
        self.table[self.running.slot].ticket | u64::from(index)
    }

    fn is_first(&self, line: &mut Line, index: u8) -> bool {
        line.queue.first(|entry| self.table.is_waiting(entry)).is_some_and(|first| {
            first.owner == self.running.slot && first.order % TICKET_STEP == u64::from(index)
        })
    }

    fn check_amount(&mut self, stock: &Stock, amount: f64, word: &str, name: &str) {
        let capacity = stock.capacity;
        if !(amount >= 0.0 && amount.is_finite()) {
            let does = format_args!(
                "asks to {word} {amount} at `{name}`, but an amount is finite and not negative"
            );
            self.refuse(ErrorKind::InvalidRequest, does);
        } else if !Stock::suffices(capacity, amount) {
            let does = format_args!(
                "asks to {word} {amount} at `{name}`, which never holds more than {capacity}"
            );
            self.refuse(ErrorKind::InvalidRequest, does);
        }
    }
}
