//! The ways from a `Place` to the resource, store or level in the modeller's struct.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Token;
use syn::spanned::Spanned;

use crate::process::lower::{Stock, Usage, names};
use crate::process::syntax::{Model, Place};
use crate::shared::runtime::Runtime;
use crate::shared::signature::Signature;
use crate::shared::tokens::local;

/// The constants with the number of each row.
pub(super) fn rows(usage: &Usage, rt: &Runtime) -> TokenStream {
    let resources = (0..=u8::MAX).zip(usage.resources.values().map(|row| &row.constant));
    let stocks = (0..=u8::MAX).zip(usage.stocks.values().map(|row| &row.constant));
    resources
        .chain(stocks)
        .map(|(row, constant)| quote!(const #constant: #rt::process::u8 = #row;))
        .collect()
}

pub(super) fn resources(usage: &Usage, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let root = &rt.root;
    let time = &signature.time;
    let this = <Token![self]>::default();
    let [row, place] = [local("row"), local("place")];
    let constants: Vec<_> = usage.resources.values().map(|row| &row.constant).collect();
    let infos = usage.resources.iter().map(|(name, row)| {
        let is_watched = usage.is_watched(&row.place);
        let [is_preempted, is_resized] = [row.is_preempted, row.is_resized];
        quote! {
            #rt::process::PlaceInfo { name: #name, is_preempted: #is_preempted, is_resized: #is_resized, is_watched: #is_watched }
        }
    });
    let counts = usage.resources.values().map(|row| count(&row.place));
    let reach = |function: &str, borrow: TokenStream| -> Vec<TokenStream> {
        let reach_row = |field: &Place| {
            let span = field.span();
            let rt = rt.at(span);
            let function = syn::Ident::new(function, span);
            let path = field.at(this, quote!(#place.index()));
            quote_spanned!(span=> <_ as #rt::process::IsResource<#time>>::#function(&#borrow #path))
        };
        usage.resources.values().map(|row| reach_row(&row.place)).collect()
    };
    let shared = reach("resource", quote!());
    let exclusive = reach("resource_mut", quote!(mut));
    let header = signature.implement(quote!(#rt::process::Resources));
    quote! {
        #header {
            type Time = #time;

            const __RESOURCES: &'static [#rt::process::PlaceInfo] = &[#(#infos),*];

            fn __resource_count(&#this, #row: #rt::process::u8) -> #rt::usize {
                match #row { #(#constants => #counts,)* _ => 0 }
            }

            #[inline]
            fn __resource(&#this, #place: #rt::process::Place) -> &#root::process::Resource<#time> {
                match #place.row() { #(#constants => #shared,)* _ => #rt::unreachable() }
            }

            #[inline]
            fn __resource_mut(&mut #this, #place: #rt::process::Place) -> &mut #root::process::Resource<#time> {
                match #place.row() { #(#constants => #exclusive,)* _ => #rt::unreachable() }
            }
        }
    }
}

/// The methods of `ProcessModel` that reach stores, levels and statistics.
pub(super) fn stocks(model: &Model, usage: &Usage, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let root = &rt.root;
    let this = <Token![self]>::default();
    let [place, index, each, buffers] =
        [local("place"), local("index"), local("each"), names::buffers()];
    let constants: Vec<_> = usage.stocks.values().map(|row| &row.constant).collect();
    let mut counts = Vec::new();
    let mut stocks = Vec::new();
    let mut shown = Vec::new();
    let mut started = Vec::new();
    let mut names = Vec::new();
    for row in usage.stocks.values() {
        match &row.stock {
            Stock::Field(field) => {
                let rt = rt.at(field.span());
                let path = field.at(this, &index);
                let count = count(field);
                let stock = quote_spanned!(field.span()=> #rt::process::Container::stock(&#path));
                started.push(quote!((0..#count).filter(|&#index| #stock.is_started()).count()));
                names.push(signature.rt.optional(Some(field.name())));
                shown.push(stock);
                counts.push(count);
                stocks.push(
                    quote_spanned!(field.span()=> #rt::process::Container::stock_mut(&mut #path)),
                );
            }
            Stock::Port(port) => {
                let inbox = names::inbox(port);
                shown.push(quote!(#rt::process::Container::stock(&#buffers.0.#inbox)));
                names.push(quote!(#rt::None));
                counts.push(quote!(1));
                stocks.push(quote!(#rt::process::Container::stock_mut(&mut #buffers.0.#inbox)));
            }
        }
    }
    let statistics = model.statistics.iter().map(|member| {
        let rt = rt.at(member.span());
        quote_spanned!(member.span()=> #rt::statistic(&mut #this.#member))
    });
    quote! {
        #[inline]
        fn __stock<'__a>(
            &'__a mut #this,
            #buffers: &'__a mut Self::__Buffers,
            #place: #rt::process::Place,
        ) -> &'__a mut #rt::process::Stock {
            let #index = #place.index();
            match #place.row() { #(#constants => #stocks,)* _ => #rt::unreachable() }
        }

        fn __stocks(&mut #this, #buffers: &mut Self::__Buffers, #each: &mut dyn FnMut(&mut #rt::process::Stock)) {
            #(
                for #index in 0..#counts {
                    #each(#root::process::ProcessModel::__stock(#this, #buffers, #rt::process::Place::new(#constants, #index)));
                }
            )*
        }

        fn __show_stocks(&#this, #buffers: &Self::__Buffers, #each: &mut dyn FnMut(#rt::process::StockName, &#rt::process::Stock)) {
            #(for #index in 0..#counts { #each((#names, #index), #shown); })*
        }

        fn __started_stocks(&#this) -> #rt::usize {
            0 #(+ #started)*
        }

        fn __statistics(&mut #this, #each: &mut dyn FnMut(&mut dyn #root::Statistic)) {
            #(#each(#statistics);)*
        }
    }
}

/// How many of its kind a place stands for.
fn count(place: &Place) -> TokenStream {
    let list = place.head(Default::default());
    if place.after_index.is_some() { quote_spanned!(place.span()=> #list.len()) } else { quote!(1) }
}
