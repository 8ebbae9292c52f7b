//! The arrows, as code that moves each message from its port to its receivers.

use indexmap::IndexMap;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Ident, Lifetime, Pat};

use super::arrow::{Arrow, End, Receivers};
use super::expand::part_field;
use super::parse::Network;
use super::verdicts;
use crate::clauses::Clause;
use crate::flow;
use crate::ports::Direction;
use crate::runtime::{Runtime, force_inline};
use crate::signature::Signature;
use crate::tokens::{local, name, receiver, text};

pub(super) struct Router<'a> {
    pub(super) network: &'a Network,
    signature: &'a Signature,
    pub(super) rt: &'a Runtime,
    is_wide: bool,
    pub(super) this: Ident,
    /// The arrows by the position of their sender (`None` for `self`), and then by port.
    arrows: IndexMap<Option<usize>, IndexMap<String, Vec<&'a Arrow>>>,
}

/// How the code of an arrow holds the message.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holding {
    /// Not at all: the arrow makes its own.
    Nothing,
    /// By value, as its only receiver.
    Message,
    /// In a `Parcel`, which is cloned unless this is the last receiver.
    Parcel,
}

impl<'a> Router<'a> {
    pub(super) fn new(network: &'a Network, signature: &'a Signature, is_wide: bool) -> Self {
        let mut arrows = IndexMap::<_, IndexMap<_, Vec<_>>>::new();
        for arrow in &network.arrows {
            let sender = arrow.from.component().and_then(|component| network.position(component));
            arrows
                .entry(sender)
                .or_default()
                .entry(name(&arrow.from.port))
                .or_default()
                .push(arrow);
        }
        let sources = network.arrows.iter().map(|arrow| &arrow.source);
        // The `self` of `self.port` counts too, which is harmless: it was written with the others.
        Self {
            network,
            signature,
            rt: &signature.rt,
            is_wide,
            this: receiver(quote!(#(#sources)*)),
            arrows,
        }
    }

    pub(super) fn collect(&self) -> TokenStream {
        let Self { rt, this, .. } = self;
        let (parts, y, choice, now, cx) =
            (local("parts"), local("y"), local("choice"), local("now"), local("cx"));
        let (sender, outbox, own, inline) =
            (local("sender"), local("outbox"), local("own"), force_inline());
        let sections = self.network.components.iter().enumerate().map(|(position, (name, component))| {
            let (field, part) = (&component.ident, part_field(position));
            let (part, selected) = (quote!(#parts.#part), quote!(#choice.within(#position)));
            let ports = self.ports(Some(position), &quote!((&mut *#outbox)));
            let key = component.is_pool.then(|| quote!(let #sender = #rt::key_at(&#this.#field, #sender);));
 let mut section = quote! {
                #rt::Sender::collect(&mut #part, &#this.#field, #name, #selected, #now, #cx, #inline |#sender, #outbox, #own| {
                    #key
                    #ports
                    #rt::Ok(())
                })?;
            };
            if self.is_wide {
                section = quote!(#rt::outlined(|| { #section #rt::Ok(()) })?;);
            }
            quote!(if #rt::Sender::sends::<__K>(&#part, #selected, #now) { #section })
        });
        quote! {
            fn __collect<__K: #rt::Context>(
                &#this, #parts: &mut Self::Parts, #y: &mut Self::Outputs, #choice: #rt::Choice, #now: Self::Time, #cx: &mut __K,
            ) -> #rt::Result<()> {
                #(#sections)*
                #rt::Ok(())
            }
        }
    }

    pub(super) fn distribute(&self) -> TokenStream {
        let (Self { rt, this, .. }, parts, x) = (self, local("parts"), local("x"));
        let ports = self.ports(None, &quote!((&mut *#x)));
        quote! {
            fn __distribute(&#this, #parts: &mut Self::Parts, #x: &mut Self::Inputs) -> #rt::Result<()> {
                #ports
                #rt::Ok(())
            }
        }
    }

    /// Empties each of `ports` that an arrow of `sender` starts at.
    fn ports(&self, sender: Option<usize>, ports: &TokenStream) -> TokenStream {
        let (message, position, pending) = (local("message"), local("position"), local("pending"));
        let each = self.arrows.get(&sender).into_iter().flat_map(IndexMap::values).map(|arrows| {
            let port = &arrows[0].from.port;
            let (rt, body) = (self.rt, self.arrows_of_port(arrows));
            let (check, facing) = self.facing(ports.clone(), &arrows[0].from, Direction::Output);
            quote!({
                #check
                let (mut #pending, mut #position) = #rt::first(&mut #facing.#port);
                while let #rt::Some(#message) = #pending {
                    #body
                    #pending = #rt::after(&mut #facing.#port, &mut #position);
                }
            })
        });
        each.collect()
    }

    /// An item that checks the direction of `end`, and its `ports` by way of that.
    fn facing<I, M>(
        &self,
        ports: TokenStream,
        end: &End<I, M>,
        way: Direction,
    ) -> (TokenStream, TokenStream) {
        match end.component().and_then(|ident| self.network.components.get(&name(ident))) {
            Some(component) => verdicts::facing(ports, (component, &end.port), way, self.signature),
            None => self.signature.facing(ports, &end.port, way.opposite()),
        }
    }

    /// The ports at the start of an arrow, as an expression that checks their direction.
    pub(super) fn faced(&self, ports: TokenStream, from: &End<Pat, Pat>) -> TokenStream {
        let (check, facing) = self.facing(ports, from, Direction::Output);
        quote!(({ #check #facing }))
    }

    /// Follows every arrow that matches one message.
    fn arrows_of_port(&self, arrows: &[&Arrow]) -> TokenStream {
        let (rt, message, parcel) = (self.rt, local("message"), local("parcel"));
        let hits: Vec<_> = (0..arrows.len()).map(|index| local(&format!("hit_{index}"))).collect();
        let wanted: Vec<_> =
            (0..=arrows.len()).map(|index| local(&format!("wanted_from_{index}"))).collect();
        let takers: Vec<_> = arrows.iter().filter(|arrow| arrow.needs_message()).collect();
        let is_shared = takers.len() > 1 || takers.iter().any(|arrow| arrow.repeats());

        let mut code = self.coverage(arrows);
        for (arrow, hit) in arrows.iter().zip(&hits) {
            let test = self.test(arrow);
            code.extend(quote!(let #hit = #test;));
        }
        if is_shared {
            let last = &wanted[arrows.len()];
            code.extend(quote!(let mut #message = #rt::Some(#message); let #last = false;));
            for (index, arrow) in arrows.iter().enumerate().rev() {
                let (here, later, hit) = (
                    &wanted[index],
                    &wanted[index + 1],
                    arrow.needs_message().then_some(&hits[index]),
                );
                let hit = hit.into_iter();
                code.extend(quote!(let #here = #later #(|| #hit)*;));
            }
        }
        for (index, arrow) in arrows.iter().enumerate() {
            let (hit, later) = (&hits[index], &wanted[index + 1]);
            let (holding, take) = match (arrow.needs_message(), is_shared) {
                (false, _) => (Holding::Nothing, None),
                (true, false) => (Holding::Message, None),
                (true, true) => (
                    Holding::Parcel,
                    Some(quote!(let #parcel = #rt::SharedMessage::of(&mut #message, #later);)),
                ),
            };
            let delivery = match (&arrow.to, &arrow.reaction) {
                (Some(to), _) => self.follow(arrow, to, holding),
                (None, Some(_)) => {
                    let (open, note) = (open(holding), self.note(arrow));
                    quote!(#open #note)
                }
                (None, None) => continue,
            };
            code.extend(quote!(if #hit { #take #delivery }));
        }
        // A pattern is written out more than once, and each copy uses only some of its bindings.
        let has_patterns =
            arrows.iter().any(|arrow| arrow.from.message.is_some() || arrow.from.index.is_some());
        let lints = has_patterns
            .then(|| quote!(#[allow(unused_variables, unused_mut, unreachable_patterns)]));
        quote!(#lints { #code })
    }

    /// A `match` that never runs, in which the compiler finds the cases that Z forgets.
    fn coverage(&self, arrows: &[&Arrow]) -> TokenStream {
        let patterns: Option<Vec<_>> =
            arrows.iter().map(|arrow| arrow.from.message.as_ref()).collect();
        let (Some(patterns), rt, message, port) =
            (patterns, self.rt, local("message"), &arrows[0].from.port)
        else {
            return TokenStream::new();
        };
        quote! {
            if false {
                let #port = #rt::Arrow(#message);
                match #port { #(#rt::Arrow(#patterns) => #rt::unreachable(),)* }
            }
        }
    }

    /// Whether `arrow` fires for this sender and message.
    fn test(&self, arrow: &Arrow) -> TokenStream {
        let guard = arrow.guard().map_or(quote!(true), ToTokens::to_token_stream);
        let test = match &arrow.from.message {
            Some(pattern) => flow::matches(&local("message"), pattern, guard, self.rt),
            None => guard,
        };
        let sender = local("sender");
        match &arrow.from.index {
            Some(pattern) => quote!(match #sender { #pattern => #test, _ => false }),
            None => test,
        }
    }

    /// Delivers along an arrow that fires.
    fn follow(&self, arrow: &Arrow, to: &End<Receivers, Expr>, holding: Holding) -> TokenStream {
        let (rt, parcel, sender) = (self.rt, local("parcel"), local("sender"));
        let mut code = self.deliver(arrow, to, holding);
        for clause in arrow.nested_clauses().iter().rev() {
            code = match clause {
                Clause::For(_, pattern, _, items) => self.repeat(pattern, items, code, holding),
                Clause::If(..) => clause.around(code),
            };
        }
        let clauses = arrow.nested_clauses();
        if let Some(pattern) = arrow.pattern_used_by(quote!(#(#clauses)*)) {
            code = rebind(quote!(#rt::Clone::clone(#parcel.get())), pattern, code);
        }
        match &arrow.from.index {
            Some(pattern) => rebind(quote!(#sender), pattern, code),
            None => code,
        }
    }

    fn repeat(
        &self,
        pattern: impl ToTokens,
        items: impl ToTokens,
        body: TokenStream,
        holding: Holding,
    ) -> TokenStream {
        if holding == Holding::Nothing {
            return quote!(for #pattern in #items { #body });
        }
        let (rt, parcel, inline) = (self.rt, local("parcel"), force_inline());
        quote!(#rt::spread(#items, #parcel, #inline |(#pattern), #parcel| { #body #rt::Ok(()) })?;)
    }

    /// Puts one message in the receiver's port, or one in each member's.
    fn deliver(&self, arrow: &Arrow, to: &End<Receivers, Expr>, holding: Holding) -> TokenStream {
        let (Self { rt, this, .. }, message) = (self, local("message"));
        let (parts, inbox, sender, member) =
            (local("parts"), local("inbox"), local("sender"), local("member"));
        let open = open(holding);
        let bound = |code| match arrow
            .from
            .message
            .as_ref()
            .filter(|_| holding != Holding::Nothing && to.message.is_some())
        {
            Some(pattern) => rebind(quote!(#message), pattern, code),
            None => code,
        };
        let Some((position, name, receiver)) =
            to.component().and_then(|ident| self.network.components.get_full(&name(ident)))
        else {
            let send = bound(self.put(arrow, to, local("y").into_token_stream()));
            return quote!(#open #send);
        };
        let (part, label) = (part_field(position), text(&arrow.source));
        let within_one =
            arrow.from.component().and_then(|ident| self.network.position(ident)) == Some(position);
        let not_itself = |receiver: &Ident| {
            within_one.then(|| quote!(#rt::not_itself(#sender, #receiver, #name, #label)?;))
        };
        let mail = if within_one {
            local("own").into_token_stream()
        } else {
            quote!(#parts.#part.inboxes())
        };
        let (field, index_type) = (&receiver.ident, receiver.index_type(rt));
        let place = match receiver.is_pool {
            true => quote!(#rt::receiving_place(&#this.#field, #member, #name, #label)?),
            false => quote!(#member),
        };
        let send = match &to.index {
            None => bound(self.put(arrow, to, quote!(#parts.#part.inbox()))),
            Some(Receivers::All(_)) => {
                let (check, send) =
                    (not_itself(&sender), bound(self.put(arrow, to, quote!(#inbox))));
                let all = if receiver.is_pool {
                    let send = quote!(let #inbox = &mut #mail; let #inbox = #inbox.inbox_of(#place, #name, #label)?; #open #send);
                    self.repeat(&member, quote!(#this.#field.keys()), send, holding)
                } else {
                    self.repeat(&inbox, quote!(#mail.all()), quote!(#open #send), holding)
                };
                return quote!(#check #all);
            }
            Some(Receivers::One(index)) => {
                let index = match arrow.pattern_used_by(index).filter(|_| to.message.is_none()) {
                    Some(pattern) => self.peek(pattern, index),
                    None => index.to_token_stream(),
                };
                let send = self.put(arrow, to, quote!(#mail.inbox_of(#place, #name, #label)?));
                let check = not_itself(&member);
                bound(quote!(let #member: #index_type = #index; #check #send))
            }
        };
        quote!(#open #send)
    }

    /// The value of `index`, which reads bindings of a message that is to be sent on whole.
    fn peek(&self, pattern: &Pat, index: &Expr) -> TokenStream {
        let (rt, message, label) =
            (self.rt, local("message"), Lifetime::new("'__index", Span::mixed_site()));
        quote! {
            #label: {
                match #message {
                    #pattern if { if true { break #label #index; } false } => #rt::unreachable(),
                    _ => #rt::unreachable(),
                }
            }
        }
    }

    fn put(&self, arrow: &Arrow, to: &End<Receivers, Expr>, ports: TokenStream) -> TokenStream {
        let (port, span) = (&to.port, Span::call_site().located_at(to.port.span()));
        let (check, ports) = self.facing(quote!((&mut *#ports)), to, Direction::Input);
        if let Some(translated) = &to.message {
            let send = Ident::new("send", span);
            return quote!(#check #ports.#port.#send(#translated););
        }
        let (rt, message) =
            (self.rt.at(span), Ident::new("__message", Span::mixed_site().located_at(span)));
        let (joined, ports) =
            verdicts::joined(ports, (&arrow.from, to), self.network, self.signature);
        quote_spanned!(span=> #check #joined #rt::forward(&mut #ports.#port, #message);)
    }
}

/// Takes the message out of its parcel, if it is in one.
fn open(holding: Holding) -> Option<TokenStream> {
    let (message, parcel) = (local("message"), local("parcel"));
    (holding == Holding::Parcel).then(|| quote!(let #message = #parcel.into_owned();))
}

/// Runs `code` with the bindings of a pattern that `value` is known to match.
pub(super) fn rebind(value: TokenStream, pattern: &Pat, code: TokenStream) -> TokenStream {
    quote!(match #value { #pattern => { #code } _ => {} })
}
