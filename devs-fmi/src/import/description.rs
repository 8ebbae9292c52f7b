//! What we need of `modelDescription.xml`, in either version.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use roxmltree::{Document, Node};
use serde::{Deserialize, Serialize};

use crate::error::{Result, fail};
use crate::value::Type;

/// The most elements of one array.
const MOST_ELEMENTS: usize = 100_000_000;

/// Who integrates an FMU's equations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InterfaceType {
    /// The FMU's own solver.
    CoSimulation,
    /// Ours.
    ModelExchange,
}

impl fmt::Display for InterfaceType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CoSimulation => "Co-Simulation",
            Self::ModelExchange => "Model Exchange",
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    Two,
    Three,
}

pub(super) struct Description {
    pub version: Version,
    pub name: String,
    pub token: String,
    pub interfaces: HashMap<InterfaceType, Abilities>,
    pub variables: Vec<Variable>,
    /// The position of each name and alias among the variables.
    pub positions: HashMap<String, usize>,
    pub stop_time: Option<f64>,
    pub step_size: Option<f64>,
    pub tolerance: Option<f64>,
    /// The numbers of states and of event indicators. In FMI 3.0 the instance is asked.
    pub sizes: [usize; 2],
}

pub(super) struct Abilities {
    pub identifier: String,
    pub varies_step: bool,
    pub saves_state: bool,
    pub is_single: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Input,
    Output,
    /// A parameter that can change during a run.
    Tunable,
    /// A parameter that gives the size of arrays.
    Structural,
    Other,
}

pub(super) struct Variable {
    pub name: String,
    pub reference: u32,
    pub ty: Type,
    /// That of an array.
    pub len: Option<usize>,
    pub role: Role,
    pub has_start: bool,
    pub is_continuous: bool,
}

impl Description {
    pub(super) fn parse(xml: &str) -> Result<Self> {
        let document = match Document::parse(xml) {
            Ok(document) => document,
            Err(error) => fail!(Archive, "modelDescription.xml is not well formed: {error}"),
        };
        let root = document.root_element();
        let written: String = required(root, "fmiVersion")?;
        let version = match written.split('.').next() {
            Some("2") => Version::Two,
            Some("3") => Version::Three,
            _ => fail!(Unsupported, "it is of FMI {written}, and only 2.0 and 3.0 can be run"),
        };

        let mut interfaces = HashMap::new();
        for (tag, interface) in [
            ("CoSimulation", InterfaceType::CoSimulation),
            ("ModelExchange", InterfaceType::ModelExchange),
        ] {
            if let Some(node) = child(root, tag) {
                interfaces.insert(interface, Abilities::read(node)?);
            }
        }
        let (variables, positions) = variables(root, version)?;
        let experiment =
            |name| child(root, "DefaultExperiment").map_or(Ok(None), |node| optional(node, name));
        let derivatives =
            child(root, "ModelStructure").and_then(|structure| child(structure, "Derivatives"));
        let sizes = [
            derivatives.map_or(0, |node| elements(node).count()),
            optional(root, "numberOfEventIndicators")?.unwrap_or(0),
        ];
        Ok(Self {
            version,
            name: required(root, "modelName")?,
            token: required(
                root,
                if version == Version::Two { "guid" } else { "instantiationToken" },
            )?,
            interfaces,
            variables,
            positions,
            stop_time: experiment("stopTime")?,
            step_size: experiment("stepSize")?,
            tolerance: experiment("tolerance")?,
            sizes,
        })
    }
}

impl Abilities {
    fn read(node: Node) -> Result<Self> {
        let identifier: String = required(node, "modelIdentifier")?;
        // It becomes the name of a file.
        if identifier.contains(['/', '\\']) {
            fail!(Archive, "its modelIdentifier `{identifier}` is not a plain name");
        }
        // The two versions differ in a capital.
        let is_set = |name: &str| {
            node.attributes().any(|found| {
                found.name().eq_ignore_ascii_case(name)
                    && matches!(found.value().trim(), "true" | "1")
            })
        };
        Ok(Self {
            identifier,
            varies_step: is_set("canHandleVariableCommunicationStepSize"),
            saves_state: is_set("canGetAndSetFMUState") && is_set("canSerializeFMUState"),
            is_single: is_set("canBeInstantiatedOnlyOncePerProcess"),
        })
    }
}

