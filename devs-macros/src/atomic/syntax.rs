//! The rules of an enum, as written.

use proc_macro2::{Span, TokenStream};
use syn::{Expr, Ident, Member, Pat, Token, Type};

use crate::shared::output::Output;
use crate::shared::quantities::Quantity;
use crate::shared::runtime::Runtime;
use crate::shared::signature::Subject;

/// What stands between the parentheses of `#[atomic(...)]`.
#[derive(Default)]
pub(super) struct Arguments {
    /// The struct that holds the enum in its field `state`.
    pub host: Option<Subject>,
    pub manual: bool,
    /// `__check = method`, by which the blocks of devs-core report faults in their own words.
    pub check: Option<Ident>,
    pub rt: Runtime,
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
    /// The arguments of `format!` for the error that it ends the run with.
    pub failure: Option<TokenStream>,
    pub quantities: Vec<Quantity>,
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

/// The right-hand side of δint or δext.
#[derive(Clone)]
pub(super) struct Transition {
    pub by_value: Option<Token![move]>,
    pub target: Expr,
    /// Where it can lead. The check fills this in.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Outcome {
    State(usize),
    Continue,
    Computed(String),
}

#[derive(Clone)]
pub(super) struct External {
    pub port: Ident,
    pub pattern: Pat,
    pub whole_bag: bool,
    pub guard: Option<Expr>,
    pub transition: Transition,
    pub source: TokenStream,
    /// Whether several states have it. One of them may well override it.
    pub is_shared: bool,
}

#[derive(Default)]
pub(super) enum Confluent {
    #[default]
    InternalFirst,
    ExternalFirst,
    With(Box<Expr>),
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
