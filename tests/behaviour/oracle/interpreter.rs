//! DEVS straight from its definitions, with nothing of devs-core. A coupled model *is* its
//! resultant here: a state and an elapsed time for each component, and no absolute deadline.

use super::record::{Kind, Record};
use super::spec::{
    AtomSpec, Bags, Formalism, MOST_MEMBERS, NetSpec, Reaction, Receiver, Sender, Spec, is_farewell,
};

/// `None` is infinity.
pub(crate) type Duration = Option<i64>;

/// Where transitions are written down. No decision reads `now`.
pub(crate) struct Journal {
    pub now: i64,
    pub records: Vec<Record>,
    /// How many atoms have been made.
    pub atoms: usize,
}

pub(crate) enum Model<'a> {
    Atom(Atom<'a>),
    Coupled(Coupled<'a>),
}

pub(crate) struct Atom<'a> {
    spec: &'a AtomSpec,
    id: usize,
    phase: usize,
    acc: u32,
    sigma: Duration,
    /// The elapsed time that ignored messages have left standing.
    unseen: i64,
}

pub(crate) struct Coupled<'a> {
    spec: &'a NetSpec,
    formalism: Formalism,
    /// (s, e) of each component that is there, and then of each place in the pool.
    components: Vec<Option<(Model<'a>, i64)>>,
    /// The places of the pool's members, the oldest first.
    members: Vec<usize>,
}

impl<'a> Model<'a> {
    /// q_init. Atoms are numbered from `next_id` in the order of their declaration.
    pub(crate) fn new(spec: &'a Spec, formalism: Formalism, next_id: &mut usize) -> (Self, i64) {
        match spec {
            Spec::Closed(own, inner) => Self::new(inner, *own, next_id),
            Spec::Atom(spec) => {
                *next_id += 1;
                let atom = Atom {
                    spec,
                    id: *next_id,
                    phase: 0,
                    acc: 1,
                    sigma: spec.phases[0].ta,
                    unseen: 0,
                };
                (Self::Atom(atom), spec.elapsed)
            }
            Spec::Net(spec) => {
                let each = spec
                    .components
                    .iter()
                    .map(|component| Some(Self::new(component.as_ref()?, formalism, next_id)));
                let mut components: Vec<_> = each.collect();
                let elapsed = components.iter().flatten().map(|(_, e)| *e).min().unwrap_or(0);
                components.iter_mut().flatten().for_each(|(_, e)| *e -= elapsed);
                components.extend((0..MOST_MEMBERS).map(|_| None));
                (
                    Self::Coupled(Coupled { spec, formalism, components, members: Vec::new() }),
                    elapsed,
                )
            }
        }
    }

    pub(crate) fn ta(&self) -> Duration {
        match self {
            Self::Atom(atom) => atom.sigma,
            Self::Coupled(coupled) => coupled.sigmas().flatten().min(),
        }
    }

    pub(crate) fn output(&self) -> Vec<u32> {
        match self {
            Self::Atom(atom) => {
                (0..atom.spec.phases[atom.phase].sends).map(|k| (atom.acc + k) % 1000).collect()
            }
            Self::Coupled(coupled) => {
                coupled.delivered(&coupled.sent(&coupled.acting(self.ta())), Receiver::Output)
            }
        }
    }

    pub(crate) fn internal(&mut self, journal: &mut Journal) {
        self.confluent(&Bags::default(), journal);
    }

    pub(crate) fn external(&mut self, e: i64, x: &Bags, journal: &mut Journal) {
        match self {
            Self::Atom(atom) => atom.external(e, x, journal),
            Self::Coupled(coupled) => coupled.step(e, &[], x, journal),
        }
    }

    /// δcon, which on an empty bag is δint.
    pub(crate) fn confluent(&mut self, x: &Bags, journal: &mut Journal) {
        let ta = self.ta().expect("a passive model is never due");
        let nothing = Bags::default();
        match self {
            Self::Atom(atom) if *x == nothing => atom.internal(ta, journal),
            Self::Atom(atom) if atom.spec.external_first => {
                atom.external(ta, x, journal);
                atom.unseen = 0;
                atom.internal(0, journal);
            }
            Self::Atom(atom) => {
                atom.internal(ta, journal);
                atom.external(0, x, journal);
            }
            Self::Coupled(coupled) if coupled.formalism == Formalism::Parallel => {
                coupled.step(ta, &coupled.acting(Some(ta)), x, journal);
            }
            Self::Coupled(coupled) => {
                coupled.step(ta, &coupled.acting(Some(ta)), &nothing, journal);
                coupled.step(0, &[], x, journal);
            }
        }
    }
}

