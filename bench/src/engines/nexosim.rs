//! NeXosim 1 on one thread, with a second as the unit of time.
//!
//! It has no bags, so it cannot express HOmod, and no ports on a hierarchy, so the other DEVStone
//! models are flat.

use std::collections::VecDeque;
use std::time::Duration;

use nexosim::model::{Context, Model, schedulable};
use nexosim::ports::{EventSource, Output};
use nexosim::simulation::{Mailbox, SimInit};
use nexosim::time::MonotonicTime;
use serde::{Deserialize, Serialize};

use super::tally::{Tally, tallied};
use super::{Built, wiring};
use crate::random::Stream;
use crate::workload::{Board, LifeCell, MEAN_GAP, MEAN_SERVICE, Workload};

const START: MonotonicTime = MonotonicTime::EPOCH;

/// It refuses a delay of 0.
fn delay(seconds: f64) -> Duration {
    Duration::from_nanos(((seconds * 1e9 + 0.5) as u64).max(1))
}

/// Its errors are not `Sync`.
fn worded(error: impl std::error::Error) -> anyhow::Error {
    anyhow::anyhow!("{error}")
}

fn mailboxes<M: Model>(count: usize) -> Vec<Mailbox<M>> {
    (0..count).map(|_| Mailbox::new()).collect()
}

fn add_all<M: Model<Env = ()>>(bench: SimInit, models: Vec<M>, boxes: Vec<Mailbox<M>>) -> SimInit {
    let each = models.into_iter().zip(boxes);
    each.fold(bench, |bench, (model, mailbox)| bench.add_model(model, mailbox, ""))
}

pub fn build(workload: Workload) -> Built {
    let mut bench = SimInit::with_num_threads(1);
    let (bench, until) = match workload {
        Workload::DevStone { kind, size } => {
            let Some(feeds) = wiring::flat(kind, size) else { return Ok(None) };
            let boxes = mailboxes(feeds.len());
            let source = boxes
                .iter()
                .fold(EventSource::new(), |source, to| source.connect(Stone::input, to));
            let start = source.register(&mut bench);
            let stones = feeds.iter().map(|fed| {
                let mut stone = Stone::default();
                fed.iter().for_each(|&j| stone.out.connect(Stone::input, &boxes[j]));
                stone
            });
            let mut sim = add_all(bench, stones.collect(), boxes).init(START).map_err(worded)?;
            return Ok(Some(tallied(move || sim.process_event(&start, 0).map_err(worded))));
        }
        Workload::Ring { nodes, until } => {
            let boxes = mailboxes(nodes);
            let nodes = (0..nodes).map(|i| {
                let mut node =
                    Node { out: Output::new(), stream: Stream::new(i), tally: Tally::default() };
                node.out.connect(Node::input, &boxes[(i + 1) % nodes]);
                node
            });
            (add_all(bench, nodes.collect(), boxes), Some(until))
        }
        Workload::TwoServers { .. } | Workload::Heavy { .. } => return Ok(None),
        Workload::Mm1 { jobs } => (mm1(bench, jobs), None),
        Workload::Life { side, until } => {
            let board = Board::new(side);
            let boxes = mailboxes(side * side);
            let cells = board.cells().zip(&board.neighbours).map(|(life, neighbours)| {
                let mut cell = Cell {
                    out: Output::new(),
                    life,
                    checked: None,
                    changes: [false; 2],
                    tally: Tally::default(),
                };
                neighbours.iter().for_each(|&j| cell.out.connect(Cell::hear, &boxes[j as usize]));
                cell
            });
            (add_all(bench, cells.collect(), boxes), Some(until))
        }
    };
    let mut sim = bench.init(START).map_err(worded)?;
    Ok(Some(tallied(move || match until {
        Some(until) => sim.step_until(delay(until)).map_err(worded),
        None => sim.run().map_err(worded),
    })))
}

fn mm1(bench: SimInit, jobs: u32) -> SimInit {
    let (to_server, to_sink) = (Mailbox::new(), Mailbox::new());
    let mut source = Source {
        out: Output::new(),
        stream: Stream::of_source(),
        left: jobs,
        tally: Tally::default(),
    };
    let mut server = Server {
        out: Output::new(),
        stream: Stream::of_server(),
        present: VecDeque::new(),
        tally: Tally::default(),
    };
    source.out.connect(Server::input, &to_server);
    server.out.connect(Sink::input, &to_sink);
    let bench =
        bench.add_model(source, Mailbox::new(), "source").add_model(server, to_server, "server");
    bench.add_model(Sink::default(), to_sink, "sink")
}

