//! What every model has: a name, generics, ports and a time base.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Generics, Ident, Type, WherePredicate, parse_quote};

use crate::attributes::{self, Key};
use crate::errors::{Errors, advice};
use crate::generics::uses_any;
use crate::ports::{Direction, Ports};
use crate::runtime::Runtime;
use crate::tokens::{mention, name, text};
use crate::verdict::{self, Requirement};

pub(crate) struct Signature {
    pub rt: Runtime,
    /// The name of the model's type.
    pub ident: Ident,
    /// That type, with its arguments.
    pub ty: Type,
    pub generics: Generics,
    pub time: Type,
    /// The interface that has the ports and the time base, in place of the model itself.
    pub interface: Option<Type>,
    inputs: Ports,
    outputs: Ports,
    /// Whether a port may be missing only because its declaration has a mistake.
    incomplete: bool,
    pub allowances: Vec<Attribute>,
    /// Whether the model may lack `Debug`, and the compiler can be asked.
    doubts_debug: bool,
    /// Bounds that the model has besides those of its type and ports.
    required: Vec<WherePredicate>,
}

/// The type that is the model.
pub(crate) struct Subject {
    pub ident: Ident,
    pub ty: Type,
    pub generics: Generics,
    /// Whether it is the item under the macro, and not a host.
    pub is_item: bool,
}

