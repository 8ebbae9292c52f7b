//! xdevs 0.4, with its default features.

use xdevs::modeling::port::PortVal;
use xdevs::modeling::{Atomic, Component, Coupled, InPort, OutPort};
use xdevs::simulation::RootCoordinator;

use super::tally::{Tally, tallied};
use super::textbook::{Behaviour, Node, Server, Sink, Source, Start, Stone};
use super::{Run, wiring};
use crate::random::Stream;
use crate::workload::{Board, Kind, Workload};

pub fn build(workload: Workload) -> Option<Box<dyn Run>> {
    let mut top = Coupled::new("top");
    let until = match workload {
        Workload::DevStone { kind, size } => {
            add(&mut top, "start", Start { sigma: 0.0 });
            top.add_component(Box::new(level(kind, size, size)));
            top.add_ic("start", "out", "child", "in1");
            top.add_ic("start", "out", "child", "in2");
            f64::INFINITY
        }
        Workload::Ring { nodes, until } => {
            (0..nodes).for_each(|i| add(&mut top, i, Node::new(Stream::new(i))));
            (0..nodes).for_each(|i| join(&mut top, i, (i + 1) % nodes));
            until
        }
        Workload::Mm1 { jobs } => {
            add(&mut top, 0, Source::new(jobs));
            add(&mut top, 1, Server::new());
            add(&mut top, 2, Sink { now: 0.0 });
            (0..2).for_each(|i| join(&mut top, i, i + 1));
            f64::INFINITY
        }
        Workload::Life { side, until } => {
            let board = Board::new(side);
            board.cells().enumerate().for_each(|(i, cell)| add(&mut top, i, cell));
            for (i, neighbours) in board.neighbours.iter().enumerate() {
                neighbours.iter().for_each(|j| join(&mut top, i, j));
            }
            until
        }
        Workload::TwoServers { .. } | Workload::Heavy { .. } => return None,
    };
    let mut root = RootCoordinator::new(top);
    Some(tallied(move || {
        root.simulate(until.next_up());
        Ok(())
    }))
}

struct Ported<B: Behaviour> {
    component: Component,
    input: InPort<B::Message>,
    out: OutPort<B::Message>,
    behaviour: B,
    tally: Tally,
}

impl<B: Behaviour<Message: PortVal>> Atomic for Ported<B> {
    fn get_component(&self) -> &Component {
        &self.component
    }

    fn get_component_mut(&mut self) -> &mut Component {
        &mut self.component
    }

    fn ta(&self) -> f64 {
        self.behaviour.ta()
    }

    fn lambda(&self) {
        // SAFETY: xdevs lets a model write to its own output port in `lambda`.
        unsafe { self.out.add_value(self.behaviour.output()) }
    }

    fn delta_int(&mut self) {
        self.behaviour.internal(&mut self.tally);
    }

    fn delta_ext(&mut self, elapsed: f64) {
        // SAFETY: xdevs lets a model read its own input port in `delta_ext`.
        let bag = unsafe { self.input.get_values() };
        self.tally.received += bag.len() as u64;
        self.behaviour.external(elapsed, bag, &mut self.tally);
    }
}

fn add(parent: &mut Coupled, name: impl ToString, behaviour: impl Behaviour<Message: PortVal>) {
    let mut component = Component::new(&name.to_string());
    let (input, out) = (component.add_in_port("input"), component.add_out_port("out"));
    parent.add_component(Box::new(Ported {
        component,
        input,
        out,
        behaviour,
        tally: Tally::default(),
    }));
}

fn join(parent: &mut Coupled, sender: usize, receiver: impl ToString) {
    parent.add_ic(&sender.to_string(), "out", &receiver.to_string(), "input");
}

fn level(kind: Kind, width: usize, depth: usize) -> Coupled {
    let mut level = Coupled::new("child");
    ["in1", "in2"].into_iter().for_each(|port| _ = level.add_in_port::<u32>(port));
    ["out1", "out2"].into_iter().for_each(|port| _ = level.add_out_port::<u32>(port));
    if depth == 1 {
        add(&mut level, "core", Stone { sigma: f64::INFINITY });
        level.add_eic("in1", "core", "input");
        level.add_eoc("core", "out", "out1");
        return level;
    }
    level.add_component(Box::new(self::level(kind, width, depth - 1)));
    level.add_eic("in1", "child", "in1");
    level.add_eoc("child", "out1", "out1");
    let rows = wiring::level(kind, width);
    (0..rows.feeds.len()).for_each(|i| add(&mut level, i, Stone { sigma: f64::INFINITY }));
    let entry = if matches!(kind, Kind::Li | Kind::Hi) { "in1" } else { "in2" };
    rows.entries.iter().for_each(|i| level.add_eic(entry, &i.to_string(), "input"));
    (0..rows.first_len).for_each(|i| level.add_ic(&i.to_string(), "out", "child", "in2"));
    for (i, fed) in rows.feeds.iter().enumerate() {
        fed.clone().for_each(|j| join(&mut level, i, j));
    }
    if kind == Kind::Ho {
        level.add_eic("in1", "child", "in2");
        (0..rows.feeds.len()).for_each(|i| level.add_eoc(&i.to_string(), "out", "out2"));
    }
    level
}
