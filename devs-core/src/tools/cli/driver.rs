//! How a run moves on: at full speed or in real time, until its limit or Ctrl-C.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::failure::{Failure, INTERRUPTED_STATUS};
use crate::base::{Arithmetic, Formalism};
use crate::kernel::traits::Model;
use crate::run::Observer;
use crate::run::Simulator;
use crate::run::Tracing;
use crate::run::inputs::TimedInputs;
use crate::run::realtime::{Ending, Lateness, Pacer, Signal, WallClock};

/// How often a sleeping run looks for Ctrl-C.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub(super) struct Driver<M: Model> {
    pacer: Option<Pacer<Clock<M::Inputs>, M::Time>>,
    is_interruptible: bool,
}

impl<M: Model> Driver<M> {
    /// If it `is_interruptible`, Ctrl-C stops the run between two steps, and a second one the program.
    pub(super) fn new(speed: Option<f64>, is_interruptible: bool) -> Result<Self, Failure> {
        if is_interruptible {
            ctrlc::set_handler(|| {
                if INTERRUPTED.swap(true, Ordering::Relaxed) {
                    std::process::exit(INTERRUPTED_STATUS.into());
                }
            })?;
        }
        let pacer = speed.map(|speed| Pacer::new(Clock(Instant::now(), PhantomData), speed));
        Ok(Self { pacer, is_interruptible })
    }

    pub(super) fn lateness(&self) -> Option<Lateness> {
        self.pacer.as_ref().map(Pacer::lateness)
    }

    /// Runs through `limit`, and injects each of `inputs` on the way.
    pub(super) fn run<F: Formalism, O: Observer<M>, Tr: Tracing>(
        &mut self,
        sim: &mut Simulator<M, F, O, Tr>,
        mut inputs: TimedInputs<M>,
        limit: M::Time,
    ) -> Result<Ending, Failure> {
        while let Some(time) = inputs.next_through(limit) {
            let ending = match &mut self.pacer {
                Some(pacer) => pacer.run_before(sim, time)?,
                None => self.unpaced(sim, time.just_before())?,
            };
            if ending == Ending::Stopped && sim.now() < time {
                return Ok(ending);
            }
            inputs.inject_next(sim)?;
        }
        match &mut self.pacer {
            Some(pacer) => Ok(pacer.run_until(sim, limit)?),
            None => self.unpaced(sim, limit),
        }
    }

    fn unpaced<F: Formalism, O: Observer<M>, Tr: Tracing>(
        &self,
        sim: &mut Simulator<M, F, O, Tr>,
        limit: M::Time,
    ) -> Result<Ending, Failure> {
        if self.is_interruptible {
            sim.run_until_or(limit, |_, _| is_interrupted())?;
        } else {
            sim.run_until(limit)?;
        }
        Ok(if is_interrupted() { Ending::Stopped } else { Ending::Finished })
    }
}

/// Not a `SystemClock`, whose handle reaches another thread only if the inputs are `Send`.
struct Clock<X>(Instant, PhantomData<X>);

impl<X> WallClock for Clock<X> {
    type Inputs = X;

    fn now(&mut self) -> Duration {
        self.0.elapsed()
    }

    fn wait(&mut self, deadline: Option<Duration>) -> Option<(Duration, Signal<X>)> {
        std::thread::sleep(deadline?.saturating_sub(self.now()).min(LONGEST_SLEEP));
        is_interrupted().then(|| (self.now(), Signal::Stop))
    }
}
