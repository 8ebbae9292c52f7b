//! One worker's share of a model, and the steps that it takes by itself.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::vec;
use std::vec::Vec;

use super::failure::{Failure, Phase, Turn, attempt};
use super::layout::Layout;
use super::record::{Recorder, Step};
use crate::base::{Arithmetic, Error, ErrorKind, Parallel, Path, Result, Segment, Time};
use crate::kernel::components::part::{Activity, Part, Schedule};
use crate::kernel::components::single::SinglePart;
use crate::kernel::engines::coupled::{Inspect, Place, Update};
use crate::kernel::routing::origin::Origin;
use crate::kernel::traits::{Introduce, Silent, Traced};
use crate::ports::Ports;
use crate::run::partition::{AnyLink, Batch, Partitionable, Piece};
use crate::run::zero_delay::ZeroDelayGuard;

/// After this long a worker breaks off its window, so that it hears of a failure elsewhere.
const LONGEST_ROUND: Duration = Duration::from_millis(100);

/// It looks at the wall clock after 1, 2, 4 and more steps, up to this many.
const MOST_STEPS_UNTIMED: u32 = 1024;

pub(super) struct Worker<M: Partitionable> {
    pub index: usize,
    pub layout: Arc<Layout<M::Time>>,
    pub model: M,
    pub root: SinglePart<M>,
    pub now: M::Time,
    /// The time of the next event on any worker, between calls.
    pub next_of_all: M::Time,
    /// The steps that this call has taken at that time. Only the first can have messages from other workers, so
    /// all workers count alike.
    pub steps_now: u64,
    pub zero_delay: ZeroDelayGuard<M::Time>,
    pub is_traced: bool,
    /// The steps that the first worker has yet to be told of, if anyone listens.
    pub records: Option<Vec<Step>>,
    pub failure: Option<Failure>,
}

impl<M: Partitionable> Worker<M> {
    /// Takes the steps through `last`, or as many as there is time for.
    pub(super) fn run(&mut self, last: M::Time) {
        let start = Instant::now();
        let mut count = 1;
        self.guarded(|worker| {
            while worker.root.next() <= last && start.elapsed() < LONGEST_ROUND {
                if worker.quiet_steps(last, count)? {
                    let Self { model, root, zero_delay, layout, .. } = worker;
                    zero_delay.watch::<M, Parallel>(model, root, layout.names.root)?;
                }
                count = MOST_STEPS_UNTIMED.min(2 * count);
            }
            Ok(())
        });
    }

    /// Takes the step for the inputs that the root has been given.
    pub(super) fn inject(&mut self) {
        self.zero_delay.reset();
        self.guarded(|worker| worker.recorded_step(worker.root.next() <= worker.now));
    }

    /// The event loop, as in a `Simulator`. It returns `true` to have its next step watched.
    #[inline(never)]
    fn quiet_steps(&mut self, last: M::Time, count: u32) -> Result<bool> {
        let mut left = count;
        while left > 0 {
            left -= 1;
            let next = self.root.next();
            if next > self.now {
                if next > last {
                    break;
                }
                (self.now, self.steps_now) = (next, 0);
            } else if !self.zero_delay.allows_a_step(next) {
                return Ok(true);
            }
            if self.records.is_some() {
                self.recorded_step(true)?;
                continue;
            }
            self.root.step_root::<_, true>(
                &mut self.model,
                "",
                next,
                true,
                &mut Silent::<Parallel>::default(),
            )?;
            self.steps_now += 1;
        }
        Ok(false)
    }

    #[inline(never)]
    fn recorded_step(&mut self, collected: bool) -> Result<()> {
        let mut step = Step {
            id: (self.now.key(), self.steps_now),
            worker: self.index,
            collected,
            ..Step::default()
        };
        let Self { layout, model, root, now, .. } = self;
        let name = layout.names.root;
        M::__output_log(root.node_and_outputs().0).0.get_or_insert_default().clear();
        // The events up to a failure are part of the trace.
        let stepped = attempt(|| match self.is_traced {
            true => {
                let (recorder, path) =
                    (&mut Recorder::new(layout, &mut step.events), &mut Path::default());
                root.step_root::<_, false>(
                    model,
                    name,
                    *now,
                    collected,
                    &mut Traced::<Parallel>::new(recorder, path, (*now).into()),
                )
            }
            false => root.step_root::<_, false>(
                model,
                name,
                *now,
                collected,
                &mut Silent::<Parallel>::default(),
            ),
        });
        let recorded = self.record(step);
        stepped.and(recorded)?;
        self.steps_now += 1;
        Ok(())
    }

