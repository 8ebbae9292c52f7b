//! `#[one_of]`: an enum of models that share an interface, as a model itself.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::visit_mut::VisitMut;
use syn::{Fields, Ident, Item, ItemEnum, Token, Type};

use crate::errors::Errors;
use crate::generics::{self, ReplaceSelf, uses_any};
use crate::ports::Direction;
use crate::runtime::{Runtime, force_inline};
use crate::signature::{Signature, Subject};
use crate::tokens::{adopted, name, text};
use crate::verdict::{self, Requirement};
use crate::{attributes, cfg};

struct Arguments {
    interface: Type,
    rt: Runtime,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if input.is_empty() || Runtime::is_next(input) {
            return Err(syn::Error::new(
                input.span(),
                "name the interface that the variants share: `#[one_of(Stage)]`",
            ));
        }
        let interface = input.parse()?;
        let goes_on = input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty();
        Ok(Self {
            interface,
            rt: if goes_on { Runtime::parse(input)? } else { Runtime::default() },
        })
    }
}

struct Variant {
    ident: Ident,
    model: Type,
}

pub(crate) fn expand(arguments: TokenStream, tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(Arguments { interface, rt }) = errors.parse(arguments.clone()) else {
        return quote!(#tokens #errors);
    };
    let root = &rt.root;
    if let Some(calls) = cfg::split(&tokens, |item| quote!(#[#root::one_of(#arguments)] #item)) {
        return calls;
    }
    let mut item = match errors.parse(tokens) {
        Some(Item::Enum(item)) => item,
        other => {
            other.iter().for_each(|item| errors.add(item, "`#[one_of]` goes on an enum of models"));
            return quote!(#other #errors);
        }
    };
    for (_, attribute) in
        attributes::take(&mut item.attrs, &attributes::Key::SIGNATURE, &mut errors)
    {
        errors.add(
            attribute.path(),
            "an enum of models has the ports and time base of its interface; drop this",
        );
    }
    let subject = Subject::of_item(&item.ident, &item.generics);
    let (mut signature, _) = Signature::take(&mut item.attrs, &[], subject, rt, &mut errors);
    signature.adopt(interface);
    let variants = variants(&item, &signature, &mut errors);
    let model = signature.scoped(if errors.is_empty() {
        model(&variants, &signature)
    } else {
        signature.stand_in()
    });
    quote!(#item #errors #model)
}

fn variants(item: &ItemEnum, signature: &Signature, errors: &mut Errors) -> Vec<Variant> {
    if item.variants.is_empty() {
        errors.add(&item.ident, "an enum of models needs at least one; add a variant");
    }
    let enabled = item.variants.iter().filter(|variant| !cfg::is_disabled(&variant.attrs));
    let each = enabled.filter_map(|syn::Variant { ident, fields, .. }| match fields {
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
            let mut model = fields.unnamed[0].ty.clone();
            ReplaceSelf(&signature.ty).visit_type_mut(&mut model);
            Some(Variant { ident: adopted(ident), model })
        }
        _ => {
            errors.add(ident, format!("each variant holds one model, as in `{ident}({ident})`"));
            None
        }
    });
    each.collect()
}

/// The item that checks a variant's model, if one can, and that model's type.
fn checked_type(
    (position, Variant { model, .. }): (usize, &Variant),
    signature: &Signature,
) -> (TokenStream, TokenStream) {
    let Signature { rt, generics, interface, .. } = signature;
    if uses_any(quote!(#model #interface), generics) {
        return (TokenStream::new(), quote!(#model));
    }
    let otherwise = format!(
        "`{}` does not have the interface `{1}`; on the model, write `#[implements({1})]` in place of \
         `inputs`, `outputs` and `time`",
        text(model),
        text(interface)
    );
    let holds = quote!(#rt::Probe::<#model, __IfInterface<#interface>>::IMPLEMENTS);
    let alias = format_ident!("__IfModel{position}");
    (verdict::alias(&alias, [Requirement { holds, otherwise }], model, rt), quote!(#alias<#model>))
}

fn model(variants: &[Variant], signature: &Signature) -> TokenStream {
    let Signature { rt, ty, time, .. } = signature;
    let (root, inline) = (&rt.root, force_inline());
    let mut generics = signature.bounded_generics();
    ReplaceSelf(ty).visit_generics_mut(&mut generics);
    let ((parameters, arguments, bounds), marker) =
        (generics.split_for_impl(), generics::marker(&generics, rt));
    let [inputs, outputs] =
        [Direction::Input, Direction::Output].map(|way| signature.ports_type(way));

    let idents: Vec<_> = variants.iter().map(|variant| &variant.ident).collect();
    let (checks, types): (Vec<_>, Vec<_>) =
        variants.iter().enumerate().map(|variant| checked_type(variant, signature)).unzip();
    let engines: Vec<_> = types
        .iter()
        .map(|ty| quote!(<<#ty as #rt::HasEngine>::Engine as #rt::Engine<#ty>>))
        .collect();
    let dispatch = |method: TokenStream, arguments: TokenStream| {
        quote!(match (__model, __node) {
            #((Self::#idents(__model), __Node::#idents(__node)) => #engines::#method(__model, __node, #arguments),)*
            _ => #rt::Err(#rt::variant_changed()),
        })
    };
    let start = dispatch(quote!(start), quote!(__origin));
    let collect = dispatch(quote!(collect::<__K, __INLINE>), quote!(__y, __now, __cx));
    let transition = dispatch(quote!(transition::<__K, __INLINE>), quote!(__x, __turn, __cx));
    let discard = dispatch(quote!(discard_warm_up), quote!(__now));
    let survey = dispatch(quote!(visit_states), quote!(__next, __survey));

    let names = idents.iter().map(|ident| name(ident));
    let rows = quote!(const { &[#(#rt::rows::component(#names, false, false, <#types as #root::Model>::info)),*] });
    let model = signature.model_impl(
        quote!(
            type Engine = Self;
        ),
        quote!(#rt::rows::one_of(#rows)),
    );
    let engine = signature.implement(quote!(#rt::Engine<Self>));
    quote! {
        #(#checks)*

        #[allow(private_interfaces, clippy::large_enum_variant)]
        pub enum __Node #parameters #bounds {
            #(#idents(#rt::NodeOf<#types>),)*
            __TooDeep(#marker),
        }

        #[automatically_derived]
        impl #parameters #rt::Clone for __Node #arguments #bounds {
            fn clone(&self) -> Self {
                match self {
                    #(Self::#idents(__node) => Self::#idents(#rt::Clone::clone(__node)),)*
                    Self::__TooDeep(__marker) => Self::__TooDeep(*__marker),
                }
            }
        }

        #model

        #engine {
            type Node = __Node #arguments;

            fn present(__model: &Self) -> #rt::Option<&'static #root::info::ModelInfo> {
                match __model { #(Self::#idents(__model) => #engines::present(__model),)* }
            }

            fn node(__model: &Self, __depth: #rt::usize) -> __Node #arguments {
                match __model {
                    _ if __depth > #rt::MAX_DEPTH => __Node::__TooDeep(#rt::PhantomData),
                    #(Self::#idents(__model) => __Node::#idents(#engines::node(__model, __depth)),)*
                }
            }

            fn start(__model: &mut Self, __node: &mut __Node #arguments, __origin: &mut #rt::Initialization<#time>) -> #rt::Result<#time> {
                #start
            }

            #inline
            fn collect<__K: #rt::Context, const __INLINE: #rt::bool>(
                __model: &Self, __node: &mut __Node #arguments, __y: &mut #outputs, __now: #time, __cx: &mut __K,
            ) -> #rt::Result<()> {
                #collect
            }

            #inline
            fn transition<__K: #rt::Context, const __INLINE: #rt::bool>(
                __model: &mut Self, __node: &mut __Node #arguments, __x: &mut #inputs, __turn: #rt::Activation<#time>, __cx: &mut __K,
            ) -> #rt::Result<#time> {
                #transition
            }

            fn discard_warm_up(__model: &mut Self, __node: &mut __Node #arguments, __now: #time) -> #rt::Result<()> {
                #discard
            }

            fn visit_states<__S: #rt::StateVisitor<#time>>(__model: &Self, __node: &__Node #arguments, __next: #time, __survey: &mut __S) -> #rt::Result<()> {
                #survey
            }
        }
    }
}
