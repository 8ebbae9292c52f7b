//! Tells a tracer the records of all workers, as one thread would have told it the run.
//!
//! The state of a link is spread over the workers. So here each link runs once more, whole, on the text of its messages.

use core::fmt;
use std::boxed::Box;
use std::collections::BTreeMap;
use std::string::String;
use std::vec;
use std::vec::Vec;

use super::failure::{Phase, Turn};
use super::layout::Names;
use super::record::{BagsText, Kind, Recorded, Step};
use crate::base::info::{ModelInfo, PortInfo};
use crate::base::{
    AnyTime, Cause, Error, FormalismKind, Parallel, Path, Result, Segment, Time, TraceError,
};
use crate::event::{Bags, Event, EventKind, Note, Snapshot, Tracer, TransitionKind};
use crate::kernel::components::part::{Part, Schedule, Sender};
use crate::kernel::components::single::SinglePart;
use crate::kernel::traits::{Initialization, Introduce, Traced};
use crate::modelling::link::{Envelope, Link};
use crate::ports::{AnyPort, AnyPorts, Port};
use crate::run::partition::Sending;

pub(super) struct Replay<'a, T: Time> {
    tracer: Box<dyn Tracer + 'a>,
    links: BTreeMap<usize, WholeLink<T>>,
    /// The earliest deadline among each worker's members.
    nexts: Vec<i64>,
    now: T,
}

struct WholeLink<T: Time> {
    model: Link<Text, T>,
    part: SinglePart<Link<Text, T>>,
}

/// Its `Debug` is the text itself.
#[derive(Clone)]
struct Text(String);

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn envelope<T: Time>(Sending { at, to, from, message }: Sending) -> Envelope<Text, T, usize> {
    Envelope::new(T::from_key(at), to, from, Text(message))
}

impl<'a, T: Time> Replay<'a, T> {
    /// Introduces the model to `tracer`. Each of `steps` has a worker's members and its messages in flight, and
    /// `links` has the position of each link with the time of its last transition.
    pub(super) fn begin(
        tracer: Box<dyn Tracer + 'a>,
        now: T,
        steps: Vec<Step>,
        links: impl Iterator<Item = (usize, T)>,
        root: &Snapshot,
        names: &Names,
    ) -> Result<Self> {
        let mut replay = Self { tracer, links: BTreeMap::new(), nexts: vec![0; steps.len()], now };
        let (events, sent) = replay.merge(steps);
        for (position, last) in links {
            let mut model = Link::new(T::ZERO);
            model.take_over(
                sent.iter()
                    .filter(|(link, _)| *link == position)
                    .map(|(_, sending)| envelope(sending.clone())),
            );
            let next = model.in_flight().next().map_or(T::INFINITY, |(at, ..)| at);
            let mut part = SinglePart::new(&model, 1);
            part.start(&mut model, "", &mut Initialization::resuming(now, 1, vec![[last, next]]))?;
            replay.links.insert(position, WholeLink { model, part });
        }
        replay.of_root(EventKind::Begin { formalism: FormalismKind::Parallel }, names)?;
        replay.of_root(EventKind::Start {}, names)?;
        replay.show(names.root_path(), root)?;
        replay.of_components(&events, Phase::Collect, Turn::LAST, names, |link, name, cx| {
            link.part.visit_states(&link.model, name, None, &mut Introduce(cx))
        })?;
        replay.of_root(EventKind::Done { next: replay.next().into() }, names)?;
        replay.flush(now)?;
        Ok(replay)
    }

    /// Tells of one step, in which the whole model got `x` and sent `y`, as far as the turn `last`.
    pub(super) fn step(
        &mut self,
        steps: Vec<Step>,
        (x, y): (Bags<'_>, Bags<'_>),
        last: Turn,
        names: &Names,
    ) -> Result<()> {
        let now = T::from_key(steps[0].id.0);
        let collected = steps.iter().any(|step| step.collected);
        self.now = now;
        let (events, mut sent) = self.merge(steps);
        if last.phase == Phase::Before {
            return Ok(());
        }
        self.of_root(EventKind::Step {}, names)?;
        if collected {
            self.of_root(EventKind::Collect {}, names)?;
            self.of_components(
                &events,
                Phase::Collect,
                last,
                names,
                |WholeLink { model, part }, name, cx| match part.next() <= now {
                    true => part.collect(model, name, None, now, cx, |_, _, ()| Ok(())),
                    false => Ok(()),
                },
            )?;
            if last.phase == Phase::Collect {
                return Ok(());
            }
            self.of_root(EventKind::Output { bags: y }, names)?;
        }
        if !x.is_empty() {
            self.of_root(EventKind::Input { bags: x }, names)?;
        }
        self.of_root(EventKind::Advance { collected }, names)?;
        sent.sort_by_key(|(_, sending)| sending.from);
        for (position, sending) in sent {
            self.links
                .entry(position)
                .and_modify(|link| link.part.inbox().sent.send(envelope(sending)));
        }
        self.of_components(&events, Phase::Advance, last, names, |link, name, cx| {
            link.part.transition(&mut link.model, name, now, cx)
        })?;
        if last.phase == Phase::After {
            self.of_root(EventKind::Done { next: self.next().into() }, names)?;
        }
        Ok(())
    }

    pub(super) fn flush(&mut self, now: T) -> Result<()> {
        self.tracer.flush(now.into()).map_err(|failure| Error::new(Cause::Trace(failure)))
    }

