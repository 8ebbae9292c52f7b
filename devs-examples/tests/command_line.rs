//! The command line, through the examples. Cargo builds them before it runs this package's tests.

#[path = "command_line/equations.rs"]
mod equations;
#[cfg(unix)]
#[path = "command_line/files.rs"]
mod files;
#[path = "command_line/input.rs"]
mod input;
#[path = "command_line/logs.rs"]
mod logs;
#[path = "command_line/own_code.rs"]
mod own_code;
#[path = "command_line/processes.rs"]
mod processes;
#[cfg(unix)]
#[path = "command_line/signals.rs"]
mod signals;
#[path = "command_line/studies.rs"]
mod studies;
#[path = "command_line/verification.rs"]
mod verification;
#[path = "command_line/workers.rs"]
mod workers;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use devs_core::random::Streams;
use devs_examples::fire::Forest;

const JOBS: &str = "--jobs ../tests/reference/queueing-jobs.csv";

fn example(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut program = std::env::current_exe().unwrap();
    program.pop();
    let mut command = Command::new(program.with_file_name("examples").join(words.next().unwrap()));
    command.args(words);
    command
}

/// The program in `command_line/fixture.rs`, with the traits that `words` choose.
fn fixture(words: &str, flags: &str) -> Command {
    let mut command = example(&format!("fixture {flags}"));
    command.env("FIXTURE", words);
    command
}

#[cfg(unix)]
fn names_in(folder: &std::path::Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// The exit status, standard output and standard error.
fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

fn printed(line: &str) -> String {
    let (status, out, errors) = outcome(&mut example(line));
    assert_eq!((status, errors.as_str()), (0, ""), "{line}");
    out
}

#[test]
fn without_flags_each_example_prints_its_snapshot() {
    let traffic = [
        "traffic_light",
        "traffic_autonomous",
        "traffic_output",
        "traffic_input",
        "traffic_parallel",
    ];
    for name in traffic.into_iter().chain(["gpt", "alternating_bit", "neurons"]) {
        let snapshot = std::fs::read_to_string(format!("../tests/snapshots/{name}.snap")).unwrap();
        assert_eq!(printed(name).trim(), snapshot.rsplit("---\n").next().unwrap().trim(), "{name}");
    }
}

#[test]
fn flags_choose_what_is_printed() {
    let starts = [
        ("--trace jsonl --only light", r#"{"time":0.0,"step":0,"model":"system.light","#),
        ("--trace CSV --since 3900", "time,step,model,event,port,value,next\n3920.0,11,"),
        ("--trace vcd --timescale ms", "$timescale 1 ms $end"),
        ("--trace protocol", "root coordinator -> system: (i, 0)"),
        ("--diagram dot", "digraph \"System\""),
        ("--diagram dot --only system.light", "digraph \"Light\""),
        ("--diagram mermaid --only policeman", "flowchart LR"),
    ];
    for (flags, start) in starts {
        let out = printed(&format!("traffic_light {flags}"));
        assert!(out.starts_with(start), "{flags}: {out}");
    }
    assert_eq!(printed("traffic_light --trace none"), "");
    assert_eq!(printed("traffic_light --until 20").matches("Current Time").count(), 3);
    assert!(printed("traffic_light --formalism parallel").contains("CONFLUENT"));
    assert!(printed("queueing --diagram dot").starts_with("digraph"));
}

#[test]
fn results_stay_out_of_a_trace() {
    let waits = printed(&format!("queueing {JOBS} --processors 2"));
    assert!(waits.lines().count() == 500 && waits.starts_with("1.000000\n1.000000\n21.87702"));
    let (status, trace, errors) =
        outcome(&mut example(&format!("queueing {JOBS} --processors 2 --trace csv --only queue")));
    assert!(status == 0 && trace.starts_with("time,") && errors == waits);
}

#[test]
fn files_are_replaced_only_by_a_run_that_starts() {
    let folder = tempfile::tempdir().unwrap();
    let [out, report] = ["out.txt", "report.html"].map(|name| folder.path().join(name));
    let older = "older ".repeat(100_000);
    std::fs::write(&out, &older).unwrap();
    for line in ["queueing --jobs missing.csv", "traffic_light --only nobody"] {
        assert_eq!(outcome(example(line).arg("--out").arg(&out)).0, 1);
        assert_eq!(outcome(example(line).arg("--report").arg(&out)).0, 1);
        assert!(std::fs::read_to_string(&out).unwrap() == older, "{line}");
    }
    assert_eq!(outcome(example("gpt --out").arg(&out).arg("--report").arg(&out)).0, 1);

    let quiet = (0, String::new(), String::new());
    assert_eq!(outcome(example("gpt --out").arg(&out).arg("--report").arg(&report)), quiet);
    assert_eq!(std::fs::read_to_string(&out).unwrap(), printed("gpt"));
    assert!(std::fs::read_to_string(&report).unwrap().contains("<title>experiment</title>"));
}

#[test]
fn an_error_names_its_cause_and_sets_the_status() {
    let cases = [
        ("traffic_light --until -1", 2, "a time is a number from 0 on"),
        ("traffic_light --until NaN", 2, "a time is a number from 0 on"),
        ("alternating_bit --until 2.5", 2, "a whole number of ticks"),
        ("queueing", 2, "--jobs"),
        ("traffic_light --real-time 0", 2, "a speed is a number above 0"),
        ("traffic_light --save-every 5", 2, "--save <FILE>"),
        ("traffic_light --save-every 0", 2, "an interval is a finite number of seconds"),
        ("traffic_light --save-every inf", 2, "an interval is a finite number of seconds"),
        ("traffic_light --zero-delay-limit -1", 2, "--zero-delay-limit <STEPS>"),
        ("gpt --save-every 5", 2, "this program has no checkpoints"),
        ("gpt --save run.devs", 2, "this program has no checkpoints"),
        ("traffic_light --save no/such/folder.devs", 1, "no/such/folder.devs: "),
        ("traffic_light --resume Cargo.toml", 1, "Cargo.toml: this is not a checkpoint"),
        ("traffic_light --only lihgt", 1, "no model is at `lihgt`"),
        ("traffic_light --diagram dot --only lihgt", 1, "no model is at `lihgt`"),
        ("traffic_light --report no/such/folder.html", 1, "no/such/folder.html: "),
        #[cfg(target_os = "linux")]
        ("traffic_light --out /dev/full", 1, "/dev/full: No space left"),
    ];
    for (line, expected, cause) in cases {
        let (status, out, errors) = outcome(&mut example(line));
        assert!(
            status == expected && out.is_empty() && errors.contains(cause),
            "{line}: {status} {errors}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    for format in ["text", "jsonl", "csv", "vcd", "protocol"] {
        let mut command = example(&format!("traffic_light --until inf --trace {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{format}: {output:?}");
    }
}

#[test]
fn a_run_resumed_in_another_process_is_the_uninterrupted_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.devs");
    // Without the number of the step, which a resumed run counts from its own start.
    let events = |table: &str| {
        let rows = table.lines().skip(1).filter(|row| !row.contains(",initial,"));
        Vec::from_iter(rows.map(|row| Vec::from_iter(row.splitn(3, ',').step_by(2)).join(",")))
    };
    for name in ["traffic_light", "road"] {
        let first = outcome(example(&format!("{name} --trace csv --until 300 --save")).arg(&file));
        let second = outcome(example(&format!("{name} --trace csv --resume")).arg(&file));
        let whole = outcome(&mut example(&format!("{name} --trace csv")));
        assert_eq!([events(&first.1), events(&second.1)].concat(), events(&whole.1), "{name}");
        assert_eq!((first.0, second.0, second.2), (0, 0, whole.2), "{name}");
    }
    let (status, _, errors) = outcome(example("road --until 20 --resume").arg(&file));
    assert!(status == 1 && errors.contains("at time 300, which is past `--until 20`"), "{errors}");
    let (status, _, errors) = outcome(example("traffic_light --resume").arg(&file));
    assert!(status == 1 && errors.contains("it holds a `Road`, and not a `System`"), "{errors}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.devs");
    for pace in ["", "--real-time 100 "] {
        let mut command =
            example(&format!("traffic_light --until inf --trace jsonl --since 1 {pace}--save"));
        let mut child =
            command.arg(&file).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 1]).unwrap();
        Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
        let output = child.wait_with_output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(130) && errors.starts_with("interrupted at time "),
            "{errors}"
        );
        let time: f64 = errors.split([' ', ',']).nth(3).unwrap().parse().unwrap();
        let (_, resumed, _) = outcome(
            example(&format!("traffic_light --trace csv --until {time} --resume")).arg(&file),
        );
        assert!(
            time >= 20.0 && resumed.lines().nth(1).unwrap().starts_with(&format!("{time:?},0,")),
            "{resumed}"
        );
    }
}

