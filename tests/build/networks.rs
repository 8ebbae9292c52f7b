//! The reference networks as `coupled!` source, so that they go through the real macros.

#[path = "../reference/network.rs"]
mod network;

use network::{Coupling, Formalism, Node};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// A test for each network.
pub(crate) fn source() -> TokenStream {
    let tests = network::all().into_iter().enumerate().map(|(line, network)| {
        let name = format_ident!("{}", network.name);
        let mut models = Vec::new();
        let root = declare(&network.model, &mut models);
        let formalism = match network.formalism {
            Formalism::Classic => quote!(devs_core::Classic),
            Formalism::Parallel => quote!(devs_core::Parallel),
        };
        quote! {
            #[test]
            fn #name() {
                #(#models)*
                agrees::<#root>(#line, #formalism);
            }
        }
    });
    tests.collect()
}

/// Adds the types that `node` needs to `models`, and returns the name of its own.
fn declare(node: &Node, models: &mut Vec<TokenStream>) -> Ident {
    let Node::Coupled { components, couplings, select } = node else {
        return format_ident!("Phased");
    };
    let names: Vec<_> = components.keys().collect();
    let fields: Vec<_> = names.iter().map(|name| format_ident!("{name}")).collect();
    let types: Vec<_> = components.values().map(|node| declare(node, models)).collect();
    let arrows = couplings.iter().map(arrow);
    let select = select.iter().map(|name| format_ident!("{name}"));
    let ident = format_ident!("Coupled{}", models.len());
    models.push(quote! {
        coupled! {
            #[inputs(x0: u32, x1: u32)]
            #[outputs(y0: u32, y1: u32)]
            #[derive(Debug)]
            struct #ident { #(#fields: #types),* }
            couplings { #(#arrows)* }
            select { #(#select),* }
        }

        impl Build for #ident {
            fn build(site: &Site) -> Self {
                Self { #(#fields: site.component(#names)),* }
            }
        }
    });
    ident
}

fn arrow(Coupling { from, to, z }: &Coupling) -> TokenStream {
    let [from, to] = [from, to].map(|end| {
        let words = end.split('.').map(|word| format_ident!("{word}"));
        quote!(#(#words).*)
    });
    match z {
        Some([a, b]) => quote!(#from(v) -> #to(translate(v, #a, #b));),
        None => quote!(#from -> #to;),
    }
}
