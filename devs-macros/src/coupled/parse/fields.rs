//! Reads one field of the struct.

use syn::visit_mut::VisitMut;
use syn::{GenericArgument, PathArguments, Type};

use crate::coupled::syntax::Component;
use crate::shared::attributes::{self, Key};
use crate::shared::cfg;
use crate::shared::errors::Errors;
use crate::shared::generics::ReplaceSelf;
use crate::shared::tokens::{bare_type, name};

pub(super) enum Field {
    Component(Box<Component>),
    /// Plain data of this name.
    Param(String),
    /// A field of this name that `cfg` removes.
    Disabled(String),
}

/// Reads a field of `model`, and leaves it without our attributes. `None` if it has no name.
pub(super) fn parse(field: &mut syn::Field, model: &Type, errors: &mut Errors) -> Option<Field> {
    // devs-core names a part of its own for the cells of a space.
    let own_part = field.attrs.extract_if(.., |mark| mark.path().is_ident("__part")).last();
    let own_part = own_part.and_then(|mark| errors.keep(mark.parse_args()));
    let before = errors.len();
    let marks = attributes::take(&mut field.attrs, &[Key::Param, Key::Threads], errors);
    let misspelt = errors.len() > before;
    for (_, mark) in &marks {
        errors.keep(mark.meta.require_path_only());
    }
    let mark = |wanted| marks.iter().find(|(key, _)| *key == wanted).map(|(_, mark)| mark.path());
    let is_pool = content(&field.ty, "Pool").is_some();
    let is_param = mark(Key::Param).is_some();
    let threads = mark(Key::Threads);
    if let Some(threads) =
        threads.filter(|_| is_param || is_pool || members_of(&field.ty).is_none())
    {
        errors.add(
            threads,
            "`threads` shares out the members of a collection, so it goes on an array or a `Vec` \
             of models",
        );
    }
    let ident = field.ident.clone()?;
    if cfg::is_disabled(&field.attrs) {
        return Some(Field::Disabled(name(&ident)));
    }
    if misspelt && members_of(&field.ty).is_none() || is_param {
        return Some(Field::Param(name(&ident)));
    }

    let mut ty = field.ty.clone();
    ReplaceSelf(model).visit_type_mut(&mut ty);
    let member = members_of(&ty).unwrap_or(&ty).clone();
    let core = unwrapped(&member).clone();
    let is_misplaced = members_of(&core).is_some() || matches!(bare_type(&core), Type::Slice(_));
    let is_collection = is_misplaced || members_of(&ty).is_some();
    if is_misplaced {
        let message = "a collection is a plain array, `Vec` or `Pool` of models, and lies in no \
                       `Box`, `Option` or other collection; a `Vec` may be empty. If this is \
                       data, mark it with `#[param]`";
        errors.add(&field.ty, message);
    }
    let is_optional = is_option(&member);
    let component = Component {
        ident,
        ty,
        member,
        core,
        is_collection,
        is_pool,
        is_outbox: content(&field.ty, "Outbox").is_some(),
        is_optional,
        is_threaded: threads.is_some(),
        is_distributed: false,
        own_part,
    };
    Some(Field::Component(Box::new(component)))
}

impl Component {
    /// The type of its members, if it is written as a `Distributed`.
    pub(in crate::coupled) fn distributed_member(&self) -> Option<&Type> {
        content(&self.ty, "Distributed")
    }

    /// Takes it for a `Distributed`, if it is written as one. The name alone does not say so, since a released
    /// program may have a model of that name.
    pub(super) fn distribute(&mut self) {
        let Some(member) = self.distributed_member().cloned() else { return };
        self.core = unwrapped(&member).clone();
        self.is_optional = is_option(&member);
        self.member = member;
        self.is_collection = true;
        self.is_distributed = true;
    }
}

/// The argument of `ty`, if it is `wrapper<...>`.
fn content<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let Type::Path(path) = bare_type(ty) else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    match arguments.args.first()? {
        GenericArgument::Type(content) => Some(content),
        _ => None,
    }
}

fn members_of(ty: &Type) -> Option<&Type> {
    match bare_type(ty) {
        Type::Array(array) => Some(&array.elem),
        _ => content(ty, "Vec").or_else(|| content(ty, "Pool")),
    }
}

fn unwrapped(ty: &Type) -> &Type {
    content(ty, "Option").or_else(|| content(ty, "Box")).map_or(ty, unwrapped)
}

fn is_option(ty: &Type) -> bool {
    content(ty, "Option").is_some() || content(ty, "Box").is_some_and(is_option)
}
