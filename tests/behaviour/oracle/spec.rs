//! Random networks and scripts, as plain data. Times are whole numbers.

use proptest::prelude::*;
use proptest::sample::Index;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Formalism {
    Classic,
    Parallel,
}

/// Every model has two inputs and one output, all of `u32`.
#[derive(Clone, Debug)]
pub(crate) enum Spec {
    Atom(AtomSpec),
    Net(NetSpec),
    /// A model that keeps its own formalism inside any other.
    Closed(Formalism, Box<Spec>),
}

#[derive(Clone, Debug)]
pub(crate) struct AtomSpec {
    pub phases: Vec<Phase>,
    pub elapsed: i64,
    pub external_first: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub ta: Option<i64>,
    pub sends: u32,
    pub next: Index,
    /// Chosen by the parity of the input's total.
    pub reactions: [Reaction; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reaction {
    Restart(Index),
    Keep,
    Ignore,
    /// A new deadline, this long from now.
    After(i64),
}

#[derive(Clone, Debug)]
pub(crate) struct NetSpec {
    /// Component 0 is a named `Option`, and the others are members of a `Vec`.
    pub components: Vec<Option<Spec>>,
    pub edges: Vec<Edge>,
    /// `select` picks the lowest rank, and among equals the first.
    pub ranks: Vec<u8>,
    /// What a birth adds to the pool. Its members come after the components, with the last one's rank.
    pub child: Box<Spec>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: Sender,
    pub to: Receiver,
    pub z: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sender {
    Input(usize),
    Component(usize),
    /// Any member of the pool.
    Member,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Receiver {
    Output,
    Component {
        index: usize,
        port: usize,
    },
    /// Port 0 of every member of the pool but the sender.
    Members,
    /// Each message adds a member, up to [`MOST_MEMBERS`].
    Birth,
    /// After the births, each message removes the oldest member.
    Cull,
}

pub(crate) const MOST_MEMBERS: usize = 5;

/// Whether a member that sends `value` is removed, before the births.
pub(crate) fn is_farewell(value: u32) -> bool {
    value.is_multiple_of(4)
}

impl Edge {
    pub(crate) fn translate(&self, value: u32) -> u32 {
        (self.z * value + 1) % 1000
    }
}

pub(crate) type Bags = [Vec<u32>; 2];

/// A step of the run: the input after this delay if no event comes sooner, and else that event.
pub(crate) type Action = Option<(i64, Bags)>;

fn atom() -> impl Strategy<Value = Spec> {
    let reaction = prop_oneof![
        3 => any::<Index>().prop_map(Reaction::Restart),
        2 => Just(Reaction::Keep),
        1 => Just(Reaction::Ignore),
        1 => (0..3_i64).prop_map(Reaction::After),
    ];
    let ta = prop_oneof![1 => Just(None), 1 => Just(Some(0)), 6 => (1..4_i64).prop_map(Some), 2 => (4..40_i64).prop_map(Some)];
    let phase = (ta, 0..3_u32, any::<Index>(), [reaction.clone(), reaction])
        .prop_map(|(ta, sends, next, reactions)| Phase { ta, sends, next, reactions });
    (prop::collection::vec(phase, 1..4), 0..3_i64, any::<bool>()).prop_map(
        |(phases, elapsed, external_first)| {
            let elapsed = elapsed.min(phases[0].ta.unwrap_or(elapsed));
            Spec::Atom(AtomSpec { phases, elapsed, external_first })
        },
    )
}

fn net(
    members: impl Strategy<Value = Vec<Spec>>,
    head: BoxedStrategy<Spec>,
) -> impl Strategy<Value = Spec> {
    let wire = (any::<[Index; 2]>(), 0..2_usize, 1..9_u32);
    let ranks = prop::collection::vec(0..3_u8, 1..6);
    let change = (any::<Index>(), 0..6_usize, 1..9_u32);
    let pool = (
        head.clone(),
        prop_oneof![Just(vec![]), prop::collection::vec((change, any::<Index>()), 1..8)],
    );
    (prop::option::of(head), members, prop::collection::vec(wire, 0..16), ranks, pool).prop_map(
        |(head, members, wires, ranks, (child, changes))| {
            let components =
                Vec::from_iter([head].into_iter().chain(members.into_iter().map(Some)));
            let len = components.len();
            let edges = wires.into_iter().filter_map(|([from, to], port, z)| {
                // The ends past the components stand for `self`.
                let from = from.index(len + 2);
                let index = to.index(len + 1 + len / 8).min(len);
                let edge = Edge {
                    from: from.checked_sub(len).map_or(Sender::Component(from), Sender::Input),
                    to: if index == len {
                        Receiver::Output
                    } else {
                        Receiver::Component { index, port }
                    },
                    z,
                };
                (from.min(len) != index).then_some(edge)
            });
            let changes = changes.into_iter().map(|((from, kind, z), to)| {
                let from = match from.index(len + 2) {
                    0 => Sender::Member,
                    1 => Sender::Input(0),
                    other => Sender::Component(other - 2),
                };
                let (from, to) = match kind {
                    0 | 1 => (from, Receiver::Birth),
                    2 => (from, Receiver::Cull),
                    3 => (from, Receiver::Members),
                    4 => (Sender::Member, Receiver::Output),
                    _ => (Sender::Member, Receiver::Component { index: to.index(len), port: 0 }),
                };
                Edge { from, to, z }
            });
            let ranks = ranks.into_iter().cycle().take(len).collect();
            Spec::Net(NetSpec {
                components,
                edges: edges.chain(changes).collect(),
                ranks,
                child: Box::new(child),
            })
        },
    )
}

pub(crate) fn formalism() -> impl Strategy<Value = Formalism> + Clone {
    prop_oneof![Just(Formalism::Classic), Just(Formalism::Parallel)]
}

pub(crate) fn spec() -> impl Strategy<Value = Spec> {
    let nested = atom().prop_recursive(3, 16, 3, |inner| {
        let few = || net(prop::collection::vec(inner.clone(), 0..4), inner.clone());
        // Enough members for blocks, and for a second group.
        let many = (prop::collection::vec(atom(), 2..6), 9..80_usize)
            .prop_map(|(kinds, len)| kinds.into_iter().cycle().take(len).collect());
        prop_oneof![
            8 => few(),
            1 => net(many, inner.clone()),
            3 => (formalism(), few()).prop_map(|(formalism, net)| Spec::Closed(formalism, Box::new(net))),
        ]
    });
    let nested = nested.boxed();
    net(prop::collection::vec(nested.clone(), 1..4), nested)
}

pub(crate) fn script() -> impl Strategy<Value = Vec<Action>> {
    let bag = || prop::collection::vec(0..1000_u32, 0..3);
    let first = prop::collection::vec(0..1000_u32, 1..3);
    let input =
        (0..3_i64, first, bag(), any::<bool>()).prop_map(|(delay, some, any, is_swapped)| {
            (delay, if is_swapped { [any, some] } else { [some, any] })
        });
    prop::collection::vec(prop::option::weighted(0.25, input), 20..40)
}
