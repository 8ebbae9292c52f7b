//! `--diagram`.

use std::format;
use std::io::Write;

use super::failure::Failure;
use super::files::Files;
use super::flags::{Flag, Language};
use super::options::Options;
use crate::base::Time;
use crate::base::info::ModelInfo;
use crate::output::diagram::Diagram;

pub(super) fn draw<T: Time>(
    root: &'static ModelInfo,
    language: Language,
    options: &Options<T>,
) -> Result<(), Failure> {
    let model = match options.only.as_slice() {
        [] => root,
        [path] => {
            let below_root = path.split_once('.').map_or("", |(_, below)| below);
            let is_rooted = path.split('.').next() == Some(root.root_name);
            let found =
                type_at(root, path).or_else(|| type_at(root, below_root).filter(|_| is_rooted));
            found.ok_or_else(|| format!("no model is at `{path}`"))?
        }
        _ => {
            let only = options.names.long(Flag::Only);
            return Err(format!("a diagram shows one model, so give `--{only}` once").into());
        }
    };
    let text = match language {
        Language::Dot => Diagram::of(model).dot(),
        Language::Mermaid => Diagram::of(model).mermaid(),
    };
    let files = Files::open(options)?;
    let mut out = files.out();
    out.write_all(text.as_bytes())?;
    out.flush()?;
    Ok(files.commit_out()?)
}

/// Follows the names of components, or of the variants of an enum of models. Indices make no difference.
fn type_at(root: &'static ModelInfo, path: &str) -> Option<&'static ModelInfo> {
    path.split_terminator('.').try_fold(root, |model, segment| {
        Some(
            model.parts().iter().find(|part| segment.split('[').next() == Some(part.name))?.model(),
        )
    })
}
