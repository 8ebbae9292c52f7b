//! The results as one HTML file.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::string::ToString;
use std::vec::Vec;

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::error::StudyError;
use super::observations::Observations;
use super::{over_time, plot, table};
use crate::output::html;
use crate::run::files::OutputFile;

const MOST_PLOTS: usize = 40;
/// With more scenarios, a plot could not be read.
const MOST_PLOTTED: usize = 500;

const STYLE: &str = "\
td { white-space: nowrap; }
p { white-space: pre-wrap; }
figure { flex: 0 1 560px; }
figure svg { width: 100%; height: auto; border-radius: 4px; }
@media (prefers-color-scheme: dark) { figure svg { filter: invert(0.91) hue-rotate(180deg); } }
";

pub(super) fn save(observations: &Observations, path: &Path) -> Result<(), StudyError> {
    OutputFile::write_whole(path, |file| write(observations, BufWriter::new(file)))
        .map_err(StudyError::caused_by)
}

fn write(observations: &Observations, mut out: impl Write) -> io::Result<()> {
    html::begin(&mut out, "Study", STYLE)?;
    let warnings = fmt::from_fn(|f| table::write_warnings(f, observations)).to_string();
    if !warnings.is_empty() {
        writeln!(
            out,
            "<p class=\"note\" role=\"alert\">{}</p>",
            encode_text(warnings.trim_start())
        )?;
    }
    let method = fmt::from_fn(|f| table::write_method(f, observations)).to_string();
    writeln!(out, "<p>{}</p>", encode_text(&method))?;
    write_table(observations, &mut out)?;
    write_plots(observations, &mut out)?;
    writeln!(out, "</main>\n</html>")?;
    out.flush()
}

fn write_table(observations: &Observations, out: &mut impl Write) -> io::Result<()> {
    let rows = table::rows(observations);
    // Measures that are taken over time have only their plots.
    if rows.len() == 1 {
        return Ok(());
    }
    writeln!(out, "<div class=\"scrolls\" tabindex=\"0\"><table aria-label=\"Results\"><thead>")?;
    for (number, row) in rows.iter().enumerate() {
        let (tag, end) = if number == 0 { ("th", "<tbody>") } else { ("td", "") };
        write!(out, "<tr>")?;
        row.iter().try_for_each(|text| write!(out, "<{tag}>{}</{tag}>", encode_text(text)))?;
        writeln!(out, "</tr>{end}")?;
    }
    writeln!(out, "</table></div>")
}

fn write_plots(observations: &Observations, out: &mut impl Write) -> io::Result<()> {
    let mut seen = HashSet::new();
    let names = observations
        .measures
        .iter()
        .map(|name| over_time::split(name).map_or(name.as_str(), |(measure, _)| measure));
    let measures = Vec::from_iter(names.filter(|measure| seen.insert(*measure)));
    let drawn = if observations.scenarios.len() > MOST_PLOTTED {
        0
    } else {
        measures.len().min(MOST_PLOTS)
    };
    writeln!(out, "<h2>Plots</h2>\n<div class=\"figures\">")?;
    for measure in &measures[..drawn] {
        let svg = plot::svg(observations, measure, None).map_err(io::Error::other)?;
        let (caption, label) = (encode_text(measure), encode_double_quoted_attribute(measure));
        writeln!(
            out,
            "<figure><figcaption>{caption}</figcaption><div role=\"img\" aria-label=\"Plot of {label}\">{svg}</div></figure>"
        )?;
    }
    writeln!(out, "</div>")?;
    match measures.len() - drawn {
        0 => Ok(()),
        more => writeln!(
            out,
            "<p class=\"note\">{more} plots are left out. The page has at most {MOST_PLOTS}, of at most {MOST_PLOTTED} scenarios.</p>"
        ),
    }
}
