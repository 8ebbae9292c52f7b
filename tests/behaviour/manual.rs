//! The manual leads nowhere in vain, and leaves nothing out.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag};

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new("..").join(path)).unwrap()
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let found = glob::glob("../docs/*.md").unwrap().map(Result::unwrap);
    found.map(|path| path.strip_prefix("..").unwrap().into())
}

/// Those of links and of images.
fn targets(page: &str) -> Vec<String> {
    let target = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.to_string())
        }
        _ => None,
    };
    Parser::new_ext(page, Options::ENABLE_TABLES).filter_map(target).collect()
}

fn has_heading(page: &str, anchor: &str) -> bool {
    let anchor_of = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    page.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

#[test]
fn every_link_and_image_is_there() {
    let mut broken = Vec::new();
    for page in pages().chain(["README.md".into()]) {
        for target in
            targets(&text(&page)).into_iter().filter(|target| !target.starts_with("https://"))
        {
            let (file, anchor) = target.split_once('#').unwrap_or((&target, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            // The book has only its own folder.
            let is_there = !file.starts_with("..") && Path::new("..").join(&path).exists();
            if !is_there || !(anchor.is_empty() || has_heading(&text(path), anchor)) {
                broken.push(format!("{}: {target}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_page_feature_and_example_is_listed() {
    let contents = targets(&text("docs/SUMMARY.md"));
    for page in pages().filter(|page| !page.ends_with("SUMMARY.md")) {
        assert!(contents.iter().any(|target| page.ends_with(target)), "{page:?}");
    }

    let is_in_a_first_column = |page: &str, name: &str| {
        page.lines()
            .filter_map(|row| row.split('|').nth(1))
            .any(|cell| cell.contains(&format!("`{name}`")))
    };
    let manifest = text("devs-core/Cargo.toml");
    let (_, features) =
        manifest.split_once("[dependencies]").unwrap().0.split_once("default = ").unwrap();
    for (feature, _) in features.lines().filter_map(|line| line.split_once(" = [")) {
        assert!(is_in_a_first_column(&text("docs/features.md"), feature), "{feature}");
    }
    for example in glob::glob("../devs-examples/examples/*.rs").unwrap().map(Result::unwrap) {
        let name = example.file_stem().unwrap().to_str().unwrap();
        assert!(is_in_a_first_column(&text("docs/examples.md"), name), "{name}");
    }
}