    fn record(&mut self, mut step: Step) -> Result<()> {
        let (parts, y) = self.root.node_and_outputs();
        let log = &mut M::__output_log(parts).0;
        if self.records.is_none() {
            *log = None;
            return Ok(());
        }
        if !y.is_empty() {
            let ports = M::__output_ports(y);
            let mut taken = vec![0; ports.len()];
            for &(port, sender) in log.iter().flatten() {
                step.outputs.push((sender, port, ports[port].copy(taken[port])?));
                taken[port] += 1;
            }
        }
        if self.is_traced {
            step.next = self.survey().next.key();
            // Every worker is given the inputs of the whole model.
            let is_first = self.index == 0;
            for (position, link) in self.links() {
                let own = link
                    .take_record()
                    .into_iter()
                    .filter(|sent| is_first || sent.from != Origin::OUTSIDE);
                step.sent.extend(own.map(|sent| (position, sent)));
            }
        }
        if self.is_traced || !step.outputs.is_empty() {
            self.records.get_or_insert_default().push(step);
        }
        Ok(())
    }

    /// Starts to trace. Returns its members and its messages in flight as they are, and when each link last acted.
    pub(super) fn introduce(&mut self) -> Result<(Step, Vec<i64>)> {
        self.is_traced = true;
        self.records.get_or_insert_default();
        let mut step =
            Step { worker: self.index, next: self.survey().next.key(), ..Step::default() };
        let (recorder, path) =
            (&mut Recorder::new(&self.layout, &mut step.events), &mut Path::default());
        let cx = &mut Traced::<Parallel>::new(recorder, path, self.now.into());
        self.root.visit_root(&self.model, self.layout.names.root, &mut Introduce(cx))?;
        let mut lasts = Vec::new();
        for (position, link) in self.links() {
            step.sent.extend(link.start_record().into_iter().map(|sent| (position, sent)));
            lasts.push(link.timestamps()[0].key());
        }
        Ok((step, lasts))
    }

    /// Each link, after its position.
    pub(super) fn links(&mut self) -> impl Iterator<Item = (usize, &mut dyn AnyLink<M::Time>)> {
        self.model.__pieces().into_iter().enumerate().filter_map(|(position, piece)| match piece {
            Piece::Link(link) => Some((position, link)),
            Piece::Members(_) => None,
        })
    }

    /// Gives the link at `position` messages from another worker.
    pub(super) fn receive(&mut self, position: usize, batch: &Batch) -> Result<()> {
        let link = self.links().find(|(other, _)| *other == position);
        let time = link.map_or(Ok(Time::INFINITY), |(_, link)| link.receive(batch))?;
        self.root.bring_forward(time);
        let name = M::info().parts()[position].name;
        self.model.__update(self.root.node_and_outputs().0, &mut BringForward { name, time })
    }

    pub(super) fn survey(&self) -> Survey<M::Time> {
        let mut survey = Survey { next: Time::INFINITY, transitions: 0, interrupted: None };
        let inspected = self.model.__inspect(self.root.node(), &mut survey);
        debug_assert!(inspected.is_ok());
        survey
    }

    /// Does `steps` unless the worker has failed, and keeps their failure with its place in the step.
    fn guarded(&mut self, steps: impl FnOnce(&mut Self) -> Result<()>) {
        if self.failure.is_some() {
            return;
        }
        let Err(mut error) = attempt(|| steps(self)) else { return };
        let names = &self.layout.names;
        let turn = match self.survey().interrupted {
            Some(turn @ Turn { member: (position, index), .. }) => {
                if error.kind() == ErrorKind::Panic {
                    let member = Segment::member(M::info().parts()[position].name, index);
                    error = error.within(member).within(Segment::named(names.root));
                }
                turn
            }
            None if error.kind() == ErrorKind::ZeroDelayLoop => Turn {
                phase: Phase::Before,
                member: names.member_in(error.path()).unwrap_or_default(),
            },
            None => Turn { phase: Phase::Distribute, member: (0, 0) },
        };
        self.failure = Some(Failure::new(error, (self.now.key(), self.steps_now), turn, names));
    }

    /// Keeps an error that has come about between steps, unless there is an earlier one.
    pub(super) fn fail(&mut self, error: Error) {
        self.failure.get_or_insert_with(|| Failure::at(self.now, error, &self.layout.names));
    }
}

/// What a worker's collections say of themselves.
pub(super) struct Survey<T> {
    next: T,
    pub transitions: u64,
    /// The member that had its turn when a step broke off.
    interrupted: Option<Turn>,
}

impl<T: Time> Inspect<T> for Survey<T> {
    fn visit<P: Part<Time = T>>(&mut self, place: Place, _: &P::Field, part: &P) -> Result<()> {
        let Some(Activity { transitions, collecting, advancing }) = part.activity() else {
            return Ok(());
        };
        self.next = self.next.sooner(part.schedule().next());
        self.transitions += transitions;
        let turn = |phase, index: Option<u32>| {
            Some(Turn { phase, member: (place.position, index? as usize) })
        };
        self.interrupted = self
            .interrupted
            .or(turn(Phase::Collect, collecting))
            .or(turn(Phase::Advance, advancing));
        Ok(())
    }
}

struct BringForward<T> {
    name: &'static str,
    time: T,
}

impl<T: Time> Update<T> for BringForward<T> {
    fn visit<P: Part<Time = T>>(
        &mut self,
        name: &'static str,
        _: &mut P::Field,
        part: &mut P,
    ) -> Result<()> {
        if name == self.name {
            part.bring_forward(self.time);
        }
        Ok(())
    }
}
