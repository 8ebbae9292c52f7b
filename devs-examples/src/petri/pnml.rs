//! Reads a place/transition net from PNML, the format of ISO/IEC 15909-2.
//!
//! What would give the net another meaning, such as colours or inhibitor arcs, is refused. Names, graphics and the
//! data of tools are passed over.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::fmt;

use roxmltree::{Document, Node, ParsingOptions};

use super::net::{Arc, Net, Transition};

/// Why a file is not a net that can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PnmlError(String);

impl fmt::Display for PnmlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for PnmlError {}

/// Elements that only richer kinds of net have.
const UNSUPPORTED: [&str; 7] = [
    "hlinitialMarking",
    "hlinscription",
    "declaration",
    "condition",
    "inputArc",
    "outputArc",
    "inhibitorArc",
];

#[derive(Clone, Copy)]
enum Object<'a> {
    Place(usize),
    Transition(usize),
    /// A place or a transition that stands for one on another page.
    Reference(Node<'a, 'a>),
}

/// The one net in this document.
///
/// # Errors
///
/// If it is no PNML, or not just one place/transition net. The message gives the line.
pub fn read_pnml(bytes: &[u8]) -> Result<Net, PnmlError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options);
    let document = document.map_err(|error| PnmlError(format!("this is not XML: {error}")))?;
    let elements = elements_of(the_net(&document)?)?;

    let mut net = Net::default();
    let mut objects = HashMap::new();
    for &element in &elements {
        let object = match element.tag_name().name() {
            "place" => {
                net.places.push(attribute(element, "id")?.to_string());
                net.initial.push(number(element, "initialMarking")?.unwrap_or(0));
                Object::Place(net.places.len() - 1)
            }
            "transition" => {
                let id = attribute(element, "id")?.to_string();
                net.transitions.push(Transition { id, ..Transition::default() });
                Object::Transition(net.transitions.len() - 1)
            }
            "referencePlace" | "referenceTransition" => Object::Reference(element),
            _ => continue,
        };
        if objects.insert(attribute(element, "id")?, object).is_some() {
            return Err(refusal(element, "has the id of an earlier one"));
        }
    }
    let arcs = elements.into_iter().filter(|element| element.tag_name().name() == "arc");
    add_arcs(arcs, &mut objects, &mut net)?;
    Ok(net)
}

fn the_net<'a>(document: &'a Document<'a>) -> Result<Node<'a, 'a>, PnmlError> {
    let nets = Vec::from_iter(children(document.root_element(), "net"));
    let [net] = nets[..] else {
        return Err(PnmlError(format!(
            "a PNML file with one <net> is needed, and this has {}",
            nets.len()
        )));
    };
    match net.attribute("type") {
        Some(kind)
            if ["symmetricnet", "highlevelnet", "pt-hlpng"]
                .iter()
                .any(|name| kind.ends_with(name)) =>
        {
            Err(refusal(
                net,
                format_args!("has the type {kind}, and only a place/transition net can be read"),
            ))
        }
        _ => Ok(net),
    }
}

/// What lies in the net and on its pages, however deep.
fn elements_of<'a>(net: Node<'a, 'a>) -> Result<Vec<Node<'a, 'a>>, PnmlError> {
    let mut elements = Vec::new();
    let mut pages = vec![net];
    while let Some(page) = pages.pop() {
        for element in page.children().filter(Node::is_element) {
            match element.tag_name().name() {
                "page" => pages.push(element),
                "toolspecific" => {}
                _ => elements.push(plain(element)?),
            }
        }
    }
    Ok(elements)
}

/// Refuses an element that means more than it would in a place/transition net.
fn plain<'a>(element: Node<'a, 'a>) -> Result<Node<'a, 'a>, PnmlError> {
    let mut names = element.children().chain([element]).map(|node| node.tag_name().name());
    let feature = match element.tag_name().name() {
        _ if let Some(name) = names.find(|name| UNSUPPORTED.contains(name)) => {
            Some(format!("<{name}>"))
        }
        "place" => number(element, "capacity")?
            .filter(|&capacity| capacity > 0)
            .map(|_| "a capacity".into()),
        "transition" => number(element, "priority")?
            .filter(|&priority| priority > 1)
            .map(|_| "a priority".into()),
        "arc" => {
            let kind = label(element, "type").or_else(|| label(element, "arctype"));
            kind.filter(|kind| !["normal", "regular"].contains(&&*kind.to_lowercase()))
                .map(|kind| format!("the type {kind}"))
        }
        _ => None,
    };
    match feature {
        Some(feature) => Err(refusal(
            element,
            format_args!("has {feature}, which a place/transition net does not"),
        )),
        None => Ok(element),
    }
}

