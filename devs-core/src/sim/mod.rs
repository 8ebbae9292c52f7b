//! Running a model.

mod flatten;
mod formalism;
mod observer;
mod simulator;
mod stall;
#[cfg(feature = "serde")]
mod timestamps;
mod tracing;

pub use flatten::{Flat, flatten};
pub use formalism::{Classic, Formalism, Parallel};
pub use observer::Observer;
pub use simulator::Simulator;
#[cfg(feature = "serde")]
pub(crate) use timestamps::Timestamps;
pub use tracing::{Tracing, Untraced};

use crate::error::Result;
use crate::kernel::part::Part;
use crate::kernel::single::Single;
use crate::kernel::{Engine, Origin};
use crate::{ErrorKind, Model};

/// Schedules the first events of `model`.
fn start<M: Model>(mut model: M, origin: &mut Origin<M::Time>) -> Result<(M, Single<M>)> {
    let mut root = Single::new(&model, 0);

    if let Err(error) = root.start(&mut model, M::Engine::root_name(), origin) {
        // Dropping it could overflow the stack.
        if error.kind() == ErrorKind::TooLarge {
            core::mem::forget(model);
        }
        return Err(error.at(origin.now));
    }
    Ok((model, root))
}
