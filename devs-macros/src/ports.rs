//! The port declarations of one direction, and the struct that they become.

use indexmap::IndexMap;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Generics, Ident, Lit, Token, Type};

use crate::attributes::{self, Key};
use crate::errors::Errors;
use crate::runtime::Runtime;
use crate::tokens::{bare_expr, name, text};
use crate::{cfg, generics};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Input,
    Output,
}

impl Direction {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Input => Self::Output,
            Self::Output => Self::Input,
        }
    }

    /// The name of the associated type of `Model`, and the end of the name of the struct.
    pub(crate) fn plural(self) -> Ident {
        match self {
            Self::Input => format_ident!("Inputs"),
            Self::Output => format_ident!("Outputs"),
        }
    }
}

pub(crate) struct Port {
    attributes: Vec<Attribute>,
    pub ident: Ident,
    pub message: Type,
    reserve: Option<Expr>,
}

impl Parse for Port {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let ident = parse_name(input)?;
        if !input.peek(Token![:]) {
            let advice =
                format!("give the port a message type, as in `{ident}: Job` or `{ident}: ()`");
            return Err(syn::Error::new(ident.span(), advice));
        }
        input.parse::<Token![:]>()?;
        Ok(Self { attributes, ident, message: input.parse()?, reserve: None })
    }
}

/// The name of a port.
pub(crate) fn parse_name(input: ParseStream) -> syn::Result<Ident> {
    if input.peek(Token![in]) {
        return Err(input.error("`in` is a keyword; as the name of a port, write `r#in`"));
    }
    input
        .parse()
        .map_err(|error: syn::Error| syn::Error::new(error.span(), "expected the name of a port"))
}

/// What stands in the parentheses after a port, if anything does.
pub(crate) fn payload<T>(
    input: ParseStream,
    parse: fn(ParseStream) -> syn::Result<T>,
) -> syn::Result<Option<T>> {
    if !input.peek(syn::token::Paren) {
        return Ok(None);
    }
    let content;
    syn::parenthesized!(content in input);
    if content.is_empty() {
        return Ok(None);
    }
    let payload = parse(&content)?;
    if !content.is_empty() {
        return Err(
            content.error("a port carries one value; for several, use a tuple: `port((a, b))`")
        );
    }
    Ok(Some(payload))
}

pub(crate) struct Ports {
    direction: Direction,
    pub by_name: IndexMap<String, Port>,
}

impl Ports {
    pub(crate) fn new(direction: Direction) -> Self {
        Self { direction, by_name: IndexMap::new() }
    }

