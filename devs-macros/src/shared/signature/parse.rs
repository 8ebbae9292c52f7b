//! Reads a signature from the attributes of an item.

use syn::{Attribute, Type, parse_quote};

use super::syntax::{Signature, Subject};
use crate::shared::attributes::{self, Key};
use crate::shared::errors::Errors;
use crate::shared::ports::{Direction, Ports};
use crate::shared::quantities;
use crate::shared::runtime::Runtime;
use crate::shared::tokens::{mention, text};

impl Signature {
    /// Takes the signature's attributes off an item, and returns those among `others` as well.
    pub(crate) fn take(
        attributes: &mut Vec<Attribute>,
        others: &[Key],
        Subject { ident, ty, generics, is_item }: Subject,
        rt: Runtime,
        errors: &mut Errors,
    ) -> (Self, Vec<(Key, Attribute)>) {
        let before = errors.len();
        let taken = attributes::take(attributes, &[&Key::SIGNATURE, others].concat(), errors);
        let mut incomplete = errors.len() > before;
        let mut inputs = Ports::new(Direction::Input);
        let mut outputs = Ports::new(Direction::Output);
        let mut time = None;
        let mut rest = Vec::new();
        let mut interface = None;
        let mut independent_of = None;
        let mut declared = Vec::new();
        let own = [Key::Inputs, Key::Outputs, Key::Time];
        let implements = taken.iter().any(|(key, _)| *key == Key::Implements);
        for (key, attribute) in taken {
            match key {
                _ if implements && own.contains(&key) => errors.add(
                    attribute.path(),
                    "the ports and the time base come from the interface; declare this there, or \
                     drop `implements`",
                ),
                Key::Implements => {
                    let named = errors.keep(attribute.parse_args());
                    incomplete = true;
                    attributes::set_once(&mut interface, named, &attribute, errors);
                }
                Key::Inputs => incomplete |= !inputs.declare(&attribute, errors),
                Key::Outputs => incomplete |= !outputs.declare(&attribute, errors),
                Key::Time => {
                    let base = errors.keep(attribute.parse_args().and_then(check_time));
                    attributes::set_once(&mut time, base, &attribute, errors);
                }
                Key::IndependentOf => {
                    let readings = errors.keep(attribute.parse_args());
                    attributes::set_once(&mut independent_of, readings, &attribute, errors);
                }
                Key::Quantities => quantities::declare(&mut declared, &attribute, errors),
                _ => rest.push((key, attribute)),
            }
        }
        let time = time.unwrap_or_else(|| parse_quote!(#rt::f64));
        let allowances = attributes::allowances(attributes);
        let mut signature = Self {
            rt,
            ident,
            ty,
            generics,
            time,
            interface: None,
            independent_of: independent_of.unwrap_or_default(),
            quantities: declared,
            inputs,
            outputs,
            incomplete,
            allowances,
            required: Vec::new(),
            doubts_debug: false,
        };
        signature.doubts_debug =
            is_item && signature.generics.params.is_empty() && !derives_debug(attributes);
        interface.into_iter().for_each(|interface| signature.adopt(interface));
        (signature, rest)
    }
}

fn check_time(time: Type) -> syn::Result<Type> {
    const OTHER_NUMBERS: [&str; 13] = [
        "f32", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128",
        "usize",
    ];
    let written = text(&time);
    if OTHER_NUMBERS.contains(&written.as_str()) {
        let message =
            format!("`{written}` is not a time base; write `Ticks` for whole times, or `f64`");
        return Err(syn::Error::new_spanned(time, message));
    }
    Ok(time)
}

fn derives_debug(attributes: &[Attribute]) -> bool {
    attributes
        .iter()
        .any(|attribute| mention(attribute, "derive").and(mention(attribute, "Debug")).is_some())
}
