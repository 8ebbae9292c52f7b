//! Questions about the modeller's tokens.

use proc_macro2::{Delimiter, Ident, LineColumn, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::visit::Visit;
use syn::{Expr, Pat, Type};

/// The name that `ident` stands for: `in` for `r#in`.
pub(crate) fn name(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// A variable of generated code, which the modeller's code can neither see nor shadow.
pub(crate) fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// `ident` as a token of ours, which lints leave alone, in the place where the modeller wrote it.
pub(crate) fn adopted(ident: &Ident) -> Ident {
    let mut adopted = ident.clone();
    adopted.set_span(ours_at(ident.span()));
    adopted
}

/// The span of generated code, which lints leave alone, whose errors are shown at `span`.
pub(crate) fn ours_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// Every token that is not a group, in order.
pub(crate) fn leaves(tokens: impl ToTokens) -> Vec<TokenTree> {
    fn gather(tokens: TokenStream, leaves: &mut Vec<TokenTree>) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => gather(group.stream(), leaves),
                single => leaves.push(single),
            }
        }
    }
    let mut leaves = Vec::new();
    gather(tokens.to_token_stream(), &mut leaves);
    leaves
}

/// Where `tokens` first seem to use `wanted`, be it inside a macro call or a format string. A name
/// declared with that span is visible to the use, whichever `macro_rules!` it came through.
pub(crate) fn mention(tokens: impl ToTokens, wanted: &str) -> Option<Span> {
    let captures = [format!("{{{wanted}}}"), format!("{{{wanted}:"), format!("{wanted}$")];
    leaves(tokens).into_iter().find_map(|token| {
        let found = match &token {
            TokenTree::Ident(ident) => name(ident) == wanted,
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                captures.iter().any(|capture| text.contains(capture))
            }
            _ => false,
        };
        found.then(|| token.span())
    })
}

/// The `self` for a generated method whose body holds `tokens`.
pub(crate) fn receiver(tokens: impl ToTokens) -> Ident {
    let here = Span::call_site();
    Ident::new("self", mention(tokens, "self").map_or(here, |span| here.resolved_at(span)))
}

/// The tokens on one line, spaced as the modeller spaced them.
pub(crate) fn text(tokens: impl ToTokens) -> String {
    #[derive(Default)]
    struct Line {
        text: String,
        end: Option<LineColumn>,
    }
    impl Line {
        fn piece(&mut self, piece: &str, span: Span) {
            // The two tokens of a lifetime, and of some operators, share one span.
            if self.end.is_some_and(|end| end != span.start() && end != span.end()) {
                self.text.push(' ');
            }
            self.text.push_str(piece);
            self.end = Some(span.end());
        }

        fn stream(&mut self, tokens: TokenStream) {
            for token in tokens {
                let TokenTree::Group(group) = token else {
                    self.piece(&token.to_string(), token.span());
                    continue;
                };
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::None => {
                        self.piece(&text(group.stream()), group.span());
                        continue;
                    }
                };
                // syn gives a delimiter that it has parsed the span of the whole group.
                let is_padded = group.delimiter() == Delimiter::Brace;
                self.piece(open, group.span_open());
                self.end = self.end.filter(|_| is_padded);
                self.stream(group.stream());
                self.end = self.end.filter(|_| is_padded);
                self.piece(close, group.span_close());
            }
        }
    }
    let mut line = Line::default();
    line.stream(tokens.to_token_stream());
    line.text
}

/// A text that is equal for equal tokens, however they are spaced.
pub(crate) fn fingerprint(tokens: impl ToTokens) -> String {
    let each = tokens.to_token_stream().into_iter().map(|token| match token {
        TokenTree::Group(group) => {
            format!("{:?}({})", group.delimiter(), fingerprint(group.stream()))
        }
        single => single.to_string(),
    });
    each.collect::<Vec<_>>().join(" ")
}

/// `expr` without parentheses, nor the invisible ones of `macro_rules!`.
pub(crate) fn bare_expr(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => bare_expr(&group.expr),
        Expr::Paren(paren) => bare_expr(&paren.expr),
        _ => expr,
    }
}

pub(crate) fn bare_type(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare_type(&group.elem),
        Type::Paren(paren) => bare_type(&paren.elem),
        _ => ty,
    }
}

/// The variables that `pattern` binds. By convention a capital starts a constant or a variant.
pub(crate) fn bindings(pattern: &Pat) -> Vec<Ident> {
    struct Bindings(Vec<Ident>);
    impl Visit<'_> for Bindings {
        fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
            if !name(&pattern.ident).starts_with(char::is_uppercase) {
                self.0.push(pattern.ident.clone());
            }
            syn::visit::visit_pat_ident(self, pattern);
        }
    }
    let mut found = Bindings(Vec::new());
    found.visit_pat(pattern);
    found.0
}

/// The tokens that a parser has passed from `start` to `end`.
pub(crate) fn between(mut start: syn::buffer::Cursor, end: syn::buffer::Cursor) -> TokenStream {
    let mut tokens = TokenStream::new();
    while start < end
        && let Some((token, next)) = start.token_tree()
    {
        tokens.extend([token]);
        start = next;
    }
    tokens
}
