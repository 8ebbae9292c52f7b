//! The command line, parsed.

use std::format;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::time::Duration;
use std::vec::Vec;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, ValueEnum};

use super::flags::{Flag, FlagNames, FormalismFlag, Format, Language, ShuffleFlag};
use crate::base::Time;
use crate::kernel::traits::Model;
use crate::output::export::Timescale;
use crate::run::Shuffle;

/// The value of each [`Flag`].
pub(super) struct Options<T> {
    pub until: T,
    pub formalism: FormalismFlag,
    pub trace: Format,
    pub quantities: bool,
    pub only: Vec<String>,
    pub since: Option<T>,
    pub timescale: Timescale,
    pub out: Option<PathBuf>,
    pub diagram: Option<Language>,
    pub report: Option<PathBuf>,
    pub map: Option<PathBuf>,
    pub input: Option<PathBuf>,
    pub keyboard: bool,
    pub real_time: Option<f64>,
    pub zero_delay_limit: Option<u64>,
    pub shuffle: Option<Shuffle>,
    pub workers: usize,
    pub save: Option<PathBuf>,
    pub save_every: Option<Duration>,
    pub resume: Option<PathBuf>,
    /// For messages that name a flag.
    pub names: FlagNames,
}

/// The values that a program gives to flags which are left out.
pub(super) struct Defaults<T> {
    pub formalism: FormalismFlag,
    pub until: T,
    pub trace: Format,
    pub map: Option<PathBuf>,
    pub zero_delay_limit: Option<u64>,
}

/// Which of the flags a program has that ask more of its model.
#[derive(Clone, Copy)]
pub(super) struct Offers {
    pub input: bool,
    pub checkpoints: bool,
    pub workers: bool,
}

#[derive(Args)]
pub(super) struct NoFlags {}

/// Our flags, and a way to the modeller's. On wrong flags, and after `--help`, the program ends.
pub(super) fn parse<M: Model, A: Args>(
    defaults: &Defaults<M::Time>,
    offers: Offers,
) -> (Options<M::Time>, impl FnOnce() -> A + use<M, A>) {
    let own = A::augment_args(Command::new(M::info().name));
    let names = FlagNames::beside(&own);
    let about =
        own.get_about().map_or(format!("Simulates `{}`", M::info().name), ToString::to_string);
    let mut command = own
        .about(about)
        .long_about(None)
        .mut_args(|arg| optional_without_a_new_model(arg, &names))
        .args(Flag::ALL.map(|flag| {
            let arg = flag.arg::<M::Time>(&names);
            match flag {
                Flag::Save | Flag::SaveEvery | Flag::Resume if !offers.checkpoints => refused(
                    arg,
                    "this program has no checkpoints; its `Cli` needs `.checkpoints()`",
                ),
                Flag::Input | Flag::Keyboard if !offers.input => refused(
                    arg.action(ArgAction::Set).num_args(0..=1).default_missing_value(""),
                    "this program reads no messages; its `Cli` needs `.input_port(..)`",
                ),
                Flag::Workers if !offers.workers => {
                    refused(arg, "this program cannot split its run; its `Cli` needs `.workers()`")
                }
                _ => defaults.shown_in(arg, flag),
            }
        }));
    if !command.is_disable_help_flag_set()
        && let Some(help) = names.help_in_place_of_claps()
    {
        command = command.disable_help_flag(true).arg(help);
    }

    let matches = command.get_matches_mut();
    let options = Options::read(&matches, names, defaults);
    if options.quantities && !matches!(options.trace, Format::Csv | Format::Vcd) {
        let [quantities, trace] =
            [Flag::Quantities, Flag::Trace].map(|flag| options.names.long(flag));
        command
            .error(
                ErrorKind::ArgumentConflict,
                format!("`--{quantities}` goes with `--{trace} csv` or `--{trace} vcd`"),
            )
            .exit();
    }
    (options, move || {
        A::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut command).exit())
    })
}

