//! Running a model.

mod flatten;
mod formalism;
mod observer;
mod simulator;
mod stall;
mod tracing;

pub use flatten::{Flat, flatten};
pub use formalism::{Classic, Formalism, Parallel};
pub use observer::Observer;
pub use simulator::Simulator;
pub use tracing::{Tracing, Untraced};

use crate::error::Result;
use crate::kernel::part::Part;
use crate::kernel::single::Single;
use crate::kernel::{Engine, Origin};
use crate::{ErrorKind, Model, Time};

/// Schedules the first events of `model`, at time 0.
fn start<M: Model>(mut model: M) -> Result<(M, Single<M>, Origin<M::Time>)> {
    let mut root = Single::new(&model, 0);
    let mut origin = Origin { now: Time::ZERO, depth: 0, deepest: 0, atomics: 0 };
    if let Err(error) = root.start(&mut model, M::Engine::root_name(), &mut origin) {
        // Dropping it could overflow the stack.
        if error.kind() == ErrorKind::TooLarge {
            core::mem::forget(model);
        }
        return Err(error.at(origin.now));
    }
    Ok((model, root, origin))
}
