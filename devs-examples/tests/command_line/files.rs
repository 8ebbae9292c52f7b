//! The files that the flags name: no failure damages one, whatever kind of name it has.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use tempfile::TempDir;

use super::{example, fixture, names_in, outcome};

const WRITERS: [&str; 5] = [
    "--trace csv --out",
    "--trace none --out",
    "--diagram dot --out",
    "--trace none --report",
    "--trace none --save",
];

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn at(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.at(name)).unwrap()
    }

    fn run(&self, words: &str, flags: &str) -> (i32, String, String) {
        outcome(fixture(words, flags).current_dir(&self.0))
    }

    /// Runs `script` in a shell, with the fixture as `$0`.
    fn shell(&self, words: &str, script: &str) -> (i32, String, String) {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).arg(example("fixture").get_program()).env("FIXTURE", words);
        outcome(shell.current_dir(&self.0))
    }
}

#[test]
fn a_run_that_cannot_begin_makes_no_file_and_says_that_a_report_is_older() {
    let folder = Folder::new();
    let all = "--trace csv --out out --report report --save save";
    for (words, only) in [("", " --only nobody"), ("panic-in-debug", ""), ("panic-in-first-ta", "")]
    {
        assert_eq!(folder.run(words, &format!("{all}{only}")).0, 1);
        assert_eq!(names_in(folder.0.path()), [""; 0]);
    }
    fs::write(folder.at("report"), "older").unwrap();
    let (_, _, errors) = folder.run("", &format!("{all} --only nobody"));
    assert!(errors.ends_with("note: report is left as it was, from an earlier run\n"), "{errors}");
    assert_eq!(folder.read("report"), b"older");
}

#[test]
fn a_member_of_a_pool_that_never_comes_is_named() {
    let (status, _, errors) = outcome(&mut example("road --until 60 --only cars[9999]"));
    assert_eq!((status, &*errors), (0, "warning: no model was at `cars[9999]` during this run\n"));
    assert_eq!(outcome(&mut example("road --until 60 --only cars[0]")).2, "");
    let (status, _, errors) = outcome(&mut example("road --only cars[x]"));
    assert!(status == 1 && errors.contains("no model is at `cars[x]`"), "{errors}");
}

#[test]
fn a_write_that_fails_leaves_the_older_file() {
    for writer in WRITERS {
        let folder = Folder::new();
        fs::write(folder.at("file"), "older").unwrap();
        // With the signal ignored, a write past the limit fails as on a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {writer} file");
        let (status, _, errors) = folder.shell("results", &script);
        assert!(status == 1 && errors.contains("file: File too large"), "{writer}: {errors}");
        assert_eq!(folder.read("file"), b"older", "{writer}");
        assert_eq!(names_in(folder.0.path()), ["file"]);
    }
}

#[test]
fn a_trace_that_fails_midway_leaves_the_older_one_and_the_run_is_saved() {
    let folder = Folder::new();
    fs::write(folder.at("out"), "older").unwrap();
    let script = "trap '' XFSZ; ulimit -f 100; exec \"$0\" --until inf --out out --save s";
    let (status, _, errors) = folder.shell("", script);
    assert!(
        status == 1 && errors.contains("and saved, since the tracer failed: out: "),
        "{errors}"
    );
    assert_eq!(folder.read("out"), b"older");
    assert!(folder.run("", "--resume s").2.contains("which is past `--until 5`"));
}

#[test]
fn results_that_fail_leave_the_older_ones() {
    let folder = Folder::new();
    fs::write(folder.at("out"), "older").unwrap();
    for fault in ["error-in-results", "panic-in-results", "panic-in-later-ta"] {
        assert_eq!(folder.run(&format!("results long {fault}"), "--out out").0, 1);
        assert_eq!(folder.read("out"), b"older", "{fault}");
        assert_eq!(names_in(folder.0.path()), ["out"]);
    }
}

#[test]
fn a_fault_is_shown_by_the_trace_and_the_report_and_leaves_the_checkpoint() {
    let folder = Folder::new();
    ["out", "report", "s"].iter().for_each(|name| fs::write(folder.at(name), "older").unwrap());
    let flags = "--trace csv --out out --report report --save s";
    assert_eq!(folder.run("panic-in-later-ta", flags).0, 1);
    assert!(folder.read("out").ends_with(b"2.0,2,counter,internal,,2,3.0\n"));
    assert!(folder.read("report").ends_with(b"</html>\n"));
    assert_eq!(folder.read("s"), b"older");
}

