//! The struct of a coupled model and the blocks after it, as written.

use indexmap::IndexMap;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{
    Attribute, Expr, Fields, GenericArgument, Ident, ItemStruct, PathArguments, Token, Type,
};

use super::arrow::Arrow;
use super::structure::Statements;
use crate::attributes::{self, Key};
use crate::cfg;
use crate::errors::{Errors, advice};
use crate::generics::ReplaceSelf;
use crate::runtime::Runtime;
use crate::signature::{Signature, Subject};
use crate::tokens::{bare_type, name};

pub(super) struct Input {
    pub rt: Runtime,
    pub item: ItemStruct,
    /// What follows the struct. It is read later, so that the struct survives a mistake in it.
    pub blocks: TokenStream,
}

impl Parse for Input {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut rt = Runtime::default();
        if Runtime::is_next(input) {
            rt = Runtime::parse(input)?;
            input.parse::<Token![;]>()?;
        }
        Ok(Self { rt, item: input.parse()?, blocks: input.parse()? })
    }
}

#[derive(Default)]
pub(super) struct Network {
    pub components: IndexMap<String, Component>,
    pub params: Vec<String>,
    pub arrows: Vec<Arrow>,
    pub select: Option<Select>,
}

pub(super) struct Component {
    pub ident: Ident,
    /// The field's type, with `Self` spelt out.
    pub ty: Type,
    /// The type of each member, or of the one model.
    pub member: Type,
    /// That type without `Box` and `Option`.
    pub core: Type,
    pub is_collection: bool,
    pub is_pool: bool,
    pub is_threaded: bool,
    /// Whether the component, or each member, is an `Option`.
    pub is_optional: bool,
}

