//! Some of the steps between states, with the loops and the longest and shortest ways among them.
//!
//! States are numbered in the order in which the breadth-first search found them. So the lower of two is no
//! more steps from the start.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::vec;
use std::vec::Vec;

/// A step, as its place among the branches of the state that it leaves, and the state at its other end.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub state: u32,
    pub branch: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Edge<W> {
    pub to: Link,
    pub delay: W,
}

#[derive(Default)]
pub(super) struct Graph<W> {
    /// Where the edges of each state begin, up to the last state that has any.
    starts: Vec<usize>,
    edges: Vec<Edge<W>>,
}

impl<W: Copy> Graph<W> {
    /// `from` is no lower than in the call before.
    #[inline]
    pub(super) fn add(&mut self, from: u32, edge: Edge<W>) {
        self.starts.resize(from as usize + 1, self.edges.len());
        self.edges.push(edge);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.edges[..])
    }

    fn from(&self, state: u32) -> &[Edge<W>] {
        let start = |state: usize| self.starts.get(state).copied().unwrap_or(self.edges.len());
        &self.edges[start(state as usize)..start(state as usize + 1)]
    }

    /// Of the states that `counts`, the first that lies on a loop of such states, and the branches of its
    /// shortest one.
    pub(super) fn first_loop(&self, counts: impl Fn(u32) -> bool) -> Option<(u32, Vec<u32>)> {
        let mut first = None;
        self.components(&counts, |members| {
            let has_loop = members.len() > 1
                || self.from(members[0]).iter().any(|edge| edge.to.state == members[0]);
            first = members.iter().copied().filter(|_| has_loop).chain(first).min();
        });
        Some((first?, self.shortest_loop(first?, counts)?))
    }

    fn shortest_loop(&self, start: u32, counts: impl Fn(u32) -> bool) -> Option<Vec<u32>> {
        let mut came_from = BTreeMap::new();
        let mut queue = VecDeque::from([start]);
        while !came_from.contains_key(&start) {
            let state = queue.pop_front()?;
            for Edge { to, .. } in self.from(state).iter().filter(|edge| counts(edge.to.state)) {
                came_from.entry(to.state).or_insert_with(|| {
                    queue.push_back(to.state);
                    Link { state, branch: to.branch }
                });
            }
        }
        let back = std::iter::successors(came_from.get(&start), |link| {
            came_from.get(&link.state).filter(|_| link.state != start)
        });
        let mut branches = Vec::from_iter(back.map(|link| link.branch));
        branches.reverse();
        Some(branches)
    }

    /// Shows `visit` the strongly connected components of the states that `counts`, each after all that it leads
    /// to. This is Tarjan's algorithm, with a stack of its own since a path can be millions of states long.
    fn components(&self, counts: impl Fn(u32) -> bool, mut visit: impl FnMut(&[u32])) {
        const UNSEEN: u32 = 0;
        const DONE: u32 = u32::MAX;
        // A state without edges lies on no loop and needs no visit.
        let states = self.starts.len() as u32;
        let takes_part = |state| state < states && counts(state);
        // For a state in `open`, the lowest place there that it is known to reach, counted from 1.
        let mut lowest = vec![UNSEEN; states as usize];
        let mut open = Vec::new();
        let mut path = Vec::new();
        for root in (0..states).filter(|&state| counts(state)) {
            let mut entered = (lowest[root as usize] == UNSEEN).then_some(root);
            loop {
                if let Some(state) = entered.take() {
                    open.push(state);
                    lowest[state as usize] = open.len() as u32;
                    path.push((state, open.len(), self.from(state)));
                }
                let Some((state, place, edges)) = path.last_mut() else { break };
                match edges.first().map(|edge| edge.to.state) {
                    Some(to) if takes_part(to) && lowest[to as usize] == UNSEEN => {
                        entered = Some(to)
                    }
                    Some(to) => {
                        if takes_part(to) {
                            lowest[*state as usize] =
                                lowest[*state as usize].min(lowest[to as usize]);
                        }
                        *edges = &edges[1..];
                    }
                    None => {
                        if lowest[*state as usize] as usize == *place {
                            visit(&open[*place - 1..]);
                            open.drain(*place - 1..)
                                .for_each(|member| lowest[member as usize] = DONE);
                        }
                        path.pop();
                    }
                }
            }
        }
    }
}

/// A delay is the difference of two times' keys, so the delays from the start add up to the key of the time.
impl Graph<i64> {
    /// The least delay from the start to a state that is not `pending`.
    pub(super) fn least_delay(&self, pending: &[bool]) -> Option<i64> {
        let mut is_done = vec![false; pending.len()];
        let mut heap = BinaryHeap::from([Reverse((0_i64, 0_u32))]);
        while let Some(Reverse((delay, state))) = heap.pop() {
            if !pending[state as usize] {
                return Some(delay);
            }
            if !std::mem::replace(&mut is_done[state as usize], true) {
                heap.extend(
                    self.from(state)
                        .iter()
                        .map(|edge| Reverse((delay.saturating_add(edge.delay), edge.to.state))),
                );
            }
        }
        None
    }

    /// The greatest such delay, unless a run can end or go round without coming there.
    pub(super) fn greatest_delay(&self, pending: &[bool]) -> Option<i64> {
        let mut ahead =
            Vec::from_iter(pending.iter().map(|is_pending| (!is_pending).then_some(0_i64)));
        // On a loop each state has a successor that still has `None`, and so keeps its own.
        self.components(
            |state| pending[state as usize],
            |members| {
                let edges = self.from(members[0]);
                let each = edges
                    .iter()
                    .map(|edge| Some(ahead[edge.to.state as usize]?.saturating_add(edge.delay)));
                ahead[members[0] as usize] = each.reduce(|a, b| Some(a?.max(b?))).flatten();
            },
        );
        ahead[0]
    }
}