impl Atom<'_> {
    fn internal(&mut self, e: i64, journal: &mut Journal) {
        self.acc = (7 * self.acc + 1) % 1009;
        self.phase = self.spec.phases[self.phase].next.index(self.spec.phases.len());
        self.note(Kind::Internal, self.unseen + e, Some(0), journal);
        (self.sigma, self.unseen) = (self.spec.phases[self.phase].ta, 0);
    }

    fn external(&mut self, e: i64, [first, second]: &Bags, journal: &mut Journal) {
        let total = first.iter().sum::<u32>() + 2 * second.iter().sum::<u32>();
        self.acc = (3 * self.acc + total) % 1009;
        let (elapsed, remaining) = (self.unseen + e, self.sigma.map(|sigma| sigma - e));
        self.note(Kind::External, elapsed, remaining, journal);
        (self.sigma, self.unseen) = match self.spec.phases[self.phase].reactions[total as usize % 2]
        {
            Reaction::Restart(target) => {
                self.phase = target.index(self.spec.phases.len());
                (self.spec.phases[self.phase].ta, 0)
            }
            Reaction::Keep => (remaining, 0),
            Reaction::Ignore => (remaining, elapsed),
            Reaction::After(delay) => (Some(delay), 0),
        };
    }

    fn note(&self, kind: Kind, elapsed: i64, remaining: Duration, journal: &mut Journal) {
        let times = [Some(journal.now), Some(elapsed), remaining]
            .map(|time| time.map_or(f64::INFINITY, |time| time as f64));
        journal.records.push(Record { id: self.id, kind, times, acc: self.acc });
    }
}

impl Coupled<'_> {
    /// σ = ta - e of each component.
    fn sigmas(&self) -> impl Iterator<Item = Duration> {
        self.components
            .iter()
            .map(|component| component.as_ref().and_then(|(model, e)| Some(model.ta()? - e)))
    }

    /// The imminent set, or under Classic DEVS what `select` picks from it.
    fn acting(&self, ta: Duration) -> Vec<usize> {
        let imminent =
            self.sigmas().enumerate().filter(|(_, sigma)| *sigma == ta).map(|(index, _)| index);
        match self.formalism {
            Formalism::Parallel => imminent.collect(),
            Formalism::Classic => {
                let ranks = &self.spec.ranks;
                imminent
                    .min_by_key(|&index| ranks.get(index).or(ranks.last()))
                    .into_iter()
                    .collect()
            }
        }
    }

    fn sent(&self, acting: &[usize]) -> Vec<(Sender, Vec<u32>)> {
        let output = |&index: &usize| {
            Some((Sender::Component(index), self.components[index].as_ref()?.0.output()))
        };
        acting.iter().filter_map(output).collect()
    }

    /// Z of everything that was sent and that an edge leads to `receiver`.
    fn delivered(&self, sent: &[(Sender, Vec<u32>)], receiver: Receiver) -> Vec<u32> {
        let mut bag = Vec::new();
        let (to, itself) = match receiver {
            Receiver::Component { index, port: 0 } if self.members.contains(&index) => {
                (Receiver::Members, Some(Sender::Component(index)))
            }
            other => (other, None),
        };
        for (sender, values) in sent.iter().filter(|(sender, _)| Some(*sender) != itself) {
            let from = match *sender {
                Sender::Component(index) if self.members.contains(&index) => Sender::Member,
                other => other,
            };
            for edge in self.spec.edges.iter().filter(|edge| (edge.from, edge.to) == (from, to)) {
                bag.extend(values.iter().map(|&value| edge.translate(value)));
            }
        }
        bag
    }

    /// After `passed`, the `acting` components send, and so does `self`.
    fn step(&mut self, passed: i64, acting: &[usize], x: &Bags, journal: &mut Journal) {
        let mut sent = self.sent(acting);
        sent.extend([0, 1].map(|port| (Sender::Input(port), x[port].clone())));
        for index in 0..self.components.len() {
            let bags =
                [0, 1].map(|port| self.delivered(&sent, Receiver::Component { index, port }));
            let Some((model, e)) = &mut self.components[index] else { continue };
            *e += passed;
            if acting.contains(&index) {
                model.confluent(&bags, journal);
            } else if bags != Bags::default() {
                model.external(*e, &bags, journal);
            } else {
                continue;
            }
            *e = 0;
        }
        self.restructure(&sent, journal);
    }

    /// The change of structure that ends a step.
    fn restructure(&mut self, sent: &[(Sender, Vec<u32>)], journal: &mut Journal) {
        let [births, culls] =
            [Receiver::Birth, Receiver::Cull].map(|change| self.delivered(sent, change).len());
        self.members.retain(|&place| {
            !sent.iter().any(|(sender, values)| {
                *sender == Sender::Component(place) && values.iter().copied().any(is_farewell)
            })
        });
        let places = self.spec.components.len()..self.components.len();
        let vacant = Vec::from_iter(places.clone().filter(|place| !self.members.contains(place)));
        for place in vacant.into_iter().take(births) {
            self.components[place] =
                Some(Model::new(&self.spec.child, self.formalism, &mut journal.atoms));
            self.members.push(place);
        }
        self.members.drain(..culls.min(self.members.len()));
        for place in places.filter(|place| !self.members.contains(place)) {
            self.components[place] = None;
        }
    }
}
