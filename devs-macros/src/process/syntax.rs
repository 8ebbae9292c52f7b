//! Processes with their waits and actions, as written.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Block, Expr, Ident, Member, PatType, Token, Type};

use crate::shared::tokens::{name, ours_at};

pub(super) struct Model {
    pub processes: Vec<Process>,
    pub statistics: Vec<Member>,
    /// The interface whose port structs it uses. It declares the ports all the same, for their types.
    pub interface: Option<Type>,
}

impl Model {
    /// The index of the process with this name.
    pub(super) fn find(&self, ident: &Ident) -> Option<usize> {
        self.processes.iter().position(|process| name(&process.ident) == name(ident))
    }
}

/// One `async fn`.
pub(super) struct Process {
    /// Those that are not ours.
    pub attributes: Vec<Attribute>,
    pub ident: Ident,
    pub this: Token![self],
    pub parameters: Vec<PatType>,
    pub output: Option<Type>,
    pub body: Block,
    pub is_initial: bool,
    /// The input ports whose messages start it.
    pub on: Vec<Ident>,
}

/// `self.process(arguments)`.
pub(super) struct Call {
    pub process: usize,
    pub ident: Ident,
    pub arguments: Vec<Expr>,
}

/// What stands before an `.await`.
pub(super) enum Awaited {
    Steps(Call),
    Wait(Box<Wait>),
}

#[derive(Default)]
pub(super) struct Wait {
    pub arguments: Arguments,
    /// One, or those of a `first`.
    pub requests: Vec<Request>,
    pub within: Option<Slot>,
    pub is_interruptible: bool,
}

pub(super) enum Request {
    Hold(Slot),
    After(Slot),
    Seize(Seize),
    Get {
        source: Source,
        test: Option<Box<Expr>>,
        priority: Option<Slot>,
    },
    /// A `get` from a level.
    Draw {
        level: Site,
        amount: Slot,
        priority: Option<Slot>,
    },
    Put {
        container: Site,
        item: Slot,
        priority: Option<Slot>,
    },
    Until(Box<Expr>),
    Join(Slot),
}

#[derive(Default)]
pub(super) struct Seize {
    pub claims: Vec<Claim>,
    pub priority: Option<Slot>,
    pub preempts: Option<Slot>,
    pub if_preempted: Option<Slot>,
}

pub(super) struct Claim {
    pub resource: Site,
    pub units: Option<Slot>,
}

pub(super) enum Source {
    Store(Site),
    Port(Ident),
}

pub(super) enum Action {
    Now,
    Me,
    Start(Call),
    Interrupt(Slot),
    Cancel(Slot),
    Send { port: Ident, message: Option<Slot> },
    Release(Claim),
    SetCapacity { resource: Site, capacity: Slot },
    BreakDown(Claim),
    Repair(Claim),
}

/// The values that a wait or an action is given, in the order in which they are written and evaluated.
#[derive(Default)]
pub(super) struct Arguments(pub Vec<(Role, Expr)>);

/// An index into [`Arguments`].
pub(super) type Slot = usize;

impl Arguments {
    pub(super) fn add(&mut self, role: Role, value: &Expr) -> Slot {
        self.0.push((role, value.clone()));
        self.0.len() - 1
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Time,
    Index,
    Units,
    Amount,
    Item,
    Priority,
    Preempts,
    Preemption,
    Process,
}

/// One mention of a resource, a store or a level.
pub(super) struct Site {
    pub place: Place,
    pub index: Option<Slot>,
}

/// A path into `self`, with one index at the most.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub members: Vec<Member>,
    /// If there is an index, the members after it.
    pub after_index: Option<Vec<Member>>,
}

impl Place {
    /// Such as `stations[_].server`.
    pub(super) fn name(&self) -> String {
        let members = self.members.iter().map(member_name).collect::<Vec<_>>().join(".");
        let Some(after) = &self.after_index else { return members };
        let after: String =
            after.iter().map(|member| format!(".{}", member_name(member))).collect();
        format!("{members}[_]{after}")
    }

    /// Where an error about the place is shown.
    pub(super) fn span(&self) -> Span {
        let last = self.members.iter().chain(self.after_index.iter().flatten()).last();
        last.map_or_else(Span::call_site, |member| ours_at(member.span()))
    }

    /// The path up to the index.
    pub(super) fn head(&self, this: Token![self]) -> TokenStream {
        let members = &self.members;
        quote_spanned!(self.span()=> (*#this) #(.#members)*)
    }

    /// The whole path, with `index` if it has one.
    pub(super) fn at(&self, this: Token![self], index: impl ToTokens) -> TokenStream {
        let head = self.head(this);
        match &self.after_index {
            Some(after) => quote_spanned!(self.span()=> #head[#index] #(.#after)*),
            None => head,
        }
    }
}

pub(super) fn member_name(member: &Member) -> String {
    match member {
        Member::Named(ident) => name(ident),
        Member::Unnamed(index) => index.index.to_string(),
    }
}
