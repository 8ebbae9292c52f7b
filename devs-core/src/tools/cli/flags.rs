//! Our flags, and the names that they have beside a program's own.

use std::format;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::time::Duration;
use std::vec::Vec;

use clap::{Arg, ArgAction, Command, ValueEnum, value_parser};

use crate::base::Time;
use crate::output::export::Timescale;

#[derive(Clone, Copy)]
pub(super) enum Flag {
    Until,
    Formalism,
    Trace,
    Quantities,
    Only,
    Since,
    Timescale,
    Out,
    Diagram,
    Report,
    Map,
    Input,
    Keyboard,
    RealTime,
    ZeroDelayLimit,
    Shuffle,
    ShuffleSeed,
    Workers,
    Save,
    SaveEvery,
    Resume,
}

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
pub(super) enum ShuffleFlag {
    Ties,
    Bags,
    Both,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Language {
    Dot,
    Mermaid,
}

impl Flag {
    /// In the order of `--help`.
    pub(super) const ALL: [Self; 21] = [
        Self::Until,
        Self::Formalism,
        Self::Trace,
        Self::Quantities,
        Self::Only,
        Self::Since,
        Self::Timescale,
        Self::Out,
        Self::Diagram,
        Self::Report,
        Self::Map,
        Self::Input,
        Self::Keyboard,
        Self::RealTime,
        Self::ZeroDelayLimit,
        Self::Shuffle,
        Self::ShuffleSeed,
        Self::Workers,
        Self::Save,
        Self::SaveEvery,
        Self::Resume,
    ];

    fn usual_name(self) -> &'static str {
        match self {
            Self::Until => "until",
            Self::Formalism => "formalism",
            Self::Trace => "trace",
            Self::Quantities => "quantities",
            Self::Only => "only",
            Self::Since => "since",
            Self::Timescale => "timescale",
            Self::Out => "out",
            Self::Diagram => "diagram",
            Self::Report => "report",
            Self::Map => "map",
            Self::Input => "input",
            Self::Keyboard => "keyboard",
            Self::RealTime => "real-time",
            Self::ZeroDelayLimit => "zero-delay-limit",
            Self::Shuffle => "shuffle",
            Self::ShuffleSeed => "shuffle-seed",
            Self::Workers => "workers",
            Self::Save => "save",
            Self::SaveEvery => "save-every",
            Self::Resume => "resume",
        }
    }

    /// The flag as clap knows it, for a model whose time is `T`.
    pub(super) fn arg<T: Time>(self, names: &FlagNames) -> Arg {
        let arg = Arg::new(names.id(self)).long(names.long(self));
        let number = |name| arg.clone().value_name(name).allow_negative_numbers(true);
        let choice = |name| arg.clone().value_name(name).ignore_case(true);
        let file = || arg.clone().value_name("FILE").value_parser(value_parser!(PathBuf));
        match self {
            Self::Until => number("T")
                .value_parser(time::<T>)
                .help("Run everything up to and including this time"),
            Self::Formalism => {
                choice("FORMALISM").value_parser(value_parser!(FormalismFlag)).help("The formalism")
            }
            Self::Trace => {
                choice("FORMAT").value_parser(value_parser!(Format)).help("The format of the trace")
            }
            Self::Quantities => arg.action(ArgAction::SetTrue).help("Trace the quantities as CSV, or add them to a VCD trace"),
            Self::Only => arg.value_name("PATH").action(ArgAction::Append).help(
                "Trace, report or draw only the model at this path, as in `farm.workers[2]`; may be \
                 repeated",
            ),
            Self::Since => {
                number("T").value_parser(time::<T>).help("Trace and report only from this time on")
            }
            Self::Timescale => arg
                .value_name("UNIT")
                .value_parser(timescale)
                .default_value("ns")
                .help("The step of time in a VCD trace: s, ms, us, ns, ps or fs"),
            Self::Out => file().help("Write to this file, in place of standard output"),
            Self::Diagram => choice("LANGUAGE")
                .value_parser(value_parser!(Language))
                .conflicts_with(names.id(Self::Report))
                .help("Draw the model, and do not run it"),
            Self::Report => file().help("Also write a report of the run, as one HTML file"),
            Self::Map => file().help("Also draw the cell space: its end as a .png, or the whole run as a .gif"),
            Self::Input => file().help("Inject the messages of this table, whose columns are time, port and value"),
            Self::Keyboard => arg
                .action(ArgAction::SetTrue)
                .requires(names.id(Self::RealTime))
                .help("Inject each line of standard input, such as `coin 5`, when it is typed; needs --real-time"),
            Self::RealTime => number("SPEED")
                .value_parser(speed)
                .help("Keep pace with the wall clock, at this many units of time to the second"),
            Self::ZeroDelayLimit => number("STEPS")
                .value_parser(value_parser!(u64))
                .help("Allow this many steps in a row that do not move the clock"),
            Self::Shuffle => choice("WHAT")
                .value_parser(value_parser!(ShuffleFlag))
                .help("Take ties, or the messages within bags, in a random order"),
            Self::ShuffleSeed => number("SEED")
                .value_parser(value_parser!(u64))
                .requires(names.id(Self::Shuffle))
                .help("The seed of that order [default: 1]"),
            Self::Workers => number("K")
                .value_parser(value_parser!(u16).range(1..=1024))
                .help("Split the run among this many threads; under mpirun each process is one worker [default: 1]"),
            Self::Save => file()
                .conflicts_with(names.id(Self::Diagram))
                .help("Write a checkpoint at the end of the run, on Ctrl-C or on SIGTERM"),
            Self::SaveEvery => number("SECONDS")
                .value_parser(interval)
                .requires(names.id(Self::Save))
                .help("Also write it whenever the run has gone on for this long, by the wall clock"),
            Self::Resume => {
                file().conflicts_with(names.id(Self::Diagram)).help("Go on from this checkpoint")
            }
        }
    }
}

