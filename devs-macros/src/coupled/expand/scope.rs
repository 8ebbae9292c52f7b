//! What all the generated methods of one coupled model have in common.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use super::type_checks;
use crate::coupled::syntax::{Arrow, End, Network};
use crate::shared::ports::Direction;
use crate::shared::runtime::{Runtime, force_inline};
use crate::shared::signature::Signature;
use crate::shared::tokens::receiver;
use crate::shared::type_checks::Checked;

/// With more components than this, each gets functions of its own. The optimizer's time grows
/// faster than the size of a function.
const MOST_INLINED: usize = 12;

/// The field of the generated struct that holds the part at `position`.
pub(super) fn part_field(position: usize) -> Ident {
    format_ident!("part_{position}")
}

pub(super) struct Scope<'a> {
    pub network: &'a Network,
    pub signature: &'a Signature,
    pub rt: &'a Runtime,
    /// The `self` that the modeller's arrows and statements can see.
    pub this: Ident,
    by_sender: HashMap<Option<usize>, Vec<&'a Arrow>>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(network: &'a Network, signature: &'a Signature) -> Self {
        let mut by_sender = HashMap::<_, Vec<_>>::new();
        for arrow in &network.arrows {
            let sender = arrow.from.component().and_then(|sender| network.position(sender));
            by_sender.entry(sender).or_default().push(arrow);
        }
        Self { network, signature, rt: &signature.rt, this: Self::receiver(network), by_sender }
    }

    /// The arrows that start at the component at `sender`, or for `None` at `self`.
    pub(super) fn arrows_from(&self, sender: Option<usize>) -> impl Iterator<Item = &'a Arrow> {
        self.by_sender.get(&sender).into_iter().flatten().copied()
    }

    /// The `self` that the arrows of `network` can see.
    pub(super) fn receiver(network: &Network) -> Ident {
        // The `self` of `self.port` counts too, which is harmless: it was written with the others.
        let sources = network.arrows.iter().map(|arrow| &arrow.source);
        receiver(quote!(#(#sources)*))
    }

    /// Whether the arrows that start at the component at `sender`, or at `self`, need the variable `origin`.
    pub(super) fn needs_origin(&self, sender: Option<usize>) -> bool {
        let is_logged = |arrow: &Arrow| {
            self.network.partition.is_some()
                && arrow.to.as_ref().is_some_and(|to| to.component().is_none())
        };
        self.arrows_from(sender).any(|arrow| arrow.via.is_some() || is_logged(arrow))
    }

    pub(super) fn is_wide(&self) -> bool {
        self.network.components.len() > MOST_INLINED
    }

    pub(super) fn inline_unless_wide(&self) -> Option<TokenStream> {
        (!self.is_wide()).then(force_inline)
    }

    /// The position of the component at `end`, or `None` for `self`.
    pub(super) fn position<I, M>(&self, end: &End<I, M>) -> Option<usize> {
        self.network.position(end.component()?)
    }

    /// The `ports` at `end`, checked for having its port. `direction` is the one that a component's
    /// port has at this end; a port of `self` has the other.
    pub(super) fn checked_ports<I, M>(
        &self,
        ports: TokenStream,
        end: &End<I, M>,
        direction: Direction,
    ) -> Checked {
        let Some(position) = self.position(end) else {
            return self.signature.checked_ports(ports, &end.port, direction.opposite());
        };
        let component = &self.network.components[position];
        type_checks::component_ports(ports, (component, &end.port), direction, self.signature)
    }
}
