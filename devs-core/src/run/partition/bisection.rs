//! Recursive bisection: the workers are halved, and the members are parted in the same proportion.

use core::ops::Range;
use std::vec;
use std::vec::Vec;

/// The two halves of `workers`, and how many of `count` things the first gets.
fn halves(workers: &Range<usize>, count: usize) -> (Range<usize>, Range<usize>, usize) {
    let middle = workers.start + workers.len() / 2;
    let first_count = (count as u64 * (middle - workers.start) as u64 + workers.len() as u64 / 2)
        / workers.len() as u64;
    (workers.start..middle, middle..workers.end, first_count as usize)
}

/// The worker of the cell with this index.
pub(super) fn of_grid<const D: usize>(
    mut sides: [usize; D],
    mut index: usize,
    workers: usize,
) -> usize {
    let mut position = sides.map(|side| {
        let coordinate = index % side;
        index /= side;
        coordinate
    });
    let mut workers = 0..workers;
    // Among equal sides this is the last, so that a cut keeps rows whole.
    while let Some(axis) = (0..D).max_by_key(|&axis| sides[axis]).filter(|_| workers.len() > 1) {
        let (first, second, cut) = halves(&workers, sides[axis]);
        if position[axis] < cut {
            (workers, sides[axis]) = (first, cut);
        } else {
            position[axis] -= cut;
            sides[axis] -= cut;
            workers = second;
        }
    }
    workers.start
}

/// The worker of each member. A neighbour that is no member is passed over.
pub(super) fn of_graph<N: Iterator<Item = usize>>(
    len: usize,
    workers: usize,
    neighbours: impl Fn(usize) -> N,
) -> Vec<u32> {
    let mut graph = Graph { neighbours, is_marked: vec![false; len], owners: vec![0; len] };
    graph.share_out(&Vec::from_iter(0..len as u32), 0..workers);
    graph.owners
}

struct Graph<F> {
    neighbours: F,
    /// For one search or count at a time. All are false between them.
    is_marked: Vec<bool>,
    owners: Vec<u32>,
}

impl<N: Iterator<Item = usize>, F: Fn(usize) -> N> Graph<F> {
    fn share_out(&mut self, members: &[u32], workers: Range<usize>) {
        if workers.len() == 1 {
            return members
                .iter()
                .for_each(|&member| self.owners[member as usize] = workers.start as u32);
        }
        // A search ends at the rim. One that starts there crosses the graph, and so its front is short.
        let mut order = self.breadth_first(members);
        order.reverse();
        let searched = self.breadth_first(&order);
        let (first, second, cut) = halves(&workers, order.len());
        // A few long edges scatter a search, and the indices often say who is near whom.
        order.sort_unstable();
        if self.edges_across(searched.split_at(cut)) < self.edges_across(order.split_at(cut)) {
            order = searched;
        }
        self.share_out(&order[..cut], first);
        self.share_out(&order[cut..], second);
    }

    fn edges_across(&mut self, (first, second): (&[u32], &[u32])) -> usize {
        let mut edges = 0;
        for (senders, receivers) in [(first, second), (second, first)] {
            receivers.iter().for_each(|&member| self.is_marked[member as usize] = true);
            let ends = senders.iter().flat_map(|&member| (self.neighbours)(member as usize));
            edges += ends.filter(|&end| self.is_marked.get(end) == Some(&true)).count();
            receivers.iter().for_each(|&member| self.is_marked[member as usize] = false);
        }
        edges
    }

    /// `members` as a search meets them that stays among them, and starts at the first that it has not met.
    fn breadth_first(&mut self, members: &[u32]) -> Vec<u32> {
        members.iter().for_each(|&member| self.is_marked[member as usize] = true);
        let mut order = Vec::with_capacity(members.len());
        let mut is_new =
            |member: usize| self.is_marked.get_mut(member).is_some_and(core::mem::take);
        for &start in members {
            let mut expanded = order.len();
            order.extend(is_new(start as usize).then_some(start));
            while let Some(&member) = order.get(expanded) {
                order.extend(
                    (self.neighbours)(member as usize)
                        .filter(|&other| is_new(other))
                        .map(|other| other as u32),
                );
                expanded += 1;
            }
        }
        order
    }
}