/// The names that a program's own flags have taken. One of ours that would clash with them gets
/// `devs-` in front, so the program's flag keeps its meaning and ours stays within reach.
pub(super) struct FlagNames {
    ids: Vec<String>,
    longs: Vec<String>,
    shorts: Vec<char>,
}

impl FlagNames {
    pub(super) fn beside(own: &Command) -> Self {
        let mut taken = Self { ids: Vec::new(), longs: Vec::new(), shorts: Vec::new() };
        for arg in own.get_arguments() {
            taken.ids.push(arg.get_id().to_string());
            let aliases = arg.get_all_aliases().unwrap_or_default();
            taken.longs.extend(aliases.into_iter().chain(arg.get_long()).map(String::from));
            taken.shorts.extend(arg.get_short());
            taken.shorts.extend(arg.get_all_short_aliases().unwrap_or_default());
        }
        taken.ids.extend(own.get_groups().map(|group| group.get_id().to_string()));
        for command in own.get_subcommands() {
            let aliases = command.get_all_long_flag_aliases();
            taken.longs.extend(aliases.chain(command.get_long_flag()).map(String::from));
            taken
                .shorts
                .extend(command.get_all_short_flag_aliases().chain(command.get_short_flag()));
        }
        taken
    }

    /// The name of `flag` on the command line, without its dashes.
    pub(super) fn long(&self, flag: Flag) -> String {
        free_name(flag.usual_name(), &self.longs)
    }

    /// The name of `flag` in clap's rules, such as a `conflicts_with` of the program's.
    pub(super) fn id(&self, flag: Flag) -> String {
        free_name(&flag.usual_name().replace('-', "_"), &self.ids)
    }

    /// A flag in the place of clap's `-h, --help`, if the program has taken one of its names.
    pub(super) fn help_in_place_of_claps(&self) -> Option<Arg> {
        let id = free_name("help", &self.ids);
        let long = free_name("help", &self.longs);
        let short = (!self.shorts.contains(&'h')).then_some('h');
        if id == "help" && long == "help" && short.is_some() {
            return None;
        }
        let arg = Arg::new(id).long(long).short(short);
        // Subcommands lose clap's flag too.
        Some(arg.global(true).action(ArgAction::Help).help("Print help"))
    }
}

fn free_name(usual: &str, taken: &[String]) -> String {
    let mut name = usual.to_string();
    while taken.contains(&name) {
        name.insert_str(0, "devs-");
    }
    name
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

/// In less than a millisecond, a run might take no step between two checkpoints.
fn interval(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| *seconds >= 0.001);
    let interval = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    interval.ok_or("an interval is a finite number of seconds, from 0.001 on")
}
