//! What a network requires of the types of its components.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, Type};

use crate::coupled::syntax::{Component, End, Network};
use crate::shared::generics::uses_any;
use crate::shared::ports::Direction;
use crate::shared::signature::Signature;
use crate::shared::tokens::{adopted, bare_type, name, text};
use crate::shared::type_checks::{self, Checked, Requirement, direction_alias, model_alias};

/// The type of the field at `position`, as a `Component`.
pub(super) fn component_type(
    position: usize,
    component: &Component,
    signature: &Signature,
) -> Checked {
    let rt = &signature.rt;
    let ty = &component.ty;
    let alias = model_alias(position);
    let which = if component.is_threaded { "ThreadedComponent" } else { "Component" };
    let which = Ident::new(which, ty.span());
    match holds_models(&alias, component, signature) {
        Some(check) => Checked { check, value: quote!(<#alias<#ty> as #rt::#which>) },
        None => {
            let rt = rt.at(ty.span());
            Checked::unchecked(quote_spanned!(ty.span()=> <#ty as #rt::#which>))
        }
    }
}

/// An `alias` that passes if the field holds models of the right time base. `None` if that depends
/// on generic parameters.
fn holds_models(
    alias: &Ident,
    component: &Component,
    signature: &Signature,
) -> Option<TokenStream> {
    let Component { ident, ty, member, core, .. } = component;
    let Signature { rt, time, generics, ident: model, .. } = signature;
    if uses_any(member, generics) {
        return None;
    }
    let probe = quote!(#rt::Probe::<#member>);
    let alias_advice = if may_be_an_alias(core) {
        ". If it is an alias of a generic model, write the type out to see which bound fails"
    } else {
        ""
    };
    let mut requirements = Vec::from_iter(type_checks::bounds_hold(core, rt));
    requirements.extend([
        Requirement {
            holds: quote!(#probe::IS_COMPONENT),
            otherwise: format!(
                "`{}` is not a DEVS model, nor a `Box`, `Option`, array or `Vec` of one; if \
                 `{ident}` is plain data, mark it with `#[param]`, and if it is the state of a \
                 host, name the host{alias_advice}",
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
    ]);
    if component.is_threaded {
        requirements.push(Requirement {
            holds: quote!(#probe::CROSSES_THREADS),
            otherwise: format!(
                "under `#[threads]` the members of `{ident}` must be `Send` and `Sync`, and their \
                 messages `Send`; replace `Rc` with `Arc`, and `Cell` or `RefCell` with `Mutex`"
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
    Some(type_checks::alias(alias, requirements, ty, rt))
}

/// Whether `ty` is a name that the modeller has given.
fn may_be_an_alias(ty: &Type) -> bool {
    let Type::Path(path) = bare_type(ty) else { return false };
    let last = path.path.segments.last().map(|last| name(&last.ident));
    last.is_some_and(|last| last.starts_with(char::is_uppercase) && last != "String")
}

/// The `ports` of a component, checked for having `port` in `direction`.
pub(super) fn component_ports(
    ports: TokenStream,
    (component, port): (&Component, &Ident),
    direction: Direction,
    Signature { rt, generics, .. }: &Signature,
) -> Checked {
    let Component { ident, member, .. } = component;
    if uses_any(member, generics) {
        return Checked::unchecked(ports);
    }
    let inputs = quote!(#rt::Probe::<#member>::INPUTS);
    let outputs = quote!(#rt::Probe::<#member>::OUTPUTS);
    let (names, rule) = match direction {
        Direction::Input => ([inputs, outputs], "leads to an input"),
        Direction::Output => ([outputs, inputs], "starts at an output"),
    };
    let is = direction.opposite().noun();
    let otherwise = format!("`{port}` is an {is} of `{ident}`, but an arrow {rule} of a component");
    type_checks::direction(ports, port, &direction_alias(direction), names, otherwise, rt)
}

/// The receiver's `ports`, checked for taking the type that an arrow without Z brings.
pub(super) fn same_message_type<I, M, J, N>(
    ports: TokenStream,
    (from, to): (&End<I, M>, &End<J, N>),
    network: &Network,
    signature: &Signature,
) -> Checked {
    let rt = &signature.rt;
    let ends = (
        ports_at(from.component(), Direction::Output, network, signature),
        ports_at(to.component(), Direction::Input, network, signature),
    );
    let (Some(sender), Some(receiver)) = ends else { return Checked::unchecked(ports) };
    let sent = &from.port;
    let taken = &to.port;
    let [a, b] = [from.component(), to.component()].map(|owner| owner.unwrap_or(&signature.ident));
    let names = [a, sent, b, taken].map(adopted);
    let parameters: IndexMap<_, _> = names.iter().map(|ident| (name(ident), ident)).collect();
    let units = parameters.keys().map(|_| quote!(()));
    let parameters = parameters.values();
    let call = quote_spanned! {adopted(taken).span()=>
        let __ports = (&__y.#sent, &__x.#taken);
        __joins::<#(#names,)* _, _, _, _>(__ports)
    };
    let check = quote! {
        type __Ends<'a> = #rt::Option<(&'a mut #sender, &'a mut #receiver)>;
        use #rt::{Some as __Some, joins as __joins};
        const fn __check<#(#parameters),*>(__ends: __Ends<'_>) {
            if let __Some((__y, __x)) = __ends {
                #call;
            }
        }
        type __IfJoined<__T> = #rt::Checked<{ __check::<#(#units),*>(#rt::None); true }, __T>;
    };
    Checked { check, value: quote!(#rt::identity::<__IfJoined<_>>(#ports)) }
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
        let ports = signature.ports_type(direction.opposite());
        let if_direction = direction_alias(direction);
        let gated = signature.interface.as_ref().map(|_| quote!(#if_direction<#ports>));
        return Some(gated.unwrap_or(ports)).filter(is_fixed);
    };
    let member = &network.components[position].member;
    let root = &signature.rt.root;
    let if_model = model_alias(position);
    let if_direction = direction_alias(direction);
    let ports = direction.plural();
    Some(quote!(#if_direction<<#if_model<#member> as #root::Model>::#ports>)).filter(is_fixed)
}
