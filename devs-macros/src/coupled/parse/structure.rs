//! Reads the statements of a `structure` block.

use syn::parse::{Parse, ParseStream};
use syn::{Expr, Token};

use crate::coupled::syntax::{Arrow, End, Reaction};
use crate::shared::clauses::Clause;
use crate::shared::tokens;

/// The statements up to a `;`. Those whose effect is a block need none.
pub(super) struct Statements(pub Vec<Arrow>);

impl Parse for Statements {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut statements = Vec::new();
        while !input.is_empty() {
            let disabled = Arrow::parse_attributes(input)?;
            let start = input.cursor();
            let from = End::parse_start(input)?;
            let clauses = Clause::parse_all(input)?;
            if input.parse::<Option<Token![=>]>>()?.is_none() {
                return Err(input.error(
                    "expected `=>` and a change, as in `gate.admit(car) => self.cars.insert(car);`",
                ));
            }
            let effect = input.call(Expr::parse_with_earlier_boundary_rule)?;
            let source = tokens::between(start, input.cursor());
            let is_block = matches!(effect, Expr::Block(_) | Expr::If(_) | Expr::Match(_));
            if input.parse::<Option<Token![;]>>()?.is_none() && !is_block && !input.is_empty() {
                return Err(input.error("expected `;` before this"));
            }
            let reaction = Some(Reaction { clauses, effect });
            statements.push(Arrow {
                disabled,
                from,
                to: None,
                via: None,
                clauses: Vec::new(),
                reaction,
                source,
            });
        }
        Ok(Self(statements))
    }
}
