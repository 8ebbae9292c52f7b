//! Runs that are cut short: by Ctrl-C, by SIGTERM, or by the reader of their trace.

use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::{example, fixture, names_in, outcome};

const SIGNALS: [(&str, i32); 2] = [("INT", 130), ("TERM", 143)];

/// Ends the child if a test fails, since most of these runs are endless.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn signal(&self, name: &str) {
        Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.0.id())).status().unwrap();
    }

    /// Reads more of the trace than the states at the start.
    fn await_steps(&mut self) -> Vec<u8> {
        let mut start = vec![0; 2000];
        self.0.stdout.as_mut().unwrap().read_exact(&mut start).unwrap();
        start
    }

    fn await_error_line(&mut self, wanted: &str) {
        let mut lines = BufReader::new(self.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(wanted)), "{wanted}");
    }

    /// The exit status, the rest of standard output, and standard error.
    fn end(mut self) -> (Option<i32>, String, String) {
        let out = self.0.stdout.take().map(|pipe| io::read_to_string(pipe).unwrap());
        let errors = self.0.stderr.take().map(|pipe| io::read_to_string(pipe).unwrap());
        (self.0.wait().unwrap().code(), out.unwrap_or_default(), errors.unwrap_or_default())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn await_that(mut condition: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened");
}

/// The time of the checkpoint `s` in `folder`.
fn saved_time(folder: &Path) -> f64 {
    let (status, _, errors) = outcome(fixture("", "--until 0 --resume s").current_dir(folder));
    let (_, rest) = errors.split_once("the run is at time ").expect(&errors);
    assert_eq!(status, 1);
    rest.split(',').next().unwrap().parse().unwrap()
}

#[test]
fn a_signal_leaves_a_whole_trace_report_and_checkpoint() {
    for (signal, expected) in SIGNALS {
        for save in ["", " --save s"] {
            let folder = tempfile::tempdir().unwrap();
            let flags = format!("--until inf --trace csv --report r{save}");
            let mut run = Running::start(fixture("", &flags).current_dir(&folder));
            let start = String::from_utf8(run.await_steps()).unwrap();
            run.signal(signal);
            let (status, rest, errors) = run.end();
            assert_eq!(status, Some(expected), "{errors}");

            let time = errors.strip_prefix("interrupted at time ").expect(&errors);
            let time = time.split([',', '\n']).next().unwrap();
            let whole = format!("--until {time} --trace csv --report whole");
            assert!(start + &rest == outcome(fixture("", &whole).current_dir(&folder)).1);
            let [report, whole] =
                ["r", "whole"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
            let (warning, rest): (Vec<_>, Vec<_>) =
                report.lines().partition(|line| line.contains("The run ended early"));
            assert!(
                warning.len() == 1
                    && warning[0].contains("interrupted")
                    && rest.into_iter().eq(whole.lines())
            );
            assert_eq!(errors.ends_with(", and saved\n"), !save.is_empty());
            if !save.is_empty() {
                assert_eq!(saved_time(folder.path()).to_string(), time);
            }
        }
    }
}

#[test]
fn a_signal_stops_all_workers_at_one_time() {
    let folder = tempfile::tempdir().unwrap();
    let phold = |flags: &str| {
        let mut command = example(&format!("phold --nodes 6 --trace csv {flags}"));
        command.current_dir(&folder);
        command
    };
    let mut run = Running::start(&mut phold("--until inf --workers 3 --save s"));
    let start = String::from_utf8(run.await_steps()).unwrap();
    run.signal("INT");
    let (status, rest, errors) = run.end();
    assert_eq!(status, Some(130), "{errors}");
    let (time, _) = errors
        .strip_prefix("interrupted at time ")
        .and_then(|rest| rest.split_once(", and saved"))
        .expect(&errors);
    assert!(start + &rest == outcome(&mut phold(&format!("--until {time} --save whole"))).1);
    assert!(
        fs::read(folder.path().join("s")).unwrap()
            == fs::read(folder.path().join("whole")).unwrap()
    );
}

#[test]
fn a_run_is_saved_though_the_readers_of_all_its_output_go_with_the_signal() {
    for (signal, expected) in SIGNALS {
        for format in ["text", "jsonl", "csv", "vcd", "protocol"] {
            let folder = tempfile::tempdir().unwrap();
            let flags = format!("--until inf --trace {format} --save s");
            let mut run = Running::start(fixture("", &flags).current_dir(&folder));
            run.await_steps();
            run.0.stderr = None;
            run.signal(signal);
            run.0.stdout = None;
            assert_eq!(run.end().0, Some(expected), "{format}");
            assert!(saved_time(folder.path()) > 0.0);
        }
    }
}

#[test]
fn a_run_is_saved_when_only_the_reader_goes() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Running::start(fixture("", "--until inf --save s").current_dir(&folder));
    run.await_steps();
    run.0.stdout = None;
    let (status, _, errors) = run.end();
    let saved = format!("stopped at time {}, and saved", saved_time(folder.path()));
    assert!(status == Some(1) && errors.contains(&saved), "{errors}");
}

#[test]
fn a_programs_own_handler_is_called_and_the_run_is_saved() {
    for (signal, expected) in SIGNALS {
        let folder = tempfile::tempdir().unwrap();
        let mut command = fixture("handler linger", "--until inf --save s");
        let mut run = Running::start(command.current_dir(&folder).stdin(Stdio::piped()));
        run.await_steps();
        run.signal(signal);
        run.0.stdout = None;
        // The program lingers until its input ends, so the handler's thread has its turn.
        run.await_error_line("own handler");
        run.0.stdin = None;
        assert_eq!(run.end().0, Some(expected));
        assert!(saved_time(folder.path()) > 0.0);
    }
}

#[test]
fn a_further_signal_ends_a_run_that_hangs_and_one_signal_a_program_after_its_run() {
    for (signal, expected) in SIGNALS {
        let mut run = Running::start(&mut fixture("hang", "--trace csv"));
        run.await_error_line("hanging");
        await_that(|| {
            run.signal(signal);
            run.0.try_wait().unwrap().is_some()
        });
        assert_eq!(run.end().0, Some(expected));

        let mut run = Running::start(fixture("linger", "--trace csv").stdin(Stdio::piped()));
        run.await_error_line("lingering");
        run.signal(signal);
        assert_eq!(run.end().0, Some(expected));
    }
}

#[test]
fn checkpoints_at_intervals_survive_a_kill() {
    for pace in ["", " --real-time 1000"] {
        let folder = tempfile::tempdir().unwrap();
        let flags = format!("--until inf --trace none --save s --save-every 0.01{pace}");
        let run = Running::start(fixture("", &flags).current_dir(&folder));
        await_that(|| folder.path().join("s").exists());
        let first = saved_time(folder.path());
        await_that(|| saved_time(folder.path()) > first);
        drop(run);
        assert!(saved_time(folder.path()) > first);
    }
}

#[test]
fn checkpoints_at_intervals_change_no_event() {
    let folder = tempfile::tempdir().unwrap();
    let plain = outcome(&mut fixture("inputs results", "--until 400 --trace csv"));
    let flags = "--until 400 --trace csv --save s --save-every 0.005";
    assert_eq!(outcome(fixture("inputs results slow", flags).current_dir(&folder)), plain);
    assert_eq!(saved_time(folder.path()), 400.0);
}

#[test]
fn an_interrupted_run_has_no_results_to_replace_older_ones() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out"), "older").unwrap();
    let flags = "--until inf --out out --save s --save-every 0.01";
    let run = Running::start(fixture("results", flags).current_dir(&folder));
    await_that(|| folder.path().join("s").exists());
    run.signal("TERM");
    assert_eq!(run.end().0, Some(143));
    assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap(), "older");
    assert_eq!(names_in(folder.path()), ["out", "s"]);
}

#[test]
fn a_new_trace_file_grows_in_place_and_an_older_one_outlasts_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    let start = || Running::start(fixture("slow", "--until inf --out out").current_dir(&folder));
    let run = start();
    await_that(|| out.metadata().is_ok_and(|file| file.len() > 1000));
    drop(run);

    fs::write(&out, "older").unwrap();
    let run = start();
    let size = |name: &String| folder.path().join(name).metadata().map_or(0, |file| file.len());
    await_that(|| names_in(folder.path()).iter().any(|name| size(name) > 1000));
    drop(run);
    assert_eq!(fs::read_to_string(&out).unwrap(), "older");
}
