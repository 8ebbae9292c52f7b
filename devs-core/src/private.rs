//! What generated code calls. None of it is public API: it changes together with `devs-macros`.

pub use crate::kernel::coordinator::{Choice, Coordinator, Coupled, Inspect, Place, Update};
pub use crate::kernel::fold::{Fold, external_first};
pub use crate::kernel::leaf::Leaf;
pub use crate::kernel::part::{Component, Part, Source, ThreadedComponent};
#[cfg(feature = "alloc")]
pub use crate::kernel::pool::keys::{key_at, picked_place, receiving_place};
pub use crate::kernel::route::{
    Parcel, after, first, forward, has_spilled, not_itself, outlined, receive, rest_of, spread,
    swap_room, test_first,
};
pub use crate::kernel::select::{Selects, by_function};
pub use crate::kernel::structure::Notes;
pub use crate::kernel::survey::Survey;
pub use crate::kernel::verdict::{Arrow, Checked, Names, Otherwise, Probe, joins, require};
pub use crate::kernel::wrappers::variant_changed;
pub use crate::kernel::{Context, Engine, MAX_DEPTH, NodeOf, Origin, Protocol, Turn};
pub use crate::model::interface::Declared;
pub use crate::model::ports::{AnyPort, Handling, PortSet, debug_ports, handling};
pub use crate::model::statistic::statistic;
pub use crate::time::{Arithmetic, Fractional};

pub use core::clone::Clone;
pub use core::convert::identity;
pub use core::default::Default;
pub use core::iter::Iterator;
pub use core::marker::{Send, Sync};
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, f64, usize};
pub use core::result::Result::{Err, Ok};
pub use core::{fmt, marker::PhantomData, mem};

pub mod rows {
    pub use crate::model::info::rows::*;
}

pub type Result<T> = core::result::Result<T, crate::Error>;

/// The type of a rule that ends only in `continue` or a panic.
pub enum State {}

/// Stands where generated code has already tested what it matches again.
#[inline]
pub fn unreachable() -> ! {
    unreachable!("generated code matched a value that it had tested")
}
