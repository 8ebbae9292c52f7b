//! What a network requires of the types of its components.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;

use super::arrow::End;
use super::parse::{Component, Network};
use crate::generics::uses_any;
use crate::ports::Direction;
use crate::signature::Signature;
use crate::tokens::{adopted, name, text};
use crate::verdict::{self, Requirement};

/// An `alias` that passes if the field holds models of the right time base. `None` if that depends
/// on generic parameters.
pub(super) fn of_field(
    alias: &Ident,
    component: &Component,
    signature: &Signature,
) -> Option<TokenStream> {
    let Component { ident, ty, member, .. } = component;
    let Signature { rt, time, generics, ident: model, .. } = signature;
    if uses_any(member, generics) {
        return None;
    }
    let probe = quote!(#rt::Probe::<#member>);
    let mut requirements = vec![
        Requirement {
            holds: quote!(#probe::IS_COMPONENT),
            otherwise: format!(
                "`{}` is not a DEVS model, nor a `Box`, `Option`, array or `Vec` of one; if `{ident}` \
                 is plain data, mark it with `#[param]`, and if it is the state of a host, name the host",
                text(ty)
            ),
        },
        Requirement {
            holds: quote!(!#probe::IS_COLLECTION),
            otherwise: match component.is_collection {
                true => {
                    "collections do not nest; flatten it, or make the inner one a coupled model"
                }
                false => "this is a collection under another name; write its `Vec` or array out",
            }
            .to_owned(),
        },
    ];
    if component.is_threaded {
        requirements.push(Requirement {
            holds: quote!(#probe::CROSSES_THREADS),
            otherwise: format!(
                "under `#[threads]` the members of `{ident}` must be `Send` and `Sync`, and their messages \
                 `Send`; replace `Rc` with `Arc`, and `Cell` or `RefCell` with `Mutex`"
            ),
        });
    }
    if !uses_any(time, generics) {
        let bases = match text(time).rsplit([':', ' ']).next() {
            Some("f64") => format!("`Ticks`, but `{model}` in `f64`"),
            Some("Ticks") => format!("`f64`, but `{model}` in `Ticks`"),
            _ => format!("another base than `{model}`"),
        };
        requirements.push(Requirement {
            holds: quote!(#rt::Probe::<#member, #time>::HAS_TIME),
            otherwise: format!(
                "`{ident}` counts time in {bases}; give both the same `#[time(...)]`"
            ),
        });
    }
    Some(verdict::alias(alias, requirements, ty, rt))
}

/// An item, and `ports` by way of it, unless the component has `port` only in the other direction.
pub(super) fn facing(
    ports: TokenStream,
    (component, port): (&Component, &Ident),
    direction: Direction,
    Signature { rt, generics, .. }: &Signature,
) -> (TokenStream, TokenStream) {
    let Component { ident, member, .. } = component;
    if uses_any(member, generics) {
        return (TokenStream::new(), ports);
    }
    let (inputs, outputs) =
        (quote!(#rt::Probe::<#member>::INPUTS), quote!(#rt::Probe::<#member>::OUTPUTS));
    let (names, rule) = match direction {
        Direction::Input => ([inputs, outputs], "leads to an input"),
        Direction::Output => ([outputs, inputs], "starts at an output"),
    };
    let is = direction.opposite().noun();
    let otherwise = format!("`{port}` is an {is} of `{ident}`, but an arrow {rule} of a component");
    verdict::facing(ports, port, &verdict::if_facing(direction), names, otherwise, rt)
}

/// Items, and the receiver's `ports` by way of them, unless an arrow without Z joins two types.
pub(super) fn joined<I, M, J, N>(
    ports: TokenStream,
    (from, to): (&End<I, M>, &End<J, N>),
    network: &Network,
    signature: &Signature,
) -> (TokenStream, TokenStream) {
    let rt = &signature.rt;
    let ends = (
        ports_at(from.component(), Direction::Output, network, signature),
        ports_at(to.component(), Direction::Input, network, signature),
    );
    let (Some(sender), Some(receiver)) = ends else { return (TokenStream::new(), ports) };
    let (sent, taken) = (&from.port, &to.port);
    let [a, b] = [from.component(), to.component()].map(|owner| owner.unwrap_or(&signature.ident));
    let names = [a, sent, b, taken].map(adopted);
    let parameters: IndexMap<_, _> = names.iter().map(|ident| (name(ident), ident)).collect();
    let (units, parameters) = (parameters.keys().map(|_| quote!(())), parameters.values());
    let call = quote_spanned!(adopted(taken).span()=> let __ports = (&__y.#sent, &__x.#taken); __joins::<#(#names,)* _, _, _, _>(__ports));
    let items = quote! {
        type __Ends<'a> = #rt::Option<(&'a mut #sender, &'a mut #receiver)>;
        use #rt::{Some as __Some, joins as __joins};
        const fn __check<#(#parameters),*>(__ends: __Ends<'_>) {
            if let __Some((__y, __x)) = __ends {
                #call;
            }
        }
        type __IfJoined<__T> = #rt::Checked<{ __check::<#(#units),*>(#rt::None); true }, __T>;
    };
    (items, quote!(#rt::identity::<__IfJoined<_>>(#ports)))
}

/// The type of the ports at one end of an arrow, unless it is generic. `direction` is a component's.
fn ports_at(
    owner: Option<&Ident>,
    direction: Direction,
    network: &Network,
    signature: &Signature,
) -> Option<TokenStream> {
    let is_fixed = |ty: &TokenStream| !uses_any(ty, &signature.generics);
    let Some(position) = owner.and_then(|owner| network.position(owner)) else {
        let (ports, if_facing) =
            (signature.ports_type(direction.opposite()), verdict::if_facing(direction));
        let gated = signature.interface.as_ref().map(|_| quote!(#if_facing<#ports>));
        return Some(gated.unwrap_or(ports)).filter(is_fixed);
    };
    let (member, root) = (&network.components[position].member, &signature.rt.root);
    let (if_model, if_facing, ports) =
        (if_model(position), verdict::if_facing(direction), direction.plural());
    Some(quote!(#if_facing<<#if_model<#member> as #root::Model>::#ports>)).filter(is_fixed)
}

/// The alias that [`of_field`] makes for the component at `position`.
pub(super) fn if_model(position: usize) -> Ident {
    format_ident!("__IfModel{position}")
}
