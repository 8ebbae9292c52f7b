//! The model of processes, and the part of it that `#[processes]` generates.

use std::fmt::Debug;

use crate::base::info::ModelInfo;
use crate::event::Quantities;
use crate::kernel::traits::ReadBack;
use crate::modelling::process::data::{Frame, Place};
use crate::modelling::process::facilities::{Resources, Stock};
use crate::modelling::process::scheduler::Scheduler;
use crate::ports::Ports;

/// The source of a store or level after `self.`, with `[_]` for the index, and that index. A port has no name.
pub type StockName = (Option<&'static str>, usize);

/// The atomic model of the processes that share an `S`. It derefs to that struct.
///
/// ```
/// # use devs_core::prelude::*;
/// use devs_core::process::{Processes, processes};
///
/// #[derive(Debug)]
/// struct Kitchen { is_ready: bool }
///
/// #[processes]
/// impl Kitchen {
///     #[initial]
///     async fn boil_an_egg(&mut self) {
///         hold(5.0).await;
///         self.is_ready = true;
///     }
/// }
///
/// let mut sim = Simulator::parallel(Processes::new(Kitchen { is_ready: false }))?;
/// sim.run()?;
/// assert!(sim.model().is_ready && sim.now() == 5.0);
/// # Ok::<(), devs_core::Error>(())
/// ```
pub struct Processes<S: ProcessModel> {
    pub(super) shared: S,
    pub(super) scheduler: Scheduler<S::__Frame, S::Time>,
    pub(super) buffers: S::__Buffers,
    /// How many resources, stores and levels it had at its start.
    pub(super) places: usize,
    /// The time of the next internal transition. That of the last transition is the scheduler's `now`.
    pub(super) next: S::Time,
}

/// A struct whose `impl` is under [`#[processes]`](crate::process::processes), which alone implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no processes",
    label = "put `#[processes]` on an `impl` of it"
)]
pub trait ProcessModel: Resources + Debug + Sized {
    #[doc(hidden)]
    type __Inputs: Ports;
    #[doc(hidden)]
    type __Outputs: Ports;
    /// One process, at any of its waits.
    #[doc(hidden)]
    type __Frame: Frame;
    /// The messages that have yet to be received, and those that have yet to leave.
    #[doc(hidden)]
    type __Buffers: Default;

    /// Each process with its waits and their order, and the places. A checkpoint must agree with it.
    #[doc(hidden)]
    const __OUTLINE: &[(&str, &str)];

    /// Whether what a process does can depend on the time.
    #[doc(hidden)]
    const __READS_NOW: bool;

    #[doc(hidden)]
    fn __info() -> &'static ModelInfo;

    #[doc(hidden)]
    fn __read_back() -> Option<ReadBack<Processes<Self>>>;

    /// Starts the processes that are `#[initial]`.
    #[doc(hidden)]
    fn __start(scheduler: &mut Scheduler<Self::__Frame, Self::Time>);

    /// Runs a process up to its next wait, and gives its frame back to the scheduler. Returns `false` if it has ended.
    #[doc(hidden)]
    fn __resume(
        &mut self,
        frame: Self::__Frame,
        buffers: &mut Self::__Buffers,
        scheduler: &mut Scheduler<Self::__Frame, Self::Time>,
    ) -> bool;

    #[doc(hidden)]
    fn __receive(
        x: &mut Self::__Inputs,
        buffers: &mut Self::__Buffers,
        scheduler: &mut Scheduler<Self::__Frame, Self::Time>,
    );

    #[doc(hidden)]
    fn __has_output(buffers: &Self::__Buffers) -> bool;

    #[doc(hidden)]
    fn __output(buffers: &Self::__Buffers, y: &mut Self::__Outputs);

    #[doc(hidden)]
    fn __clear_output(buffers: &mut Self::__Buffers);

    /// The store, level or port at `place`.
    #[doc(hidden)]
    fn __stock<'a>(&'a mut self, buffers: &'a mut Self::__Buffers, place: Place) -> &'a mut Stock;

    /// Hands each store, level and port to `each`.
    #[doc(hidden)]
    fn __stocks(&mut self, buffers: &mut Self::__Buffers, each: &mut dyn FnMut(&mut Stock));

    /// Shows each store, level and port to `each`.
    #[doc(hidden)]
    fn __show_stocks(&self, buffers: &Self::__Buffers, each: &mut dyn FnMut(StockName, &Stock));

    /// Those of `#[quantities]`.
    #[doc(hidden)]
    fn __quantities(&self, _: &mut Quantities<'_>) {}

    /// How many stores and levels have been started.
    #[doc(hidden)]
    fn __started_stocks(&self) -> usize;

    /// Hands each field in `#[statistics]` to `each`.
    #[doc(hidden)]
    fn __statistics(&mut self, each: &mut dyn FnMut(&mut dyn crate::base::Statistic));
}
