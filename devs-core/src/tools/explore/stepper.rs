//! The successors of a state, and what can be said of a state alone.

use std::borrow::ToOwned;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::string::{String, ToString};

use super::fingerprint::Fingerprinter;
use super::node::{Action, Move, Node};
use super::panics::{Unwound, caught};
use super::plan::{Claim, Plan};
use crate::base::{Explorable, Formalism, Time};
use crate::kernel::traits::Model;
use crate::run::script::{Decision, MOST_BRANCHES, Script};

/// Why a move leads to no state.
pub(super) enum Failure {
    /// An error or a panic of the model, in words.
    Fault(String),
    TooManyBranches,
    /// The move did not make the decisions of its script.
    Strayed,
}

/// One move with one way of deciding in it.
pub(super) struct Branch<'a, M: Model> {
    pub chosen: Move<M::Time>,
    pub decisions: &'a [Decision],
    pub result: Result<&'a Node<M>, Failure>,
}

pub(super) struct Stepper<'a, M: Model, F> {
    pub plan: &'a Plan<'a, M>,
    script: Script,
    formalism: PhantomData<F>,
}

impl<'a, M: Model + Clone + Explorable, F: Formalism> Stepper<'a, M, F> {
    pub(super) fn new(plan: &'a Plan<'a, M>) -> Self {
        Self { plan, script: Script::default(), formalism: PhantomData }
    }

    /// Shows `visit` every branch of these moves, always in the same order, until it breaks.
    #[inline]
    pub(super) fn branches<B>(
        &mut self,
        node: &Node<M>,
        moves: impl Iterator<Item = Move<M::Time>>,
        mut visit: impl FnMut(Branch<'_, M>) -> ControlFlow<B>,
    ) -> Option<B> {
        self.script.decisions.clear();
        self.script.is_open = true;
        let mut count = 0;
        for chosen in moves {
            loop {
                count += 1;
                let mut next = node.clone();
                let result = if count > MOST_BRANCHES {
                    Err(Failure::TooManyBranches)
                } else {
                    self.make(&mut next, chosen).map(|()| &next)
                };
                if let ControlFlow::Break(value) =
                    visit(Branch { chosen, decisions: &self.script.decisions, result })
                {
                    return Some(value);
                }
                if !self.script.advance() {
                    break;
                }
            }
        }
        None
    }

    /// The one branch that has these decisions.
    pub(super) fn follow(
        &mut self,
        node: &Node<M>,
        chosen: Move<M::Time>,
        decisions: &[Decision],
    ) -> Result<Node<M>, Failure> {
        decisions.clone_into(&mut self.script.decisions);
        self.script.is_open = false;
        let mut next = node.clone();
        self.make(&mut next, chosen)?;
        Ok(next)
    }

    #[inline]
    fn make(&mut self, next: &mut Node<M>, chosen: Move<M::Time>) -> Result<(), Failure> {
        match self.script.follow(|| caught(|| next.make::<F>(chosen, self.plan))) {
            Err(Unwound::TooManyBranches) => Err(Failure::TooManyBranches),
            _ if !self.script.was_followed() => Err(Failure::Strayed),
            Err(Unwound::Panic(message)) => Err(Failure::Fault(message)),
            Ok(Err(error)) => Err(Failure::Fault(error.to_string())),
            Ok(Ok(())) => {
                next.review_obligations(self.plan);
                Ok(())
            }
        }
    }

    /// Whether this one state settles `claim`: it refutes it, or is what was to be reached.
    pub(super) fn settles(
        &mut self,
        claim: &Claim<'_, M>,
        node: &Node<M>,
        prints: &mut Fingerprinter,
    ) -> bool {
        match claim {
            Claim::Always(condition) => !condition.holds(&node.model),
            Claim::Reachable(condition) => condition.holds(&node.model),
            Claim::NoDeadlock(may_rest) => {
                node.is_passive() && !may_rest.holds(&node.model) && self.is_deaf(node, prints)
            }
            Claim::Met(obligation) => node.pending[*obligation].is_some_and(|deadline| {
                let unchanged_until = node.unchanged_until();
                unchanged_until > deadline || unchanged_until == Time::INFINITY
            }),
            Claim::NoFault | Claim::NoZeroTimeLoop | Claim::Timed(_) => false,
        }
    }

    /// Whether no input that can still come would change this passive model.
    fn is_deaf(&mut self, node: &Node<M>, prints: &mut Fingerprinter) -> bool {
        let to_come = (0..).zip(&node.inputs).filter(|(_, timer)| timer.is_some());
        let mut inputs = to_come
            .map(|(input, _)| Move { action: Action::Input(input), time: node.now })
            .peekable();
        if inputs.peek().is_none() {
            return true;
        }
        let Some(before) = prints.of_timeless_model(node) else { return false };
        let change = self.branches(node, inputs, |branch| match branch.result {
            Ok(next) if prints.of_timeless_model(next) == Some(before) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        change.is_none()
    }
}
