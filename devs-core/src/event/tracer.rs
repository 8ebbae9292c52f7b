//! The listener to a run.

use super::kinds::Event;
use super::note::Note;
use crate::base::{AnyTime, TraceError};

/// A listener to the events of a run. A pair of tracers is a tracer, and so is an `Option`.
///
/// ```
/// use devs_core::trace::{Event, EventKind, TraceError, Tracer};
///
/// struct CountTransitions(u64);
///
/// impl Tracer for CountTransitions {
///     fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
///         if let EventKind::Transition { .. } = event.kind {
///             self.0 += 1;
///         }
///         Ok(())
///     }
/// }
/// ```
pub trait Tracer {
    /// Takes one event.
    ///
    /// # Errors
    ///
    /// An error ends the run.
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError>;

    /// Writes out whatever is buffered. The simulator calls this whenever it returns to its caller,
    /// with the clock at `now`.
    ///
    /// # Errors
    ///
    /// An error ends the run.
    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        let _ = now;
        Ok(())
    }

    #[doc(hidden)]
    fn __note(&mut self, _: Note<'_>) -> Result<(), TraceError> {
        Ok(())
    }
}

macro_rules! trace_through {
    ($pointer:ty) => {
        impl<T: Tracer + ?Sized> Tracer for $pointer {
            fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
                T::event(self, event)
            }

            fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
                T::flush(self, now)
            }

            fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
                T::__note(self, note)
            }
        }
    };
}

trace_through!(&mut T);
#[cfg(feature = "alloc")]
trace_through!(alloc::boxed::Box<T>);

impl<T: Tracer> Tracer for Option<T> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        self.as_mut().map_or(Ok(()), |tracer| tracer.event(event))
    }

    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        self.as_mut().map_or(Ok(()), |tracer| tracer.flush(now))
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        self.as_mut().map_or(Ok(()), |tracer| tracer.__note(note))
    }
}

impl<A: Tracer, B: Tracer> Tracer for (A, B) {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        self.0.event(event)?;
        self.1.event(event)
    }

    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        // One tracer's failure must not cost the other its last lines.
        self.0.flush(now).and(self.1.flush(now))
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        self.0.__note(note).and(self.1.__note(note))
    }
}