#[test]
fn links_are_followed_and_permissions_kept() {
    for writer in WRITERS {
        let folder = Folder::new();
        let mode = |name| folder.at(name).metadata().unwrap().permissions().mode() & 0o7777;
        let write = |name| assert_eq!(folder.run("results", &format!("{writer} {name}")).0, 0);
        write("plain");
        fs::create_dir(folder.at("deep")).unwrap();
        symlink("deep/second", folder.at("first")).unwrap();
        symlink("real", folder.at("deep/second")).unwrap();

        write("first");
        File::create(folder.at("usual")).unwrap();
        assert_eq!(
            (folder.read("deep/real"), mode("deep/real")),
            (folder.read("plain"), mode("usual"))
        );

        fs::write(folder.at("deep/real"), "older").unwrap();
        fs::set_permissions(folder.at("deep/real"), Permissions::from_mode(0o640)).unwrap();
        write("first");
        assert_eq!((folder.read("deep/real"), mode("deep/real")), (folder.read("plain"), 0o640));
        assert!(folder.at("first").is_symlink() && folder.at("deep/second").is_symlink());

        write(&"n".repeat(255));
        symlink("loop", folder.at("loop")).unwrap();
        for name in ["loop", "deep", "new/"] {
            let (status, _, errors) = folder.run("results", &format!("{writer} {name}"));
            assert!(status == 1 && errors.starts_with(&format!("error: {name}: ")), "{errors}");
        }
    }
}

#[test]
fn two_flags_may_not_share_a_file_under_any_of_its_names() {
    let folder = Folder::new();
    folder.run("", "--until 2 --save s");
    let saved = folder.read("s");
    fs::hard_link(folder.at("s"), folder.at("hard")).unwrap();
    symlink("s", folder.at("soft")).unwrap();
    symlink(".", folder.at("here")).unwrap();
    symlink("new", folder.at("dangling")).unwrap();
    let pairs = [
        ("out", "report"),
        ("out", "save"),
        ("out", "resume"),
        ("report", "save"),
        ("report", "resume"),
    ];
    let aliases = [("hard", "s"), ("soft", "hard"), ("here/s", "./s"), ("dangling", "here/new")];
    for (first, second) in pairs {
        for (one, other) in
            aliases.into_iter().filter(|(one, _)| (*one, second) != ("dangling", "resume"))
        {
            let (status, _, errors) =
                folder.run("", &format!("--{first} {one} --{second} {other}"));
            let expected = format!("error: `--{first}` and `--{second}` name the same file\n");
            assert_eq!((status, errors), (1, expected), "{one}");
        }
    }
    assert_eq!(folder.shell("", "\"$0\" --resume s >> hard").0, 1);
    assert_eq!(folder.shell("", "\"$0\" --save s >> hard").0, 1);
    assert!(folder.read("s") == saved && !folder.at("new").exists());

    assert_eq!(folder.run("", "--resume s --save soft").0, 0);
    assert!(folder.read("s") != saved);
}

#[test]
fn a_fifo_is_written_and_not_replaced() {
    let folder = Folder::new();
    assert_eq!(folder.shell("", "mkfifo fifo").0, 0);
    for writer in &WRITERS[..4] {
        folder.run("results", &format!("{writer} plain"));
        let reader = std::thread::spawn({
            let fifo = folder.at("fifo");
            move || fs::read(fifo).unwrap()
        });
        assert_eq!(folder.run("results", &format!("{writer} fifo")).0, 0);
        assert!(reader.join().unwrap() == folder.read("plain"), "{writer}");
    }
    assert!(folder.run("", "--save fifo").2.contains("fifo: this is not a regular file"));
    assert!(folder.at("fifo").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn devices_and_open_descriptors_are_written_where_they_stand() {
    let folder = Folder::new();
    let (_, trace, results) = folder.run("results", "--trace csv");
    assert_eq!(folder.run("", "--trace csv --out /dev/stdout").1, trace);
    assert_eq!(folder.run("", "--out /dev/null --report /dev/null"), Default::default());

    let script = r#"{ echo before; "$0" --trace csv --out /dev/stdout; echo after; } > log"#;
    assert_eq!(folder.shell("results", script).0, 0);
    assert_eq!(folder.read("log"), format!("before\n{trace}{results}after\n").as_bytes());

    let script =
        r#"echo before > log; { "$0" --trace csv --out /dev/fd/3; echo after >&3; } 3>> log"#;
    assert_eq!(folder.shell("", script).0, 0);
    assert_eq!(folder.read("log"), format!("before\n{trace}after\n").as_bytes());
}
