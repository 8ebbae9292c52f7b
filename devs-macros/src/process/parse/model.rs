//! Takes the `async fn`s and our attributes out of the `impl`.

use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, FnArg, Ident, ImplItem, ImplItemFn, ItemImpl, Member, ReceiverKind, ReturnType,
    Token, Type,
};

use crate::process::syntax::{Model, Process};
use crate::shared::attributes::{self, Key};
use crate::shared::cfg;
use crate::shared::errors::Errors;
use crate::shared::runtime::Runtime;
use crate::shared::signature::{Signature, Subject};
use crate::shared::tokens::bare_type;

/// What stands in the parentheses of `#[processes(..)]`.
#[derive(Default)]
pub(in crate::process) struct Arguments {
    pub rt: Runtime,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if input.is_empty() {
            Ok(Self::default())
        } else if Runtime::is_next(input) {
            Ok(Self { rt: Runtime::parse(input)? })
        } else {
            Err(input.error("`#[processes]` takes nothing but `crate = path`"))
        }
    }
}

pub(in crate::process) fn model(
    item: &mut ItemImpl,
    rt: Runtime,
    errors: &mut Errors,
) -> Option<(Signature, Model)> {
    let Type::Path(path) = bare_type(&item.self_ty) else {
        errors.add(&item.self_ty, "processes share a struct; write its name here");
        return None;
    };
    let subject = Subject {
        ident: path.path.segments.last()?.ident.clone(),
        ty: (*item.self_ty).clone(),
        generics: item.generics.clone(),
        is_item: false,
    };
    let mut interface = None;
    for attribute in item.attrs.extract_if(.., |attribute| attribute.path().is_ident("implements"))
    {
        attributes::set_once(
            &mut interface,
            errors.keep(attribute.parse_args()),
            &attribute,
            errors,
        );
    }
    let (signature, lists) = Signature::take(
        &mut item.attrs,
        &[Key::Statistics, Key::IndependentOf, Key::Quantities],
        subject,
        rt,
        errors,
    );
    let statistics = lists.iter().flat_map(|(_, list)| list_of::<Member>(list, errors)).collect();

    let mut processes = Vec::new();
    for mut member in std::mem::take(&mut item.items) {
        if let ImplItem::Fn(function) = &mut member {
            if function.sig.asyncness.is_some() {
                if !cfg::is_disabled(&function.attrs) {
                    processes.push(process(function, errors));
                }
                continue;
            }
            let (is_initial, on) = take_starts(&mut function.attrs, errors);
            if is_initial || !on.is_empty() {
                errors.add(function.sig.fn_token, "a process is an `async fn`");
            }
        }
        item.items.push(member);
    }
    Some((signature, Model { processes, statistics, interface }))
}

fn process(function: &mut ImplItemFn, errors: &mut Errors) -> Process {
    let (is_initial, on) = take_starts(&mut function.attrs, errors);
    DropDisabled.visit_block_mut(&mut function.block);
    let signature = &function.sig;
    if !signature.generics.params.is_empty() {
        errors.add(
            &signature.generics,
            "a process cannot be generic; put the parameters on the `impl`",
        );
    }
    let receiver = signature.receiver();
    if !receiver
        .is_some_and(|receiver| matches!(receiver.kind, ReceiverKind::Reference(.., Some(_))))
    {
        errors.add(&signature.ident, "the first parameter of a process is `&mut self`");
    }
    let parameters = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(parameter) if !cfg::is_disabled(&parameter.attrs) => Some(parameter.clone()),
        _ => None,
    });
    let output = match &signature.output {
        ReturnType::Type(_, ty) if !matches!(&**ty, Type::Tuple(unit) if unit.elems.is_empty()) => {
            Some((**ty).clone())
        }
        _ => None,
    };
    Process {
        attributes: function.attrs.clone(),
        ident: signature.ident.clone(),
        this: receiver.map(|receiver| receiver.self_token).unwrap_or_default(),
        parameters: parameters.collect(),
        output,
        body: function.block.clone(),
        is_initial,
        on,
    }
}

/// Takes `#[initial]` and each `#[on(port)]`.
fn take_starts(attributes: &mut Vec<Attribute>, errors: &mut Errors) -> (bool, Vec<Ident>) {
    let on = attributes.extract_if(.., |attribute| attribute.path().is_ident("on"));
    let on = on.flat_map(|attribute| list_of(&attribute, errors)).collect();
    let initial = attributes::take(attributes, &[Key::Initial], errors);
    for (_, attribute) in &initial {
        if attribute.meta.require_path_only().is_err() {
            errors.add(&attribute.meta, "on a process, `#[initial]` takes no arguments");
        }
    }
    (!initial.is_empty(), on)
}

fn list_of<T: Parse>(attribute: &Attribute, errors: &mut Errors) -> Punctuated<T, Token![,]> {
    errors.keep(attribute.parse_args_with(Punctuated::parse_terminated)).unwrap_or_default()
}

/// Removes the statements and arms that a `cfg` leaves out, since they may hold waits.
struct DropDisabled;

impl VisitMut for DropDisabled {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let attributes = |input: ParseStream| {
            let attributes = Attribute::parse_outer(input)?;
            input.parse::<proc_macro2::TokenStream>().map(|_| attributes)
        };
        block.stmts.retain(|statement| {
            let attributes = attributes.parse2(quote::quote!(#statement));
            !attributes.is_ok_and(|attributes| cfg::is_disabled(&attributes))
        });
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_match_mut(&mut self, expr: &mut syn::ExprMatch) {
        expr.arms.retain(|arm| !cfg::is_disabled(&arm.attrs));
        visit_mut::visit_expr_match_mut(self, expr);
    }
}
