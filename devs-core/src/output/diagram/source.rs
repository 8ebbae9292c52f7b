//! A model's graph, as source in each language.

use std::string::{String, ToString};

use super::graph::Graph;
use super::{coupled, dot, flow, mermaid, states};
use crate::base::info::{ModelInfo, ModelKind};

/// The state diagram of an atomic model, or the coupling diagram of a coupled one.
///
/// A state shows its ta. An internal transition is dashed and shows `!output`, and an external one is
/// solid and shows `?input`. A target that is computed at run time is a dashed box with its
/// expression.
///
/// A process is a box around its waits. The arrows between them show conditions in brackets, and
/// actions.
///
/// A coupled model is a box around its ports and components, whose arrows show their Z. A collection
/// is drawn once, and a statement of `structure` as a dashed box. A model is not
/// opened again inside itself, nor anywhere once there are 200 boxes.
///
/// ```
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// let diagram = devs_core::diagram::Diagram::of(Lamp::info());
/// assert!(diagram.dot().to_string().starts_with("digraph"));
/// ```
#[derive(Debug)]
pub struct Diagram(Graph);

impl Diagram {
    /// The diagram of the model with this table.
    pub fn of(model: &ModelInfo) -> Self {
        Self(match &model.kind {
            ModelKind::Rules(rules) => states::graph(model.name, rules),
            ModelKind::Processes(processes) => flow::graph(model.name, processes),
            _ => coupled::graph(model),
        })
    }

    /// Source for Graphviz.
    pub fn dot(&self) -> String {
        dot::Dot(&self.0).to_string()
    }

    /// Source for a Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        mermaid::Flowchart(&self.0).to_string()
    }

    #[cfg(feature = "report")]
    pub(crate) fn svg(&self, title: &str) -> String {
        super::svg::Svg { graph: &self.0, title }.to_string()
    }
}
