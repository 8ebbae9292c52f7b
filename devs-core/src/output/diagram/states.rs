//! The state diagram of a model in the rule form.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::graph::{Graph, Shape, Subject};
use crate::base::info::{ExternalInfo, OutputInfo, RulesInfo, Target};

/// State `i` is node `i`.
pub(super) fn graph(name: &'static str, rules: &RulesInfo) -> Graph {
    let mut graph = Graph { name, ..Graph::default() };
    for state in rules.states {
        let node = graph.node(
            Shape::State,
            None,
            [state.name.to_string(), format!("ta = {}", state.ta.unwrap_or("∞"))],
        );
        graph.about(node, Subject::State(node));
    }
    for (from, state) in rules.states.iter().enumerate() {
        if state.initial {
            let dot = graph.node(Shape::Dot, None, []);
            graph.edge([dot, from], false, []);
        }
        for &target in state.internal {
            let to = node_of(target, from, &mut graph);
            graph.edge([from, to], true, state.outputs.iter().map(output));
        }
        external(state.external, from, &mut graph);
    }
    if !rules.external.is_empty() {
        let any = graph.node(Shape::Unknown, None, ["any state".to_string()]);
        external(rules.external, any, &mut graph);
    }
    graph
}

fn node_of(target: Target, from: usize, graph: &mut Graph) -> usize {
    match target {
        Target::State(index) => index,
        Target::Continue => from,
        Target::Computed(source) => {
            let new =
                graph.node(Shape::Unknown, None, ["computed:".to_string(), source.to_string()]);
            let same = graph
                .nodes
                .iter()
                .position(|node| node.lines == graph.nodes[new].lines)
                .unwrap_or(new);
            graph.nodes.truncate(new + usize::from(same == new));
            same
        }
    }
}

fn output(output: &OutputInfo) -> String {
    let words =
        [Some(format!("!{}({})", output.port, output.message)), output.clauses.map(String::from)];
    Vec::from_iter(words.into_iter().flatten()).join(" ")
}

fn external(rules: &[ExternalInfo], from: usize, graph: &mut Graph) {
    for rule in rules {
        let ExternalInfo { port, pattern, .. } = rule;
        let input = if rule.whole_bag {
            format!("?{port}[{pattern}]")
        } else {
            format!("?{port}({pattern})")
        };
        for &target in rule.targets {
            let guard = rule.guard.map(|guard| format!("if {guard}"));
            let keeps = (target == Target::Continue).then(|| "continue".to_string());
            let to = node_of(target, from, graph);
            graph.edge(
                [from, to],
                false,
                [Some(input.clone()), guard, keeps].into_iter().flatten(),
            );
        }
    }
}
