//! The start of a run.

use crate::base::{ErrorKind, Result};
use crate::kernel::components::part::Part;
use crate::kernel::components::single::SinglePart;
use crate::kernel::traits::{Engine, Initialization, Model};

/// Schedules the first events of `model`.
pub(crate) fn start<M: Model>(
    mut model: M,
    init: &mut Initialization<M::Time>,
) -> Result<(M, SinglePart<M>)> {
    let mut root = SinglePart::new(&model, 0);

    if let Err(error) = root.start(&mut model, M::Engine::root_name(), init) {
        // Dropping it could overflow the stack.
        if error.kind() == ErrorKind::TooLarge {
            core::mem::forget(model);
        }
        return Err(error.at(init.now));
    }
    Ok((model, root))
}
