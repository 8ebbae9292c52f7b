//! SVG for the report, laid out by dagre. The report's style sheet gives the classes their look.

use std::fmt::{self, Display, Formatter};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use dagre::graph::GraphOptions;
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, Point, RankDir};

use super::graph::{Edge, Graph, Node, Shape};

// The text is monospaced, so that its size is known without a font at hand.
const LETTER: f64 = 6.7;
const LINE: f64 = 14.0;
const PADDING: f64 = 9.0;
const MARGIN: f64 = 12.0;

type Layout = dagre::graph::Graph<NodeLabel, EdgeLabel>;

pub(super) struct Svg<'a>(pub &'a Graph);

fn size(lines: &[String]) -> [f64; 2] {
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    [longest as f64 * LETTER, lines.len() as f64 * LINE]
}

fn lay_out(graph: &Graph) -> Layout {
    let mut layout =
        Layout::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
    for (id, node) in graph.nodes.iter().enumerate() {
        let [width, height] = match node.shape {
            Shape::Dot => [9.0; 2],
            Shape::Frame => [0.0; 2],
            _ => size(&node.lines).map(|length| length + 2.0 * PADDING),
        };
        layout.set_node(id.to_string(), Some(NodeLabel { width, height, ..NodeLabel::default() }));
        if let Some(frame) = node.frame {
            layout.set_parent(&id.to_string(), Some(&frame.to_string()));
        }
    }
    for (id, edge) in graph.edges.iter().enumerate() {
        let [width, height] = size(&edge.lines);
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
        layout.set_edge(
            edge.from.to_string(),
            edge.to.to_string(),
            Some(label),
            Some(&id.to_string()),
        );
    }
    let options = LayoutOptions {
        rankdir: RankDir::TB,
        nodesep: 34.0,
        edgesep: 22.0,
        ranksep: 44.0,
        marginx: MARGIN,
        marginy: MARGIN,
        ..LayoutOptions::default()
    };
    dagre::layout(&mut layout, Some(options));
    layout
}

/// The lines, around the point `[x, y]`.
fn text(lines: &[String], [x, y]: [f64; 2], class: &str, f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "<text class=\"{class}\">")?;
    for (number, line) in lines.iter().enumerate() {
        let y = y + (number as f64 - (lines.len() as f64 - 1.0) / 2.0) * LINE;
        write!(f, "<tspan x=\"{x:.1}\" y=\"{y:.1}\">{}</tspan>", html_escape::encode_text(line))?;
    }
    write!(f, "</text>")
}

fn rectangle(
    [x, y]: [f64; 2],
    [width, height]: [f64; 2],
    class: &str,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    write!(
        f,
        "<rect class=\"{class}\" x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"/>"
    )
}

fn node(node: &Node, place: &NodeLabel, f: &mut Formatter<'_>) -> fmt::Result {
    let [x, y] = [place.x, place.y].map(Option::unwrap_or_default);
    let size = [place.width, place.height];
    let class = format!("{:?}", node.shape).to_lowercase();
    if node.shape == Shape::Collection {
        rectangle([x + 4.0, y - 4.0], size, &class, f)?;
    }
    rectangle([x, y], size, &class, f)?;
    let corner = [x - place.width / 2.0 + 6.0, y - place.height / 2.0 + 11.0];
    text(&node.lines, if node.shape == Shape::Frame { corner } else { [x, y] }, &class, f)
}

/// A curve that has the inner points as its controls.
fn curve(edge: &Edge, points: &[Point], f: &mut Formatter<'_>) -> fmt::Result {
    let [first, .., before, last] = points else { return Ok(()) };
    write!(
        f,
        "<path class=\"{}\" d=\"M{:.1} {:.1}",
        if edge.is_dashed { "dashed" } else { "solid" },
        first.x,
        first.y
    )?;
    for pair in points[1..].windows(2) {
        let control = &pair[0];
        let [x, y] = [(control.x + pair[1].x) / 2.0, (control.y + pair[1].y) / 2.0];
        write!(f, "Q{:.1} {:.1} {x:.1} {y:.1}", control.x, control.y)?;
    }
    let angle = (last.y - before.y).atan2(last.x - before.x).to_degrees();
    write!(
        f,
        "L{0:.1} {1:.1}\"/><path class=\"head\" d=\"M0 0l-8 3.2v-6.4z\" transform=\"translate({0:.1} {1:.1})rotate({angle:.0})\"/>",
        last.x, last.y
    )
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(graph) = self;
        let layout = lay_out(graph);
        let nodes = graph
            .nodes
            .iter()
            .enumerate()
            .filter_map(|(id, node)| Some((node, layout.node(&id.to_string())?)));
        let edges = Vec::from_iter(graph.edges.iter().enumerate().filter_map(|(id, edge)| {
            Some((
                edge,
                layout.edge(&edge.from.to_string(), &edge.to.to_string(), Some(&id.to_string()))?,
            ))
        }));
        let [width, height] = layout
            .graph_label::<dagre::GraphLabel>()
            .map_or([0.0; 2], |whole| [whole.width, whole.height]);
        write!(
            f,
            "<svg viewBox=\"0 0 {width:.0} {height:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" role=\"img\">"
        )?;
        for (drawn, place) in nodes {
            node(drawn, place, f)?;
        }
        edges.iter().try_for_each(|(edge, route)| curve(edge, &route.points, f))?;
        for (edge, route) in edges.iter().filter(|(edge, _)| !edge.lines.is_empty()) {
            let centre = [route.x, route.y].map(Option::unwrap_or_default);
            rectangle(centre, size(&edge.lines), "label", f)?;
            text(&edge.lines, centre, "label", f)?;
        }
        write!(f, "</svg>")
    }
}
