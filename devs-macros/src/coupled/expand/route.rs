//! Takes each message from its port, and finds the arrows that match it.

use indexmap::IndexMap;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Ident;

use super::delivery::Delivery;
use super::message::Holding;
use super::scope::{Scope, part_field};
use super::structure;
use crate::coupled::syntax::Arrow;
use crate::shared::flow;
use crate::shared::ports::Direction;
use crate::shared::runtime::{Runtime, force_inline};
use crate::shared::tokens::{local, name};
use crate::shared::type_checks::Checked;

/// The method of `Coupled` that runs λ of the imminent components and routes their messages.
pub(super) fn collect(scope: &Scope) -> TokenStream {
    let Scope { network, rt, this, .. } = scope;
    let [parts, y, choice, now, cx] = ["parts", "y", "choice", "now", "cx"].map(local);
    let components = (0..network.components.len()).map(|position| collect_from(scope, position));
    let inline = scope.inline_unless_wide();
    quote! {
        #inline
        fn __collect<__K: #rt::Context>(
            &#this,
            #parts: &mut Self::Parts,
            #y: &mut Self::Outputs,
            #choice: #rt::Choice,
            #now: Self::Time,
            #cx: &mut __K,
        ) -> #rt::Result<()> {
            #(#components)*
            #rt::Ok(())
        }
    }
}

