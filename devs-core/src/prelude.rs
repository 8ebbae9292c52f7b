//! What nearly every model needs: `use devs_core::prelude::*;`.

#[cfg(feature = "alloc")]
pub use crate::Pool;
pub use crate::{
    Atomic, Clock, Deadline, Implements, Model, Simulator, Ticks, Time, atomic, coupled, interface,
    one_of,
};
