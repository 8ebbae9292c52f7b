//! Generated code is a good guest: it compiles, and runs, in unfriendly places.

mod conditional;
mod generics;
mod hygiene;
mod names;
pub mod strict;