impl Subject {
    pub(crate) fn of_item(ident: &Ident, generics: &Generics) -> Self {
        let (_, arguments, _) = generics.split_for_impl();
        let path = syn::parse2(quote!(#ident #arguments));
        // Only a name that is no type's, such as `_`, fails, and the compiler reports that.
        let ty = path.unwrap_or_else(|_| Type::Verbatim(ident.to_token_stream()));
        Self { ident: ident.clone(), ty, generics: generics.clone(), is_item: true }
    }
}

impl Signature {
    /// Takes the signature's attributes off an item, and returns those among `others` as well.
    pub(crate) fn take(
        attributes: &mut Vec<Attribute>,
        others: &[Key],
        Subject { ident, ty, generics, is_item }: Subject,
        rt: Runtime,
        errors: &mut Errors,
    ) -> (Self, Vec<(Key, Attribute)>) {
        let before = errors.len();
        let taken = attributes::take(attributes, &[&Key::SIGNATURE, others].concat(), errors);
        let mut incomplete = errors.len() > before;
        let (mut inputs, mut outputs) =
            (Ports::new(Direction::Input), Ports::new(Direction::Output));
        let (mut time, mut rest) = (None, Vec::new());
        let (mut interface, own) = (None, [Key::Inputs, Key::Outputs, Key::Time]);
        let implements = taken.iter().any(|(key, _)| *key == Key::Implements);
        for (key, attribute) in taken {
            match key {
                _ if implements && own.contains(&key) => errors.add(
                    attribute.path(),
                    "the ports and the time base come from the interface; declare this there, or drop `implements`",
                ),
                Key::Implements => {
                    let named = errors.keep(attribute.parse_args());
                    incomplete = true;
                    attributes::set_once(&mut interface, named, &attribute, errors);
                }
                Key::Inputs => incomplete |= !inputs.declare(&attribute, errors),
                Key::Outputs => incomplete |= !outputs.declare(&attribute, errors),
                Key::Time => {
                    let base = errors.keep(attribute.parse_args().and_then(check_time));
                    attributes::set_once(&mut time, base, &attribute, errors);
                }
                _ => rest.push((key, attribute)),
            }
        }
        let time = time.unwrap_or_else(|| parse_quote!(#rt::f64));
        let allowances = attributes::allowances(attributes);
        let mut signature = Self {
            rt,
            ident,
            ty,
            generics,
            time,
            interface: None,
            inputs,
            outputs,
            incomplete,
            allowances,
            required: Vec::new(),
            doubts_debug: false,
        };
        signature.doubts_debug =
            is_item && signature.generics.params.is_empty() && !derives_debug(attributes);
        interface.into_iter().for_each(|interface| signature.adopt(interface));
        (signature, rest)
    }

    /// Takes the ports and the time base from `interface`.
    pub(crate) fn adopt(&mut self, interface: Type) {
        self.interface = Some(interface);
        let interface = self.as_interface();
        self.time = parse_quote!(#interface::Time);
    }

    fn as_interface(&self) -> Option<TokenStream> {
        let (interface, root) = (self.interface.as_ref()?, &self.rt.root);
        Some(if self.has_fixed_interface() {
            quote!(<__IfInterface<#interface> as #root::Interface>)
        } else {
            quote!(<#interface as #root::Interface>)
        })
    }

    fn has_fixed_interface(&self) -> bool {
        self.interface.as_ref().is_some_and(|interface| !uses_any(interface, &self.generics))
    }

    /// `items` in a scope of their own, with whatever the model's interface needs.
    pub(crate) fn scoped(&self, items: TokenStream) -> TokenStream {
        let (rt, root) = (&self.rt, &self.rt.root);
        let shared = self.interface.as_ref().map(|interface| {
            if !self.has_fixed_interface() {
                let implements = self.implement(quote!(#root::Implements<#interface>));
                return quote!(#implements {});
            }
            let otherwise = format!(
                "`{}` is not an interface; declare one as `#[interface] #[inputs(...)] #[outputs(...)] struct Name;`",
                text(interface)
            );
            let requirement = Requirement { holds: quote!(#rt::Probe::<#interface>::IS_INTERFACE), otherwise };
            let alias = verdict::alias(quote!(__IfInterface), [requirement], interface, rt);
            let implements = self.implement(quote!(#root::Implements<__IfInterface<#interface>>));
            quote!(#alias #implements {})
        });
        let debug = self.doubts_debug.then(|| {
            let (ident, ty) = (&self.ident, &self.ty);
            let otherwise = format!("a trace prints a model's state, so `{ident}` must be `Debug`; add `#[derive(Debug)]`");
            let requirement = Requirement { holds: quote!(#rt::Probe::<#ty>::IS_DEBUG), otherwise };
            verdict::alias(quote!(__IfDebug), [requirement], ident, rt)
        });
        quote!(const _: () = { #debug #shared #items };)
    }

    /// An item, and the model's own `ports` by way of it, unless its interface has `port` only in the
    /// other direction. For ports that the model declares itself there is [`Self::check_port`].
    pub(crate) fn facing(
        &self,
        ports: TokenStream,
        port: &Ident,
        direction: Direction,
    ) -> (TokenStream, TokenStream) {
        let Some(interface) = self.interface.as_ref().filter(|_| self.has_fixed_interface()) else {
            return (TokenStream::new(), ports);
        };
        let rt = &self.rt;
        let names = [direction, direction.opposite()].map(|way| {
            let ports = self.ports_type(way);
            quote!(#rt::Names::of::<#ports>())
        });
        let (is, needed) = (direction.opposite().noun(), direction.noun());
        let otherwise =
            format!("`{port}` is an {is} of `{}`, but an {needed} is needed here", text(interface));
        verdict::facing(
            ports,
            port,
            &verdict::if_facing(direction.opposite()),
            names,
            otherwise,
            rt,
        )
    }

    pub(crate) fn ports(&self, direction: Direction) -> &Ports {
        match direction {
            Direction::Input => &self.inputs,
            Direction::Output => &self.outputs,
        }
    }

    /// Reports `port` unless the model has it in `direction`. `rule` says why it has to.
    pub(crate) fn check_port(
        &self,
        port: &Ident,
        direction: Direction,
        rule: &str,
        errors: &mut Errors,
    ) {
        let (wanted, known) = (name(port), &self.ports(direction).by_name);
        if self.incomplete || known.contains_key(&wanted) {
            return;
        }
        let (noun, model) = (direction.noun(), &self.ident);
        if self.ports(direction.opposite()).by_name.contains_key(&wanted) {
            let opposite = direction.opposite().noun();
            errors.add(port, format!("`{port}` is an {opposite} of `{model}`, but {rule}"));
        } else {
            let advice = advice(&wanted, &format!("{noun}s"), known.keys());
            errors.add(port, format!("`{model}` has no {noun} port `{port}`; {advice}"));
        }
    }

    /// The generics, with what the ports and the time base need of them.
    pub(crate) fn generics_of_ports(&self) -> Generics {
        let (mut generics, rt, time, root) =
            (self.generics.clone(), &self.rt, &self.time, &self.rt.root);
        let predicates = &mut generics.make_where_clause().predicates;
        if self.interface.is_none() && uses_any(time, &self.generics) {
            predicates.push(parse_quote!(#time: #root::Time));
        }
        predicates.extend(self.inputs.bounds(&self.generics, rt));
        predicates.extend(self.outputs.bounds(&self.generics, rt));
        generics
    }

    /// The generics, with what every model needs of them.
    pub(crate) fn bounded_generics(&self) -> Generics {
        let (mut generics, rt, ty) = (self.generics_of_ports(), &self.rt, &self.ty);
        if !generics.params.is_empty() {
            generics.make_where_clause().predicates.push(parse_quote!(#ty: #rt::fmt::Debug));
        }
        if self.doubts_debug {
            // If the check fails, the compiler takes this bound for proof that the model is `Debug`.
            generics
                .make_where_clause()
                .predicates
                .push(parse_quote!(__IfDebug<#ty>: #rt::fmt::Debug));
        }
        generics.make_where_clause().predicates.extend(self.required.iter().cloned());
        generics
    }

    pub(crate) fn require(&mut self, bounds: Vec<WherePredicate>) {
        self.required.extend(bounds);
    }

    /// `impl Trait for Model`, up to the opening brace.
    pub(crate) fn implement(&self, which: TokenStream) -> TokenStream {
        let (generics, ty, allowances) = (self.bounded_generics(), &self.ty, &self.allowances);
        let (parameters, _, bounds) = generics.split_for_impl();
        quote!(#(#allowances)* impl #parameters #which for #ty #bounds)
    }

    /// The struct of the ports in `direction`, as a type.
    pub(crate) fn ports_type(&self, direction: Direction) -> TokenStream {
        let plural = direction.plural();
        let shared = self.as_interface().map(|interface| quote!(#interface::#plural));
        shared.unwrap_or_else(|| self.ports(direction).ty(&self.ident, &self.generics))
    }

    /// The types of `Atomic`'s methods. They avoid `Self::`, which would repeat the error of a model
    /// that is not `Debug`.
    pub(crate) fn clock_and_deadline(&self) -> [TokenStream; 2] {
        let (root, time) = (&self.rt.root, &self.time);
        [quote!(#root::Clock<#time>), quote!(#root::Deadline<#time>)]
    }

    pub(crate) fn port_structs(&self) -> TokenStream {
        let Self { rt, ident, generics, inputs, outputs, .. } = self;
        let own = [inputs, outputs].into_iter().filter(|_| self.interface.is_none());
        own.map(|ports| ports.expand(ident, generics, rt)).collect()
    }

    /// `Model` and its hidden supertrait, whose body is `protocol`. `kind` is the table's.
    pub(crate) fn model_impl(&self, protocol: TokenStream, kind: TokenStream) -> TokenStream {
        let Self { rt, ident, time, .. } = self;
        let root = &rt.root;
        let [inputs, outputs] =
            [Direction::Input, Direction::Output].map(|way| self.ports_type(way));
        let (name, root_name) = (name(ident), name(ident).to_snake_case());
        let impl_protocol = self.implement(quote!(#rt::HasEngine));
        let impl_model = self.implement(quote!(#root::Model));
        let time = quote_spanned!(time.span()=> type Time = #time;);
        quote! {
            #impl_protocol { #protocol }

            #impl_model {
                #time
                type Inputs = #inputs;
                type Outputs = #outputs;

                fn info() -> &'static #root::info::ModelInfo {
                    const { &#rt::rows::model::<Self>(#name, #root_name, #kind) }
                }
            }
        }
    }

    /// A passive model with the right ports. It stands in after a mistake, so that code which uses
    /// the model has no errors of its own.
    pub(crate) fn stand_in(&self) -> TokenStream {
        let root = &self.rt.root;
        let (manual, atomic) = (self.manual_impl(), self.implement(quote!(#root::Atomic)));
        quote!(#manual #atomic {})
    }

    /// `Model` for a type whose `Atomic` is written elsewhere.
    pub(crate) fn manual_impl(&self) -> TokenStream {
        let (rt, root) = (&self.rt, &self.rt.root);
        let (ident, ty, kind) = (&self.ident, &self.ty, quote!(#root::info::ModelKind::Manual));
        if !self.generics.params.is_empty() {
            return self.model_impl(quote!(type Engine = #rt::AtomicSimulator;), kind);
        }
        let otherwise = format!(
            "`{ident}` has ports but no behaviour; write `impl Atomic for {ident}`, or make it an \
             enum with rules"
        );
        let requirement = Requirement { holds: quote!(#rt::Probe::<#ty>::IS_ATOMIC), otherwise };
        let alias = verdict::alias(quote!(__IfAtomic), [requirement], ident, rt);
        let model = self.model_impl(quote!(type Engine = __IfAtomic<#rt::AtomicSimulator>;), kind);
        quote!(#alias #model)
    }
}

fn check_time(time: Type) -> syn::Result<Type> {
    const OTHER_NUMBERS: [&str; 13] = [
        "f32", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128",
        "usize",
    ];
    let written = text(&time);
    if OTHER_NUMBERS.contains(&written.as_str()) {
        let message =
            format!("`{written}` is not a time base; write `Ticks` for whole times, or `f64`");
        return Err(syn::Error::new_spanned(time, message));
    }
    Ok(time)
}

fn derives_debug(attributes: &[Attribute]) -> bool {
    attributes
        .iter()
        .any(|attribute| mention(attribute, "derive").and(mention(attribute, "Debug")).is_some())
}
