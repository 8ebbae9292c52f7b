//! `Atomic::start_at` and `Atomic::discard_warm_up`, from the fields that `#[statistics]` names.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::Member;
use syn::spanned::Spanned;

use super::method::Method;
use crate::atomic::syntax::Rules;
use crate::shared::signature::Signature;
use crate::shared::tokens::local;

pub(super) fn methods(rules: &Rules, signature: &Signature) -> TokenStream {
    let method = &Method::new(rules, signature, TokenStream::new());
    let each = [
        (quote!(start_at), quote!(__start_exactly_at)),
        (quote!(discard_warm_up), quote!(__discard_exactly_at)),
    ];
    each.iter().map(|(of_model, of_statistic)| passing_on(method, of_model, of_statistic)).collect()
}

fn passing_on(method: &Method, of_model: &TokenStream, of_statistic: &TokenStream) -> TokenStream {
    let Method { rules, signature, this, .. } = method;
    let rt = &signature.rt;

    let time = &signature.time;
    let now = local("now");
    let call = |member: &Member, statistic: TokenStream| {
        let rt = rt.at(member.span());
        let checked = quote_spanned!(member.span()=> #rt::statistic(#statistic));
        quote!(#checked.#of_statistic(#rt::Into::into(#now));)
    };
    let of_host = rules
        .statistics
        .iter()
        .map(|member| call(member, quote_spanned!(member.span()=> &mut #this.#member)));
    let of_states = rules.states.iter().flat_map(|state| {
        state.statistics.iter().map(|member| {
            let field = Ident::new("__field", member.span());
            let variant = method.variant(&state.ident);
            let state = method.reference(quote!(&mut));
            let call = call(member, quote!(#field));
            quote! {
                #[allow(irrefutable_let_patterns)]
                if let #variant { #member: #field, .. } = #state { #call }
            }
        })
    });
    let body: TokenStream = of_host.chain(of_states).collect();
    if body.is_empty() {
        return body;
    }
    quote!(fn #of_model(&mut #this, #now: #time) { #body })
}
