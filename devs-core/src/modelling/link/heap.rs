//! A binary heap that shows all its earliest entries without taking them out, which λ may not do.

use alloc::vec::Vec;

/// What has the key of a time, which is not negative.
pub(super) trait Timed {
    fn key(&self) -> i64;
}

#[derive(Clone)]
pub(super) struct Heap<E>(pub Vec<E>);

impl<E: Timed> Heap<E> {
    pub(super) fn push(&mut self, entry: E) {
        let mut node = self.0.len();
        self.0.push(entry);
        while node > 0 && self.0[(node - 1) / 2].key() > self.0[node].key() {
            self.0.swap(node, (node - 1) / 2);
            node = (node - 1) / 2;
        }
    }

    /// Drops every entry whose key is up to `key`.
    pub(super) fn remove_through(&mut self, key: i64) {
        while self.0.first().is_some_and(|first| first.key() <= key) {
            self.0.swap_remove(0);
            let mut node = 0;
            while let Some(child) = self.earlier_child(node) {
                self.0.swap(node, child);
                node = child;
            }
        }
    }

    /// The earliest child of `node`, if that is earlier than `node` itself.
    fn earlier_child(&self, node: usize) -> Option<usize> {
        let left = 2 * node + 1;
        let left_key = self.0.get(left)?.key();
        let child =
            left + usize::from(self.0.get(left + 1).is_some_and(|right| right.key() < left_key));
        (self.0[child].key() < self.0[node].key()).then_some(child)
    }

    /// Calls `each` with every entry whose key is up to `key`, in any order.
    pub(super) fn each_through(&self, key: i64, each: &mut impl FnMut(&E)) {
        self.each_under(0, key, each);
    }

    fn each_under(&self, node: usize, key: i64, each: &mut impl FnMut(&E)) {
        if let Some(entry) = self.0.get(node).filter(|entry| entry.key() <= key) {
            each(entry);
            self.each_under(2 * node + 1, key, each);
            self.each_under(2 * node + 2, key, each);
        }
    }
}
