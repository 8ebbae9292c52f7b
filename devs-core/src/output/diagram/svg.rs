//! SVG for the report. Its style sheet gives the classes their look.

use std::fmt::{self, Display, Formatter};
use std::format;
use std::string::String;

use html_escape::{encode_double_quoted_attribute as encode_attribute, encode_text};

use super::graph::{Graph, Node, Shape, Subject};
use super::layout::{Area, LINE, Layout, Point, Route};

pub(super) struct Svg<'a> {
    pub graph: &'a Graph,
    pub title: &'a str,
}

/// The lines, around a point.
fn text(lines: &[String], [x, y]: Point, class: &str, f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "<text class=\"{class}\">")?;
    for (number, line) in lines.iter().enumerate() {
        let y = y + (number as f64 - (lines.len() as f64 - 1.0) / 2.0) * LINE;
        write!(f, "<tspan x=\"{x:.1}\" y=\"{y:.1}\">{}</tspan>", encode_text(line))?;
    }
    write!(f, "</text>")
}

fn rectangle(
    Area { centre: [x, y], size: [width, height] }: Area,
    class: &str,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    write!(
        f,
        "<rect class=\"{class}\" x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"/>"
    )
}

fn node(node: &Node, area: Area, f: &mut Formatter<'_>) -> fmt::Result {
    let Area { centre: [x, y], size: [width, height] } = area;
    let class = format!("{:?}", node.shape).to_lowercase();
    match &node.subject {
        None => write!(f, "<g>"),
        Some(Subject::State(index)) => write!(f, "<g data-state=\"{index}\">"),
        Some(Subject::Component(path)) => {
            write!(f, "<g data-component=\"{}\">", encode_attribute(path))
        }
        Some(Subject::Wait { process, wait }) => write!(
            f,
            "<g data-process=\"{}\" data-wait=\"{}\">",
            encode_attribute(process),
            encode_attribute(wait)
        ),
    }?;
    if node.shape == Shape::Collection {
        rectangle(Area { centre: [x + 4.0, y - 4.0], ..area }, &class, f)?;
    }
    rectangle(area, &class, f)?;
    if node.shape == Shape::Frame {
        text(&node.lines, [x - width / 2.0 + 6.0, y - height / 2.0 + 11.0], &class, f)?;
    } else if node.subject.is_some() {
        text(&node.lines, [x, y - LINE / 2.0], &class, f)?;
        write!(f, "<text class=\"now\" x=\"{x:.1}\" y=\"{:.1}\"></text>", y + height / 2.0 - LINE)?;
    } else {
        text(&node.lines, [x, y], &class, f)?;
    }
    write!(f, "</g>")
}

fn curve(route: &Route, f: &mut Formatter<'_>) -> fmt::Result {
    let [[first_x, first_y], .., [before_x, before_y], [x, y]] = route.points[..] else {
        return Ok(());
    };
    write!(
        f,
        "<path class=\"{}\" d=\"M{first_x:.1} {first_y:.1}",
        if route.is_dashed { "dashed" } else { "solid" }
    )?;
    for [[x, y], [next_x, next_y]] in route.points[1..].array_windows() {
        write!(f, "Q{x:.1} {y:.1} {:.1} {:.1}", (x + next_x) / 2.0, (y + next_y) / 2.0)?;
    }
    write!(f, "L{x:.1} {y:.1}\"><title>{}</title></path>", encode_text(&route.lines.join("\n")))?;
    let angle = (y - before_y).atan2(x - before_x).to_degrees();
    write!(
        f,
        "<path class=\"head\" d=\"M0 0l-8 3.2v-6.4z\" transform=\"translate({x:.1} {y:.1})rotate({angle:.0})\"/>"
    )
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Layout { size: [width, height], areas, routes } = Layout::of(self.graph);
        write!(
            f,
            "<svg viewBox=\"0 0 {width:.0} {height:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" role=\"img\" aria-label=\"Diagram of {}\">",
            encode_attribute(self.title)
        )?;
        self.graph.nodes.iter().zip(areas).try_for_each(|(drawn, area)| node(drawn, area, f))?;
        routes.iter().try_for_each(|route| curve(route, f))?;
        for Route { lines, label, .. } in routes.iter().filter(|route| !route.lines.is_empty()) {
            if let Some(label) = label {
                rectangle(*label, "label", f)?;
                text(lines, label.centre, "label", f)?;
            }
        }
        write!(f, "</svg>")
    }
}
