//! One `async fn` as states and jumps.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Ident, Item, Type};

pub(in crate::process) type StateId = usize;

/// Later declarations have higher ones.
pub(in crate::process) type VariableId = usize;

#[derive(Default)]
pub(in crate::process) struct Machine {
    pub variables: Vec<Variable>,
    pub parameters: Vec<VariableId>,
    /// The first is the start.
    pub states: Vec<State>,
    /// The states that control can reach, in the order of the source.
    pub order: Vec<StateId>,
    /// The items that the body declares, which all its states must see.
    pub items: Vec<Item>,
}

/// A variable that may be needed in another state than the one that declares it.
pub(in crate::process) struct Variable {
    pub ident: Ident,
    pub kind: Kind,
    pub is_mut: bool,
    /// Whether it is ours, and not the modeller's.
    pub is_hidden: bool,
    /// Whether only the statistics of a line need it.
    pub is_statistic: bool,
    /// Whether it is declared without a value.
    pub is_deferred: bool,
    /// Whether another variable has its name, so that the name may not reach it.
    pub has_namesake: bool,
}

#[derive(Clone)]
pub(in crate::process) enum Kind {
    Written(Box<Type>),
    Inferred,
    /// What a `for` has yet to go through, when the type of that is not written.
    Items,
    /// The frame of this process, whose steps are being taken.
    Steps(usize),
}

#[derive(Default)]
pub(in crate::process) struct State {
    pub point: Option<Point>,
    /// It has [`names::jump`] for each jump, and [`names::suspend`] where the process stops.
    pub code: TokenStream,
    pub jumps: Vec<Jump>,
    /// The variables that its code reads before it is sure to have assigned them.
    pub read: BTreeSet<VariableId>,
    /// All that its code names.
    pub mentioned: BTreeSet<VariableId>,
    /// Those that its code declares.
    pub bound: BTreeSet<VariableId>,
    /// Those that are sure to have no value when it is entered.
    pub unset: BTreeSet<VariableId>,
    /// Those whose values it must be given.
    pub live: BTreeSet<VariableId>,
}

/// The wait that a state begins with.
pub(in crate::process) struct Point {
    /// How many waits are written before it. Checkpoints know the wait by this.
    pub number: usize,
    pub source: String,
    pub is_interruptible: bool,
}

pub(in crate::process) struct Jump {
    /// `None` is the end of the function.
    pub to: Option<StateId>,
    /// The variables that the state is sure to have assigned by then.
    pub assigned: Vec<VariableId>,
    /// The conditions and actions on the way, for a diagram.
    pub notes: Vec<String>,
}

impl Machine {
    /// The states at which the process is stored: its start and its waits.
    pub(in crate::process) fn stops(&self) -> impl Iterator<Item = (StateId, &State)> + Clone {
        let states = self.order.iter().map(|&id| (id, &self.states[id]));
        states.filter(|(id, state)| *id == 0 || state.point.is_some())
    }

    /// What must follow a declaration of `variable`, so that [`Self::value`] reaches it when it is
    /// shadowed. A `macro_rules!` sees the variables of the place where it is defined.
    pub(in crate::process) fn accessor(&self, variable: VariableId) -> Option<TokenStream> {
        let Variable { ident, has_namesake, .. } = &self.variables[variable];
        let accessor = names::accessor(variable);
        has_namesake
            .then(|| quote!(#[allow(unused_macros)] macro_rules! #accessor { () => { #ident } }))
    }

    pub(in crate::process) fn value(&self, variable: VariableId) -> TokenStream {
        let Variable { ident, has_namesake, .. } = &self.variables[variable];
        let accessor = names::accessor(variable);
        if *has_namesake { quote!(#accessor!()) } else { quote!(#ident) }
    }
}

/// The names that lowered code shares with the code around it.
pub(in crate::process) mod names {
    use quote::format_ident;
    use syn::Ident;

    use crate::shared::tokens::local;

    pub(in crate::process) fn scheduler() -> Ident {
        local("scheduler")
    }

    pub(in crate::process) fn buffers() -> Ident {
        local("buffers")
    }

    pub(in crate::process) fn now() -> Ident {
        local("now")
    }

    /// The slot of the running process.
    pub(in crate::process) fn slot() -> Ident {
        local("slot")
    }

    pub(in crate::process) fn jump(index: usize) -> Ident {
        local(&format!("jump_{index}"))
    }

    /// Stops the process at the wait that this jump leads to.
    pub(in crate::process) fn suspend_at(index: usize) -> Ident {
        local(&format!("suspend_at_{index}"))
    }

    pub(in crate::process) fn suspend() -> Ident {
        local("suspend")
    }

    pub(super) fn accessor(variable: usize) -> Ident {
        format_ident!("__local_{variable}")
    }

    /// The function that runs a process up to its next wait.
    pub(in crate::process) fn run(process: &Ident) -> Ident {
        format_ident!("__run_{}", process, span = proc_macro2::Span::call_site())
    }

    /// The field of the buffers for an input port.
    pub(in crate::process) fn inbox(port: &Ident) -> Ident {
        format_ident!("in_{}", port)
    }

    pub(in crate::process) fn outbox(port: &Ident) -> Ident {
        format_ident!("out_{}", port)
    }
}
