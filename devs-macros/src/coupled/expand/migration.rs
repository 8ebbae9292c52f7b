//! `self.pool.detach(..)` and `self.pool.attach(..)`. They move timers, which lie in the pool's part,
//! so each becomes a call of a hidden method that is given that part too.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::scope::part_field;
use crate::coupled::syntax::Network;
use crate::shared::tokens::{local, mention};

const METHODS: [&str; 2] = ["attach", "detach"];

/// `code` with those calls rewritten. It works on tokens, so as to see into macro calls.
pub(super) fn pass_parts(code: TokenStream, network: &Network) -> TokenStream {
    let mut rewritten = Vec::new();
    for token in code {
        let TokenTree::Group(group) = &token else {
            rewritten.push(token);
            continue;
        };
        let pool = called_pool(&rewritten, network)
            .filter(|_| group.delimiter() == Delimiter::Parenthesis);
        // A group that is built anew loses what the compiler knows of it, so spare the others.
        if pool.is_none() && METHODS.iter().all(|method| mention(group, method).is_none()) {
            rewritten.push(token);
            continue;
        }
        let mut content = pass_parts(group.stream(), network);
        if let (Some(position), Some(TokenTree::Ident(method))) = (pool, rewritten.last_mut()) {
            let parts = local("parts");
            let part = part_field(position);
            *method = format_ident!("__{}", *method, span = method.span());
            content = quote!(&mut #parts.#part, #content);
        }
        let mut rebuilt = Group::new(group.delimiter(), content);
        rebuilt.set_span(group.span());
        rewritten.push(rebuilt.into());
    }
    rewritten.into_iter().collect()
}

/// The position of `pool`, if `tokens` end in `self.pool.attach` or `self.pool.detach`.
fn called_pool(tokens: &[TokenTree], network: &Network) -> Option<usize> {
    use TokenTree::{Ident, Punct};
    let [.., Ident(this), Punct(_), Ident(field), Punct(dot), Ident(method)] = tokens else {
        return None;
    };
    let is_call =
        this == "self" && dot.as_char() == '.' && METHODS.iter().any(|name| method == name);
    network.position(field).filter(|&position| is_call && network.components[position].is_pool)
}
