//! The format of `networks.jsonl`.

#![allow(dead_code, reason = "the build script reads the wiring, and the tests read the rest")]

use std::collections::BTreeMap;

use serde::Deserialize;

pub(crate) fn all() -> Vec<Network> {
    let lines = include_str!("networks.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("a network")).collect()
}

#[derive(Deserialize)]
pub(crate) struct Network {
    pub name: String,
    pub formalism: Formalism,
    pub until: f64,
    pub model: Node,
    pub logs: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Formalism {
    Classic,
    Parallel,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Node {
    Coupled { components: BTreeMap<String, Node>, couplings: Vec<Coupling>, select: Vec<String> },
    Atomic(Behaviour),
}

#[derive(Deserialize)]
pub(crate) struct Coupling {
    pub from: String,
    pub to: String,
    pub z: Option<[u32; 2]>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Behaviour {
    pub phases: Vec<Phase>,
    pub elapsed: f64,
    pub external_first: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Phase {
    pub ta: Option<f64>,
    pub send: Vec<usize>,
    pub next: usize,
    pub on_input: Option<[usize; 2]>,
}
