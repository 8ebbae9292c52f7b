//! Keys at the ends of arrows. Generated code turns them into places and back.

use super::messages::MemberIndex;
use crate::base::{Cause, Error, Result, Segment};
use crate::kernel::components::pool::{Key, Pool};

impl MemberIndex for Key {
    fn in_path(self) -> usize {
        self.number() as usize
    }
}

#[inline]
pub fn key_at<M>(pool: &Pool<M>, place: usize) -> Key {
    pool.key_at(place)
}

/// The place of the receiver of `arrow`.
#[inline]
pub fn receiving_place<M>(
    pool: &Pool<M>,
    key: Key,
    name: &'static str,
    arrow: &'static str,
) -> Result<usize> {
    pool.place_of(key).ok_or_else(|| {
        Error::new(if pool.may_have_given(key) {
            Cause::StaleKey { arrow, receiver: Segment::member(name, key.in_path()) }
        } else {
            Cause::ForeignKey { arrow, pool: name }
        })
    })
}

/// The place of what `select` has picked. For a member that has gone, it is out of range.
pub fn picked_place<M>(pool: &Pool<M>, key: Key) -> usize {
    pool.place_of(key).unwrap_or(usize::MAX)
}