fn optional_without_a_new_model(arg: Arg, names: &FlagNames) -> Arg {
    if !arg.is_required_set() {
        return arg;
    }
    arg.required(false)
        .required_unless_present_any([Flag::Diagram, Flag::Resume].map(|flag| names.id(flag)))
}

fn refused(arg: Arg, reason: &'static str) -> Arg {
    arg.hide(true).value_parser(move |_: &str| Err::<PathBuf, _>(reason))
}

impl<T: Time> Defaults<T> {
    fn shown_in(&self, arg: Arg, flag: Flag) -> Arg {
        let default = match flag {
            Flag::Until => Some(self.until.to_string()),
            Flag::Formalism => name_of(&self.formalism),
            Flag::Trace => name_of(&self.trace),
            Flag::Map => self.map.as_ref().map(|path| path.display().to_string()),
            Flag::ZeroDelayLimit => self.zero_delay_limit.map(|steps| steps.to_string()),
            _ => None,
        };
        match default {
            Some(default) => arg.default_value(default),
            None => arg,
        }
    }
}

fn name_of(value: &impl ValueEnum) -> Option<String> {
    value.to_possible_value().map(|value| value.get_name().to_string())
}

impl<T> Options<T> {
    /// Whether a trace, a report or a map is wanted.
    pub(super) fn shows_events(&self) -> bool {
        self.trace != Format::None || self.report.is_some() || self.map.is_some()
    }
}

impl<T: Time> Options<T> {
    fn read(matches: &ArgMatches, names: FlagNames, defaults: &Defaults<T>) -> Self {
        let id = |flag| names.id(flag);
        let seed = matches.get_one(&id(Flag::ShuffleSeed)).copied().unwrap_or(1);
        let shuffle = matches.get_one(&id(Flag::Shuffle)).map(|what| match what {
            ShuffleFlag::Ties => Shuffle::ties(seed),
            ShuffleFlag::Bags => Shuffle::bags(seed),
            ShuffleFlag::Both => Shuffle::both(seed),
        });
        let quantities = matches.get_flag(&id(Flag::Quantities));
        let trace = match matches.value_source(&id(Flag::Trace)) {
            Some(ValueSource::DefaultValue) if quantities => Format::Csv,
            _ => matches.get_one(&id(Flag::Trace)).copied().unwrap_or(defaults.trace),
        };
        Self {
            until: matches.get_one(&id(Flag::Until)).copied().unwrap_or(defaults.until),
            formalism: matches.get_one(&id(Flag::Formalism)).copied().unwrap_or(defaults.formalism),
            trace,
            quantities,
            only: matches.get_many(&id(Flag::Only)).unwrap_or_default().cloned().collect(),
            since: matches.get_one(&id(Flag::Since)).copied(),
            timescale: matches.get_one(&id(Flag::Timescale)).copied().unwrap_or_default(),
            out: matches.get_one(&id(Flag::Out)).cloned(),
            diagram: matches.get_one(&id(Flag::Diagram)).copied(),
            report: matches.get_one(&id(Flag::Report)).cloned(),
            map: matches.get_one(&id(Flag::Map)).cloned(),
            input: matches.get_one(&id(Flag::Input)).cloned(),
            keyboard: matches.value_source(&id(Flag::Keyboard)) == Some(ValueSource::CommandLine),
            real_time: matches.get_one(&id(Flag::RealTime)).copied(),
            zero_delay_limit: matches.get_one(&id(Flag::ZeroDelayLimit)).copied(),
            shuffle,
            workers: matches.get_one::<u16>(&id(Flag::Workers)).map_or(1, |&count| count.into()),
            save: matches.get_one(&id(Flag::Save)).cloned(),
            save_every: matches.get_one(&id(Flag::SaveEvery)).copied(),
            resume: matches.get_one(&id(Flag::Resume)).cloned(),
            names,
        }
    }
}
