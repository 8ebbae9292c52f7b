//! The start of a trace.

use super::root::{RootCoordinator, Simulator, Status};
use super::steps::{announce, is_traced};
use crate::base::{Cause, Error, Formalism, Path, Segment};
use crate::event::{Event, EventKind, Note, Tracer};
use crate::kernel::traits::{Introduce, Model};
use crate::run::observer::Observer;
use crate::run::tracing::Tracing;

impl<M: Model, F: Formalism, O: Observer<M>> Simulator<M, F, O> {
    /// Tells `tracer` the current state of every model, and from then on every event. If the tracer
    /// fails at once, the next call that can return an error does.
    pub fn trace<Tr: Tracer>(self, tracer: Tr) -> Simulator<M, F, O, Tr> {
        let Self { run, observer, formalism, .. } = self;
        Simulator { run, observer, tracer, formalism }.with_introduction(Simulator::begin)
    }
}

impl<M: Model, F: Formalism, O: Observer<M>, Tr: Tracing> Simulator<M, F, O, Tr> {
    /// Names the root in traces and errors, in place of its type's name in snake case.
    ///
    /// It is best called before [`trace`](Simulator::trace), which has the first states written at once. After it, the
    /// tracer is told those again under their new paths, and the top scope of a VCD file keeps the old name. A report or a
    /// map starts anew, and fails if it has seen a step. The paths of a filter must then leave out the root's name.
    #[must_use]
    pub fn named(mut self, name: &'static str) -> Self {
        self.run.name = name;
        self.with_introduction(Self::begin_anew)
    }

    /// Has `begin` speak to the tracer, and then tells it every state.
    fn with_introduction(mut self, begin: fn(&mut Self) -> Result<(), Error>) -> Self {
        let introduce = |sim: &mut Self| {
            begin(sim)?;
            let RootCoordinator { model, root, name, now, path, .. } = &mut sim.run;
            let cx = &mut sim.tracer.context::<F>(path, (*now).into());
            if is_traced(cx) { root.visit_root(model, name, &mut Introduce(cx)) } else { Ok(()) }
        };
        if matches!(self.run.status, Status::Ready)
            && let Err(error) = self.guarded(introduce)
        {
            self.run.status = Status::Unreported(error);
        }
        self
    }

    fn begin(&mut self) -> Result<(), Error> {
        let cx = &mut self.tracer.context::<F>(&mut self.run.path, self.run.now.into());
        announce::<M, _>(cx, self.run.name, EventKind::Begin { formalism: F::KIND })
    }

    /// A second `Begin` would put a second header into a file, so this one is only a note.
    fn begin_anew(&mut self) -> Result<(), Error> {
        let mut path = Path::default();
        path.push(Segment::named(self.run.name));
        let kind = EventKind::Begin { formalism: F::KIND };
        let begin = Event { time: self.run.now.into(), path: &path, model: M::info(), kind };
        self.tracer
            .note(Note::Renamed(&begin))
            .map_err(|failure| self.run.fault(Cause::Trace(failure)))
    }
}