fn variables(root: Node, version: Version) -> Result<(Vec<Variable>, HashMap<String, usize>)> {
    let nodes = || child(root, "ModelVariables").into_iter().flat_map(elements);
    let by_reference: HashMap<_, _> =
        nodes().filter_map(|node| Some((node.attribute("valueReference")?, node))).collect();
    let mut variables = Vec::new();
    let mut positions = HashMap::new();
    // Clocks, and what they govern, are served only in an event mode that we do not use.
    for node in nodes().filter(|node| !node.has_tag_name("Clock") && !node.has_attribute("clocks"))
    {
        for named in
            [node].into_iter().chain(elements(node).filter(|inner| inner.has_tag_name("Alias")))
        {
            positions.insert(required(named, "name")?, variables.len());
        }
        variables.push(Variable::read(node, version, length(node, &by_reference)?)?);
    }
    Ok((variables, positions))
}

impl Variable {
    fn read(node: Node, version: Version, len: Option<usize>) -> Result<Self> {
        let name: String = required(node, "name")?;
        let typed =
            if version == Version::Two { node.first_element_child().unwrap_or(node) } else { node };
        let ty = match (version, typed.tag_name().name()) {
            (Version::Two, "Real") => Some(Type::Float64),
            (Version::Two, "Integer" | "Enumeration") => Some(Type::Int32),
            (Version::Two, tag) => {
                Type::named(tag).filter(|ty| matches!(ty, Type::Boolean | Type::String))
            }
            (Version::Three, "Enumeration") => Some(Type::Int64),
            (Version::Three, tag) => Type::named(tag),
        };
        let Some(ty) = ty else {
            fail!(Archive, "its variable `{name}` has no type of this version of FMI")
        };

        let is_float = matches!(ty, Type::Float32 | Type::Float64);
        let variability = node.attribute("variability");
        let role = match node.attribute("causality") {
            Some("input") => Role::Input,
            Some("output") => Role::Output,
            Some("parameter") if variability == Some("tunable") => Role::Tunable,
            Some("structuralParameter") => Role::Structural,
            _ => Role::Other,
        };
        let is_given = typed.has_attribute("start") || child(typed, "Start").is_some();
        Ok(Self {
            name,
            reference: required(node, "valueReference")?,
            ty,
            len,
            role,
            has_start: is_given && variability != Some("constant"),
            is_continuous: is_float
                && variability.is_none_or(|variability| variability == "continuous"),
        })
    }
}

/// The number of an array's elements. A dimension is a number, or names a variable that starts with one.
fn length(node: Node, by_reference: &HashMap<&str, Node>) -> Result<Option<usize>> {
    let mut len = None;
    for dimension in elements(node).filter(|inner| inner.has_tag_name("Dimension")) {
        let named =
            dimension.attribute("valueReference").and_then(|reference| by_reference.get(reference));
        let size: usize = required(*named.unwrap_or(&dimension), "start")?;
        len = Some(size.saturating_mul(len.unwrap_or(1)));
    }
    if len > Some(MOST_ELEMENTS) {
        fail!(
            Unsupported,
            "its array `{}` has more than {MOST_ELEMENTS} elements",
            node.attribute("name").unwrap_or_default()
        );
    }
    Ok(len)
}

fn elements<'a, 'input>(node: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(Node::is_element)
}

fn child<'a, 'input>(node: Node<'a, 'input>, tag: &str) -> Option<Node<'a, 'input>> {
    node.children().find(|inner| inner.has_tag_name(tag))
}

fn optional<T: FromStr>(node: Node, name: &str) -> Result<Option<T>> {
    let Some(text) = node.attribute(name) else { return Ok(None) };
    match text.trim().parse() {
        Ok(value) => Ok(Some(value)),
        Err(_) => fail!(Archive, "{} has `{text}` for its {name}", place(node)),
    }
}

fn required<T: FromStr>(node: Node, name: &str) -> Result<T> {
    match optional(node, name)? {
        Some(value) => Ok(value),
        None => fail!(Archive, "{} has no {name}", place(node)),
    }
}

fn place(node: Node) -> String {
    let line = node.document().text_pos_at(node.range().start).row;
    format!("<{}> on line {line} of modelDescription.xml", node.tag_name().name())
}
