//! What every format draws.

use std::string::String;
use std::vec::Vec;

const LONGEST_LINE: usize = 40;

#[derive(Debug, Default)]
pub(super) struct Graph {
    pub name: &'static str,
    /// A frame comes before what it holds.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Debug)]
pub(super) struct Node {
    pub shape: Shape,
    pub lines: Vec<String>,
    pub frame: Option<usize>,
    #[cfg_attr(not(feature = "report"), allow(dead_code))]
    pub subject: Option<Subject>,
}

/// What a node stands for in a run, so that the report can mark it.
#[derive(Debug)]
#[cfg_attr(not(feature = "report"), allow(dead_code))]
pub(super) enum Subject {
    State(usize),
    /// The path from the drawn model, without indices.
    Component(String),
    Wait {
        process: &'static str,
        wait: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// Where the arrow to the initial state starts.
    Dot,
    State,
    /// Stands for states: any, or one that is computed.
    Unknown,
    Model,
    Collection,
    Port,
    /// A box around other nodes, of which there is at least one. No edge ends at it.
    Frame,
}

#[derive(Debug)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub is_dashed: bool,
    pub lines: Vec<String>,
}

fn wrapped(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    lines
        .into_iter()
        .flat_map(|line| {
            let options = textwrap::Options::new(LONGEST_LINE).break_words(false);
            Vec::from_iter(textwrap::wrap(&line, options).into_iter().map(String::from))
        })
        .collect()
}

impl Graph {
    pub(super) fn node(
        &mut self,
        shape: Shape,
        frame: Option<usize>,
        lines: impl IntoIterator<Item = String>,
    ) -> usize {
        self.nodes.push(Node { shape, lines: wrapped(lines), frame, subject: None });
        self.nodes.len() - 1
    }

    /// Gives `node` its subject, and returns it.
    pub(super) fn about(&mut self, node: usize, subject: Subject) -> usize {
        self.nodes[node].subject = Some(subject);
        node
    }

    pub(super) fn edge(
        &mut self,
        [from, to]: [usize; 2],
        is_dashed: bool,
        lines: impl IntoIterator<Item = String>,
    ) {
        self.edges.push(Edge { from, to, is_dashed, lines: wrapped(lines) });
    }

    /// The nodes directly inside `frame`, with their numbers.
    pub(super) fn within(&self, frame: Option<usize>) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().filter(move |(_, node)| node.frame == frame)
    }
}
