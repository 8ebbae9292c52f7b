//! Puts the page together. The run's text reaches it as JSON, which the scripts show only as text.

use std::format;
use std::io::{self, Write};
use std::string::ToString;
use std::vec::Vec;

use html_escape::encode_text;

use super::tracer::{Report, Run};
use crate::base::info::{ModelInfo, ModelKind};
use crate::output::diagram::Diagram;

const MOST_DIAGRAMS: usize = 40;

const SCRIPTS: [&str; 5] = [
    include_str!("page/run.js"),
    include_str!("page/timeline.js"),
    include_str!("page/events.js"),
    include_str!("page/summary.js"),
    include_str!("page/controls.js"),
];

impl Report {
    /// Writes the page, of the run so far.
    ///
    /// # Errors
    ///
    /// If `out` fails, or no simulator has been given this report.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let run =
            self.run.as_ref().ok_or_else(|| io::Error::other("the report has traced no run"))?;
        write(self, run, io::BufWriter::new(out))
    }
}

fn write(report: &Report, run: &Run, mut out: impl Write) -> io::Result<()> {
    let name = encode_text(&run.name);
    let style = include_str!("page/style.css");
    writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
    writeln!(
        out,
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>{name}</title>\n<style>\n{style}</style>"
    )?;
    writeln!(out, "<h1>{name}</h1>\n{}<div id=\"diagrams\">", include_str!("page/body.html"))?;
    let types = types(run.root);
    for model in types.iter().take(MOST_DIAGRAMS) {
        writeln!(
            out,
            "<figure><figcaption>{}</figcaption>{}</figure>",
            encode_text(model.name),
            Diagram::of(model).svg()
        )?;
    }
    let data = serde_json::json!({
        "formalism": format!("{:?}", run.formalism),
        "start": run.start.to_string(),
        "end": run.end.to_string(),
        "models": Vec::from_iter(report.models.iter().map(|model| model.ended(run.end))),
        "leftOut": report.left_out,
        "diagramsLeftOut": types.len().saturating_sub(MOST_DIAGRAMS),
    });
    writeln!(out, "</div>")?;
    for (id, json) in [("run", data.to_string()), ("rows", serde_json::to_string(&report.events)?)]
    {
        // Without a `<`, nothing in it can end the element.
        writeln!(
            out,
            "<script type=\"application/json\" id=\"{id}\">{}</script>",
            json.replace('<', "\\u003c")
        )?;
    }
    writeln!(out, "<script>\n\"use strict\";\n{}</script>\n</html>", SCRIPTS.join("\n"))?;
    out.flush()
}

/// The types in `root` that have something to draw, each once, the outer ones first.
fn types(root: &'static ModelInfo) -> Vec<&'static ModelInfo> {
    let mut types = root.types(|model| model.flattened().is_none());
    types.retain(|model| {
        model.type_name() == root.type_name()
            || matches!(
                model.kind,
                ModelKind::Rules(_) | ModelKind::Coupled(_) | ModelKind::Processes(_)
            )
    });
    types
}
