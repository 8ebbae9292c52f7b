//! What the page of a run and that of a study have in common.

use std::io::{self, Write};

use html_escape::encode_text;

/// Writes all up to the heading.
pub(crate) fn begin(out: &mut impl Write, title: &str, style: &str) -> io::Result<()> {
    let (title, common) = (encode_text(title), include_str!("html.css"));
    writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    writeln!(
        out,
        "<title>{title}</title>\n<style>\n{common}{style}</style>\n<main>\n<h1>{title}</h1>"
    )
}
