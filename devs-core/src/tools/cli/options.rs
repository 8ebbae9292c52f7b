//! The flags.

use std::format;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::vec::Vec;

use clap::{Arg, Args, Command, FromArgMatches, ValueEnum};

use crate::base::Time;
use crate::kernel::traits::Model;
use crate::output::export::Timescale;

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct Options<T: Time> {
    /// Run everything up to and including this time
    #[arg(long, value_name = "T", value_parser = time::<T>, allow_negative_numbers = true, required = false)]
    pub until: T,
    /// The formalism
    #[arg(long, value_enum, ignore_case = true, required = false)]
    pub formalism: FormalismFlag,
    /// The format of the trace
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, required = false)]
    pub trace: Format,
    /// Trace, report or draw only the model at this path, as in `farm.workers[2]`; may be repeated
    #[arg(long, value_name = "PATH")]
    pub only: Vec<String>,
    /// Trace and report only from this time on
    #[arg(long, value_name = "T", value_parser = time::<T>, allow_negative_numbers = true)]
    pub since: Option<T>,
    /// The step of time in a VCD trace: s, ms, us, ns, ps or fs
    #[arg(long, value_name = "UNIT", value_parser = timescale, default_value = "ns")]
    pub timescale: Timescale,
    /// Write to this file, in place of standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Draw the model, and do not run it
    #[arg(
        long,
        value_name = "LANGUAGE",
        value_enum,
        ignore_case = true,
        conflicts_with = "report"
    )]
    pub diagram: Option<Language>,
    /// Also write a report of the run, as one HTML file
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,

    /// Keep pace with the wall clock, at this many units of time to the second
    #[arg(long, value_name = "SPEED", value_parser = speed, allow_negative_numbers = true)]
    pub real_time: Option<f64>,

    /// Write a checkpoint at the end of the run, or on Ctrl-C
    #[arg(long, value_name = "FILE", conflicts_with = "diagram")]
    pub save: Option<PathBuf>,

    /// Go on from this checkpoint
    #[arg(long, value_name = "FILE", conflicts_with = "diagram")]
    pub resume: Option<PathBuf>,
}

/// The values that a program gives to flags which are left out.
pub(super) struct Defaults<T> {
    pub formalism: FormalismFlag,
    pub until: T,
    pub trace: Format,
}

#[derive(Args)]
pub(super) struct NoFlags {}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum FormalismFlag {
    Classic,
    Parallel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Jsonl,
    Csv,
    Vcd,
    Protocol,
    None,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Language {
    Dot,
    Mermaid,
}

fn time<T: Time>(text: &str) -> Result<T, String> {
    let wanted = if "0.5".parse::<T>().is_ok() { "a number" } else { "a whole number of ticks" };
    text.parse()
        .ok()
        .filter(|&time| time >= T::ZERO)
        .ok_or_else(|| format!("a time is {wanted} from 0 on, or `inf`"))
}

fn timescale(text: &str) -> Result<Timescale, &'static str> {
    use Timescale::{Fs, Ms, Ns, Ps, S, Us};
    let mut units =
        [("s", S), ("ms", Ms), ("us", Us), ("ns", Ns), ("ps", Ps), ("fs", Fs)].into_iter();
    let found = units.find_map(|(name, unit)| text.eq_ignore_ascii_case(name).then_some(unit));
    found.ok_or("a unit is s, ms, us, ns, ps or fs")
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed: &f64| *speed > 0.0 && speed.is_finite());
    speed.ok_or("a speed is a number above 0")
}

fn name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_string()).unwrap_or_default()
}

/// Our flags, and a way to the modeller's. On wrong flags, and after `--help`, the program ends.
pub(super) fn parse<M: Model, A: Args>(
    defaults: &Defaults<M::Time>,
    has_checkpoints: bool,
) -> (Options<M::Time>, impl FnOnce() -> A + use<M, A>) {
    let excused = |flag: Arg| {
        if flag.is_required_set() {
            flag.required(false).required_unless_present_any(["diagram", "resume"])
        } else {
            flag
        }
    };
    let own = A::augment_args(Command::new(M::info().name)).mut_args(excused);
    let about =
        own.get_about().map_or(format!("Simulates `{}`", M::info().name), ToString::to_string);
    let mut command = Options::<M::Time>::augment_args(own)
        .about(about)
        .mut_arg("until", |flag| flag.default_value(defaults.until.to_string()))
        .mut_arg("formalism", |flag| flag.default_value(name(&defaults.formalism)))
        .mut_arg("trace", |flag| flag.default_value(name(&defaults.trace)));
    if !has_checkpoints {
        let refuse = |_: &str| {
            Err::<PathBuf, _>("this program has no checkpoints; its `Cli` needs `.checkpoints()`")
        };
        for flag in ["save", "resume"] {
            command = command.mut_arg(flag, |flag| flag.hide(true).value_parser(refuse));
        }
    }
    let matches = command.get_matches_mut();
    let options = Options::from_arg_matches(&matches)
        .unwrap_or_else(|error| error.format(&mut command).exit());
    (options, move || {
        A::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut command).exit())
    })
}
