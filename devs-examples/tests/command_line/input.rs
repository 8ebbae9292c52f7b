//! Messages from a file and from the keyboard.

use std::io::Write;
use std::process::Stdio;

use crate::{example, fixture, outcome};

fn with_file(text: &str, flags: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.csv"), text).unwrap();
    outcome(fixture("ports results", &format!("--input in.csv {flags}")).current_dir(&folder))
}

#[test]
fn a_table_gives_the_same_messages_however_it_is_saved() {
    for text in [
        "time,port,value\n1,bonus,10\n2,share,0.5\n2,prize,true\n3,nudge,\n9,bonus,1\n",
        "\u{feff}Monday\r\nTime;Port;Value\r\n1;Bonus;10\r\n;;\r\n2;SHARE;0,5\r\n2;prize;TRUE\r\n3;nudge;\r\n",
        "time port value\n1 bonus 10\n\n2 share 0.5\n2 prize true\n3 nudge ()\n",
    ] {
        // The counter itself adds 5.
        assert_eq!(with_file(text, "--until 5"), (0, "sum 1072\n".into(), String::new()), "{text}");
    }
}

#[test]
fn a_text_needs_no_marks_of_its_own_and_stays_as_it_is() {
    let table = "time,port,value\n1,note,\"one, two\"\n1,note,TRUE\n1,note,007\n";
    assert_eq!(with_file(table, "--until 1").1, format!("sum {}\n", 1 + 8 + 4 + 3));
}

#[test]
fn a_resumed_run_says_that_it_skips_the_earlier_rows() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.csv"), "time,port,value\n2,bonus,10\n3,bonus,100\n")
        .unwrap();
    let run = |flags: &str| {
        outcome(fixture("ports results", &format!("--input in.csv {flags}")).current_dir(&folder))
    };
    assert_eq!(run("--until 2 --save half").1, "sum 12\n");
    let (_, out, errors) = run("--resume half");
    assert!(
        out == "sum 115\n" && errors.contains("up to and at time 2 are skipped"),
        "{out}{errors}"
    );
}

#[test]
fn a_bad_table_is_refused_before_the_run_with_its_place() {
    for (rows, flags, words) in [
        (
            "1,bonsu,1",
            "--trace text",
            "no input is named `bonsu`; there are `bonus`, `share`, `prize`, `note`, `nudge`",
        ),
        ("1,bonus,-1", "--trace text", "`-1` is no value for `bonus`"),
        ("1,bonus,", "--trace text", "`bonus` needs a value"),
        ("2,bonus,1\n1,bonus,1", "--trace text", "the time goes backwards"),
        ("1,bonus,1", "--out in.csv", "`--out` and `--input` name the same file"),
    ] {
        let (status, out, errors) = with_file(&format!("time,port,value\n{rows}\n"), flags);
        assert!(status == 1 && out.is_empty() && errors.contains(words), "{errors}");
        assert!(errors.contains("line ") || errors.contains("same file"), "{errors}");
    }
}

#[test]
fn typed_lines_reach_a_waiting_model_and_a_typo_does_not_end_the_run() {
    let mut command = example("traffic_input --keyboard --real-time 100 --until 99 --trace csv");
    let mut run = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    run.stdin.take().unwrap().write_all(b"interrupt manual\n\n  Interrupt  ToManual\n").unwrap();
    let output = run.wait_with_output().unwrap();
    let [trace, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        output.status.success() && errors.contains("`manual` is no value for `interrupt`"),
        "{errors}"
    );
    assert_eq!(trace.matches(",input,interrupt,ToManual,").count(), 1, "{trace}");
}

#[test]
fn the_flags_say_what_they_need() {
    for (line, words) in [
        ("traffic_input --keyboard", "--real-time"),
        ("traffic_light --input in.csv", "its `Cli` needs `.input_port(..)`"),
        ("traffic_light --keyboard", "its `Cli` needs `.input_port(..)`"),
    ] {
        let (status, _, errors) = outcome(&mut example(line));
        assert!(status == 2 && errors.contains(words), "{errors}");
    }
}
