//! Takes a message along one arrow, to each of its receivers.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Ident, Lifetime};

use super::message::{Holding, rebind};
use super::scope::{Scope, part_field};
use super::{link, partition, type_checks};
use crate::coupled::syntax::{Arrow, End, Receivers, Via};
use crate::shared::clauses::Clause;
use crate::shared::ports::Direction;
use crate::shared::runtime::force_inline;
use crate::shared::tokens::{local, name, text};
use crate::shared::type_checks::Checked;

/// An arrow that fires, and leads to a port.
pub(super) struct Delivery<'a> {
    pub scope: &'a Scope<'a>,
    pub arrow: &'a Arrow,
    pub to: &'a End<Receivers, Expr>,
    pub holding: Holding,
}

impl Delivery<'_> {
    /// The delivery under the arrow's clauses, with the names that its left side binds.
    pub(super) fn code(&self) -> TokenStream {
        let rt = self.scope.rt;
        let [shared, sender] = ["shared", "sender"].map(local);
        let clauses = self.arrow.nested_clauses();
        let mut code = self.deliver();
        for clause in clauses.iter().rev() {
            code = match clause {
                Clause::For(_, pattern, _, items) => self.repeat(pattern, items, code),
                Clause::If(..) => clause.around(code),
            };
        }
        if let Some(pattern) = self.arrow.pattern_used_by(quote!(#(#clauses)*)) {
            code = rebind(quote!(#rt::Clone::clone(#shared.get())), pattern, code);
        }
        match &self.arrow.from.index {
            Some(pattern) => rebind(quote!(#sender), pattern, code),
            None => code,
        }
    }

    /// Puts one message in the receiver's port, or one in each member's.
    fn deliver(&self) -> TokenStream {
        if let Some(via) = &self.arrow.via {
            return self.deliver_to_link(via);
        }
        let Some(receiver) = self.scope.position(self.to) else {
            let send = self.with_message(self.send(local("y")));
            let note = partition::note_output(self.scope, &self.to.port);
            return quote!(#send #note);
        };
        match &self.to.index {
            None => self.deliver_to_single(receiver),
            Some(Receivers::One(index)) => self.deliver_to_member(receiver, index),
            Some(Receivers::All(_)) => self.deliver_to_all_members(receiver),
        }
    }

    /// `-> any.port via link(delay)`
    fn deliver_to_link(&self, via: &Via) -> TokenStream {
        let Scope { network, signature, rt, .. } = self.scope;
        let member = local("member");
        let delay = via
            .delay
            .as_ref()
            .map(|delay| signature.literal_time(delay).unwrap_or_else(|| self.evaluate(delay)));
        let send = link::send(self.scope, self.arrow, via, self.to, delay);
        let (Some(receiver), Some(receivers)) = (self.scope.position(self.to), &self.to.index)
        else {
            return self.with_message(quote!(let #member: #rt::usize = 0; #send));
        };
        let Some(index) = receivers.one() else {
            return self.repeat(&member, self.members(receiver), self.with_message(send));
        };
        let index_type = network.components[receiver].index_type(rt);
        let index = self.evaluate(index);
        self.with_message(quote!(let #member: #index_type = #index; #send))
    }

    /// The index or key of every member of a collection.
    fn members(&self, receiver: usize) -> TokenStream {
        let this = &self.scope.this;
        let component = &self.scope.network.components[receiver];
        let field = &component.ident;
        if component.is_pool { quote!(#this.#field.keys()) } else { quote!(0..#this.#field.len()) }
    }

    /// `-> component.port`
    fn deliver_to_single(&self, receiver: usize) -> TokenStream {
        let parts = local("parts");
        let part = part_field(receiver);
        self.with_message(self.send(quote!(#parts.#part.inbox())))
    }

    /// `-> collection[index].port`
    fn deliver_to_member(&self, receiver: usize, index: &Expr) -> TokenStream {
        let member = local("member");
        let index_type = self.scope.network.components[receiver].index_type(self.scope.rt);
        let index = self.evaluate(index);
        let check = self.refuse_sender(receiver, &member);
        let send = self.send(self.inbox_of_member(receiver, self.inboxes(receiver)));
        self.with_message(quote! {
            let #member: #index_type = #index;
            #check
            #send
        })
    }

    /// `-> collection[..].port`
    fn deliver_to_all_members(&self, receiver: usize) -> TokenStream {
        let [sender, member, inbox] = ["sender", "member", "inbox"].map(local);
        let component = &self.scope.network.components[receiver];
        // All members include the sender, if it is one of them.
        let check = self.refuse_sender(receiver, &sender);
        let inboxes = self.inboxes(receiver);
        let send = self.with_message(self.send(&inbox));
        let each = if component.is_pool || component.is_distributed {
            let inbox_of_member = self.inbox_of_member(receiver, &inbox);
            let send = quote! {
                let #inbox = &mut #inboxes;
                let #inbox = #inbox_of_member;
                #send
            };
            self.repeat(&member, self.members(receiver), send)
        } else {
            self.repeat(&inbox, quote!(#inboxes.all()), send)
        };
        quote!(#check #each)
    }

    /// Whether the arrow starts in the collection that it leads to.
    fn stays_within(&self, receiver: usize) -> bool {
        self.scope.position(&self.arrow.from) == Some(receiver)
    }

    /// The inboxes of a collection. While one of its members sends, its part is borrowed, and the
    /// kernel passes them in.
    fn inboxes(&self, receiver: usize) -> TokenStream {
        if self.stays_within(receiver) {
            return local("siblings").into_token_stream();
        }
        let parts = local("parts");
        let part = part_field(receiver);
        quote!(#parts.#part.inboxes())
    }

    /// The inbox, among `inboxes`, of the member that the variable `member` names.
    fn inbox_of_member(&self, receiver: usize, inboxes: impl ToTokens) -> TokenStream {
        let Scope { network, rt, this, .. } = self.scope;
        let component = &network.components[receiver];
        let field = &component.ident;
        let name = name(field);
        let label = text(&self.arrow.source);
        let member = local("member");
        let place = match component.is_pool {
            true => quote!(#rt::receiving_place(&#this.#field, #member, #name, #label)?),
            false => quote!(#member),
        };
        if component.is_distributed && self.arrow.from.component().is_none() {
            return quote!(#inboxes.inbox_from_outside(#place, #name, #label)?);
        }
        quote!(#inboxes.inbox_of(#place, #name, #label)?)
    }

    /// A statement that fails if `member` is the sender, where it could be.
    fn refuse_sender(&self, receiver: usize, member: &Ident) -> Option<TokenStream> {
        let rt = self.scope.rt;
        let sender = local("sender");
        let name = name(&self.scope.network.components[receiver].ident);
        let label = text(&self.arrow.source);
        let check = quote!(#rt::not_itself(#sender, #member, #name, #label)?;);
        self.stays_within(receiver).then_some(check)
    }

    /// Runs `code` as the owner of the message, which is taken apart if Z makes another from it.
    fn with_message(&self, mut code: TokenStream) -> TokenStream {
        let is_translated = self.holding != Holding::Nothing && self.to.message.is_some();
        if is_translated && let Some(pattern) = &self.arrow.from.message {
            code = rebind(local("message").into_token_stream(), pattern, code);
        }
        let take = self.holding.take_ownership();
        quote!(#take #code)
    }

    /// A loop that shares the message among its rounds.
    fn repeat(
        &self,
        pattern: impl ToTokens,
        items: impl ToTokens,
        body: TokenStream,
    ) -> TokenStream {
        if self.holding == Holding::Nothing {
            return quote!(for #pattern in #items { #body });
        }
        let rt = self.scope.rt;
        let shared = local("shared");
        let inline = force_inline();
        quote!(#rt::spread(#items, #shared, #inline |(#pattern), #shared| { #body #rt::Ok(()) })?;)
    }

    /// The value of `index`, or of a delay. If it reads parts of a message that is to be sent on whole, it does so
    /// in a guard, which moves nothing.
    fn evaluate(&self, index: &Expr) -> TokenStream {
        let pattern = self.arrow.pattern_used_by(index).filter(|_| self.to.message.is_none());
        let Some(pattern) = pattern else { return index.to_token_stream() };
        let rt = self.scope.rt;
        let message = local("message");
        let label = Lifetime::new("'__index", Span::mixed_site());
        quote! {
            #label: {
                match #message {
                    #pattern if { if true { break #label #index; } false } => #rt::unreachable(),
                    _ => #rt::unreachable(),
                }
            }
        }
    }

    /// Puts the message, or what Z makes of it, in the receiver's `ports`.
    fn send(&self, ports: impl ToTokens) -> TokenStream {
        let Self { scope, arrow, to, .. } = *self;
        let port = &to.port;
        let span = Span::call_site().located_at(port.span());
        let Checked { check, value: ports } =
            scope.checked_ports(quote!((&mut *#ports)), to, Direction::Input);
        if let Some(translated) = &to.message {
            let send = Ident::new("send", span);
            return quote!(#check #ports.#port.#send(#translated););
        }
        let rt = scope.rt.at(span);
        let message = Ident::new("__message", Span::mixed_site().located_at(span));
        let Checked { check: type_check, value: ports } = type_checks::same_message_type(
            ports,
            (&arrow.from, to),
            scope.network,
            scope.signature,
        );
        quote_spanned! {span=>
            #check
            #type_check
            #rt::forward(#rt::unnameable(), &mut #ports.#port, #message);
        }
    }
}
