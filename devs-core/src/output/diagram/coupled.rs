//! The coupling diagram: models as boxes, nested as they are declared.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::graph::{Graph, Shape, Subject};
use crate::base::info::{
    CoupledInfo, CouplingInfo, EndInfo, ModelInfo, ModelKind, Multiplicity, OneOfInfo, PortInfo,
    StatementInfo,
};

/// The number of boxes can double with each level of types.
const MOST_BOXES: usize = 200;

pub(super) fn graph(model: &ModelInfo) -> Graph {
    let mut drawing = Drawing {
        graph: Graph { name: model.name, ..Graph::default() },
        open: Vec::new(),
        path: Vec::new(),
    };
    drawing.model(model, model.name.to_string(), Shape::Model, None);
    drawing.graph
}

struct Drawing {
    graph: Graph,
    /// The types whose frames lie around the place that is being drawn.
    open: Vec<&'static str>,
    /// The fields that lead there.
    path: Vec<&'static str>,
}

/// Where arrows meet a model.
enum Drawn {
    Closed(usize),
    /// Its ports are nodes, from this one on: the inputs and then the outputs.
    Open(usize),
}

impl Drawing {
    fn model(
        &mut self,
        model: &ModelInfo,
        title: String,
        shape: Shape,
        frame: Option<usize>,
    ) -> Drawn {
        let note = match &model.kind {
            ModelKind::Coupled(_) if self.open.contains(&model.type_name()) => {
                Some("as around it".to_string())
            }
            ModelKind::Coupled(_) if self.graph.nodes.len() >= MOST_BOXES => {
                Some("not opened".to_string())
            }
            ModelKind::Coupled(coupled) if !coupled.components.is_empty() => {
                return self.open(model, coupled, title, frame);
            }
            ModelKind::OneOf(OneOfInfo { variants }) => Some(format!(
                "one of {}",
                Vec::from_iter(variants.iter().map(|variant| variant.name)).join(", ")
            )),
            _ => None,
        };
        let lines =
            [title].into_iter().chain(note.map(|note| format!("({note})"))).chain(ports(model));
        let node = self.graph.node(shape, frame, lines);
        Drawn::Closed(self.graph.about(node, Subject::Component(self.path.join("."))))
    }

    fn open(
        &mut self,
        model: &ModelInfo,
        coupled: &CoupledInfo,
        title: String,
        frame: Option<usize>,
    ) -> Drawn {
        let frame = self.graph.node(Shape::Frame, frame, [title]);
        let own = Drawn::Open(frame + 1);
        ports(model).for_each(|port| _ = self.graph.node(Shape::Port, Some(frame), [port]));
        self.open.push(model.type_name());
        let components = Vec::from_iter(coupled.components.iter().map(|component| {
            let (brackets, shape) = if component.multiplicity != Multiplicity::Single {
                ("[ ]", Shape::Collection)
            } else {
                ("", Shape::Model)
            };
            let title = format!("{}{brackets}: {}", component.name, component.model().name);
            self.path.push(component.name);
            let drawn = self.model(component.model(), title, shape, Some(frame));
            self.path.pop();
            drawn
        }));
        self.open.pop();

        // A port of `self` faces inwards, so at each end it is of the other kind than a component's.
        let node = |end: &EndInfo, is_start: bool| match end.component {
            Some(index) => {
                components[index].node(coupled.components[index].model(), end.port, is_start)
            }
            None => own.node(model, end.port, !is_start),
        };
        for coupling in coupled.couplings {
            let to = match &coupling.to {
                Some(to) => node(to, false),
                None => self.graph.node(Shape::Unknown, Some(frame), ["discarded".to_string()]),
            };
            self.graph.edge([node(&coupling.from, true), to], false, label(coupling));
        }
        for StatementInfo { from, clauses, effect, .. } in coupled.structure {
            let change = self.graph.node(Shape::Unknown, Some(frame), [effect.to_string()]);
            let label = [end(from)].into_iter().chain(clauses.map(String::from));
            self.graph.edge([node(from, true), change], true, label);
        }
        own
    }
}

impl Drawn {
    fn node(&self, model: &ModelInfo, port: &str, is_output: bool) -> usize {
        let position =
            |ports: &[PortInfo]| ports.iter().position(|other| other.name == port).unwrap_or(0);
        match *self {
            Self::Closed(node) => node,
            Self::Open(first) if is_output => first + model.inputs.len() + position(model.outputs),
            Self::Open(first) => first + position(model.inputs),
        }
    }
}

fn ports(model: &ModelInfo) -> impl Iterator<Item = String> {
    let marked = |mark, ports: &'static [PortInfo]| {
        ports.iter().map(move |port| format!("{mark}{}: {}", port.name, port.message))
    };
    marked('?', model.inputs).chain(marked('!', model.outputs))
}

fn label(CouplingInfo { from, to, clauses, .. }: &CouplingInfo) -> impl Iterator<Item = String> {
    [Some(end(from)), to.as_ref().map(|to| format!("→ {}", end(to))), clauses.map(String::from)]
        .into_iter()
        .flatten()
}

fn end(EndInfo { index, port, message, .. }: &EndInfo) -> String {
    let index = index.map(|index| format!("[{index}].")).unwrap_or_default();
    let message = message.map(|message| format!("({message})")).unwrap_or_default();
    format!("{index}{port}{message}")
}
