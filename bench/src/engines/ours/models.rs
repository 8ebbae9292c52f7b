//! The workloads as a modeller writes them. DEVStone is among the examples.

use std::collections::VecDeque;

use devs_core::prelude::*;

use crate::random::Stream;
use crate::workload::{Board, Counts, LifeCell, MEAN_GAP, MEAN_SERVICE};

#[derive(Debug)]
pub struct Node {
    stream: Stream,
    fired: u32,
    received: u32,
    state: Timer,
}

#[atomic(impl Node)]
#[inputs(input: u32)]
#[outputs(out: u32)]
#[derive(Debug)]
enum Timer {
    #[ta(delay)]
    #[output(out(self.fired))]
    #[internal({ self.fired += 1; Waiting { delay: self.stream.ring_delay() } })]
    #[external(input(_) => { self.received += 1; continue })]
    Waiting { delay: f64 },
}

impl Node {
    pub fn new(index: usize) -> Self {
        let mut stream = Stream::new(index);
        Self { state: Timer::Waiting { delay: stream.ring_delay() }, stream, fired: 0, received: 0 }
    }

    pub fn counts(&self) -> Counts {
        Counts::of(self.fired, self.received)
    }
}

coupled! {
    #[derive(Debug)]
    pub struct Ring { pub nodes: Vec<Node> }
    couplings { nodes[i].out -> nodes[(i + 1) % self.nodes.len()].input; }
}

#[derive(Debug)]
pub struct Source {
    stream: Stream,
    left: u32,
    state: Making,
}

#[atomic(impl Source)]
#[outputs(job: f64)]
#[derive(Debug)]
enum Making {
    #[ta(gap)]
    #[output(job(clock.now()))]
    #[internal({ self.left -= 1; self.next_gap() })]
    Waiting { gap: f64 },
}

impl Source {
    pub fn new(jobs: u32) -> Self {
        let mut source =
            Self { stream: Stream::of_source(), left: jobs, state: Making::Waiting { gap: 0.0 } };
        source.state = source.next_gap();
        source
    }

    fn next_gap(&mut self) -> Making {
        Making::Waiting {
            gap: if self.left > 0 { self.stream.exponential(MEAN_GAP) } else { f64::INFINITY },
        }
    }
}

#[derive(Debug)]
pub struct Server {
    stream: Stream,
    waiting: VecDeque<f64>,
    state: Serving,
}

#[atomic(impl Server)]
#[inputs(job: f64)]
#[outputs(done: f64)]
#[derive(Debug)]
enum Serving {
    #[external(job(arrived) => Busy { arrived, work: self.stream.exponential(MEAN_SERVICE) })]
    Idle,
    #[ta(work)]
    #[output(done(*arrived))]
    #[internal(match self.waiting.pop_front() {
        Some(arrived) => Busy { arrived, work: self.stream.exponential(MEAN_SERVICE) },
        None => Idle,
    })]
    #[external(job(next) => { self.waiting.push_back(next); continue })]
    Busy { arrived: f64, work: f64 },
}

impl Server {
    pub fn new(stream: Stream) -> Self {
        Self { stream, waiting: VecDeque::new(), state: Serving::Idle }
    }
}

#[atomic]
#[inputs(job: f64)]
#[derive(Debug)]
pub enum Sink {
    #[external(job(arrived) => { *jobs += 1; *sum += clock.now() - arrived; continue })]
    Summing { jobs: u32, sum: f64 },
}

impl Sink {
    pub const EMPTY: Self = Self::Summing { jobs: 0, sum: 0.0 };

    /// Each job is sent and received once on its way in, and once on its way out.
    pub fn counts(&self) -> Counts {
        let Self::Summing { jobs, sum } = *self;
        Counts { sum, ..Counts::of(2 * jobs, 2 * jobs) }
    }
}

coupled! {
    #[derive(Debug)]
    pub struct Mm1 { source: Source, server: Server, sink: Sink }
    couplings { source.job -> server.job; server.done -> sink.job; }
}

impl Mm1 {
    pub fn new(jobs: u32) -> Self {
        Self {
            source: Source::new(jobs),
            server: Server::new(Stream::of_server()),
            sink: Sink::EMPTY,
        }
    }

    pub fn counts(&self) -> Counts {
        self.sink.counts()
    }
}

#[derive(Debug)]
struct Cell {
    life: LifeCell,
    fired: u32,
    received: u32,
    state: Living,
}

#[atomic(impl Cell)]
#[inputs(#[reserve(8)] news: i8)]
#[outputs(news: i8)]
#[derive(Debug)]
enum Living {
    #[ta(if self.life.will_change() { 1.0 } else { f64::INFINITY })]
    #[output(news(self.life.news()))]
    #[internal({ self.life.change(); self.fired += 1; Watching })]
    #[external(news(news) => { self.life.hear(news); self.received += 1; Watching })]
    Watching,
}

coupled! {
    #[derive(Debug)]
    pub struct Life { cells: Vec<Cell>, #[param] neighbours: Vec<[u32; 8]> }
    couplings { cells[i].news -> cells[j as usize].news for &j in &self.neighbours[i]; }
}

impl Life {
    pub fn new(board: Board) -> Self {
        let cells = board
            .cells()
            .map(|life| Cell { life, fired: 0, received: 0, state: Living::Watching })
            .collect();
        Self { cells, neighbours: board.neighbours }
    }

    pub fn counts(&self) -> Counts {
        self.cells.iter().map(|cell| Counts::of(cell.fired, cell.received)).sum()
    }
}
