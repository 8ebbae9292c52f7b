//! A random network as a model of devs-core, made with the macros.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use devs_core::prelude::*;
use devs_core::{Classic, Flat, Parallel, flatten};

use super::record::{Kind, Record};
use super::spec::{
    AtomSpec, Edge, Formalism, MOST_MEMBERS, Reaction, Receiver, Sender, Spec, is_farewell,
};

/// What the models of one network share.
#[derive(Debug)]
pub(crate) struct World<T> {
    /// The time that a whole number of the script stands for.
    pub time: fn(i64) -> T,
    pub records: Mutex<Vec<Record>>,
    /// How many atoms have been made.
    pub atoms: AtomicUsize,
}

impl<T: Time> World<T> {
    pub(crate) fn units(&self, time: T) -> f64 {
        time.to_f64() / (self.time)(1).to_f64()
    }
}

#[interface]
#[time(T)]
#[inputs(x0: u32, #[reserve(2)] x1: u32)]
#[outputs(y: u32)]
pub struct Wired<T>;

#[one_of(Wired<T>)]
#[derive(Debug)]
pub(crate) enum Node<T: Time> {
    Atom(Atom<T>),
    Eager(Eager<T>),
    Net(Box<Net<T>>),
    Classic(Box<Flat<Self, Classic>>),
    Parallel(Box<Flat<Self, Parallel>>),
}

impl<T: Time> Node<T> {
    pub(crate) fn new(spec: &Spec, world: &Arc<World<T>>) -> Self {
        match spec {
            Spec::Atom(spec) => {
                let atom = Atom {
                    spec: spec.clone(),
                    id: world.atoms.fetch_add(1, Relaxed) + 1,
                    phase: 0,
                    acc: 1,
                    world: world.clone(),
                };
                if spec.external_first { Self::Eager(Eager(atom)) } else { Self::Atom(atom) }
            }
            Spec::Net(spec) => {
                let mut nodes =
                    spec.components.iter().map(|node| Some(Self::new(node.as_ref()?, world)));
                let (head, rest) = (nodes.next().flatten(), nodes.flatten().collect());
                Self::Net(Box::new(Net {
                    head,
                    rest,
                    edges: Edges(spec.edges.clone()),
                    ranks: spec.ranks.clone(),
                    pool: Pool::new(),
                    child: spec.child.clone(),
                    world: world.clone(),
                }))
            }
            Spec::Closed(formalism, inner) => {
                let inner = Self::new(inner, world);
                match formalism {
                    Formalism::Classic => Self::Classic(Box::new(flatten(inner, Classic).unwrap())),
                    Formalism::Parallel => {
                        Self::Parallel(Box::new(flatten(inner, Parallel).unwrap()))
                    }
                }
            }
        }
    }
}

/// An atom with the default δcon.
#[atomic]
#[implements(Wired<T>)]
#[derive(Debug)]
pub(crate) struct Atom<T: Time> {
    spec: AtomSpec,
    id: usize,
    phase: usize,
    acc: u32,
    world: Arc<World<T>>,
}

impl<T: Time> Atom<T> {
    fn note(&self, kind: Kind, clock: Clock<T>) {
        let times =
            [clock.now(), clock.elapsed(), clock.remaining()].map(|time| self.world.units(time));
        self.world.records.lock().unwrap().push(Record { id: self.id, kind, times, acc: self.acc });
    }
}

impl<T: Time> Atomic for Atom<T> {
    fn initial_elapsed(&self) -> T {
        (self.world.time)(self.spec.elapsed)
    }

    fn ta(&self) -> T {
        self.spec.phases[self.phase].ta.map_or(T::INFINITY, self.world.time)
    }

    fn output(&self, y: &mut Self::Outputs, _: Clock<T>) {
        y.y.extend((0..self.spec.phases[self.phase].sends).map(|k| (self.acc + k) % 1000));
    }

    fn internal(&mut self, clock: Clock<T>) {
        self.acc = (7 * self.acc + 1) % 1009;
        self.phase = self.spec.phases[self.phase].next.index(self.spec.phases.len());
        self.note(Kind::Internal, clock);
    }

    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        let total = x.x0.iter().sum::<u32>() + 2 * x.x1.drain().sum::<u32>();
        self.acc = (3 * self.acc + total) % 1009;
        self.note(Kind::External, clock);
        match self.spec.phases[self.phase].reactions[total as usize % 2] {
            Reaction::Restart(target) => {
                self.phase = target.index(self.spec.phases.len());
                Deadline::Restart
            }
            Reaction::Keep => Deadline::Keep,
            Reaction::Ignore => Deadline::Ignore,
            Reaction::After(delay) => Deadline::At(clock.now() + (self.world.time)(delay)),
        }
    }
}

/// An atom whose δcon is δext and then δint.
#[atomic]
#[implements(Wired<T>)]
#[derive(Debug)]
pub(crate) struct Eager<T: Time>(Atom<T>);

impl<T: Time> Atomic for Eager<T> {
    fn confluent(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        self.0.external(x, clock);
        self.0.internal(clock.restarted(T::ZERO));
        Deadline::Restart
    }

    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        self.0.external(x, clock)
    }

    fn internal(&mut self, clock: Clock<T>) {
        self.0.internal(clock);
    }

    fn output(&self, y: &mut Self::Outputs, clock: Clock<T>) {
        self.0.output(y, clock);
    }

    fn ta(&self) -> T {
        self.0.ta()
    }

    fn initial_elapsed(&self) -> T {
        self.0.initial_elapsed()
    }
}

#[derive(Debug)]
struct Edges(Vec<Edge>);

