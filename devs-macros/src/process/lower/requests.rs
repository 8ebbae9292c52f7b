//! The calls of the scheduler that begin, attempt and give up each kind of wait.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::arguments::Values;
use super::builder::Builder;
use super::machine::{VariableId, names};
use super::plain::Within;
use super::usage::Stock;
use crate::process::syntax::{Request, Seize, Site, Source};
use crate::shared::tokens::local;

pub(super) struct Attempt {
    /// The condition of an `if`, which holds when the request is met.
    pub test: TokenStream,
    /// What it then gives.
    pub value: TokenStream,
    /// Gives the request up. For a `put` it is the item.
    pub leave: TokenStream,
}

/// A store, a level or a port, as arguments for the scheduler.
struct Container {
    shared: TokenStream,
    exclusive: TokenStream,
    place: TokenStream,
}

impl Builder<'_> {
    /// Emits the beginning of the request with this index.
    pub(super) fn begin(&mut self, request: &Request, index: u8, values: &Values) {
        let scheduler = names::scheduler();
        let this = self.this();
        let key = |priority| values.or(priority, quote!(0));
        let code = match request {
            Request::After(duration) => {
                let duration = values.of(*duration);
                quote!(#scheduler.begin_after(#index, #duration);)
            }
            Request::Seize(seize) => {
                let claims = self.claims(seize, values);
                let key = key(seize.priority);
                quote!(#scheduler.begin_seize(#this, #index, #claims, #key);)
            }
            Request::Get { source, priority, .. } => {
                if let Source::Port(port) = source {
                    self.usage.received.push(port.clone());
                }
                let store = self.store(source, values).exclusive;
                let key = key(*priority);
                quote!(#scheduler.begin_get(#store, #index, #key);)
            }
            Request::Draw { level, amount, priority } => {
                let name = level.place.name();
                let level = self.container(level, values).exclusive;
                let amount = values.of(*amount);
                let key = key(*priority);
                quote!(#scheduler.begin_draw(#level, #name, #index, #amount, #key);)
            }
            Request::Put { container, item, priority } => {
                let name = container.place.name();
                let container = self.container(container, values).exclusive;
                let item = values.of(*item);
                let key = key(*priority);
                quote!(#scheduler.begin_put(#container, #name, #index, #item, #key);)
            }
            Request::Hold(_) | Request::Until(_) | Request::Join(_) => return,
        };
        self.emit(code);
    }

    /// `since` holds the time at which the wait began.
    pub(super) fn attempt(
        &mut self,
        request: Request,
        index: u8,
        is_alone: bool,
        values: &Values,
        since: VariableId,
    ) -> Attempt {
        let rt = &self.signature.rt;
        let root = &rt.root;
        let scheduler = names::scheduler();
        let this = self.this();
        let mut attempt =
            Attempt { test: TokenStream::new(), value: quote!(()), leave: quote!(()) };
        attempt.test = match request {
            Request::Hold(_) => quote!(#scheduler.is_hold_over()),
            Request::After(_) => quote!(#scheduler.is_after(#index)),
            Request::Join(id) => {
                let id = values.of(id);
                quote!(#scheduler.join(#id))
            }
            Request::Until(mut condition) => {
                self.plain_within(Within::Condition, &mut condition);
                let holds = local("holds");
                quote!({ let #holds: #rt::bool = #condition; #scheduler.until(#holds) })
            }
            Request::Seize(seize) => {
                let since = self.read(since);
                let claims = self.claims(&seize, values);
                let preempts = values.or(seize.preempts, false);
                let if_preempted =
                    values.or(seize.if_preempted, quote!(#root::process::Preemption::Resume));
                let terms = quote!(#rt::process::Terms { preempts: #preempts, if_preempted: #if_preempted });
                attempt.leave = quote!(#scheduler.leave_seize(#this, #claims));
                let slot = names::slot();
                let index = rt.optional((!is_alone).then_some(index));
                quote!(#scheduler.seize(#slot, #this, #index, #claims, #terms, #since))
            }
            Request::Get { source, test, .. } => {
                let since = self.read(since);
                let Container { shared, exclusive, place } = self.store(&source, values);
                let mut test = test.unwrap_or_else(|| parse_quote!(|_| true));
                self.plain_within(Within::Test, &mut test);
                let [found, item] = [local("found"), local("item")];
                attempt.value = quote!(#item);
                attempt.leave = quote!(#scheduler.leave_get(#exclusive, #place));
                quote! {
                    let #rt::Some(#item) = ({
                        let #found = #scheduler.find(#shared, #place, #test);
                        #scheduler.get(#exclusive, #place, #found, #since)
                    })
                }
            }
            Request::Draw { level, amount, .. } => {
                let since = self.read(since);
                let Container { exclusive, place, .. } = self.container(&level, values);
                let amount = values.of(amount);
                attempt.leave = quote!(#scheduler.leave_get(#exclusive, #place));
                quote!(#scheduler.draw(#exclusive, #place, #index, #amount, #since))
            }
            Request::Put { container, .. } => {
                let since = self.read(since);
                let Container { exclusive, place, .. } = self.container(&container, values);
                attempt.leave = quote!(#scheduler.leave_put(#exclusive, #place, #index));
                quote!(#scheduler.put(#exclusive, #place, #index, #since))
            }
        };
        attempt
    }

    fn claims(&mut self, seize: &Seize, values: &Values) -> TokenStream {
        let rt = &self.signature.rt;
        let claims = seize.claims.iter().map(|claim| {
            self.usage.resource(&claim.resource.place).is_preempted |= seize.preempts.is_some();
            let place = self.resource_place(&claim.resource, values);
            let units = values.or(claim.units, quote!(1));
            quote!(#rt::process::Claim::new(#place, #units))
        });
        quote!(&[#(#claims),*])
    }

    fn store(&mut self, source: &Source, values: &Values) -> Container {
        let port = match source {
            Source::Store(site) => {
                let Container { shared, exclusive, place } = self.container(site, values);
                let span = site.place.span();
                let rt = self.signature.rt.at(span);
                return Container {
                    shared: quote_spanned!(span=> <_ as #rt::process::IsStore>::store(#shared)),
                    exclusive: quote_spanned!(span=> <_ as #rt::process::IsStore>::store_mut(#exclusive)),
                    place,
                };
            }
            Source::Port(port) => port,
        };
        let rt = &self.signature.rt;
        let row = self.usage.stock(Stock::Port(port.clone()));
        let buffers = names::buffers();
        let inbox = names::inbox(port);
        Container {
            shared: quote!(&#buffers.0.#inbox),
            exclusive: quote!(&mut #buffers.0.#inbox),
            place: quote!(#rt::process::Place::new(#row, 0)),
        }
    }

    fn container(&mut self, site: &Site, values: &Values) -> Container {
        let rt = &self.signature.rt;
        let row = self.usage.stock(Stock::Field(site.place.clone()));
        let index = values.index(site);
        let path = site.place.at(self.this(), &index);
        Container {
            shared: quote_spanned!(site.place.span()=> &#path),
            exclusive: quote_spanned!(site.place.span()=> &mut #path),
            place: quote!(#rt::process::Place::new(#row, #index)),
        }
    }
}
