//! `Atomic::discard_warm_up`, from the fields that `#[statistics]` names.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::Member;
use syn::spanned::Spanned;

use super::expand::Method;
use crate::tokens::local;

pub fn method(method: &Method) -> TokenStream {
    let Method { rules, signature, this, .. } = method;
    let (rt, time, now) = (&signature.rt, &signature.time, local("now"));
    let discard = |member: &Member, statistic: TokenStream| {
        let rt = rt.at(member.span());
        quote_spanned!(member.span()=> #rt::discard(#statistic, #now);)
    };
    let of_host = rules
        .statistics
        .iter()
        .map(|member| discard(member, quote_spanned!(member.span()=> &mut #this.#member)));
    let of_states = rules.states.iter().flat_map(|state| {
        state.statistics.iter().map(|member| {
            let field = Ident::new("__field", member.span());
            let (variant, state) = (method.variant(&state.ident), method.reference(quote!(&mut)));
            let discard = discard(member, quote!(#field));
            quote! {
                #[allow(irrefutable_let_patterns)]
                if let #variant { #member: #field, .. } = #state { #discard }
            }
        })
    });
    let body: TokenStream = of_host.chain(of_states).collect();
    if body.is_empty() {
        return body;
    }
    quote!(fn discard_warm_up(&mut #this, #now: #time) { #body })
}
