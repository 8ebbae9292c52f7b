//! The tutorial, as a reader follows it: each listing goes into its file, and each command prints what the page shows.

use std::fs;
use std::path::Path;
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TextMergeStream};

use crate::output_of;

#[test]
fn each_step_prints_what_the_page_shows() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder = tempfile::tempdir().unwrap();
    let library = repository.join("devs-core");
    let manifest = format!(
        "[package]\nname = 'crossing'\nedition = '2024'\n[dependencies]\ndevs-core = {{ path = {library:?}, features = ['full'] }}\n\
         [profile.dev]\ndebug = 'line-tables-only'\n"
    );
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(repository.join("Cargo.lock"), folder.path().join("Cargo.lock")).unwrap();
    // It shares the builds of the dependencies with the tests.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();

    let page = fs::read_to_string(repository.join("docs/tutorial.md")).unwrap();
    let mut events = TextMergeStream::new(Parser::new(&page));
    let (mut printed, mut shown) = (Vec::new(), Vec::new());
    while let Some(event) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event else { continue };
        let Some(Event::Text(code)) = events.next() else { continue };
        if language.starts_with("rust") {
            let file = code.lines().next().unwrap().strip_prefix("// ").unwrap();
            fs::write(folder.path().join(file), code.as_bytes()).unwrap();
        }
        for (flags, output) in code.split("$ cargo ").skip(1).filter_map(|run| run.split_once('\n'))
        {
            let mut cargo = Command::new(env!("CARGO"));
            let [out, errors] = output_of(
                cargo.args(flags.split(' ')).current_dir(&folder).env("CARGO_TARGET_DIR", target),
            );
            assert!(!errors.contains("warning"), "{errors}");
            printed.push(out);
            shown.push(output.to_string());
        }
    }
    assert_eq!(printed, shown);
    assert!(
        shown.len() == 6
            && folder.path().join("street.html").exists()
            && folder.path().join("delay.svg").exists()
    );
}