fn add_arcs<'a>(
    arcs: impl Iterator<Item = Node<'a, 'a>>,
    objects: &mut HashMap<&'a str, Object<'a>>,
    net: &mut Net,
) -> Result<(), PnmlError> {
    // Arcs that have the same ends count as one, with the sum of their weights.
    let mut weights = BTreeMap::<_, u32>::new();
    for arc in arcs {
        let ends = match (resolve(arc, "source", objects)?, resolve(arc, "target", objects)?) {
            (Object::Place(place), Object::Transition(transition)) => (transition, place, true),
            (Object::Transition(transition), Object::Place(place)) => (transition, place, false),
            _ => return Err(refusal(arc, "does not join a place and a transition")),
        };
        let sum = weights.entry(ends).or_default();
        let weight = Some(number(arc, "inscription")?.unwrap_or(1)).filter(|&weight| weight > 0);
        *sum = weight
            .and_then(|weight| sum.checked_add(weight))
            .ok_or_else(|| refusal(arc, "has a weight that is 0, or 2³² or more"))?;
    }
    net.takers = vec![Vec::new(); net.places.len()];
    for ((transition, place, is_taken), weight) in weights {
        net.takers[place].extend(is_taken.then_some(transition));
        let Transition { takes, gives, .. } = &mut net.transitions[transition];
        if is_taken { takes } else { gives }.push(Arc { place, weight });
    }
    Ok(())
}

/// The place or transition at one end of an arc, behind any references.
fn resolve<'a>(
    arc: Node<'a, 'a>,
    end: &str,
    objects: &mut HashMap<&'a str, Object<'a>>,
) -> Result<Object<'a>, PnmlError> {
    let mut from = arc;
    let mut id = attribute(arc, end)?;
    let mut passed = Vec::new();
    while passed.len() <= objects.len() {
        match objects.get(id).copied() {
            None => {
                return Err(refusal(
                    from,
                    format_args!("names `{id}`, which is no place or transition"),
                ));
            }
            Some(Object::Reference(reference)) => {
                passed.push(id);
                from = reference;
                id = attribute(reference, "ref")?;
            }
            Some(found) => {
                // So a long chain is walked only once.
                objects.extend(passed.into_iter().map(|id| (id, found)));
                return Ok(found);
            }
        }
    }
    Err(refusal(from, "leads back to itself"))
}

fn children<'a>(parent: Node<'a, 'a>, name: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |child| child.tag_name().name().eq_ignore_ascii_case(name))
}

fn attribute<'a>(element: Node<'a, 'a>, name: &str) -> Result<&'a str, PnmlError> {
    element.attribute(name).ok_or_else(|| refusal(element, format_args!("has no `{name}`")))
}

/// The standard has a label's content in `<text>`. Editors also use `<value>`, and attributes.
fn label(element: Node<'_, '_>, name: &str) -> Option<String> {
    let text = match children(element, name).next() {
        None => element.attribute(name)?.to_string(),
        Some(label) if let Some(value) = label.attribute("value") => value.to_string(),
        Some(label) => {
            let content =
                children(label, "text").chain(children(label, "value")).next().unwrap_or(label);
            content.children().filter(Node::is_text).filter_map(|text| text.text()).collect()
        }
    };
    Some(text.trim().to_string()).filter(|text| !text.is_empty())
}

fn number(element: Node<'_, '_>, name: &str) -> Result<Option<u32>, PnmlError> {
    let Some(text) = label(element, name) else { return Ok(None) };
    // The editor PIPE puts the name of its one colour in front.
    let parsed = text.strip_prefix("Default,").unwrap_or(&text).parse();
    parsed.map(Some).map_err(|_| {
        refusal(
            element,
            format_args!(
                "has `{text}` for its {name}, and that is no whole number from 0 to 2³² − 1"
            ),
        )
    })
}

fn refusal(element: Node<'_, '_>, reason: impl fmt::Display) -> PnmlError {
    let line = element.document().text_pos_at(element.range().start).row;
    let id = element.attribute("id").map_or(String::new(), |id| format!(" `{id}`"));
    PnmlError(format!("line {line}: the {}{id} {reason}", element.tag_name().name()))
}
