//! Closures that make and time jobs, under types that a coupled model can name.

use std::fmt;
use std::sync::Arc;

use super::job::{Generate, Timing};
use crate::base::Explorable;
use crate::modelling::random::Stream;

/// How [`Arrivals`](super::Arrivals) make a job: [`Generated`], or [`MakeWith`] a closure.
///
/// A checkpoint cannot hold a closure. For one, implement this trait on a type of your own.
pub trait Make<J> {
    /// The job with this number, which leaves its source at `created`.
    fn make(&self, id: u64, created: f64, stream: &mut Stream) -> J;
}

/// Makes a job as its type says, through [`Generate`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Generated;

impl<J: Generate> Make<J> for Generated {
    fn make(&self, id: u64, created: f64, stream: &mut Stream) -> J {
        J::generate(id, created, stream)
    }
}

type Maker<J> = dyn Fn(u64, f64, &mut Stream) -> J + Send + Sync;
type Timer<J> = dyn Fn(&J, &mut Stream) -> f64 + Send + Sync;

/// Makes jobs with a closure, which may capture: `MakeWith::new(move |id, created, stream| ..)`.
pub struct MakeWith<J>(Arc<Maker<J>>);

impl<J> MakeWith<J> {
    /// `make` gets the job's number, the time of its arrival, and a stream.
    pub fn new(make: impl Fn(u64, f64, &mut Stream) -> J + Send + Sync + 'static) -> Self {
        Self(Arc::new(make))
    }
}

impl<J> Make<J> for MakeWith<J> {
    fn make(&self, id: u64, created: f64, stream: &mut Stream) -> J {
        self.0(id, created, stream)
    }
}

/// Times jobs with a closure, which may capture: `TimingWith::new(move |job: &Call, stream| ..)`.
///
/// A checkpoint cannot hold a closure. For one, implement [`Timing`] on a type of your own.
pub struct TimingWith<J>(Arc<Timer<J>>);

impl<J> TimingWith<J> {
    /// `duration` gets the job and a stream.
    pub fn new(duration: impl Fn(&J, &mut Stream) -> f64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(duration))
    }
}

impl<J> Timing<J> for TimingWith<J> {
    fn duration(&self, job: &J, stream: &mut Stream) -> f64 {
        self.0(job, stream)
    }
}

/// A derive would ask these of the job too.
macro_rules! clone_and_debug {
    ($($closure:ident)*) => {$(
        impl<J> Clone for $closure<J> {
            fn clone(&self) -> Self {
                Self(Arc::clone(&self.0))
            }
        }

        impl<J> fmt::Debug for $closure<J> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($closure)).finish_non_exhaustive()
            }
        }
    )*};
}

clone_and_debug!(MakeWith TimingWith);