#[test]
fn real_time_changes_no_event_and_reports_its_lateness() {
    let (status, trace, errors) = outcome(&mut example("traffic_input --real-time 10000"));
    assert_eq!((status, trace), (0, printed("traffic_input")));
    assert!(errors.contains("late on average"), "{errors}");
}

#[test]
fn the_keyboard_is_the_policeman() {
    let mut child =
        example("traffic_live").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    for (key, lamp) in [("M", "⚫ off"), ("a", "⚫ red")] {
        writeln!(child.stdin.as_mut().unwrap(), "{key}").unwrap();
        assert!(lines.by_ref().take(8).any(|line| line.ends_with(lamp)), "{key}");
    }
    writeln!(child.stdin.as_mut().unwrap(), "q").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_cell_examples_show_their_results() {
    assert!(printed("life").starts_with(".#........\n..#.......\n###.......\n"));
    let capital = printed("epidemic").lines().nth(2).unwrap().to_owned();
    assert!(capital.split_whitespace().eq(["Capital", "150000", "34560", "29099"]), "{capital}");
    let grid = "epidemic --scenario data/epidemic/grid.json";
    assert_eq!(printed(grid).lines().count(), 83);
    assert_ne!(printed(grid), printed(&format!("{grid} --delay-state")));
    let folder = tempfile::tempdir().unwrap();
    let (status, out, _) = outcome(example("fire --side 20").current_dir(&folder));
    let mut sim = devs_core::Simulator::parallel(Forest::new(20, &Streams::new(1, 0))).unwrap();
    sim.run().unwrap();
    assert_eq!((status, out), (0, format!("{} of 400 patches burnt\n", sim.model().burnt())));
    let film =
        gif::Decoder::new(std::fs::File::open(folder.path().join("fire.gif")).unwrap()).unwrap();
    assert!(film.width() == 600 && film.into_iter().map(Result::unwrap).count() > 20);
}
