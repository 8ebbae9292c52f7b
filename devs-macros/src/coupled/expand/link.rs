//! An arrow that goes `via` a link is two: one to the link, and one from there to the receiver.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, parse_quote, parse_quote_spanned};

use super::scope::{Scope, part_field};
use crate::coupled::syntax::{Arrow, End, Network, Owner, Receivers, Via};
use crate::shared::clauses::Clause;
use crate::shared::runtime::Runtime;
use crate::shared::tokens::{local, name, ours_at, text};

/// The ports of a link.
pub(super) const SENT: &str = "sent";
pub(super) const ARRIVED: &str = "arrived";

/// Adds the arrow that starts at each link.
pub(in crate::coupled) fn add_arrivals(network: &mut Network, rt: &Runtime) {
    let arrivals = network.components.values().filter_map(|component| {
        let mut arrows = network.arrows.iter();
        let arrow = arrows.find(|arrow| {
            arrow.via.as_ref().is_some_and(|via| name(&via.link) == name(&component.ident))
        })?;
        Some(arrival(arrow, arrow.via.as_ref()?, arrow.to.as_ref()?, network, rt))
    });
    network.arrows.extend(Vec::from_iter(arrivals));
}

fn arrival(
    arrow: &Arrow,
    via: &Via,
    to: &End<Receivers, Expr>,
    network: &Network,
    rt: &Runtime,
) -> Arrow {
    let receiver = local("receiver");
    let carried = located("carried", via.link.span());
    let from = End {
        owner: Owner::Component(via.link.clone()),
        index: None,
        port: Ident::new(ARRIVED, ours_at(via.link.span())),
        message: Some(parse_quote!(#rt::Envelope { to: #receiver, message: #carried, .. })),
        source: via.source.clone(),
    };
    let pool = to.component().filter(|ident| network.components[&name(ident)].is_pool);
    let this = Scope::receiver(network);
    let still_there = pool
        .map(|pool| Clause::If(parse_quote!(if), parse_quote!(#this.#pool.contains(#receiver))));
    let to = End {
        owner: to.component().cloned().map_or(Owner::Itself, Owner::Component),
        index: to.index.as_ref().map(|_| Receivers::One(parse_quote!(#receiver))),
        port: to.port.clone(),
        message: Some(parse_quote_spanned!(carried.span()=> #carried)),
        source: to.source.clone(),
    };
    Arrow {
        disabled: false,
        from,
        to: Some(to),
        via: None,
        clauses: Vec::from_iter(still_there),
        reaction: None,
        source: arrow.source.clone(),
    }
}

/// Gives the link a message for the receiver that the variable `member` names.
pub(super) fn send(
    scope: &Scope,
    arrow: &Arrow,
    via: &Via,
    to: &End<Receivers, Expr>,
    delay: Option<TokenStream>,
) -> TokenStream {
    let Scope { network, rt, this, .. } = scope;
    let [parts, member, origin, now, at] = ["parts", "member", "origin", "now", "at"].map(local);
    let label = text(&arrow.source);
    let check =
        scope.position(to).map(|position| &network.components[position]).and_then(|receiver| {
            let field = &receiver.ident;
            let name = name(field);
            if receiver.is_pool {
                return Some(quote!(#rt::receiving_place(&#this.#field, #member, #name, #label)?;));
            }
            receiver
                .is_collection
                .then(|| quote!(#rt::in_range(#member, #this.#field.len(), #name, #label)?;))
        });
    let link = &via.link;
    let link_name = name(link);
    let sender = rt.optional(arrow.from.component().map(|component| {
        let sender = local("sender");
        let name = name(component);
        let index = rt.optional(
            arrow.from.index.as_ref().map(|_| quote!(#rt::MemberIndex::in_path(#sender))),
        );
        quote!((#name, #index))
    }));
    let part = network.position(link).map(part_field);
    let delay = delay.unwrap_or_else(|| quote!(#rt::LeastDelay));
    let length = located("delay", via.delay.as_ref().map_or(link.span(), Spanned::span));
    let message = to.message.as_ref().map_or_else(
        || located("message", link.span()).into_token_stream(),
        ToTokens::to_token_stream,
    );
    let span = ours_at(link.span());
    let sent = Ident::new(SENT, span);
    let rt = rt.at(span);
    quote_spanned! {span=>
        #check
        let #length = #delay;
        let #at = #rt::arrival_time(
            &#this.#link,
            || #rt::SendingNames { link: #link_name, sender: #sender },
            (#origin, #member),
            #now,
            #length,
        )?;
        #rt::Envelope::send(&mut #parts.#part.inbox().#sent, #at, #member, #origin, #message);
    }
}

/// A variable of ours, at which a wrong type is shown at `span`.
fn located(name: &str, span: Span) -> Ident {
    let mut ident = local(name);
    ident.set_span(ident.span().located_at(span));
    ident
}
