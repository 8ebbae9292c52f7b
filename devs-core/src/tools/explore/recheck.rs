//! Whether a saved run still refutes its property.

use super::error::ExploreError;
use super::fingerprint::{Fingerprinter, Times};
use super::node::{Action, ExplorableModel, Move, Node};
use super::plan::{Claim, Plan};
use super::replay::{impossible, other_decisions};
use super::run::{Cause, Run};
use super::stepper::{Failure, Stepper};
use crate::base::Formalism;

pub(super) fn refutes<M: ExplorableModel, F: Formalism>(
    run: &Run<M::Time>,
    mut node: Node<M>,
    plan: &Plan<'_, M>,
) -> Result<bool, ExploreError> {
    let name = &run.property;
    let claim = match plan
        .properties
        .iter()
        .find(|property| property.name == *name)
        .map(|property| &property.claim)
    {
        None => {
            return Err(ExploreError::new(format_args!(
                "the run is about \"{name}\", and no property has that name"
            )));
        }
        Some(Claim::Reachable(_) | Claim::Timed(_)) => {
            return Err(ExploreError::new(format_args!("no run can refute \"{name}\"")));
        }
        Some(claim) => claim,
    };
    if run.orders != plan.orders {
        return Err(ExploreError::new(
            "the run is from a search that differs in `own_select` or `every_bag_order`",
        ));
    }
    let mut stepper = Stepper::<M, F>::new(plan);
    let mut prints = Fingerprinter::new(plan, Times::at_best(plan));
    // The state at the start of the loop, for as long as the loop is still one that refutes.
    let mut loop_start = None;
    for (index, step) in run.steps.iter().enumerate() {
        if stepper.settles(claim, &node, &mut prints) {
            return Ok(true);
        }
        if run.loop_start == Some(index) {
            loop_start = Some(prints.of_node(&node));
        }
        let is_this = |chosen: &Move<M::Time>| {
            chosen.time == step.time
                && match (chosen.action, &step.cause) {
                    (Action::Input(input), Cause::Input(name)) => {
                        plan.inputs[input as usize].name == *name
                    }
                    (action, cause) => matches!(
                        (action, cause),
                        (Action::Event, Cause::Event) | (Action::Wait, Cause::Wait)
                    ),
                }
        };
        let chosen = node
            .moves()
            .find(is_this)
            .ok_or_else(|| impossible(index, step, "it has no such step then"))?;
        loop_start = loop_start.filter(|_| match *claim {
            Claim::Met(obligation) => node.pending[obligation].is_some(),
            Claim::NoZeroTimeLoop => chosen.time == node.now,
            _ => false,
        });
        node = match stepper.follow(&node, chosen, &step.decisions) {
            Ok(next) => next,
            Err(Failure::Fault(_)) if matches!(claim, Claim::NoFault) => return Ok(true),
            Err(Failure::Fault(fault)) => return Err(impossible(index, step, fault)),
            Err(Failure::Strayed | Failure::TooManyBranches) => {
                return Err(other_decisions(index, step));
            }
        };
    }
    Ok(stepper.settles(claim, &node, &mut prints) || loop_start == Some(prints.of_node(&node)))
}
