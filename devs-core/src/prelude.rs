//! What nearly every model needs: `use devs_core::prelude::*;`.

pub use crate::{
    Atomic, Clock, Deadline, Implements, Model, Simulator, Ticks, Time, atomic, coupled, interface,
    one_of,
};