#[derive(Default, Serialize, Deserialize)]
struct Stone {
    out: Output<u32>,
    tally: Tally,
}

#[Model]
impl Stone {
    async fn input(&mut self, _: u32) {
        self.tally.received += 1;
        self.tally.fired += 1;
        self.out.send(0).await;
    }
}

#[derive(Serialize, Deserialize)]
struct Node {
    out: Output<u32>,
    stream: Stream,
    tally: Tally,
}

#[Model]
impl Node {
    #[nexosim(init)]
    async fn wait(&mut self, cx: &Context<Self>) {
        cx.schedule_event(delay(self.stream.ring_delay()), schedulable!(Self::fire), ()).unwrap();
    }

    #[nexosim(schedulable)]
    async fn fire(&mut self, _: (), cx: &Context<Self>) {
        self.tally.fired += 1;
        self.out.send(1).await;
        self.wait(cx).await;
    }

    fn input(&mut self, _: u32) {
        self.tally.received += 1;
    }
}

#[derive(Serialize, Deserialize)]
struct Source {
    out: Output<MonotonicTime>,
    stream: Stream,
    left: u32,
    tally: Tally,
}

#[Model]
impl Source {
    #[nexosim(init)]
    async fn wait(&mut self, cx: &Context<Self>) {
        if self.left > 0 {
            self.left -= 1;
            let gap = delay(self.stream.exponential(MEAN_GAP));
            cx.schedule_event(gap, schedulable!(Self::fire), ()).unwrap();
        }
    }

    #[nexosim(schedulable)]
    async fn fire(&mut self, _: (), cx: &Context<Self>) {
        self.out.send(cx.time()).await;
        self.tally.fired += 1;
        self.wait(cx).await;
    }
}

#[derive(Serialize, Deserialize)]
struct Server {
    out: Output<MonotonicTime>,
    stream: Stream,
    present: VecDeque<MonotonicTime>,
    tally: Tally,
}

#[Model]
impl Server {
    fn input(&mut self, arrived: MonotonicTime, cx: &Context<Self>) {
        self.tally.received += 1;
        self.present.push_back(arrived);
        if self.present.len() == 1 {
            self.serve(cx);
        }
    }

    fn serve(&mut self, cx: &Context<Self>) {
        let work = delay(self.stream.exponential(MEAN_SERVICE));
        cx.schedule_event(work, schedulable!(Self::finish), ()).unwrap();
    }

    #[nexosim(schedulable)]
    async fn finish(&mut self, _: (), cx: &Context<Self>) {
        self.tally.fired += 1;
        self.out.send(self.present.pop_front().unwrap()).await;
        if !self.present.is_empty() {
            self.serve(cx);
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Sink {
    tally: Tally,
}

#[Model]
impl Sink {
    fn input(&mut self, arrived: MonotonicTime, cx: &Context<Self>) {
        self.tally.received += 1;
        self.tally.sum += cx.time().duration_since(arrived).as_secs_f64();
    }
}

/// News of a generation can come before the cell's own turn in it, so the cell keeps its verdicts
/// on odd and even generations apart.
#[derive(Serialize, Deserialize)]
struct Cell {
    out: Output<i8>,
    life: LifeCell,
    /// The latest generation for which a turn is scheduled.
    checked: Option<i64>,
    changes: [bool; 2],
    tally: Tally,
}

#[Model]
impl Cell {
    #[nexosim(init)]
    async fn start(&mut self, cx: &Context<Self>) {
        self.decide(cx);
    }

    fn hear(&mut self, news: i8, cx: &Context<Self>) {
        self.tally.received += 1;
        self.life.hear(news);
        self.decide(cx);
    }

    fn decide(&mut self, cx: &Context<Self>) {
        let next = cx.time().as_secs() + 1;
        self.changes[next as usize % 2] = self.life.will_change();
        if self.life.will_change() && self.checked.replace(next) != Some(next) {
            cx.schedule_event(delay(1.0), schedulable!(Self::take_turn), ()).unwrap();
        }
    }

    #[nexosim(schedulable)]
    async fn take_turn(&mut self, _: (), cx: &Context<Self>) {
        if self.changes[cx.time().as_secs() as usize % 2] {
            let news = self.life.news();
            self.life.change();
            self.tally.fired += 1;
            self.decide(cx);
            self.out.send(news).await;
        }
    }
}