impl Component {
    /// The type of what names a member.
    pub(super) fn index_type(&self, rt: &Runtime) -> TokenStream {
        let root = &rt.root;
        if self.is_pool { quote!(#root::Key) } else { quote!(#rt::usize) }
    }
}

pub(super) enum Select {
    Priority { keyword: Ident, order: Vec<Ident> },
    Function(Expr),
}

impl Network {
    pub(super) fn position(&self, component: &Ident) -> Option<usize> {
        self.components.get_index_of(&name(component))
    }

    /// The positions of the components, the most preferred first.
    pub(super) fn priority(&self) -> Vec<usize> {
        match &self.select {
            Some(Select::Priority { order, .. }) => {
                order.iter().filter_map(|ident| self.position(ident)).collect()
            }
            _ => (0..self.components.len()).collect(),
        }
    }
}

/// Reads the network, and leaves `item` without our attributes.
pub(super) fn parse(
    item: &mut ItemStruct,
    blocks: TokenStream,
    rt: Runtime,
    errors: &mut Errors,
) -> (Signature, Network) {
    let subject = Subject::of_item(&item.ident, &item.generics);
    let (signature, _) = Signature::take(&mut item.attrs, &[], subject, rt, errors);
    if let Fields::Unnamed(fields) = &item.fields {
        errors.add(fields, "components need names: write `struct Name { component: Type }`");
    }
    let (mut network, mut disabled) = (Network::default(), Vec::new());
    for field in &mut item.fields {
        let before = errors.len();
        let marks = attributes::take(&mut field.attrs, &[Key::Param, Key::Threads], errors);
        let misspelt = errors.len() > before;
        for (_, mark) in &marks {
            errors.keep(mark.meta.require_path_only());
        }
        let mark =
            |wanted| marks.iter().find(|(key, _)| *key == wanted).map(|(_, mark)| mark.path());
        let is_pool = content(&field.ty, "Pool").is_some();
        let (is_param, threads) = (mark(Key::Param).is_some(), mark(Key::Threads));
        if let Some(threads) =
            threads.filter(|_| is_param || is_pool || members_of(&field.ty).is_none())
        {
            errors.add(threads, "`threads` shares out the members of a collection, so it goes on an array or a `Vec` of models");
        }
        let Some(ident) = field.ident.clone() else { continue };
        if cfg::is_disabled(&field.attrs) {
            disabled.push(name(&ident));
        } else if misspelt && members_of(&field.ty).is_none() || is_param {
            network.params.push(name(&ident));
        } else {
            let mut ty = field.ty.clone();
            ReplaceSelf(&signature.ty).visit_type_mut(&mut ty);
            let member = members_of(&ty).unwrap_or(&ty).clone();
            let core = unwrapped(&member).clone();
            let is_misplaced =
                members_of(&core).is_some() || matches!(bare_type(&core), Type::Slice(_));
            let is_collection = is_misplaced || members_of(&ty).is_some();
            if is_misplaced {
                let message = "a collection is a plain array, `Vec` or `Pool` of models, and lies in no `Box`, `Option` or other \
                               collection; a `Vec` may be empty. If this is data, mark it with `#[param]`";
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
                is_optional,
                is_threaded: threads.is_some(),
            };
            network.components.insert(name(&component.ident), component);
        }
    }
    parse_blocks(blocks, &mut network, errors);

    // What names a component that `cfg` has removed goes with it.
    disabled.retain(|field| !network.components.contains_key(field));
    let is_gone = |component: &Ident| disabled.contains(&name(component));
    network.arrows.retain(|arrow| !arrow.disabled && !arrow.components().any(is_gone));
    if let Some(Select::Priority { order, .. }) = &mut network.select {
        order.retain(|component| !is_gone(component));
    }
    (signature, network)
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

fn parse_blocks(blocks: TokenStream, network: &mut Network, errors: &mut Errors) {
    let mut tokens = blocks.into_iter().filter(|token| !is_semicolon(token));
    while let Some(first) = tokens.next() {
        let (TokenTree::Ident(keyword), Some(TokenTree::Group(body))) = (&first, tokens.next())
        else {
            return errors
                .add(first, "expected `couplings { ... }`, `structure { ... }` or `select { ... }` after the struct");
        };
        match keyword.to_string().as_str() {
            "couplings" => {
                network.arrows.extend(statements(&body).filter_map(|arrow| errors.parse(arrow)))
            }
            "structure" => {
                let each = statements(&body).filter_map(|statement| errors.parse(statement));
                network.arrows.extend(each.flat_map(|Statements(statements)| statements));
            }
            "select" if network.select.is_some() => {
                errors.add(keyword, "`select` is given twice; keep one")
            }
            "select" => network.select = errors.keep(parse_select(keyword, &body)),
            other => {
                errors.add(
                    keyword,
                    format!(
                        "unknown block `{other}`; {}",
                        advice(other, "blocks", ["couplings", "structure", "select"])
                    ),
                );
            }
        }
    }
}

fn is_semicolon(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';')
}

/// The statements of a block, each with its `;`, so that a mistake in one hides none in the next.
fn statements(block: &Group) -> impl Iterator<Item = TokenStream> + use<> {
    let tokens: Vec<_> = block.stream().into_iter().collect();
    let statements =
        tokens.split_inclusive(is_semicolon).map(|statement| statement.iter().cloned().collect());
    statements.collect::<Vec<_>>().into_iter()
}

fn parse_select(keyword: &Ident, body: &Group) -> syn::Result<Select> {
    let parser = |input: ParseStream| {
        let content;
        if body.delimiter() == Delimiter::Parenthesis {
            syn::parenthesized!(content in input);
            let function = content.parse()?;
            if content.parse::<Option<Token![,]>>().is_ok() && !content.is_empty() {
                return Err(content
                    .error("`select(...)` takes one function; a priority list goes in braces"));
            }
            return Ok(Select::Function(function));
        }
        syn::braced!(content in input);
        let entries = Punctuated::<_, Token![,]>::parse_terminated_with(&content, |entry| {
            let disabled = cfg::is_disabled(&entry.call(Attribute::parse_outer)?);
            if !entry.peek(Ident) {
                return Err(entry.error(
                    "expected a component; a function goes in parentheses: `select(function)`",
                ));
            }
            Ok(Some(entry.parse()?).filter(|_| !disabled))
        })?;
        Ok(Select::Priority {
            keyword: keyword.clone(),
            order: entries.into_iter().flatten().collect(),
        })
    };
    parser.parse2(TokenTree::from(body.clone()).into())
}
