//! The flow of control through the processes of a model.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::graph::{Graph, Shape, Subject};
use crate::base::info::{ProcessInfo, ProcessesInfo};

pub(super) fn graph(name: &'static str, model: &ProcessesInfo) -> Graph {
    let mut graph = Graph { name, ..Graph::default() };
    for process in model.processes {
        let frame = Some(graph.node(Shape::Frame, None, [process.name.to_string()]));
        let mut nodes = Vec::new();
        for (index, step) in process.steps.iter().enumerate() {
            nodes.push(match step.wait {
                Some(wait) => {
                    let node = graph.node(Shape::State, frame, [wait.to_string()]);
                    graph.about(node, Subject::Wait { process: process.name, wait })
                }
                None if index == 0 => graph.node(Shape::Port, frame, [start(process)]),
                None if step.next.is_empty() => graph.node(Shape::Port, frame, ["end".to_string()]),
                None => graph.node(Shape::Dot, frame, []),
            });
        }
        for (step, &from) in process.steps.iter().zip(&nodes) {
            for flow in step.next {
                graph.edge(
                    [from, nodes[flow.to]],
                    false,
                    flow.notes.iter().map(|note| note.to_string()),
                );
            }
        }
    }
    graph
}

fn start(process: &ProcessInfo) -> String {
    match process.on {
        [] if process.initial => "initial".to_string(),
        [] => "start".to_string(),
        ports => format!("on {}", ports.join(", ")),
    }
}