    /// The events of all workers in their turns, and what their links were given.
    fn merge(&mut self, steps: Vec<Step>) -> (Vec<Recorded>, Vec<(usize, Sending)>) {
        let mut events = Vec::new();
        let mut sent = Vec::new();
        for step in steps {
            self.nexts[step.worker] = step.next;
            events.extend(step.events);
            sent.extend(step.sent);
        }
        events.sort_by_key(|event| event.turn);
        (events, sent)
    }

    fn next(&self) -> T {
        let of_members = self.nexts.iter().map(|&next| T::from_key(next));
        of_members
            .chain(self.links.values().map(|link| link.part.next()))
            .fold(T::INFINITY, T::sooner)
    }

    /// Tells what each component did in `phase`: a collection by its events, and a link through `drive`.
    fn of_components(
        &mut self,
        events: &[Recorded],
        phase: Phase,
        last: Turn,
        names: &Names,
        mut drive: impl FnMut(&mut WholeLink<T>, &'static str, &mut Traced<'_, Parallel>) -> Result<()>,
    ) -> Result<()> {
        let mut events = events
            .iter()
            .filter(|event| event.turn.phase == phase && event.turn <= last)
            .peekable();
        for (position, component) in names.model.parts().iter().enumerate() {
            while let Some(event) = events.next_if(|event| event.turn.member.0 == position) {
                self.of_member(event, names)?;
            }
            if let Some(link) = self
                .links
                .get_mut(&position)
                .filter(|_| Turn { phase, member: (position, 0) } <= last)
            {
                let mut tracer = AsModel { tracer: &mut *self.tracer, model: component.model() };
                let mut path = names.root_path();
                drive(
                    link,
                    component.name,
                    &mut Traced::new(&mut tracer, &mut path, self.now.into()),
                )
                .map_err(|error| error.within(Segment::named(names.root)))?;
            }
        }
        Ok(())
    }

    fn of_root(&mut self, kind: EventKind<'_>, names: &Names) -> Result<()> {
        self.tell(names.root_path(), names.model, kind)
    }

    fn of_member(&mut self, event: &Recorded, names: &Names) -> Result<()> {
        let model = names.type_of(event.model);
        let mut tell = |kind: EventKind<'_>| self.tell(names.path(&event.path), model, kind);
        let time = |key: &i64| -> AnyTime { T::from_key(*key).into() };
        let mut transition = |kind, state: &Snapshot, next| {
            tell(EventKind::Transition { kind, state: state.state(), next: time(next) })
        };
        match &event.kind {
            Kind::Internal { state, next } => transition(TransitionKind::Internal, state, next),
            Kind::External { state, next } => transition(TransitionKind::External, state, next),
            Kind::Confluent { state, next } => transition(TransitionKind::Confluent, state, next),
            Kind::Initial { state, last, next } => tell(EventKind::Initial {
                state: state.state(),
                last: time(last),
                next: time(next),
            }),
            Kind::Shown(shown) => self.show(names.path(&event.path), shown),
            Kind::Start => tell(EventKind::Start {}),
            Kind::Collect => tell(EventKind::Collect {}),
            Kind::Output(bags) => {
                tell(EventKind::Output { bags: Bags::new(&TextPorts::new(bags, model.outputs)) })
            }
            Kind::Input(bags) => {
                tell(EventKind::Input { bags: Bags::new(&TextPorts::new(bags, model.inputs)) })
            }
            Kind::Advance { collected } => tell(EventKind::Advance { collected: *collected }),
            Kind::Removed => tell(EventKind::Removed {}),
            Kind::Done { next } => tell(EventKind::Done { next: time(next) }),
        }
    }

    fn show(&mut self, path: Path, view: &Snapshot) -> Result<()> {
        let told = self.tracer.__note(Note::Coupled {
            time: self.now.into(),
            path: &path,
            view,
            is_early: false,
        });
        told.map_err(|failure| Error::new(Cause::Trace(failure)).located(path))
    }

    fn tell(&mut self, path: Path, model: &'static ModelInfo, kind: EventKind<'_>) -> Result<()> {
        let told = self.tracer.event(&Event { time: self.now.into(), path: &path, model, kind });
        told.map_err(|failure| Error::new(Cause::Trace(failure)).located(path))
    }
}

/// Gives the events of a link of texts the table of the real link.
struct AsModel<'a> {
    tracer: &'a mut dyn Tracer,
    model: &'static ModelInfo,
}

impl Tracer for AsModel<'_> {
    fn event(&mut self, event: &Event<'_>) -> core::result::Result<(), TraceError> {
        self.tracer.event(&Event { model: self.model, ..*event })
    }
}

/// The ports that have messages.
struct TextPorts(Vec<(&'static PortInfo, Port<Text>)>);

impl TextPorts {
    fn new(bags: &BagsText, table: &'static [PortInfo]) -> Self {
        let ports = bags.iter().filter_map(|(name, messages)| {
            let mut port = Port::new();
            port.extend(messages.iter().cloned().map(Text));
            Some((table.iter().find(|info| info.name == name)?, port))
        });
        Self(ports.collect())
    }
}

impl AnyPorts for TextPorts {
    fn row(&self, index: usize) -> Option<(&'static PortInfo, &dyn AnyPort)> {
        self.0.get(index).map(|(info, port)| (*info, port as _))
    }
}
