//! The struct of a coupled model and the blocks after it, as written.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, Ident, Pat, Token, Type};

use crate::shared::clauses::Clause;
use crate::shared::runtime::Runtime;
use crate::shared::tokens::name;

#[derive(Default)]
pub(super) struct Network {
    pub components: IndexMap<String, Component>,
    pub params: Vec<String>,
    pub arrows: Vec<Arrow>,
    pub select: Option<Select>,
    pub partition: Option<Partition>,
    /// `#[__shape(..)]`, by which the cell spaces of devs-core tell how to draw them.
    pub shape: Option<Expr>,
}

pub(super) struct Component {
    pub ident: Ident,
    /// The field's type, with `Self` spelt out.
    pub ty: Type,
    /// The type of each member, or of the one model.
    pub member: Type,
    /// The member's type without `Box` and `Option`.
    pub core: Type,
    pub is_collection: bool,
    pub is_pool: bool,
    pub is_outbox: bool,
    pub is_threaded: bool,
    /// The part that the coordinator keeps, in place of the one that the field's type has.
    pub own_part: Option<Type>,
    /// Whether the `partition` block names it.
    pub is_distributed: bool,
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

pub(super) struct Partition {
    pub keyword: Ident,
    /// Each collection, with its assignment if it has one.
    pub collections: Vec<(Ident, Option<Expr>)>,
}

impl Network {
    /// Whether an arrow goes `via` this component.
    pub(super) fn is_link(&self, component: &Ident) -> bool {
        self.arrows
            .iter()
            .filter_map(|arrow| arrow.via.as_ref())
            .any(|via| name(&via.link) == name(component))
    }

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

    /// The statements of `structure`, each with what it does.
    pub(super) fn statements(&self) -> impl Iterator<Item = (&Arrow, &Reaction)> {
        self.arrows.iter().filter_map(|arrow| Some((arrow, arrow.reaction.as_ref()?)))
    }
}

/// An arrow of `couplings`, or a statement of `structure`, which starts like one.
pub(super) struct Arrow {
    pub disabled: bool,
    pub from: End<Pat, Pat>,
    /// `None` for `-> _`, and for a statement of `structure`.
    pub to: Option<End<Receivers, Expr>>,
    pub via: Option<Via>,
    pub clauses: Vec<Clause>,
    pub reaction: Option<Reaction>,
    pub source: TokenStream,
}

/// The link that an arrow takes.
pub(super) struct Via {
    pub link: Ident,
    pub delay: Option<Expr>,
    pub source: TokenStream,
}

pub(super) struct End<Index, Message> {
    pub owner: Owner,
    pub index: Option<Index>,
    pub port: Ident,
    pub message: Option<Message>,
    /// The owner, index and port.
    pub source: TokenStream,
}

pub(super) enum Owner {
    Itself,
    Component(Ident),
}

pub(super) enum Receivers {
    All(Token![..]),
    One(Box<Expr>),
}

/// What a statement does with a message.
pub(super) struct Reaction {
    pub clauses: Vec<Clause>,
    pub effect: Expr,
}

impl<Index, Message> End<Index, Message> {
    pub(super) fn component(&self) -> Option<&Ident> {
        match &self.owner {
            Owner::Itself => None,
            Owner::Component(component) => Some(component),
        }
    }
}

impl Arrow {
    /// The modeller's expressions, but for those of a reaction.
    pub(super) fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        let mut expressions: Vec<_> = self.clauses.iter_mut().map(Clause::expr_mut).collect();
        if let Some(to) = &mut self.to {
            if let Some(Receivers::One(index)) = &mut to.index {
                expressions.push(index);
            }
            expressions.extend(&mut to.message);
        }
        expressions.extend(self.via.as_mut().and_then(|via| via.delay.as_mut()));
        expressions
    }

    /// The components at its ends, and its link.
    pub(super) fn components(&self) -> impl Iterator<Item = &Ident> {
        let ends = [self.from.component(), self.to.as_ref().and_then(End::component)];
        ends.into_iter().flatten().chain(self.via.as_ref().map(|via| &via.link))
    }
}

impl Receivers {
    pub(super) fn one(&self) -> Option<&Expr> {
        match self {
            Self::All(_) => None,
            Self::One(index) => Some(index),
        }
    }
}

impl ToTokens for Receivers {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::All(dots) => dots.to_tokens(tokens),
            Self::One(index) => index.to_tokens(tokens),
        }
    }
}

impl Reaction {
    /// The effect under its clauses.
    pub(super) fn code(&self) -> TokenStream {
        let effect = &self.effect;
        self.clauses.iter().rfold(quote!(#effect;), |code, clause| clause.around(code))
    }
}
