//! Reads the blocks that follow the struct.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Token};

use super::structure::Statements;
use crate::coupled::syntax::{Network, Partition, Select};
use crate::shared::cfg;
use crate::shared::errors::{Errors, advice};

pub(super) fn parse(blocks: TokenStream, network: &mut Network, errors: &mut Errors) {
    let mut tokens = blocks.into_iter().filter(|token| !is_semicolon(token));
    while let Some(first) = tokens.next() {
        let (TokenTree::Ident(keyword), Some(TokenTree::Group(body))) = (&first, tokens.next())
        else {
            return errors.add(
                first,
                "expected `couplings { ... }`, `structure { ... }`, `select { ... }` or \
                 `partition { ... }` after the struct",
            );
        };
        match keyword.to_string().as_str() {
            "couplings" => {
                network.arrows.extend(statements(&body).filter_map(|arrow| errors.parse(arrow)))
            }
            "structure" => {
                let each = statements(&body).filter_map(|statement| errors.parse(statement));
                network.arrows.extend(each.flat_map(|Statements(statements)| statements));
            }
            "partition" if network.partition.is_some() => {
                errors.add(keyword, "`partition` is given twice; keep one")
            }
            "partition" => network.partition = errors.keep(parse_partition(keyword, &body)),
            "select" if network.select.is_some() => {
                errors.add(keyword, "`select` is given twice; keep one")
            }
            "select" => network.select = errors.keep(parse_select(keyword, &body)),
            other => {
                errors.add(
                    keyword,
                    format!(
                        "unknown block `{other}`; {}",
                        advice(other, "blocks", ["couplings", "structure", "select", "partition"])
                    ),
                );
            }
        }
    }
}

fn is_semicolon(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';')
}

/// The statements of a block, each with its `;`, so that a mistake in one hides none in the next.
fn statements(block: &Group) -> impl Iterator<Item = TokenStream> + use<> {
    let tokens: Vec<_> = block.stream().into_iter().collect();
    let statements =
        tokens.split_inclusive(is_semicolon).map(|statement| statement.iter().cloned().collect());
    statements.collect::<Vec<_>>().into_iter()
}

fn parse_partition(keyword: &Ident, body: &Group) -> syn::Result<Partition> {
    let entry = |input: ParseStream| {
        if !input.peek(Ident) {
            return Err(input.error(
                "expected a collection, as in `nodes` or `nodes: Assignment::grid(sides)`",
            ));
        }
        let collection = input.parse()?;
        let colon = input.parse::<Option<Token![:]>>()?;
        Ok((collection, colon.map(|_| input.parse()).transpose()?))
    };
    let parser =
        |input: ParseStream| Punctuated::<_, Token![,]>::parse_terminated_with(input, entry);
    Ok(Partition {
        keyword: keyword.clone(),
        collections: parser.parse2(body.stream())?.into_iter().collect(),
    })
}

fn parse_select(keyword: &Ident, body: &Group) -> syn::Result<Select> {
    let parser = |input: ParseStream| {
        let content;
        if body.delimiter() == Delimiter::Parenthesis {
            syn::parenthesized!(content in input);
            let function = content.parse()?;
            if content.parse::<Option<Token![,]>>().is_ok() && !content.is_empty() {
                return Err(content
                    .error("`select(...)` takes one function; a priority list goes in braces"));
            }
            return Ok(Select::Function(function));
        }
        syn::braced!(content in input);
        let entries = Punctuated::<_, Token![,]>::parse_terminated_with(&content, |entry| {
            let disabled = cfg::is_disabled(&entry.call(Attribute::parse_outer)?);
            if !entry.peek(Ident) {
                return Err(entry.error(
                    "expected a component; a function goes in parentheses: `select(function)`",
                ));
            }
            Ok(Some(entry.parse()?).filter(|_| !disabled))
        })?;
        Ok(Select::Priority {
            keyword: keyword.clone(),
            order: entries.into_iter().flatten().collect(),
        })
    };
    parser.parse2(TokenTree::from(body.clone()).into())
}
