//! What generated code calls. None of it is public API: it changes together with `devs-macros`.

pub use crate::base::{Arithmetic, ClockUse, Fractional, MAX_DEPTH, statistic};
#[cfg(feature = "alloc")]
pub use crate::base::{Explorable, Instants, StateVector};
#[cfg(feature = "alloc")]
pub use crate::event::Shape;
pub use crate::kernel::components::component::{Component, ThreadedComponent};
pub use crate::kernel::components::part::{Part, Sender};
pub use crate::kernel::components::wrappers::variant_changed;
pub use crate::kernel::engines::coordinator::Coordinator;
pub use crate::kernel::engines::coupled::{Choice, Coupled, Inspect, Place, Update};
pub use crate::kernel::engines::imminent::{Selects, by_function};
pub use crate::kernel::engines::select::by_priority;
pub use crate::kernel::engines::simulator::AtomicSimulator;
#[cfg(feature = "alloc")]
pub use crate::kernel::routing::keys::{key_at, picked_place, receiving_place};
pub use crate::kernel::routing::messages::{
    MemberIndex, SharedMessage, after, first, forward, has_spilled, in_range, not_itself, outlined,
    receive, rest_of, shuffle, spread, swap_spill, test_first,
};
#[cfg(feature = "alloc")]
pub use crate::kernel::routing::origin::Origin;
pub use crate::kernel::routing::structure::PendingMessages;
pub use crate::kernel::rows;
pub use crate::kernel::traits::{
    Activation, BagTimer, Context, Declared, Engine, HasEngine, Initialization, NodeOf, ReadBack,
    StateVisitor, external_first, next_clock,
};
pub use crate::kernel::type_checks::{
    Arrow, Checked, Fits, Joins, Names, NoReadBack, Otherwise, Probe, joins, require,
    require_component, unnameable,
};
#[cfg(feature = "continuous")]
pub use crate::modelling::continuous::hidden as continuous;
#[cfg(feature = "alloc")]
pub use crate::modelling::link::{Delay, Envelope, LeastDelay, SendingNames, arrival_time};
#[cfg(feature = "process")]
pub use crate::modelling::process::hidden as process;
pub use crate::ports::{AnyPort, Handling, PortSet, debug_ports, handling};
#[cfg(feature = "partition")]
pub use crate::run::partition::{AnyLink, AnyMembers, OutputLog, OutputPort, Piece};

pub use core::clone::Clone;
pub use core::convert::{Into, identity};
pub use core::default::Default;
pub use core::hash::Hash;
pub use core::iter::Iterator;
pub use core::marker::{Send, Sized, Sync};
pub use core::ops::FnMut;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, f64, usize};
pub use core::result::Result::{Err, Ok};
pub use core::{fmt, marker::PhantomData, mem, write};

#[cfg(feature = "serde")]
pub use serde;

pub use crate::__with_serde as with_serde;

/// Gives its first group of items if the feature `serde` is on, and else its second.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ({ $($with:tt)* } { $($without:tt)* }) => { $($with)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ({ $($with:tt)* } { $($without:tt)* }) => { $($without)* };
}

pub type Result<T> = core::result::Result<T, crate::base::Error>;

/// The type of a rule that ends only in `continue` or a panic.
#[derive(Debug)]
pub enum State {}

/// Stands where generated code has already tested what it matches again.
#[inline]
pub fn unreachable() -> ! {
    unreachable!("generated code matched a value that it had tested")
}
#[cfg(feature = "study")]
pub use crate::tools::study::factorial::write_levels;
#[cfg(feature = "alloc")]
pub use alloc::vec::Vec;
