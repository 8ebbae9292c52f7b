//! Where lowered code goes, and which variables it can see.

use std::collections::BTreeMap;
use std::mem;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Ident, Lifetime, Pat, Token};

use super::machine::{Jump, Kind, Machine, State, StateId, Variable, VariableId, names};
use super::questions::{Binding, bindings_of, count_bindings};
use super::usage::Usage;
use crate::process::syntax::{Model, Process};
use crate::shared::errors::Errors;
use crate::shared::signature::Signature;
use crate::shared::tokens::{name, ours_at};

pub(super) struct Builder<'a> {
    pub model: &'a Model,
    pub process: usize,
    pub signature: &'a Signature,
    pub usage: &'a mut Usage,
    pub errors: &'a mut Errors,
    pub machine: Machine,
    pub cursor: Cursor,
    /// The modeller's variables, the innermost last. Those of plain code have no id.
    pub scope: Vec<(String, Option<VariableId>)>,
    /// The loops and labelled blocks around the cursor.
    pub targets: Vec<Target>,
    /// The code of the branches that are being lowered.
    branches: Vec<TokenStream>,
    /// How often the function binds each name.
    bindings: BTreeMap<String, usize>,
    hidden: BTreeMap<String, VariableId>,
    /// How many hidden variables there are of each stem.
    stems: BTreeMap<&'static str, usize>,
}

#[derive(Clone, Default)]
pub(super) struct Cursor {
    pub state: StateId,
    /// The branch that code goes into, if not straight into the state.
    branch: Option<usize>,
    /// The variables that the state is sure to have assigned by here.
    pub assigned: Vec<VariableId>,
    /// The conditions and actions since the state began.
    pub notes: Vec<String>,
}

/// Where control goes with the value of an expression.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    /// Without a variable, the value is `()`.
    Jump {
        to: StateId,
        value: Option<VariableId>,
    },
    Return,
    /// The expression must diverge, as the `else` of a `let` does.
    Never,
}

