//! Reads the arguments of `#[atomic]` and the rules of an enum.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, GenericParam, Generics, ItemEnum, Member, Meta, Pat, Token, Type, parse_quote, token,
};

use super::shared_rules::{SharedRules, names_states};
use super::syntax::{Arguments, Confluent, External, Field, Initial, Rules, State, Transition};
use crate::shared::attributes::{self, Key, set_once};
use crate::shared::errors::Errors;
use crate::shared::runtime::Runtime;
use crate::shared::signature::{Signature, Subject};
use crate::shared::tokens::{self, bare_type};
use crate::shared::{cfg, ports, quantities};

mod keyword {
    syn::custom_keyword!(__check);
    syn::custom_keyword!(elapsed);
    syn::custom_keyword!(external_first);
    syn::custom_keyword!(internal_first);
    syn::custom_keyword!(manual);
    syn::custom_keyword!(with);
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut arguments = Self::default();
        while !input.is_empty() {
            if Runtime::is_next(input) {
                arguments.rt = Runtime::parse(input)?;
            } else if input.parse::<Option<keyword::manual>>()?.is_some() {
                arguments.manual = true;
            } else if input.parse::<Option<keyword::__check>>()?.is_some() {
                input.parse::<Token![=]>()?;
                arguments.check = Some(input.parse()?);
            } else if input.peek(Token![impl]) && arguments.host.is_none() {
                arguments.host = Some(parse_host(input)?);
            } else {
                return Err(input.error("expected `impl Host`, `manual` or `crate = path`"));
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(arguments)
    }
}

/// `impl<T> Host<T> where T: Bound`
fn parse_host(input: ParseStream) -> syn::Result<Subject> {
    input.parse::<Token![impl]>()?;
    let mut generics: Generics = input.parse()?;
    let ty: Type = input.parse()?;
    let Type::Path(path) = bare_type(&ty) else {
        return Err(syn::Error::new_spanned(
            ty,
            "expected the struct that holds the enum in its field `state`",
        ));
    };
    let last = path.path.segments.last().ok_or_else(|| input.error("expected a struct"))?;
    let ident = last.ident.clone();
    if input.parse::<Option<Token![where]>>()?.is_some() {
        loop {
            generics.make_where_clause().predicates.push(input.parse()?);
            // A comma parts the predicates, and also the last of them from `crate = path`.
            let ahead = input.fork();
            if ahead.parse::<Token![,]>().is_err() || ahead.is_empty() || Runtime::is_next(&ahead) {
                break;
            }
            input.parse::<Token![,]>()?;
        }
    }
    Ok(Subject { ident, ty, generics, is_item: false })
}

/// Reads the rules, and leaves `item` without them.
pub(super) fn parse(
    item: &mut ItemEnum,
    host: Option<Subject>,
    rt: Runtime,
    errors: &mut Errors,
) -> (Signature, Rules) {
    let host_span = host.as_ref().map(|host| host.ident.span());
    let subject = host.unwrap_or_else(|| Subject::of_item(&item.ident, &item.generics));
    let expected =
        [Key::External, Key::Confluent, Key::Statistics, Key::IndependentOf, Key::Quantities];
    let (signature, rest) = Signature::take(&mut item.attrs, &expected, subject, rt, errors);
    let mut external = Vec::new();
    let mut shared = Vec::new();
    let mut confluent = None;
    let mut statistics = Vec::new();
    for (key, attribute) in rest {
        match key {
            Key::External if names_states(&attribute) => {
                shared.extend(errors.keep(attribute.parse_args::<SharedRules>()));
            }
            Key::External => external.extend(list(&attribute, errors)),
            Key::Statistics if host_span.is_none() => errors.add(
                attribute.path(),
                "on the enum, `statistics` names fields of a host; put it on the variant that \
                 holds them",
            ),
            Key::Statistics => statistics.extend(members(&attribute, errors)),
            _ => set_once(&mut confluent, errors.keep(attribute.parse_args()), &attribute, errors),
        }
    }
    let variants = item.variants.iter_mut().filter(|variant| !cfg::is_disabled(&variant.attrs));
    let mut states = Vec::from_iter(variants.map(|variant| parse_state(variant, errors)));
    for rules in shared {
        rules.hand_out(&mut states, errors);
    }
    let ident = item.ident.clone();
    let confluent = confluent.unwrap_or_default();
    let blanks = item.generics.params.iter().map(|parameter| match parameter {
        GenericParam::Lifetime(_) => quote!('_),
        _ => quote!(_),
    });
    let inferred = quote!(<#(#blanks),*>);
    let imported = Vec::new();
    let host = host_span;
    (signature, Rules { ident, inferred, host, states, external, confluent, statistics, imported })
}

fn parse_state(variant: &mut syn::Variant, errors: &mut Errors) -> State {
    let fields = variant.fields.iter().filter(|field| !cfg::is_disabled(&field.attrs));
    let fields = fields.enumerate().map(|(index, field)| Field {
        member: field.ident.clone().map_or(Member::from(index), Member::Named),
        binding: field.ident.clone().unwrap_or_else(|| format_ident!("_{index}")),
        ty: field.ty.clone(),
    });
    let mut state = State {
        ident: variant.ident.clone(),
        fields: fields.collect(),
        initial: None,
        ta: None,
        outputs: Vec::new(),
        internal: None,
        external: Vec::new(),
        failure: None,
        quantities: Vec::new(),
        statistics: Vec::new(),
        incomplete: false,
    };
    let before = errors.len();
    let expected = [
        Key::Initial,
        Key::Ta,
        Key::Output,
        Key::Internal,
        Key::External,
        Key::Failure,
        Key::Quantities,
        Key::Statistics,
    ];
    for (key, attribute) in attributes::take(&mut variant.attrs, &expected, errors) {
        match key {
            Key::Initial => set_once(
                &mut state.initial,
                errors.keep(parse_initial(&attribute)),
                &attribute,
                errors,
            ),
            Key::Ta => {
                set_once(&mut state.ta, errors.keep(attribute.parse_args()), &attribute, errors)
            }
            Key::Internal => set_once(
                &mut state.internal,
                errors.keep(attribute.parse_args()),
                &attribute,
                errors,
            ),
            Key::Quantities => quantities::declare(&mut state.quantities, &attribute, errors),
            Key::Failure => {
                let reason = errors.keep(attribute.parse_args_with(parse_reason));
                set_once(&mut state.failure, reason, &attribute, errors);
            }
            Key::Statistics => state.statistics.extend(members(&attribute, errors)),
            Key::External if names_states(&attribute) => {
                errors.add(
                    &attribute,
                    "a rule for several states goes on the enum, and not on one of them",
                );
            }
            Key::Output => state.outputs.extend(list(&attribute, errors)),
            _ => state.external.extend(list(&attribute, errors)),
        }
    }
    state.incomplete = errors.len() > before;
    state
}

/// The rules of an attribute that may hold several, parted by commas.
fn list<T: Parse>(attribute: &Attribute, errors: &mut Errors) -> Punctuated<T, Token![,]> {
    let rules = attribute.parse_args_with(|input: ParseStream| {
        if input.is_empty() {
            return Err(input.error("expected a rule that starts with the name of a port"));
        }
        Punctuated::parse_terminated(input)
    });
    errors.keep(rules).unwrap_or_default()
}

fn members(attribute: &Attribute, errors: &mut Errors) -> Punctuated<Member, Token![,]> {
    errors.keep(attribute.parse_args_with(Punctuated::parse_terminated)).unwrap_or_default()
}

fn parse_reason(input: ParseStream) -> syn::Result<TokenStream> {
    if !input.peek(syn::LitStr) {
        return Err(input.error("expected the reason, as in `#[failure(\"the tank has burst\")]`"));
    }
    input.parse()
}

fn parse_initial(attribute: &Attribute) -> syn::Result<Initial> {
    let keyword = attribute.path().clone();
    if let Meta::Path(_) = attribute.meta {
        return Ok(Initial { keyword, elapsed: None });
    }
    attribute.parse_args_with(|input: ParseStream| {
        input.parse::<keyword::elapsed>()?;
        input.parse::<Token![=]>()?;
        Ok(Initial { keyword, elapsed: Some(input.parse()?) })
    })
}

impl Parse for Transition {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Ok(Self { by_value: input.parse()?, target: input.parse()?, outcomes: Vec::new() })
    }
}

impl Parse for External {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let start = input.cursor();
        let port = ports::parse_name(input)?;
        let whole_bag = input.peek(token::Bracket);
        let pattern = if whole_bag {
            let content;
            syn::bracketed!(content in input);
            match content.call(Pat::parse_single)? {
                name @ (Pat::Ident(_) | Pat::Wild(_)) => name,
                other => {
                    return Err(syn::Error::new_spanned(
                        other,
                        "a whole bag takes a name, as in `job[bag]`",
                    ));
                }
            }
        } else {
            ports::payload(input, Pat::parse_multi_with_leading_vert)?
                .unwrap_or_else(|| parse_quote!(_))
        };
        let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
        if !input.peek(Token![=>]) {
            return Err(
                input.error("expected `=>` and the next state, as in `port(pattern) => State`")
            );
        }
        input.parse::<Token![=>]>()?;
        let transition = input.parse()?;
        Ok(Self {
            port,
            pattern,
            whole_bag,
            guard,
            transition,
            source: tokens::between(start, input.cursor()),
            is_shared: false,
        })
    }
}

impl Parse for Confluent {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if input.parse::<Option<keyword::internal_first>>()?.is_some() {
            Ok(Self::InternalFirst)
        } else if input.parse::<Option<keyword::external_first>>()?.is_some() {
            Ok(Self::ExternalFirst)
        } else if input.parse::<Option<keyword::with>>()?.is_some() {
            input.parse::<Token![=]>()?;
            Ok(Self::With(input.parse()?))
        } else {
            Err(input.error("expected `internal_first`, `external_first` or `with = path`"))
        }
    }
}