/// The share of `__collect` that deals with the component at `position`.
fn collect_from(scope: &Scope, position: usize) -> TokenStream {
    let Scope { network, rt, this, .. } = scope;
    let [parts, choice, now, cx] = ["parts", "choice", "now", "cx"].map(local);
    let [sender, outbox, siblings] = ["sender", "outbox", "siblings"].map(local);
    let component = &network.components[position];
    let field = &component.ident;
    let name = name(field);
    let part = part_field(position);
    let selected = quote!(#choice.within(#position));
    let origin = local("origin");
    let origin = scope
        .needs_origin(Some(position))
        .then(|| quote!(let #origin = #rt::Origin::new(#position, #sender);));
    let sender_as_key =
        component.is_pool.then(|| quote!(let #sender = #rt::key_at(&#this.#field, #sender);));
    let route = route_ports(scope, Some(position), quote!((&mut *#outbox)));
    let inline = force_inline();
    let mut collect = quote! {
        #rt::Sender::collect(
            &mut #parts.#part, &#this.#field, #name, #selected, #now, #cx,
            #inline |#sender, #outbox, #siblings| {
                #origin
                #sender_as_key
                #route
                #rt::Ok(())
            },
        )?;
    };
    if scope.is_wide() {
        collect = quote!(#rt::outlined(|| { #collect #rt::Ok(()) })?;);
    }
    quote!(if #rt::Sender::sends::<__K>(&#parts.#part, #selected, #now) { #collect })
}

/// The method of `Coupled` that routes the model's own inputs.
pub(super) fn distribute(scope: &Scope) -> TokenStream {
    let Scope { rt, this, .. } = scope;
    let [parts, x, now, origin] = ["parts", "x", "now", "origin"].map(local);
    let origin = scope.needs_origin(None).then(|| quote!(let #origin = #rt::Origin::OUTSIDE;));
    let route = route_ports(scope, None, quote!((&mut *#x)));
    let inline = scope.inline_unless_wide();
    quote! {
        #inline
        fn __distribute(
            &#this,
            #parts: &mut Self::Parts,
            #x: &mut Self::Inputs,
            #now: Self::Time,
        ) -> #rt::Result<()> {
            #origin
            #route
            #rt::Ok(())
        }
    }
}

/// Empties each of `ports` that an arrow starts at. They belong to the component at the position
/// `sender`, or for `None` to `self`.
fn route_ports(scope: &Scope, sender: Option<usize>, ports: TokenStream) -> TokenStream {
    let mut by_port = IndexMap::<_, Vec<_>>::new();
    for arrow in scope.arrows_from(sender) {
        by_port.entry(name(&arrow.from.port)).or_default().push(arrow);
    }
    let rt = scope.rt;
    let [message, position, next] = ["message", "position", "next"].map(local);
    let each = by_port.values().map(|arrows| {
        let from = &arrows[0].from;
        let port = &from.port;
        let route = route_message(scope, arrows);
        let Checked { check, value: ports } =
            scope.checked_ports(ports.clone(), from, Direction::Output);
        quote!({
            #check
            let (mut #next, mut #position) = #rt::first(&mut #ports.#port);
            while let #rt::Some(#message) = #next {
                #route
                #next = #rt::after(&mut #ports.#port, &mut #position);
            }
        })
    });
    each.collect()
}

/// Follows those of one port's `arrows` that match one message.
fn route_message(scope: &Scope, arrows: &[&Arrow]) -> TokenStream {
    let rt = scope.rt;
    let [message, shared] = ["message", "shared"].map(local);
    let takers: Vec<_> = arrows.iter().filter(|arrow| arrow.needs_message()).collect();
    let is_shared = takers.len() > 1 || takers.iter().any(|arrow| arrow.repeats());

    // Every arrow is tested before any takes the message, so the last taker is known in advance.
    let mut code = coverage(arrows, rt);
    for (index, arrow) in arrows.iter().enumerate() {
        let hit = hit(index);
        let test = test(arrow, rt);
        code.extend(quote!(let #hit = #test;));
    }
    if is_shared {
        code.extend(quote!(let mut #message = #rt::Some(#message);));
        code.extend(find_later_takers(arrows));
    }
    for (index, arrow) in arrows.iter().enumerate() {
        let holding = match (arrow.needs_message(), is_shared) {
            (false, _) => Holding::Nothing,
            (true, false) => Holding::Owned,
            (true, true) => Holding::Shared,
        };
        let wanted_later = wanted_from(index + 1);
        let share = (holding == Holding::Shared)
            .then(|| quote!(let #shared = #rt::SharedMessage::of(&mut #message, #wanted_later);));
        let follow = match (&arrow.to, &arrow.reaction) {
            (Some(to), _) => Delivery { scope, arrow, to, holding }.code(),
            (None, Some(_)) => {
                let take = holding.take_ownership();
                let keep = structure::keep_pending(scope, arrow);
                quote!(#take #keep)
            }
            (None, None) => continue,
        };
        let hit = hit(index);
        code.extend(quote!(if #hit { #share #follow }));
    }
    // A pattern is written out more than once, and each copy uses only some of its bindings.
    let has_patterns =
        arrows.iter().any(|arrow| arrow.from.message.is_some() || arrow.from.index.is_some());
    let lints =
        has_patterns.then(|| quote!(#[allow(unused_variables, unused_mut, unreachable_patterns)]));
    quote!(#lints { #code })
}

/// The variable that says whether the arrow at `index` fires.
fn hit(index: usize) -> Ident {
    local(&format!("hit_{index}"))
}

/// The variable that says whether the arrow at `index`, or a later one, takes the message.
fn wanted_from(index: usize) -> Ident {
    local(&format!("wanted_from_{index}"))
}

/// Defines the [`wanted_from`] variables, from the last arrow to the first.
fn find_later_takers(arrows: &[&Arrow]) -> TokenStream {
    let past_the_last = wanted_from(arrows.len());
    let mut code = quote!(let #past_the_last = false;);
    for (index, arrow) in arrows.iter().enumerate().rev() {
        let [here, later] = [index, index + 1].map(wanted_from);
        let takes = arrow.needs_message().then(|| hit(index)).into_iter();
        code.extend(quote!(let #here = #later #(|| #takes)*;));
    }
    code
}

/// A `match` that never runs, in which the compiler finds the cases that Z forgets.
fn coverage(arrows: &[&Arrow], rt: &Runtime) -> TokenStream {
    let patterns: Option<Vec<_>> = arrows.iter().map(|arrow| arrow.from.message.as_ref()).collect();
    let Some(patterns) = patterns else { return TokenStream::new() };
    let message = local("message");
    let port = &arrows[0].from.port;
    // The compiler drafts a missing arm, with our hidden path in it, unless the last two arms
    // differ in hygiene.
    let last_arm = quote_spanned!(Span::mixed_site()=> _ if false => #rt::unreachable(),);
    quote! {
        if false {
            let #port = #rt::Arrow(#message);
            match #port { #(#rt::Arrow(#patterns) => #rt::unreachable(),)* #last_arm }
        }
    }
}

/// Whether `arrow` fires for this sender and message.
fn test(arrow: &Arrow, rt: &Runtime) -> TokenStream {
    let guard = arrow.guard().map_or(quote!(true), ToTokens::to_token_stream);
    let test = match &arrow.from.message {
        Some(pattern) => flow::matches(&local("message"), pattern, guard, rt),
        None => guard,
    };
    let sender = local("sender");
    match &arrow.from.index {
        Some(pattern) => quote!(match #sender { #pattern => #test, _ => false }),
        None => test,
    }
}
