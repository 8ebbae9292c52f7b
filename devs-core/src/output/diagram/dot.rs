//! Graphviz DOT.

use std::fmt::{self, Display, Formatter};
use std::string::String;

use super::graph::{Graph, Shape};

pub(super) struct Dot<'a>(pub &'a Graph);

impl Dot<'_> {
    fn nodes(&self, frame: Option<usize>, depth: usize, f: &mut Formatter<'_>) -> fmt::Result {
        let indent = "  ".repeat(depth);
        for (id, node) in self.0.within(frame) {
            let label = quoted(&node.lines.join("\n"));
            let look = match node.shape {
                Shape::Dot => "shape=point, width=0.12",
                Shape::State => "shape=box, style=rounded",
                Shape::Unknown => "shape=box, style=\"rounded,dashed\"",
                Shape::Model => "shape=box",
                Shape::Collection => "shape=box3d",
                Shape::Port => "shape=cds, margin=0.12",
                Shape::Frame => {
                    writeln!(f, "{indent}subgraph cluster_{id} {{\n{indent}  label={label};")?;
                    self.nodes(Some(id), depth + 1, f)?;
                    writeln!(f, "{indent}}}")?;
                    continue;
                }
            };
            writeln!(f, "{indent}n{id} [{look}, label={label}];")?;
        }
        Ok(())
    }
}

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph {} {{", quoted(self.0.name))?;
        writeln!(f, "  graph [rankdir=LR, fontname=Helvetica, labeljust=l];")?;
        writeln!(
            f,
            "  node [fontname=Helvetica, fontsize=12];\n  edge [fontname=Helvetica, fontsize=10];"
        )?;
        self.nodes(None, 1, f)?;
        for edge in &self.0.edges {
            let style = if edge.is_dashed { "dashed" } else { "solid" };
            let label = quoted(&edge.lines.join("\n"));
            writeln!(f, "  n{} -> n{} [style={style}, label={label}];", edge.from, edge.to)?;
        }
        writeln!(f, "}}")
    }
}

/// In a label Graphviz reads both backslash escapes and HTML entities.
fn quoted(text: &str) -> String {
    std::format!(
        "\"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n")
    )
}
