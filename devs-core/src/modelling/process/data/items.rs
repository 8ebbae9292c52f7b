//! What a `for` with a wait has yet to go through.

use std::collections::VecDeque;

use super::scalar::{Scalar, Untyped};

/// An endless iterator must not fill the memory.
const MOST_ITEMS: usize = 1 << 24;

/// The items of a collection whose type is written.
#[track_caller]
pub fn items<C: IntoIterator>(collection: C) -> VecDeque<C::Item> {
    let items: VecDeque<_> = collection.into_iter().take(MOST_ITEMS + 1).collect();
    assert!(
        items.len() <= MOST_ITEMS,
        "a `for` with a wait has up to 2²⁴ items, unless it is over a range"
    );
    items
}

/// Items whose type is not written.
#[derive(Debug)]
pub struct Items<V> {
    items: VecDeque<Scalar>,
    /// Kept so that a wrong type is reported once, and not by `pop_front` too.
    unpack: fn(Scalar) -> Option<V>,
}

#[diagnostic::on_unimplemented(
    message = "a `for` that waits is stored with its items, so their type, `{Self}`, must be written",
    label = "before the loop, write `let items: Vec<..> = ..;` and go over that",
    note = "the items cannot borrow, so take them with `.copied()` or `.cloned()`",
    note = "only a number, a `bool`, a `char`, a time or a `ProcessId` can do without"
)]
pub trait UntypedItem: Untyped {}

#[diagnostic::do_not_recommend]
impl<V: Untyped> UntypedItem for V {}

impl<V> Items<V> {
    #[track_caller]
    pub fn new(collection: impl IntoIterator<Item = V>) -> Self
    where
        V: UntypedItem,
    {
        Self { items: items(collection.into_iter().map(V::pack)), unpack: V::unpack }
    }

    pub fn pack(self) -> VecDeque<Scalar> {
        self.items
    }

    /// The items, unless they have another type.
    pub fn unpack(items: VecDeque<Scalar>) -> Option<Self>
    where
        V: UntypedItem,
    {
        let fits = items.front().is_none_or(|&item| V::unpack(item).is_some());
        fits.then_some(Self { items, unpack: V::unpack })
    }

    pub fn pop_front(&mut self) -> Option<V> {
        (self.unpack)(self.items.pop_front()?)
    }
}