/// What a `break` or a `continue` can name.
pub(super) struct Target {
    pub label: Option<Lifetime>,
    pub is_loop: bool,
    /// Plain code has neither of these.
    pub exit: Option<Exit>,
    pub head: Option<StateId>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        model: &'a Model,
        process: usize,
        signature: &'a Signature,
        usage: &'a mut Usage,
        errors: &'a mut Errors,
    ) -> Self {
        Self {
            model,
            process,
            signature,
            usage,
            errors,
            machine: Machine {
                states: vec![State::default()],
                order: vec![0],
                ..Machine::default()
            },
            cursor: Cursor::default(),
            scope: Vec::new(),
            targets: Vec::new(),
            branches: Vec::new(),
            bindings: count_bindings(&model.processes[process]),
            hidden: BTreeMap::new(),
            stems: BTreeMap::new(),
        }
    }

    pub(super) fn source(&self) -> &'a Process {
        &self.model.processes[self.process]
    }

    pub(super) fn this(&self) -> Token![self] {
        self.source().this
    }

    pub(super) fn state(&mut self) -> &mut State {
        &mut self.machine.states[self.cursor.state]
    }

    pub(super) fn emit(&mut self, code: impl ToTokens) {
        code.to_tokens(match self.cursor.branch {
            Some(branch) => &mut self.branches[branch],
            None => &mut self.state().code,
        });
    }

    pub(super) fn new_state(&mut self) -> StateId {
        self.machine.states.push(State::default());
        self.machine.states.len() - 1
    }

    /// Goes on in `state`. The code so far has ended in a jump.
    pub(super) fn enter(&mut self, state: StateId) {
        self.machine.order.push(state);
        self.cursor = Cursor { state, ..Cursor::default() };
    }

    /// Ends the state here, and goes on in a new one.
    pub(super) fn cut(&mut self) -> StateId {
        let next = self.new_state();
        let jump = self.jump(next);
        self.emit(jump);
        self.enter(next);
        next
    }

    /// The block of a branch that `lower` fills. Whatever follows a wait in it goes to other states.
    pub(super) fn branch(
        &mut self,
        note: Option<String>,
        lower: impl FnOnce(&mut Self),
    ) -> TokenStream {
        let inner = Cursor { branch: Some(self.branches.len()), ..self.cursor.clone() };
        let outer = mem::replace(&mut self.cursor, inner);
        self.cursor.notes.extend(note);
        self.branches.push(TokenStream::new());
        let depth = self.scope.len();
        lower(self);
        self.scope.truncate(depth);
        self.cursor = outer;
        let code = self.branches.pop();
        quote!({ #code })
    }

    pub(super) fn jump(&mut self, to: StateId) -> TokenStream {
        names::jump(self.record_jump(Some(to))).into_token_stream()
    }

    /// Returns the index of the jump among those of the state.
    pub(super) fn record_jump(&mut self, to: Option<StateId>) -> usize {
        let Cursor { assigned, notes, .. } = self.cursor.clone();
        let jumps = &mut self.state().jumps;
        jumps.push(Jump { to, assigned, notes });
        jumps.len() - 1
    }

    /// The statements that take `value`, which is written at `span`, to `exit`.
    pub(super) fn leave(&mut self, value: impl ToTokens, span: Span, exit: Exit) -> TokenStream {
        let rt = &self.signature.rt;
        match exit {
            Exit::Jump { to, value: variable } => {
                let binding = match variable {
                    Some(variable) => self.bind(variable, value),
                    None => quote_spanned!(ours_at(span)=> let () = #value;),
                };
                let jump = self.jump(to);
                quote!(#binding #jump)
            }
            Exit::Return => {
                self.record_jump(None);
                quote!(return #rt::process::Step::Returned(#value))
            }
            Exit::Never => quote!(let _: #rt::process::Infallible = #value; #rt::unreachable()),
        }
    }

    /// A variable of ours, which no state has declared yet.
    pub(super) fn hidden(&mut self, stem: &'static str, kind: Kind, span: Span) -> VariableId {
        let count = self.stems.entry(stem).or_default();
        let name = format!("__{stem}{count}");
        *count += 1;
        let ident = Ident::new(&name, Span::mixed_site().located_at(span));
        self.hidden.insert(name, self.machine.variables.len());
        self.machine.variables.push(Variable {
            ident,
            kind,
            is_mut: true,
            is_hidden: true,
            is_statistic: false,
            is_deferred: false,
            has_namesake: false,
        });
        self.machine.variables.len() - 1
    }

    /// The `let` that declares a variable of ours.
    pub(super) fn bind(&mut self, variable: VariableId, value: impl ToTokens) -> TokenStream {
        self.state().bound.insert(variable);
        let Variable { ident, kind, .. } = &self.machine.variables[variable];
        match kind {
            Kind::Written(ty) => quote!(let mut #ident: #ty = #value;),
            Kind::Inferred | Kind::Items | Kind::Steps(_) => quote!(let mut #ident = #value;),
        }
    }

    /// Declares a variable of ours here.
    pub(super) fn keep(
        &mut self,
        stem: &'static str,
        kind: Kind,
        span: Span,
        value: impl ToTokens,
    ) -> VariableId {
        let variable = self.hidden(stem, kind, span);
        let binding = self.bind(variable, value);
        self.emit(binding);
        variable
    }

    /// Brings a variable of the modeller's into scope.
    pub(super) fn introduce(&mut self, Binding { ident, is_mut, ty }: Binding) -> VariableId {
        let name = name(&ident);
        let has_namesake = self.bindings.get(&name).is_some_and(|&count| count > 1);
        self.scope.push((name, Some(self.machine.variables.len())));
        self.machine.variables.push(Variable {
            ident,
            kind: ty.map_or(Kind::Inferred, |ty| Kind::Written(Box::new(ty))),
            is_mut,
            is_hidden: false,
            is_statistic: false,
            is_deferred: false,
            has_namesake,
        });
        self.machine.variables.len() - 1
    }

    /// Takes note of the variables of a pattern that the code has just matched.
    pub(super) fn declare(&mut self, pattern: &Pat) {
        for binding in bindings_of(pattern) {
            let variable = self.introduce(binding);
            self.state().bound.insert(variable);
            self.emit(self.machine.accessor(variable));
        }
    }

    /// The variable that `name` means here, unless it is none or one of plain code.
    pub(super) fn resolve(&self, name: &str) -> Option<VariableId> {
        match self.scope.iter().rev().find(|(known, _)| known == name) {
            Some((_, variable)) => *variable,
            None => self.hidden.get(name).copied(),
        }
    }

    /// Takes note that the code reads `variable` here, and gives its name.
    pub(super) fn read(&mut self, variable: VariableId) -> Ident {
        self.state().mentioned.insert(variable);
        if !self.cursor.assigned.contains(&variable) {
            self.state().read.insert(variable);
        }
        self.machine.variables[variable].ident.clone()
    }
}
