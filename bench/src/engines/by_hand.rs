//! Event loops written for one workload each, as one would without a library.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::mem;

use super::{Run, wiring};
use crate::random::Stream;
use crate::workload::{Board, Counts, Kind, LifeCell, MEAN_GAP, MEAN_SERVICE, Workload};

pub fn build(workload: Workload) -> Option<Box<dyn Run>> {
    Some(match workload {
        Workload::DevStone { kind: Kind::Hi, size } => {
            Box::new(Cascade::new(wiring::flat(Kind::Hi, size)?))
        }
        Workload::DevStone { .. } | Workload::TwoServers { .. } | Workload::Heavy { .. } => {
            return None;
        }
        Workload::Ring { nodes, until } => Box::new(Ring::new(nodes, until)),
        Workload::Mm1 { jobs } => Box::new(Mm1 { jobs, counts: Counts::default() }),
        Workload::Life { side, until } => Box::new(Life::new(&Board::new(side), until)),
    })
}

/// DEVStone without its hierarchy: rounds of outputs and then transitions, over lists of the active.
struct Cascade {
    stones: Vec<Stone>,
    imminent: Vec<usize>,
    touched: Vec<usize>,
}

struct Stone {
    feeds: Vec<usize>,
    bag: Vec<u32>,
    is_imminent: bool,
    fired: u64,
    received: u64,
}

impl Cascade {
    fn new(feeds: Vec<Vec<usize>>) -> Self {
        let list = || Vec::with_capacity(feeds.len());
        let imminent = list();
        let touched = list();
        let stone = |feeds| Stone {
            feeds,
            bag: Vec::with_capacity(1),
            is_imminent: false,
            fired: 0,
            received: 0,
        };
        Self { stones: feeds.into_iter().map(stone).collect(), imminent, touched }
    }

    fn deliver(&mut self, receiver: usize) {
        let stone = &mut self.stones[receiver];
        if stone.bag.is_empty() && !stone.is_imminent {
            self.touched.push(receiver);
        }
        stone.bag.push(0);
    }
}

impl Run for Cascade {
    fn run(&mut self) -> anyhow::Result<()> {
        (0..self.stones.len()).for_each(|receiver| self.deliver(receiver));
        while !self.touched.is_empty() {
            self.imminent.clear();
            for index in self.touched.drain(..) {
                let stone = &mut self.stones[index];
                stone.fired += u64::from(stone.is_imminent);
                stone.received += stone.bag.len() as u64;
                stone.is_imminent = !stone.bag.is_empty();
                stone.bag.clear();
                if stone.is_imminent {
                    self.imminent.push(index);
                }
            }
            for position in 0..self.imminent.len() {
                let sender = self.imminent[position];
                self.touched.push(sender);
                for arrow in 0..self.stones[sender].feeds.len() {
                    self.deliver(self.stones[sender].feeds[arrow]);
                }
            }
        }
        Ok(())
    }

    fn counts(self: Box<Self>) -> Counts {
        self.stones.iter().map(|stone| Counts::of(stone.fired, stone.received)).sum()
    }
}

/// A binary heap of deadlines. Positive floats sort as their bits do.
struct Ring {
    nodes: Vec<Node>,
    agenda: BinaryHeap<Reverse<(u64, usize)>>,
    until: f64,
}

struct Node {
    stream: Stream,
    fired: u32,
    received: u32,
}

impl Ring {
    fn new(len: usize, until: f64) -> Self {
        let mut nodes: Vec<_> =
            (0..len).map(|i| Node { stream: Stream::new(i), fired: 0, received: 0 }).collect();
        let first =
            |(i, node): (usize, &mut Node)| Reverse((node.stream.ring_delay().to_bits(), i));
        Self { agenda: nodes.iter_mut().enumerate().map(first).collect(), nodes, until }
    }
}

impl Run for Ring {
    fn run(&mut self) -> anyhow::Result<()> {
        while let Some(&Reverse((time, sender))) = self.agenda.peek()
            && f64::from_bits(time) <= self.until
        {
            self.agenda.pop();
            let receiver = (sender + 1) % self.nodes.len();
            self.nodes[receiver].received += 1;
            let node = &mut self.nodes[sender];
            node.fired += 1;
            let next = f64::from_bits(time) + node.stream.ring_delay();
            self.agenda.push(Reverse((next.to_bits(), sender)));
        }
        Ok(())
    }

    fn counts(self: Box<Self>) -> Counts {
        self.nodes.iter().map(|node| Counts::of(node.fired, node.received)).sum()
    }
}

/// The earlier of the next arrival and the next departure.
struct Mm1 {
    jobs: u32,
    counts: Counts,
}

impl Run for Mm1 {
    fn run(&mut self) -> anyhow::Result<()> {
        let (mut gaps, mut services) = (Stream::of_source(), Stream::of_server());
        let mut arrival = gaps.exponential(MEAN_GAP);
        let mut departure = f64::INFINITY;
        let mut present = VecDeque::new();
        let mut left = self.jobs;
        while arrival.min(departure) < f64::INFINITY {
            if arrival < departure {
                if present.is_empty() {
                    departure = arrival + services.exponential(MEAN_SERVICE);
                }
                present.push_back(arrival);
                left -= 1;
                arrival += if left > 0 { gaps.exponential(MEAN_GAP) } else { f64::INFINITY };
            } else if let Some(arrived) = present.pop_front() {
                self.counts.sum += departure - arrived;
                departure += if present.is_empty() {
                    f64::INFINITY
                } else {
                    services.exponential(MEAN_SERVICE)
                };
            }
            self.counts.fired += 1;
            self.counts.received += 1;
        }
        Ok(())
    }

    fn counts(self: Box<Self>) -> Counts {
        self.counts
    }
}

/// A list of the cells that change in each generation.
struct Life {
    cells: Vec<(LifeCell, bool)>,
    neighbours: Vec<[u32; 8]>,
    changing: Vec<u32>,
    generations: u32,
    counts: Counts,
}

impl Life {
    fn new(board: &Board, until: f64) -> Self {
        let changing = (0..).zip(board.cells()).filter(|(_, cell)| cell.will_change());
        Self {
            cells: board.cells().map(|cell| (cell, false)).collect(),
            neighbours: board.neighbours.clone(),
            changing: changing.map(|(index, _)| index).collect(),
            generations: until as u32,
            counts: Counts::default(),
        }
    }
}

impl Run for Life {
    fn run(&mut self) -> anyhow::Result<()> {
        let mut touched = Vec::new();
        for _ in 0..self.generations {
            for index in self.changing.drain(..) {
                let (cell, is_touched) = &mut self.cells[index as usize];
                let news = cell.news();
                cell.change();
                self.counts.fired += 1;
                if !mem::replace(is_touched, true) {
                    touched.push(index);
                }
                for neighbour in self.neighbours[index as usize] {
                    let (cell, is_touched) = &mut self.cells[neighbour as usize];
                    cell.hear(news);
                    self.counts.received += 1;
                    if !mem::replace(is_touched, true) {
                        touched.push(neighbour);
                    }
                }
            }
            self.changing.extend(touched.drain(..).filter(|&index| {
                let (cell, is_touched) = &mut self.cells[index as usize];
                *is_touched = false;
                cell.will_change()
            }));
        }
        Ok(())
    }

    fn counts(self: Box<Self>) -> Counts {
        self.counts
    }
}
