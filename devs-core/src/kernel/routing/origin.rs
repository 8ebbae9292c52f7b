//! Who has sent a message, where that decides an order.

use core::num::NonZero;

/// The bits of an [`Origin`] that hold the member.
const MEMBER_BITS: u32 = 32;

/// A sender within a coupled model. Origins sort as their messages reach a bag along plain arrows: by
/// component, then by member, and the coupled model's own inputs last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Origin(pub(crate) NonZero<u64>);

impl Origin {
    /// The inputs of the coupled model.
    pub const OUTSIDE: Self = Self(NonZero::<u64>::MAX);

    /// The member with this index, or at this place of a pool, of the component at `position`.
    #[inline]
    pub fn new(position: usize, member: usize) -> Self {
        let component =
            NonZero::<u64>::MIN.saturating_add(((position as u64 + 1) << MEMBER_BITS) - 1);
        Self(component | member as u64)
    }
}
