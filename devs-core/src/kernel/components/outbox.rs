//! Where λ puts its messages, until the arrows have taken them.

use core::mem::ManuallyDrop;

use crate::base::Result;
use crate::ports::Ports;

/// A larger outbox is not worth making anew in each step.
const LARGEST_ON_STACK: usize = 128;

/// Runs `fill` and then `empty` on an outbox that has the heap storage of `kept`. A small one lies on
/// the stack, where the optimizer takes it apart, so that a lone message goes from λ straight to its
/// receiver.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn through_outbox<Y: Ports>(
    kept: &mut Y,
    fill: impl FnOnce(&mut Y) -> Result<()>,
    empty: impl FnOnce(&mut Y) -> Result<()>,
) -> Result<()> {
    if const { size_of::<Y>() > LARGEST_ON_STACK } {
        fill(kept)?;
        empty(kept)?;
        kept.clear();
        return Ok(());
    }
    // A destructor that is not inlined would pin it in memory. So a panic leaks the messages in it.
    let mut outbox = ManuallyDrop::new(Y::default());
    outbox.swap_spill(kept);
    let mut outcome = fill(&mut outbox);
    // Where λ cannot spill, the optimizer sees the storage go and come back, and drops both moves.
    let needs_room = outbox.has_spilled();
    if !needs_room {
        outbox.swap_spill(kept);
    }
    if outcome.is_ok() {
        outcome = empty(&mut outbox);
    }
    outbox.clear();
    if needs_room {
        outbox.swap_spill(kept);
    }
    // It now has neither messages nor storage.
    outcome
}
