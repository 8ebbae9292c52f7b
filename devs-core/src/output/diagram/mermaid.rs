//! A Mermaid flowchart. Its state diagrams have no dashed edges.

use std::fmt::{self, Display, Formatter};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::graph::{Graph, Shape};
use crate::output::mermaid::Escaped;

pub(super) struct Flowchart<'a>(pub &'a Graph);

impl Flowchart<'_> {
    fn nodes(&self, frame: Option<usize>, depth: usize, f: &mut Formatter<'_>) -> fmt::Result {
        let indent = "  ".repeat(depth);
        for (id, node) in self.0.within(frame) {
            let label = quoted(&node.lines);
            match node.shape {
                Shape::Dot => writeln!(f, "{indent}n{id}((\" \"))"),
                Shape::State => writeln!(f, "{indent}n{id}({label})"),
                Shape::Unknown => writeln!(f, "{indent}n{id}({label}):::unknown"),
                Shape::Model => writeln!(f, "{indent}n{id}[{label}]"),
                Shape::Collection => writeln!(f, "{indent}n{id}[[{label}]]"),
                Shape::Port => writeln!(f, "{indent}n{id}([{label}])"),
                Shape::Frame => {
                    writeln!(f, "{indent}subgraph n{id} [{label}]")?;
                    self.nodes(Some(id), depth + 1, f)?;
                    writeln!(f, "{indent}end")
                }
            }?;
        }
        Ok(())
    }
}

impl Display for Flowchart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "flowchart LR\n  classDef unknown stroke-dasharray: 4 3")?;
        self.nodes(None, 1, f)?;
        for edge in &self.0.edges {
            let label = if edge.lines.is_empty() {
                String::new()
            } else {
                format!("|{}|", quoted(&edge.lines))
            };
            writeln!(
                f,
                "  n{} {}{label} n{}",
                edge.from,
                if edge.is_dashed { "-.->" } else { "-->" },
                edge.to
            )?;
        }
        Ok(())
    }
}

/// A flowchart's labels are Markdown, in which `*` and `_` would be emphasis.
fn quoted(lines: &[String]) -> String {
    let each = lines
        .iter()
        .map(|line| Escaped(line).to_string().replace('*', "#42;").replace('_', "#95;"));
    format!("\"{}\"", Vec::from_iter(each).join("<br>"))
}
