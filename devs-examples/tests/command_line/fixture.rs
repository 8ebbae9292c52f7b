//! A program for the tests of the command line, with the faults and flags that no example has.
//! The words in the variable `FIXTURE` choose them.

use std::fmt;
use std::io::BufRead;
use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

fn has(word: &str) -> bool {
    std::env::var("FIXTURE").is_ok_and(|words| words.split(' ').any(|other| other == word))
}

#[atomic]
#[inputs(bonus: u64)]
#[derive(Serialize, Deserialize)]
enum Counter {
    #[ta(time_advance(*steps))]
    #[internal(At { steps: *steps + 1, sum: *sum + 1 })]
    #[external(bonus(value) => At { steps: *steps, sum: *sum + value })]
    At { steps: u64, sum: u64 },
}

fn time_advance(steps: u64) -> f64 {
    match steps {
        0 if has("panic-in-first-ta") => panic!("as asked"),
        3 if has("panic-in-later-ta") => panic!("as asked"),
        3 if has("hang") => loop {
            eprintln!("hanging");
            std::thread::park();
        },
        1..=200 if has("cascade") => 0.0,
        _ if has("slow") => {
            std::thread::sleep(std::time::Duration::from_micros(200));
            1.0
        }
        _ => 1.0,
    }
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        assert!(!has("panic-in-debug"), "as asked");
        let Self::At { sum, .. } = self;
        write!(f, "{sum}")
    }
}

/// Every name here is also one of the library's, or of clap's.
#[derive(Debug, clap::Args)]
#[allow(dead_code, reason = "it is only printed")]
struct Options {
    #[arg(long)]
    since: Option<String>,
    #[arg(long = "last")]
    until: Option<String>,
    #[arg(long, alias = "trace")]
    verbose: bool,
    #[arg(long)]
    save_every: Option<String>,
    #[arg(long = "zero-delay-limit")]
    limit: Option<String>,
    #[arg(long, short, conflicts_with = "report")]
    height: Option<u32>,
}

fn main() -> ExitCode {
    let mut cli = Cli::<Counter>::parallel().until(5.0).checkpoints();
    if has("results") {
        cli = cli.results(|Counter::At { sum, .. }, out| {
            writeln!(out, "{}sum {sum}", " ".repeat(if has("long") { 100_000 } else { 0 }))?;
            assert!(!has("panic-in-results"), "as asked");
            if has("error-in-results") { Err(std::io::Error::other("as asked")) } else { Ok(()) }
        });
    }
    if has("inputs") {
        for time in 0..300 {
            cli = cli.input(f64::from(time), |x| x.bonus.send(1000));
        }
    }
    if has("ports") {
        cli = cli
            .input_port("bonus", |x, value| x.bonus.send(value))
            .input_port("share", |x, share: f64| x.bonus.send((100.0 * share) as u64))
            .input_port("prize", |x, is_won: bool| x.bonus.send(if is_won { 1000 } else { 0 }))
            .input_port("note", |x, text: String| x.bonus.send(text.len() as u64))
            .input_port("nudge", |x, ()| x.bonus.send(7));
    }
    if has("limit") {
        cli = cli.zero_delay_limit(50);
    }
    if has("handler") {
        ctrlc::set_handler(|| eprintln!("own handler")).unwrap();
    }
    let model = Counter::At { steps: 0, sum: 0 };
    let status = if has("flags") {
        cli.run_with(|own: Options| {
            eprintln!("{own:?}");
            assert!(!has("panic-in-build"), "as asked");
            Ok(model)
        })
    } else {
        cli.run(model)
    };
    if has("linger") {
        eprintln!("lingering");
        std::io::stdin().lock().lines().next();
    }
    status
}
