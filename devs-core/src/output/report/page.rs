//! Puts the page together. The run's text reaches it as JSON, which the scripts show only as text.

use std::collections::BTreeMap;
use std::format;
use std::io::{self, Write};
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_text;
use serde::Serialize;
use serde_json::json;

use super::map::StoredMap;
use super::run::Run;
use super::times::Exact;
use super::tracer::Report;
use crate::base::AnyTime;
use crate::base::info::{ModelInfo, ModelKind};
use crate::output::diagram::Diagram;
use crate::output::html;
use crate::run::files::OutputFile;

const MOST_DIAGRAMS: usize = 40;

macro_rules! modules {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("page/", $name, ".js")))),*] };
}

/// The names by which the scripts import each other.
const MODULES: &[(&str, &str)] = &modules!(
    "about" "axis" "charts" "colours" "controls" "diagrams" "dom" "events" "film" "gestures" "history" "lanes" "main" "maps" "marks" "pictures" "points" "run"
    "summary" "time" "timeline" "view"
);

const STYLE: &str =
    concat!(include_str!("page/uplot/uPlot.min.css"), "\n", include_str!("page/style.css"));

impl Report {
    /// Writes the page, of the run so far.
    ///
    /// # Errors
    ///
    /// If `out` fails, or no simulator has been given this report.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let run =
            self.run.as_ref().ok_or_else(|| io::Error::other("the report has traced no run"))?;
        let mut out = io::BufWriter::new(out);
        html::begin(&mut out, &run.name, STYLE)?;
        if let Some(error) = &run.error {
            writeln!(
                out,
                "<p class=\"error\" role=\"alert\"><b>The run ended early:</b> {}</p>",
                encode_text(error)
            )?;
        }
        let types = types(run.root);
        let drawn = &types[..types.len().min(MOST_DIAGRAMS)];
        let (before, after) =
            include_str!("page/body.html").split_once("{diagrams}").unwrap_or_default();
        write!(out, "{before}")?;
        for model in drawn {
            let title = title(model, drawn);
            let svg = Diagram::of(model).svg(&title);
            writeln!(
                out,
                "<figure><figcaption>{}</figcaption><div class=\"scrolls\">{svg}</div></figure>",
                encode_text(&title)
            )?;
        }
        write!(
            out,
            "{}",
            after.replace("{licence}", &encode_text(include_str!("page/uplot/LICENSE")))
        )?;

        write_data(&mut out, "run", &self.facts(run, drawn, types.len() - drawn.len()))?;
        write_data(&mut out, "plots", &self.plots.ended(run.end))?;
        write_data(&mut out, "spans", &self.lanes.spans)?;
        write_data(&mut out, "films", &StoredMap::all(&self.films))?;
        write_data(&mut out, "rows", &self.table.rows)?;
        write_scripts(&mut out)?;
        out.flush()
    }

    /// Writes the page to a file.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write). An older file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        OutputFile::write_whole(path.as_ref(), |file| self.write(file))
    }

    fn facts(&self, run: &Run, drawn: &[&ModelInfo], diagrams_left_out: usize) -> impl Serialize {
        let diagram_of = |type_name| drawn.iter().position(|model| model.type_name() == type_name);
        json!({
            "formalism": format!("{:?}", run.formalism),
            "hasTicks": matches!(run.start, AnyTime::Ticks(_)),
            "start": Exact(run.start),
            "end": Exact(run.end),
            "isLate": run.is_late,
            "only": run.only,
            "transitions": run.transitions,
            "events": run.events,
            "models": Vec::from_iter(self.models.iter().map(|model| model.ended(run.end))),
            "diagrams": Vec::from_iter(self.models.iter().map(|model| diagram_of(model.type_name))),
            "leftOut": {
                "models": self.models_left_out,
                "events": self.table.left_out,
                "diagrams": diagrams_left_out,
                "maps": self.films.left_out,
                "plots": self.plots.is_full,
                "processesFrom": self.lanes.given_up,
            },
        })
    }
}

fn write_data(out: &mut impl Write, id: &str, data: &impl Serialize) -> io::Result<()> {
    // Without a `<`, nothing in it can end the element.
    let json = serde_json::to_string(data)?.replace('<', "\\u003c");
    writeln!(out, "<script type=\"application/json\" id=\"{id}\">{json}</script>")
}

/// An import map of `data:` addresses lets modules import each other within one file.
fn write_scripts(out: &mut impl Write) -> io::Result<()> {
    let library = concat!(include_str!("page/uplot/uPlot.iife.min.js"), "\nexport default uPlot;");
    let imports =
        BTreeMap::from_iter(MODULES.iter().chain(&[("uplot", library)]).map(|(name, source)| {
            (
                format!("#{name}"),
                format!(
                    "data:text/javascript;charset=utf-8;base64,{}",
                    BASE64_STANDARD.encode(source)
                ),
            )
        }));
    writeln!(out, "<script type=\"importmap\">{}</script>", json!({ "imports": imports }))?;
    writeln!(out, "<script type=\"module\">import \"#main\";</script>\n</html>")
}

/// The name of `model`, with as much of its path and arguments as tells it from the others.
fn title(model: &ModelInfo, all: &[&ModelInfo]) -> String {
    let without_paths = |model: &ModelInfo| {
        let pieces = model
            .type_name()
            .split_inclusive(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
        String::from_iter(pieces.filter_map(|piece| piece.rsplit("::").next()))
    };
    let namesakes = Vec::from_iter(all.iter().filter(|other| other.name == model.name));
    match namesakes.iter().filter(|other| without_paths(other) == without_paths(model)).count() {
        1 if namesakes.len() == 1 => model.name.to_string(),
        1 => without_paths(model),
        _ => model.type_name().to_string(),
    }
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
