//! A command line for any model.
//!
//! ```no_run
//! # use devs_core::prelude::*;
//! # #[atomic] #[derive(Debug)] enum Light { #[ta(1)] #[internal(Off)] On, Off }
//! use devs_core::cli::Cli;
//!
//! fn main() -> std::process::ExitCode {
//!     Cli::classic().until(4000.0).run(Light::On)
//! }
//! ```
//!
//! `--help` lists the flags. The exit status is 0 after a run, or a closed pipe; 1 after an error or
//! a panic in the model, or an error in a file; 2 for wrong flags; and 130 after Ctrl-C.

mod driver;
mod options;
mod output;
mod progress;
mod session;

use std::boxed::Box;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{eprintln, fmt};

/// The version of clap whose `Args` [`Cli::run_with`] takes.
pub use clap;
use options::{FormalismFlag, Format, NoFlags};

use crate::base::Time;
use crate::kernel::traits::Model;
use crate::run::checkpoint::{Reader, Writer};
use crate::run::inputs::TimedInputs;
use crate::run::realtime::Ending;

/// What a shell reports for a program that SIGINT has ended.
const INTERRUPTED_STATUS: u8 = 130;

type Failure = Box<dyn Error>;
type Results<M> = Box<dyn FnOnce(&M, &mut dyn Write) -> io::Result<()>>;

/// What a program does with the model `M` where its flags do not say otherwise.
#[must_use]
pub struct Cli<M: Model> {
    formalism: FormalismFlag,
    until: M::Time,
    format: Format,
    inputs: TimedInputs<M>,
    results: Option<Results<M>>,
    checkpoints: Option<(Writer<M>, Reader<M>)>,
}

impl<M: Model> Cli<M> {
    /// By default the model runs under Classic DEVS until it is passive, with a text trace.
    pub fn classic() -> Self {
        Self { formalism: FormalismFlag::Classic, ..Self::parallel() }
    }

    /// The same under Parallel DEVS.
    pub fn parallel() -> Self {
        Self {
            formalism: FormalismFlag::Parallel,
            until: Time::INFINITY,
            format: Format::Text,
            inputs: TimedInputs::new(),
            results: None,
            checkpoints: None,
        }
    }

    /// The default of `--until`.
    pub fn until(self, until: M::Time) -> Self {
        Self { until, ..self }
    }

    /// Injects what `send` sends at `time`, as a [`Trial`](crate::testing::Trial) does.
    ///
    /// # Panics
    ///
    /// If `time` is negative, infinite or NaN.
    #[track_caller]
    pub fn input(mut self, time: M::Time, send: impl FnOnce(&mut M::Inputs)) -> Self {
        send(self.inputs.at(time));
        self
    }

    /// Has `write` print results from the model at the end, and makes `--trace none` the default.
    ///
    /// They take the place of the trace. Beside one they go to standard output, or to standard error
    /// if the trace is there.
    pub fn results(
        self,
        write: impl FnOnce(&M, &mut dyn Write) -> io::Result<()> + 'static,
    ) -> Self {
        Self { format: Format::None, results: Some(Box::new(write)), ..self }
    }

    /// Adds `--save` and `--resume`. A resumed run takes its model from the file, and skips the
    /// [inputs](Self::input) up to its time.
    pub fn checkpoints(self) -> Self
    where
        M: serde::Serialize + serde::de::DeserializeOwned,
    {
        Self { checkpoints: Some((Writer::new(), Reader::new())), ..self }
    }

    /// Reads the program's flags, and does with `model` what they say.
    pub fn run(self, model: M) -> ExitCode {
        self.run_with(|NoFlags {}| Ok(model))
    }

    /// The same with flags of your own, from which `build` makes the model. `--diagram` and
    /// `--resume` need none of them.
    pub fn run_with<A: clap::Args>(
        self,
        build: impl FnOnce(A) -> Result<M, Box<dyn Error>>,
    ) -> ExitCode {
        let (options, flags) = options::parse::<M, A>(&self);
        let outcome = match options.diagram {
            Some(language) => {
                output::draw(M::info(), language, &options).map(|()| Ending::Finished)
            }
            None => session::run(self, || build(flags()), &options),
        };
        match outcome {
            Err(failure) if !is_caused_by(&*failure, io::ErrorKind::BrokenPipe) => {
                eprintln!("error: {failure}");
                ExitCode::FAILURE
            }
            Ok(Ending::Stopped) => INTERRUPTED_STATUS.into(),
            _ => ExitCode::SUCCESS,
        }
    }
}

impl<M: Model> fmt::Debug for Cli<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cli")
            .field("formalism", &self.formalism)
            .field("until", &self.until)
            .finish_non_exhaustive()
    }
}

fn is_caused_by(failure: &(dyn Error + 'static), kind: io::ErrorKind) -> bool {
    let mut causes = std::iter::successors(Some(failure), |&failure| failure.source());
    causes.any(|cause| cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == kind))
}