impl Edges {
    fn between(&self, from: Sender, to: Receiver) -> impl Iterator<Item = &Edge> {
        self.0.iter().filter(move |edge| (edge.from, edge.to) == (from, to))
    }

    fn head(&self, from: Sender, port: usize) -> impl Iterator<Item = &Edge> {
        self.between(from, Receiver::Component { index: 0, port })
    }

    /// The edges to members of the `Vec`, each with the member's index.
    fn rest(&self, from: Sender, wanted: usize) -> impl Iterator<Item = (usize, &Edge)> {
        self.0.iter().filter_map(move |edge| match edge.to {
            Receiver::Component { index: index @ 1.., port }
                if (edge.from, port) == (from, wanted) =>
            {
                Some((index - 1, edge))
            }
            _ => None,
        })
    }
}

use Receiver::{Birth, Cull, Members};
use Sender::{Component, Input, Member};

coupled! {
    #[implements(Wired<T>)]
    #[derive(Debug)]
    pub(crate) struct Net<T: Time> {
        head: Option<Node<T>>,
        rest: Vec<Node<T>>,
        pool: Pool<Node<T>>,
        #[param] child: Box<Spec>,
        #[param] world: Arc<World<T>>,
        #[param] edges: Edges,
        #[param] ranks: Vec<u8>,
    }
    couplings {
        self.x0(v) -> head.x0(e.translate(v)) for e in self.edges.head(Input(0), 0);
        self.x0(v) -> head.x1(e.translate(v)) for e in self.edges.head(Input(0), 1);
        self.x1(v) -> head.x0(e.translate(v)) for e in self.edges.head(Input(1), 0);
        self.x1(v) -> head.x1(e.translate(v)) for e in self.edges.head(Input(1), 1);
        rest[i].y(v) -> head.x0(e.translate(v)) for e in self.edges.head(Component(i + 1), 0);
        rest[i].y(v) -> head.x1(e.translate(v)) for e in self.edges.head(Component(i + 1), 1);

        head.y(v) -> self.y(e.translate(v)) for e in self.edges.between(Component(0), Receiver::Output);
        rest[i].y(v) -> self.y(e.translate(v)) for e in self.edges.between(Component(i + 1), Receiver::Output);

        self.x0(v) -> rest[j].x0(e.translate(v)) for (j, e) in self.edges.rest(Input(0), 0);
        self.x0(v) -> rest[j].x1(e.translate(v)) for (j, e) in self.edges.rest(Input(0), 1);
        self.x1(v) -> rest[j].x0(e.translate(v)) for (j, e) in self.edges.rest(Input(1), 0);
        self.x1(v) -> rest[j].x1(e.translate(v)) for (j, e) in self.edges.rest(Input(1), 1);
        head.y(v) -> rest[j].x0(e.translate(v)) for (j, e) in self.edges.rest(Component(0), 0);
        head.y(v) -> rest[j].x1(e.translate(v)) for (j, e) in self.edges.rest(Component(0), 1);
        rest[i].y(v) -> rest[j].x0(e.translate(v)) for (j, e) in self.edges.rest(Component(i + 1), 0);
        rest[i].y(v) -> rest[j].x1(e.translate(v)) for (j, e) in self.edges.rest(Component(i + 1), 1);

        self.x0(v) -> pool[..].x0(e.translate(v)) for e in self.edges.between(Input(0), Members);
        head.y(v) -> pool[..].x0(e.translate(v)) for e in self.edges.between(Component(0), Members);
        rest[i].y(v) -> pool[..].x0(e.translate(v)) for e in self.edges.between(Component(i + 1), Members);
        pool[k].y(v) -> pool[j].x0(e.translate(v))
            for e in self.edges.between(Member, Members) for j in self.pool.keys() if j != k;
        pool[_].y(v) -> head.x0(e.translate(v)) for e in self.edges.head(Member, 0);
        pool[_].y(v) -> rest[j].x0(e.translate(v)) for (j, e) in self.edges.rest(Member, 0);
        pool[_].y(v) -> self.y(e.translate(v)) for e in self.edges.between(Member, Receiver::Output);
    }
    structure {
        pool[k].y(v) if is_farewell(v) => self.pool.remove(k);

        self.x0 for _ in self.edges.between(Input(0), Birth) if self.pool.len() < MOST_MEMBERS
            => self.pool.insert(Node::new(&self.child, &self.world));
        head.y for _ in self.edges.between(Component(0), Birth) if self.pool.len() < MOST_MEMBERS
            => self.pool.insert(Node::new(&self.child, &self.world));
        rest[i].y for _ in self.edges.between(Component(i + 1), Birth) if self.pool.len() < MOST_MEMBERS
            => self.pool.insert(Node::new(&self.child, &self.world));
        pool[_].y for _ in self.edges.between(Member, Birth) if self.pool.len() < MOST_MEMBERS
            => self.pool.insert(Node::new(&self.child, &self.world));

        self.x0 for _ in self.edges.between(Input(0), Cull) => self.pool.keys().min().map(|k| self.pool.remove(k));
        head.y for _ in self.edges.between(Component(0), Cull) => self.pool.keys().min().map(|k| self.pool.remove(k));
        rest[i].y for _ in self.edges.between(Component(i + 1), Cull) => self.pool.keys().min().map(|k| self.pool.remove(k));
        pool[_].y for _ in self.edges.between(Member, Cull) => self.pool.keys().min().map(|k| self.pool.remove(k));
    }
    select(|imminent| {
        let rank = |component: &NetComponent| match *component {
            NetComponent::Head => self.ranks[0],
            NetComponent::Rest(index) => self.ranks[index + 1],
            NetComponent::Pool(_) => self.ranks[self.rest.len()],
        };
        imminent.iter().min_by_key(rank).unwrap()
    })
}
