//! The abstract simulator, monomorphized.
//!
//! A model's deadlines and inboxes live in a tree of nodes beside the modeller's own struct. A step
//! walks both trees twice:
//!
//! 1. *Collect.* Down to the imminent atomics (under Classic DEVS, the one that `select` picks),
//!    which run λ. Each coordinator moves what its children sent into their siblings' inboxes or
//!    its own outputs.
//! 2. *Transition.* Down to every model that was collected or has input. Each coordinator moves its
//!    own inputs into its children's inboxes, each atomic takes δint, δext or δcon, and the
//!    earliest deadline comes back up. On that way up a coordinator runs its `structure` block.

pub(crate) mod components;
pub(crate) mod engines;
pub(crate) mod event_list;
pub(crate) mod routing;
pub mod rows;
pub(crate) mod traits;
pub(crate) mod type_checks;
