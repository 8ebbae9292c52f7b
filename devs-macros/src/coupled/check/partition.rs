//! What keeps a network with a `partition` block from being split.

use std::collections::HashSet;

use crate::coupled::syntax::Network;
use crate::shared::errors::Errors;
use crate::shared::tokens::{name, text};

/// Every component that `network` names is there.
pub(super) fn check(network: &Network, errors: &mut Errors) {
    let Some(partition) = &network.partition else { return };
    let mut listed = HashSet::new();
    for (collection, _) in &partition.collections {
        if !listed.insert(name(collection)) {
            errors.add(collection, format!("`partition` lists `{collection}` twice; keep one"));
        }
    }
    for component in network.components.values().filter(|component| !component.is_distributed) {
        let ident = &component.ident;
        let member = text(&component.member);
        let message = if component.distributed_member().is_some() {
            format!("`partition` must name every `Distributed`; add `{ident}`")
        } else if network.is_link(ident) && !listed.contains(&name(ident)) {
            continue;
        } else if network.is_link(ident) {
            format!(
                "`partition` names only collections, and the link `{ident}` goes where its receivers are"
            )
        } else if component.is_collection {
            format!(
                "the workers share out only a `Distributed`; make `{ident}` a `Distributed<{member}>`"
            )
        } else {
            format!(
                "under `partition`, a component is a `Distributed`, or a link that an arrow goes `via`; make \
                 `{ident}` a `Distributed<{member}>` with one member"
            )
        };
        errors.add(&component.ty, message);
    }
    if network.statements().next().is_some() {
        errors.add(
            &partition.keyword,
            "a model with `partition` has no `structure`, which every worker would have to see; its members may have one",
        );
    }
}
