//! Random networks against the transitions that PythonPDEVS recorded for them.

#[path = "../reference/network.rs"]
mod network;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use devs_core::Formalism;
use devs_core::prelude::*;
use network::{Behaviour, Network, Node, Phase};

type Logs = Rc<RefCell<BTreeMap<String, Vec<String>>>>;

/// A place in a network, at which a model is to be built.
struct Site<'a> {
    node: &'a Node,
    path: String,
    logs: &'a Logs,
}

impl Site<'_> {
    fn component<M: Build>(&self, name: &str) -> M {
        let Node::Coupled { components, .. } = self.node else { panic!("not a coupled node") };
        let path = format!("{}.{name}", self.path);
        M::build(&Site { node: &components[name], path, logs: self.logs })
    }
}

trait Build: Model<Time = f64> {
    fn build(site: &Site) -> Self;
}

#[atomic]
#[inputs(x0: u32, x1: u32)]
#[outputs(y0: u32, y1: u32)]
#[derive(Debug)]
struct Phased {
    behaviour: Behaviour,
    phase: usize,
    acc: u32,
    path: String,
    logs: Logs,
}

impl Build for Phased {
    fn build(site: &Site) -> Self {
        let Node::Atomic(behaviour) = site.node else { panic!("not an atomic node") };
        site.logs.borrow_mut().insert(site.path.clone(), Vec::new());
        let path = site.path.clone();
        let logs = site.logs.clone();
        Self { behaviour: behaviour.clone(), phase: 0, acc: 1, path, logs }
    }
}

impl Phased {
    fn phase(&self) -> &Phase {
        &self.behaviour.phases[self.phase]
    }

    fn log(&self, clock: Clock, kind: &str) {
        let line = format!("{} {kind} {} {}", clock.now(), self.phase, self.acc);
        self.logs.borrow_mut().entry(self.path.clone()).or_default().push(line);
    }
}

impl Atomic for Phased {
    fn initial_elapsed(&self) -> f64 {
        self.behaviour.elapsed
    }

    fn ta(&self) -> f64 {
        self.phase().ta.unwrap_or(f64::INFINITY)
    }

    fn output(&self, y: &mut Self::Outputs, _: Clock) {
        for (k, &port) in (0..).zip(&self.phase().send) {
            [&mut y.y0, &mut y.y1][port].send((self.acc + k) % 1000);
        }
    }

    fn internal(&mut self, clock: Clock) {
        self.acc = (7 * self.acc + 1) % 1009;
        self.phase = self.phase().next;
        self.log(clock, "int");
    }

    fn external(&mut self, x: &mut Self::Inputs, clock: Clock) -> Deadline {
        let total = x.x0.drain().sum::<u32>() + 2 * x.x1.iter().sum::<u32>();
        self.acc = (3 * self.acc + total + clock.elapsed() as u32) % 1009;
        let target = self.phase().on_input.map(|targets| targets[total as usize % 2]);
        self.phase = target.unwrap_or(self.phase);
        self.log(clock, "ext");
        target.map_or(Deadline::Keep, |_| Deadline::Restart)
    }

    fn confluent(&mut self, x: &mut Self::Inputs, clock: Clock) -> Deadline {
        if self.behaviour.external_first {
            self.external(x, clock);
            self.internal(clock);
        } else {
            self.internal(clock);
            self.external(x, clock.restarted(self.ta()));
        }
        Deadline::Restart
    }
}

fn translate(value: u32, a: u32, b: u32) -> u32 {
    (a * value + b) % 1000
}

fn agrees<M: Build>(line: usize, formalism: impl Formalism) {
    static NETWORKS: LazyLock<Vec<Network>> = LazyLock::new(network::all);
    let network = &NETWORKS[line];
    let logs = Logs::default();
    let model = || M::build(&Site { node: &network.model, path: "root".to_owned(), logs: &logs });
    Simulator::new(model(), formalism).unwrap().run_until(network.until).unwrap();
    assert_eq!(logs.take(), network.logs);

    let mut flat = devs_core::flatten(model(), formalism).unwrap();
    let mut next = flat.ta() - flat.initial_elapsed();
    while next <= network.until {
        flat.internal(Clock::new(next, flat.ta(), 0.0));
        next += flat.ta();
    }
    assert_eq!(logs.take(), network.logs, "flattened");
}

include!(concat!(env!("OUT_DIR"), "/networks.rs"));
