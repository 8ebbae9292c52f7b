//! Where the parts of a diagram lie in the report.

use std::collections::BTreeMap;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use dagre::graph::GraphOptions;
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

use super::graph::{Edge, Graph, Node, Shape};

// The text is monospaced, so that its size is known without a font at hand.
const LETTER: f64 = 6.7;
pub(super) const LINE: f64 = 14.0;
const PADDING: f64 = 9.0;
const MARGIN: f64 = 12.0;

/// The time of a layered layout grows faster than the product of nodes and edges.
const MOST_LAYERED: usize = 4000;

pub(super) type Point = [f64; 2];

#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub centre: Point,
    pub size: Point,
}

pub(super) struct Layout {
    pub size: Point,
    /// For each node.
    pub areas: Vec<Area>,
    pub routes: Vec<Route>,
}

pub(super) struct Route {
    /// The inner ones are the controls of a curve.
    pub points: Vec<Point>,
    pub is_dashed: bool,
    pub lines: Vec<String>,
    /// Without one, the lines show on hover.
    pub label: Option<Area>,
}

fn text_size(lines: &[String]) -> Point {
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    [longest as f64 * LETTER, lines.len() as f64 * LINE]
}

/// A node with a subject has one more line, for what holds at the cursor.
fn node_size(node: &Node) -> Point {
    let [width, height] = text_size(&node.lines).map(|length| length + 2.0 * PADDING);
    match node.shape {
        Shape::Dot => [9.0; 2],
        _ if node.subject.is_some() => [width, height + LINE - PADDING / 2.0],
        _ => [width, height],
    }
}

impl Layout {
    pub(super) fn of(graph: &Graph) -> Self {
        if graph.nodes.len() * graph.edges.len() <= MOST_LAYERED {
            layered(graph)
        } else {
            column(graph)
        }
    }
}

/// Edges of one style between the same two nodes, as one.
fn bundled(edges: &[Edge]) -> Vec<Edge> {
    let mut bundles = BTreeMap::<_, Vec<String>>::new();
    for Edge { from, to, is_dashed, lines } in edges {
        bundles.entry((*from, *to, *is_dashed)).or_default().extend(lines.iter().cloned());
    }
    Vec::from_iter(bundles.into_iter().map(|((from, to, is_dashed), lines)| Edge {
        from,
        to,
        is_dashed,
        lines,
    }))
}

/// By dagre. That gives the label of a loop no room, so a loop goes through a node which holds its label.
fn layered(graph: &Graph) -> Layout {
    let mut layout = dagre::graph::Graph::<NodeLabel, EdgeLabel>::with_options(GraphOptions {
        directed: true,
        multigraph: true,
        compound: true,
    });
    let edges = bundled(&graph.edges);
    let loop_id = |edge: usize| format!("loop {edge}");
    let nodes = graph.nodes.iter().enumerate().map(|(id, node)| {
        (
            id.to_string(),
            if node.shape == Shape::Frame { [0.0; 2] } else { node_size(node) },
            node.frame,
        )
    });
    let loops = edges.iter().enumerate().filter(|(_, edge)| edge.from == edge.to);
    let loops = loops.map(|(id, edge)| {
        (
            loop_id(id),
            text_size(&edge.lines).map(|length| length.max(LINE)),
            graph.nodes[edge.from].frame,
        )
    });
    for (id, [width, height], frame) in nodes.chain(loops) {
        layout.set_node(id.clone(), Some(NodeLabel { width, height, ..NodeLabel::default() }));
        frame.iter().for_each(|frame| _ = layout.set_parent(&id, Some(&frame.to_string())));
    }
    let ends = |id: usize, edge: &Edge| {
        (
            edge.from.to_string(),
            if edge.from == edge.to { loop_id(id) } else { edge.to.to_string() },
        )
    };
    for (id, edge) in edges.iter().enumerate() {
        let [width, height] = if edge.from == edge.to { [0.0; 2] } else { text_size(&edge.lines) };
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
        let (from, to) = ends(id, edge);
        layout.set_edge(from, to, Some(label), Some(&id.to_string()));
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

    let centre = |x, y| [x, y].map(Option::unwrap_or_default);
    let area = |id: &str| {
        layout.node(id).map_or_else(Area::default, |node| Area {
            centre: centre(node.x, node.y),
            size: [node.width, node.height],
        })
    };
    let routes = edges.into_iter().enumerate().filter_map(|(id, edge)| {
        let (from, to) = ends(id, &edge);
        let found = layout.edge(&from, &to, Some(&id.to_string()))?;
        let mut points = Vec::from_iter(found.points.iter().map(|point| [point.x, point.y]));
        let mut label = Area { centre: centre(found.x, found.y), size: text_size(&edge.lines) };
        if edge.from == edge.to {
            label.centre = area(&to).centre;
            points = there_and_back(&points, area(&from));
        }
        Some(Route { points, is_dashed: edge.is_dashed, lines: edge.lines, label: Some(label) })
    });
    Layout {
        size: layout
            .graph_label::<dagre::GraphLabel>()
            .map_or([0.0; 2], |whole| [whole.width, whole.height]),
        routes: routes.collect(),
        areas: (0..graph.nodes.len()).map(|id| area(&id.to_string())).collect(),
    }
}

/// A loop that hangs from the bottom of `node`, around the way to its label.
fn there_and_back(way: &[Point], node: Area) -> Vec<Point> {
    const HALF_WIDTH: f64 = 7.0;

    let [[start, _], .., [x, y]] = *way else { return Vec::new() };
    let room = (node.size[0] / 2.0 - 2.0 * HALF_WIDTH).max(0.0);
    let (start, bottom) = (
        start.clamp(node.centre[0] - room, node.centre[0] + room),
        node.centre[1] + node.size[1] / 2.0,
    );
    let turn = [[x - 2.0 * HALF_WIDTH, y - 2.0], [x + 2.0 * HALF_WIDTH, y - 2.0]];
    Vec::from([[start - HALF_WIDTH, bottom], turn[0], turn[1], [start + HALF_WIDTH, bottom]])
}

/// The nodes one below the other, with the edges as arcs: downwards on the right, and upwards on the left.
fn column(graph: &Graph) -> Layout {
    const GAP: f64 = 10.0;
    const WIDEST_ARC: f64 = 150.0;

    let width = graph.nodes.iter().map(|node| node_size(node)[0]).fold(0.0, f64::max);
    let (middle, mut top) = (MARGIN + WIDEST_ARC + width / 2.0, MARGIN);
    let areas = Vec::from_iter(graph.nodes.iter().map(|node| {
        let [own_width, height] = node_size(node);
        top += height + GAP;
        Area {
            centre: [middle, top - GAP - height / 2.0],
            size: [if node.shape == Shape::Dot { own_width } else { width }, height],
        }
    }));
    let routes = bundled(&graph.edges).into_iter().map(|Edge { from, to, is_dashed, lines }| {
        let side = if to >= from { 1.0 } else { -1.0 };
        let end = |node: usize, shift: f64| {
            [middle + side * areas[node].size[0] / 2.0, areas[node].centre[1] + side * shift]
        };
        let [start, end] = [end(from, 5.0), end(to, -5.0)];
        let share = (from.abs_diff(to) as f64 / graph.nodes.len() as f64).sqrt();
        let x = middle + side * (width / 2.0 + 20.0 + share * (WIDEST_ARC - 20.0));
        Route {
            points: Vec::from([start, [x, start[1]], [x, end[1]], end]),
            is_dashed,
            lines,
            label: None,
        }
    });
    Layout { size: [2.0 * middle, top + MARGIN], routes: routes.collect(), areas }
}
