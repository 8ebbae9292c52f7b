//! Models at the stated limits, made of `Relay`s.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// `Level1` around a relay, `Level2` around that, and so on.
pub(crate) fn levels(count: usize) -> TokenStream {
    let levels = (1..=count).map(|level| {
        let outer = format_ident!("Level{level}");
        let inner =
            if level == 1 { format_ident!("Relay") } else { format_ident!("Level{}", level - 1) };
        quote! {
            coupled! {
                #[inputs(input: u32)]
                #[outputs(out: u32)]
                #[derive(Debug, Default)]
                struct #outer { inner: #inner }
                couplings { self.input -> inner.input; inner.out -> self.out; }
            }
        }
    });
    levels.collect()
}

/// `Wide`, a line of named relays.
pub(crate) fn components(count: usize) -> TokenStream {
    let fields: Vec<_> = (0..count).map(|index| format_ident!("relay_{index}")).collect();
    let (first, later, last) = (&fields[0], &fields[1..], &fields[count - 1]);
    quote! {
        coupled! {
            #[inputs(input: u32)]
            #[outputs(out: u32)]
            #[derive(Debug, Default)]
            struct Wide { #(#fields: Relay),* }
            couplings {
                self.input -> #first.input;
                #(#fields.out -> #later.input;)*
                #last.out -> self.out;
            }
        }
    }
}

/// `Dial`, which moves on to its next state at each time unit and each input.
pub(crate) fn variants(count: usize) -> TokenStream {
    let variants = (0..count).map(|index| {
        let (this, next) = (format_ident!("At{index}"), format_ident!("At{}", (index + 1) % count));
        quote!(#[ta(1)] #[output(at(#index))] #[internal(#next)] #[external(turn => #next)] #this)
    });
    quote! {
        #[atomic]
        #[inputs(turn: ())]
        #[outputs(at: usize)]
        #[derive(Debug, PartialEq)]
        enum Dial { #(#variants),* }
    }
}

/// `Ring`, whose every state also has an edge back to the first.
pub(crate) fn ring(count: usize) -> TokenStream {
    let variants = (0..count).map(|index| {
        let (this, next) = (format_ident!("At{index}"), format_ident!("At{}", (index + 1) % count));
        quote!(#[ta(1)] #[internal(#next)] #[external(reset => At0)] #this)
    });
    quote! {
        #[atomic]
        #[inputs(reset: ())]
        #[derive(Debug)]
        enum Ring { #(#variants),* }
    }
}
