//! The code of an action.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::arguments::Values;
use super::builder::Builder;
use super::machine::names;
use crate::process::syntax::{Action, Arguments, Call, Claim};
use crate::shared::tokens::{adopted, local, ours_at};

impl Builder<'_> {
    /// The arguments are evaluated first, since they may use the scheduler and `self` too.
    pub(super) fn action(
        &mut self,
        action: &Action,
        arguments: &Arguments,
        span: Span,
    ) -> TokenStream {
        if let Action::Now = action {
            let mut now = names::now();
            now.set_span(now.span().located_at(span));
            return now.into_token_stream();
        }
        let mut bindings = TokenStream::new();
        let mut values = Values(Vec::new());
        for (slot, (role, value)) in arguments.0.iter().enumerate() {
            let mut variable = local(&format!("given{slot}"));
            variable.set_span(variable.span().located_at(syn::spanned::Spanned::span(value)));
            let ty = self.type_of(*role).map(|ty| quote!(: #ty));
            bindings.extend(quote!(let #variable #ty = #value;));
            values.0.push(variable.into_token_stream());
        }
        let deed = self.deed(action, &values, ours_at(span));
        if let Action::Interrupt(_) = action {
            // As a call of the modeller's own, so that the compiler warns there if its answer is ignored.
            let rt = self.signature.rt.at(span);
            let answer = quote_spanned!(ours_at(span)=> { #bindings #deed });
            return quote_spanned!(span=> #rt::process::was_interrupted(#answer));
        }
        quote_spanned!(ours_at(span)=> ({ #bindings #deed }))
    }

    fn deed(&mut self, action: &Action, values: &Values, span: Span) -> TokenStream {
        let mut scheduler = names::scheduler();
        scheduler.set_span(scheduler.span().located_at(span));
        let this = self.this();
        match action {
            Action::Now => names::now().into_token_stream(),
            Action::Me => quote!(#scheduler.me()),
            Action::Start(call) => {
                self.usage.started.insert(call.process);
                let frame = local("frame");
                let first = self.first_frame(call);
                let variant = adopted(&call.ident);
                quote!(let #frame = #first; #scheduler.start(__Frame::new(__Started::#variant(#frame))))
            }
            Action::Interrupt(id) => {
                let id = values.of(*id);
                quote_spanned!(span=> #scheduler.interrupt(#id))
            }
            Action::Cancel(id) => {
                let id = values.of(*id);
                quote!(#scheduler.cancel(#id))
            }
            Action::Send { port, message } => {
                self.usage.sent.push(port.clone());
                let buffers = names::buffers();
                let outbox = names::outbox(port);
                let message = values.or(*message, quote_spanned!(span=> ()));
                quote_spanned!(span=> #buffers.0.#outbox.push(#message))
            }
            Action::SetCapacity { resource, capacity } => {
                self.usage.resource(&resource.place).is_resized = true;
                let place = self.resource_place(resource, values);
                let capacity = values.of(*capacity);
                quote_spanned!(span=> #scheduler.set_capacity(#this, #place, #capacity))
            }
            Action::Release(claim) => {
                let slot = names::slot();
                let units = self.units(claim, values, span);
                quote_spanned!(span=> #scheduler.release(#slot, #units))
            }
            Action::Repair(claim) => {
                let units = self.units(claim, values, span);
                quote_spanned!(span=> #scheduler.repair(#units))
            }
            Action::BreakDown(claim) => {
                self.usage.resource(&claim.resource.place).is_preempted = true;
                let units = self.units(claim, values, span);
                quote_spanned!(span=> #scheduler.break_down(#units))
            }
        }
    }

    /// The arguments that name some units of a resource.
    fn units(&mut self, claim: &Claim, values: &Values, span: Span) -> TokenStream {
        let mut this = self.this();
        this.span = this.span.located_at(span);
        let place = self.resource_place(&claim.resource, values);
        let units = self.signature.rt.optional(claim.units.map(|units| values.of(units)));
        quote_spanned!(span=> #this, #place, #units)
    }

    /// The frame of a process that is about to take its first step.
    pub(super) fn first_frame(&self, Call { ident, arguments, .. }: &Call) -> TokenStream {
        quote_spanned!(ours_at(ident.span())=> Self::#ident(#(#arguments),*))
    }
}