    /// Adds the ports of an `inputs` or `outputs` attribute. Returns whether it could be read.
    pub(crate) fn declare(&mut self, attribute: &Attribute, errors: &mut Errors) -> bool {
        let ports = attribute.parse_args_with(Punctuated::<Port, Token![,]>::parse_terminated);
        let Some(ports) = errors.keep(ports) else { return false };
        for mut port in ports.into_iter().filter(|port| !cfg::is_disabled(&port.attributes)) {
            for (_, attribute) in attributes::take(&mut port.attributes, &[Key::Reserve], errors) {
                let reserve = errors.keep(attribute.parse_args().and_then(check_reserve));
                attributes::set_once(&mut port.reserve, reserve, &attribute, errors);
            }
            if let Some(first) = self.by_name.get(&name(&port.ident)) {
                let (noun, line) = (self.direction.noun(), first.ident.span().start().line);
                let message = format!(
                    "the {noun} port `{}` is declared twice, first on line {line}; rename or remove one",
                    port.ident
                );
                errors.add(&port.ident, message);
            } else {
                self.by_name.insert(name(&port.ident), port);
            }
        }
        true
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Port> + Clone {
        self.by_name.values()
    }

    fn generics(&self, model: &Generics) -> Generics {
        let types = self.iter().map(|Port { message, reserve, .. }| quote!(#message, #reserve,));
        generics::used_by(&types.collect(), model)
    }

    fn struct_name(&self, model: &Ident) -> Ident {
        format_ident!("{}{}", model.unraw(), self.direction.plural(), span = Span::call_site())
    }

    /// The struct as a type, inside an `impl` for the model.
    pub(crate) fn ty(&self, model: &Ident, generics: &Generics) -> TokenStream {
        let (name, generics) = (self.struct_name(model), self.generics(generics));
        let (_, arguments, _) = generics.split_for_impl();
        quote!(#name #arguments)
    }

    /// The bounds that make a generic message type a message.
    pub(crate) fn bounds(&self, generics: &Generics, rt: &Runtime) -> Vec<syn::WherePredicate> {
        let root = &rt.root;
        let messages = self.iter().map(|port| &port.message);
        let generic = messages.filter(|message| generics::uses_any(message, generics));
        generic.map(|message| syn::parse_quote!(#message: #root::Message)).collect()
    }

    /// The struct and its impls.
    pub(crate) fn expand(&self, model: &Ident, generics: &Generics, rt: &Runtime) -> TokenStream {
        let root = &rt.root;
        let ident = self.struct_name(model);
        let generics = self.generics(generics);
        let (parameters, arguments, unbounded) = generics.split_for_impl();
        let mut bounded = generics.clone();
        bounded.make_where_clause().predicates.extend(self.bounds(&generics, rt));
        let bounded = bounded.where_clause;

        let fields = self.iter().map(|port| port.field(self.direction, rt));
        let names: Vec<_> = self.iter().map(|port| &port.ident).collect();
        let indices = 0..names.len();
        let handlings: Vec<_> =
            (0..names.len()).map(|index| format_ident!("__PORT_{index}")).collect();
        let constants = self.iter().zip(&handlings).map(|(port, name)| port.handling(name, rt));
        let rows = self.iter().map(|port| port.row(rt));
        let marker = (!generics.params.is_empty()).then(|| generics::marker(&generics, rt));
        let marked = marker.as_ref().map(|_| quote!(__marker: #rt::PhantomData,));
        let marker = marker.map(|marker| quote!(__marker: #marker,));
        let summary = format!("The {} ports of `{}`.", self.direction.noun(), name(model));
        let debug_name = ident.to_string();
        let private_payloads =
            (!names.is_empty()).then(|| quote!(#[allow(private_interfaces, private_bounds)]));

        quote! {
            #[doc = #summary]
            #private_payloads
            #[non_exhaustive]
            pub struct #ident #generics #unbounded {
                #(#fields,)*
                #marker
            }

            impl #parameters #ident #arguments #bounded {
                #(#constants)*
            }

            #private_payloads
            impl #parameters #ident #arguments #unbounded {
                /// Ports without messages.
                #[inline]
                #[must_use]
                pub const fn new() -> Self {
                    Self {
                        #(#names: #root::Port::new(),)*
                        #marked
                    }
                }
            }

            #[automatically_derived]
            impl #parameters #rt::Default for #ident #arguments #unbounded {
                #[inline]
                fn default() -> Self {
                    Self::new()
                }
            }

            #[automatically_derived]
            impl #parameters #rt::Clone for #ident #arguments #bounded {
                fn clone(&self) -> Self {
                    Self {
                        #(#names: (Self::#handlings.clone)(&self.#names),)*
                        #marked
                    }
                }
            }

            #[automatically_derived]
            impl #parameters #rt::fmt::Debug for #ident #arguments #bounded {
                fn fmt(&self, __formatter: &mut #rt::fmt::Formatter<'_>) -> #rt::fmt::Result {
                    #rt::debug_ports(#debug_name, self, __formatter)
                }
            }

            #[automatically_derived]
            impl #parameters #root::Ports for #ident #arguments #bounded {
                #[inline]
                fn is_empty(&self) -> #rt::bool {
                    true #(&& self.#names.is_empty())*
                }

                #[inline]
                fn clear(&mut self) {
                    #(self.#names.clear();)*
                }
            }

            #[automatically_derived]
            impl #parameters #rt::PortSet for #ident #arguments #bounded {
                const TABLE: &'static [#root::info::PortInfo] = &[#(#rows),*];

                #[inline]
                fn has_spilled(&self) -> #rt::bool {
                    false #(|| #rt::has_spilled(&self.#names))*
                }

                #[inline]
                fn swap_spill(&mut self, __other: &mut Self) {
                    #(#rt::swap_spill(&mut self.#names, &mut __other.#names);)*
                }

                #[inline]
                fn port(&self, __index: #rt::usize) -> #rt::Option<&dyn #rt::AnyPort> {
                    match __index {
                        #(#indices => #rt::Some((Self::#handlings.erase)(&self.#names)),)*
                        _ => #rt::None,
                    }
                }
            }
        }
    }
}

fn check_reserve(reserve: Expr) -> syn::Result<Expr> {
    match bare_expr(&reserve) {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(count), .. }) if count.base10_digits() == "0" => {
            Err(syn::Error::new_spanned(count, "a port reserves room for at least one message"))
        }
        _ => Ok(reserve),
    }
}

impl Port {
    fn reserve(&self) -> TokenStream {
        self.reserve.as_ref().map_or(quote!(1), ToTokens::to_token_stream)
    }

    fn field(&self, direction: Direction, rt: &Runtime) -> TokenStream {
        let Self { attributes, ident, message, .. } = self;
        let (root, reserve) = (&rt.root, self.reserve());
        let documented = attributes.iter().any(|attribute| attribute.path().is_ident("doc"));
        let summary = format!("The {} port `{}`.", direction.noun(), name(ident));
        let doc = (!documented).then(|| quote!(#[doc = #summary]));
        quote!(#doc #(#attributes)* pub #ident: #root::Port<#message, { #reserve }>)
    }

    /// A constant that is the one place where a missing `Clone` or `Debug` shows.
    fn handling(&self, constant: &Ident, rt: &Runtime) -> TokenStream {
        let (message, reserve) = (&self.message, self.reserve());
        quote!(const #constant: #rt::Handling<#message, { #reserve }> = #rt::handling::<#message, _>();)
    }

    fn row(&self, rt: &Runtime) -> TokenStream {
        let (name, message, reserve) = (name(&self.ident), text(&self.message), self.reserve());
        quote!(#rt::rows::port(#name, #message, #reserve))
    }
}
