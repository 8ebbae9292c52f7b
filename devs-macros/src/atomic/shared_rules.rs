//! `#[external(in A | B: rule)]`: rules that several states share, as those inside one state of a statechart do.

use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Token};

use super::syntax::{External, State};
use crate::shared::errors::{Errors, advice};
use crate::shared::tokens::name;

pub(super) struct SharedRules {
    states: Punctuated<Ident, Token![|]>,
    rules: Punctuated<External, Token![,]>,
}

/// Whether the attribute begins with `in` and a name. A port that is called `in` has none after it.
pub(super) fn names_states(attribute: &Attribute) -> bool {
    let begins_so = |input: ParseStream| {
        let found = input.peek(Token![in]) && input.peek2(Ident);
        input.parse::<proc_macro2::TokenStream>().map(|_| found)
    };
    attribute.parse_args_with(begins_so).unwrap_or(false)
}

impl Parse for SharedRules {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        input.parse::<Token![in]>()?;
        let states = Punctuated::parse_separated_nonempty(input)?;
        if input.parse::<Option<Token![:]>>()?.is_none() || input.is_empty() {
            return Err(
                input.error("expected `:` and a rule, as in `in Heating | Resting: stop => Off`")
            );
        }
        Ok(Self { states, rules: Punctuated::parse_terminated(input)? })
    }
}

impl SharedRules {
    /// Gives each of the states that are named a copy of the rules, after those that it has.
    pub(super) fn hand_out(self, states: &mut [State], errors: &mut Errors) {
        for named in &self.states {
            let Some(state) = states.iter_mut().find(|state| name(&state.ident) == name(named))
            else {
                let advice =
                    advice(&name(named), "states", states.iter().map(|state| name(&state.ident)));
                errors.add(named, format!("there is no state `{named}`; {advice}"));
                continue;
            };
            state
                .external
                .extend(self.rules.iter().map(|rule| External { is_shared: true, ..rule.clone() }));
        }
    }
}
