//! The rules of an enum, as written.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Expr, GenericParam, Ident, ItemEnum, Member, Meta, Pat, Token, Type, parse_quote,
    parse_quote_spanned, token,
};

use crate::attributes::{self, Key, set_once};
use crate::clauses::Clause;
use crate::errors::Errors;
use crate::runtime::Runtime;
use crate::signature::{Signature, Subject};
use crate::{cfg, ports, tokens};

mod keyword {
    syn::custom_keyword!(elapsed);
    syn::custom_keyword!(external_first);
    syn::custom_keyword!(internal_first);
    syn::custom_keyword!(with);
}

pub(super) struct Rules {
    /// The name of the enum.
    pub ident: Ident,
    /// Its generic arguments, left for the compiler to infer.
    pub inferred: TokenStream,
    /// Where the host struct is named, if there is one.
    pub host: Option<Span>,
    pub states: Vec<State>,
    /// The rules that hold in every state.
    pub external: Vec<External>,
    pub confluent: Confluent,
    /// The fields of the host that a warm-up is discarded from.
    pub statistics: Vec<Member>,
    /// The variants that rules can name without the enum.
    pub imported: Vec<Ident>,
}

pub(super) struct State {
    pub ident: Ident,
    pub fields: Vec<Field>,
    pub initial: Option<Initial>,
    pub ta: Option<Expr>,
    pub outputs: Vec<Output>,
    pub internal: Option<Transition>,
    pub external: Vec<External>,
    /// Its fields that a warm-up is discarded from.
    pub statistics: Vec<Member>,
    /// Whether a rule may be missing only because it could not be read.
    pub incomplete: bool,
}

pub(super) struct Field {
    pub member: Member,
    /// Its name in rules: `_0` for the first field of a tuple variant.
    pub binding: Ident,
    pub ty: Type,
}

pub(super) struct Initial {
    pub keyword: syn::Path,
    pub elapsed: Option<Expr>,
}

pub(super) struct Output {
    pub port: Ident,
    pub message: Expr,
    pub clauses: Vec<Clause>,
}

/// The right-hand side of δint or δext.
pub(super) struct Transition {
    pub by_value: Option<Token![move]>,
    pub target: Expr,
    /// Where it can lead. The check fills this in.
    pub outcomes: Vec<Outcome>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Outcome {
    State(usize),
    Continue,
    Computed(String),
}

pub(super) struct External {
    pub port: Ident,
    pub pattern: Pat,
    pub whole_bag: bool,
    pub guard: Option<Expr>,
    pub transition: Transition,
    pub source: TokenStream,
}

#[derive(Default)]
pub(super) enum Confluent {
    #[default]
    InternalFirst,
    ExternalFirst,
    With(Box<Expr>),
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
    let expected = [Key::External, Key::Confluent, Key::Statistics];
    let (signature, rest) = Signature::take(&mut item.attrs, &expected, subject, rt, errors);
    let (mut external, mut confluent, mut statistics) = (Vec::new(), None, Vec::new());
    for (key, attribute) in rest {
        match key {
            Key::External => external.extend(list(&attribute, errors)),
            Key::Statistics if host_span.is_none() => errors.add(
                attribute.path(),
                "on the enum, `statistics` names fields of a host; put it on the variant that holds them",
            ),
            Key::Statistics => statistics.extend(members(&attribute, errors)),
            _ => set_once(&mut confluent, errors.keep(attribute.parse_args()), &attribute, errors),
        }
    }
    let variants = item.variants.iter_mut().filter(|variant| !cfg::is_disabled(&variant.attrs));
    let states = variants.map(|variant| parse_state(variant, errors)).collect();
    let (ident, confluent) = (item.ident.clone(), confluent.unwrap_or_default());
    let blanks = item.generics.params.iter().map(|parameter| match parameter {
        GenericParam::Lifetime(_) => quote!('_),
        _ => quote!(_),
    });
    let (inferred, imported) = (quote!(<#(#blanks),*>), Vec::new());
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
        statistics: Vec::new(),
        incomplete: false,
    };
    let before = errors.len();
    let expected =
        [Key::Initial, Key::Ta, Key::Output, Key::Internal, Key::External, Key::Statistics];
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
            Key::Statistics => state.statistics.extend(members(&attribute, errors)),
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

impl Parse for Output {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let port = ports::parse_name(input)?;
        let message = ports::payload(input, Expr::parse)?
            .unwrap_or_else(|| parse_quote_spanned!(port.span()=> ()));
        Ok(Self { port, message, clauses: Clause::parse_all(input)? })
    }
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

impl Transition {
    /// Whether any branch ends in a state, and not in `continue` or a panic.
    pub(super) fn gives_a_state(&self) -> bool {
        self.outcomes.iter().any(|outcome| *outcome != Outcome::Continue)
    }
}

impl Rules {
    /// Every external rule in the order of matching, with the state that it is written on.
    pub(super) fn all_external(&self) -> impl Iterator<Item = (Option<&State>, &External)> + Clone {
        let own = self
            .states
            .iter()
            .flat_map(|state| state.external.iter().map(move |rule| (Some(state), rule)));
        own.chain(self.external.iter().map(|rule| (None, rule)))
    }

    /// The variant that holds the place of a state whose fields have been moved out.
    pub(super) fn stand_in(&self) -> Option<&Ident> {
        self.states.iter().find(|state| state.fields.is_empty()).map(|state| &state.ident)
    }
}

impl ToTokens for Output {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { message, clauses, .. } = self;
        tokens.extend(quote!(#message #(#clauses)*));
    }
}
