//! Dynamic structure: a collection whose members come and go.

mod key;
mod members;
mod migrant;
mod migration;
mod part;
mod slot_engine;

pub use key::Key;
pub use members::Pool;
pub use migrant::Migrant;
pub(crate) use part::PoolPart;
