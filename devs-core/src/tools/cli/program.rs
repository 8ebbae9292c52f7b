//! The builder that a program's `main` calls.

use std::boxed::Box;
use std::error::Error;
use std::fmt;
use std::io::{self, Write};
use std::marker::PhantomData;
use std::process::ExitCode;
use std::vec::Vec;

use super::draw::draw;
use super::failure::{Failure, is_closed_pipe, tell};
use super::flags::{FormalismFlag, Format};
use super::input_ports::InputPorts;
use super::options::{self, Defaults, NoFlags, Offers, Options};
use super::results::{Gathered, Results};
use super::session::Session;
use super::split::{self, Build};
use crate::base::Time;
use crate::kernel::traits::Model;
use crate::run::checkpoint::{Reader, Writer};
use crate::run::inputs::TimedInputs;
use crate::tools::partition::{Distributed, Partitionable};

/// `M: Partitionable` as a value, since a `Cli` serves models with and without it.
type SplitRun<M> =
    fn(Session<M>, Build<'_, M>, &Options<<M as Model>::Time>) -> Result<ExitCode, Failure>;

/// What a program does with the model `M` where its flags do not say otherwise.
///
/// ```no_run
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// fn main() -> std::process::ExitCode {
///     devs_core::cli::Cli::classic().until(10.0).run(Lamp::On)
/// }
/// ```
#[must_use]
pub struct Cli<M: Model> {
    defaults: Defaults<M::Time>,
    session: Session<M>,
    split: Option<SplitRun<M>>,
}

impl<M: Model> Cli<M> {
    /// By default the model runs under Classic DEVS until it is passive, with a text trace.
    pub fn classic() -> Self {
        Self::under(FormalismFlag::Classic)
    }

    /// By default the model runs under Parallel DEVS until it is passive, with a text trace.
    pub fn parallel() -> Self {
        Self::under(FormalismFlag::Parallel)
    }

    fn under(formalism: FormalismFlag) -> Self {
        Self {
            defaults: Defaults {
                formalism,
                until: Time::INFINITY,
                trace: Format::Text,
                map: None,
                zero_delay_limit: None,
            },
            session: Session {
                inputs: TimedInputs::new(),
                ports: InputPorts::new(),
                results: Results { gathered: Vec::new(), of_the_whole: None },
                writer: None,
                reader: None,
            },
            split: None,
        }
    }

    /// The default of `--until`.
    pub fn until(mut self, until: M::Time) -> Self {
        self.defaults.until = until;
        self
    }

    /// The default of `--map`, which draws the model's cell space: its end as a `.png`, or the whole run as a `.gif`.
    pub fn map(mut self, path: impl Into<std::path::PathBuf>) -> Self {
        self.defaults.map = Some(path.into());
        self
    }

    /// The default of `--zero-delay-limit`, which allows this many steps in a row that do not move the
    /// clock. See [`Simulator::zero_delay_limit`](crate::Simulator::zero_delay_limit).
    pub fn zero_delay_limit(mut self, steps: u64) -> Self {
        self.defaults.zero_delay_limit = Some(steps);
        self
    }

    /// Injects what `send` sends at `time`, as a [`Trial`](crate::testing::Trial) does.
    ///
    /// # Panics
    ///
    /// If `time` is negative, infinite or NaN.
    #[track_caller]
    pub fn input(mut self, time: M::Time, send: impl FnOnce(&mut M::Inputs)) -> Self {
        send(self.session.inputs.at(time));
        self
    }

    /// Adds `--input FILE` and `--keyboard`, through which messages come as text. `send` is given the value of each that
    /// has this `name`. Call it once for each input.
    ///
    /// A value is written much as in Rust: `5`, `true`, `ToManual`, `"text"` or `Job(id: 1)`, and `()` may be left out. That
    /// notation is [RON](https://docs.rs/ron).
    ///
    /// ```no_run
    /// # use devs_core::{cli::Cli, prelude::*};
    /// # #[atomic] #[inputs(coin: u32, shake: ())] #[derive(Debug)] enum Jar { Empty }
    /// Cli::<Jar>::classic()
    ///     .input_port("coin", |x, cents| x.coin.send(cents))
    ///     .input_port("shake", |x, ()| x.shake.send(()))
    ///     .run(Jar::Empty);
    /// ```
    ///
    /// # Panics
    ///
    /// If `name` is not one word, or differs from an earlier one only in its letter case.
    #[track_caller]
    pub fn input_port<V: serde::de::DeserializeOwned>(
        mut self,
        name: &'static str,
        send: impl Fn(&mut M::Inputs, V) + 'static,
    ) -> Self {
        self.session.ports.add(name, send);
        self
    }

    /// Has `write` print results from the model at the end, and makes `--trace none` the default.
    ///
    /// They take the place of the trace. Beside one they go to standard output, or to standard error
    /// if the trace is there.
    pub fn results(
        mut self,
        write: impl FnOnce(&M, &mut dyn Write) -> io::Result<()> + 'static,
    ) -> Self {
        self.defaults.trace = Format::None;
        self.session.results.of_the_whole = Some(Box::new(write));
        self
    }

    /// Adds `--workers`, which [splits the run](crate::partition) among threads. With the feature `mpi`, the
    /// processes that `mpirun` starts share it too. A split run prints its summary on standard error.
    pub fn workers(mut self) -> Self
    where
        M: Partitionable,
    {
        self.split = Some(split::run);
        self
    }

    /// Like [`results`](Self::results), but a split run need not put the whole model together for it: `write` is given
    /// what `read` gives for each member of one collection, by index.
    ///
    /// Each call adds to the results. They are written in the order of the calls, and before those of `results`.
    pub fn gathered_results<
        X: 'static,
        V: serde::Serialize + serde::de::DeserializeOwned + 'static,
    >(
        mut self,
        collection: impl Fn(&M) -> &Distributed<X> + Sync + 'static,
        read: impl Fn(&X) -> V + Sync + 'static,
        write: impl FnOnce(Vec<V>, &mut dyn Write) -> io::Result<()> + 'static,
    ) -> Self {
        self.defaults.trace = Format::None;
        self.session.results.gathered.push(Box::new(Gathered {
            collection,
            read,
            write,
            types: PhantomData,
        }));
        self
    }

    /// Adds `--save`, `--save-every` and `--resume`. A resumed run takes its model from the file, and
    /// skips the [inputs](Self::input) up to its time.
    pub fn checkpoints(mut self) -> Self
    where
        M: serde::Serialize + serde::de::DeserializeOwned,
    {
        self.session.writer = Some(Writer::reading_back());
        self.session.reader = Some(Reader::new());
        self
    }

    /// Reads the program's flags, and does with `model` what they say.
    pub fn run(self, model: M) -> ExitCode {
        self.run_with(|NoFlags {}| Ok(model))
    }

    /// Reads the program's flags, with flags of your own among them, from which `build` makes the
    /// model. `--diagram` and `--resume` need none of yours.
    ///
    /// If one of yours has the name of one of ours, yours keeps it, and ours gets `devs-` in front, as
    /// in `--devs-since`.
    pub fn run_with<A: clap::Args>(
        self,
        build: impl FnOnce(A) -> Result<M, Box<dyn Error>>,
    ) -> ExitCode {
        let offers = Offers {
            input: !self.session.ports.is_empty(),
            checkpoints: self.session.writer.is_some(),
            workers: self.split.is_some(),
        };
        let (options, flags) = options::parse::<M, A>(&self.defaults, offers);
        let outcome = match (options.diagram, self.split) {
            (Some(language), _) => draw(M::info(), language, &options).map(|()| ExitCode::SUCCESS),
            (None, split) => {
                self.session.with_input_file(&options).and_then(|session| match split {
                    Some(run) => run(session, Box::new(|| build(flags())), &options),
                    None => session.run(|| build(flags()), &options),
                })
            }
        };
        match outcome {
            Ok(status) => status,
            Err(failure) if is_closed_pipe(&*failure) => ExitCode::SUCCESS,
            Err(failure) => {
                tell(format_args!("error: {failure}"));
                ExitCode::FAILURE
            }
        }
    }
}

impl<M: Model> fmt::Debug for Cli<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cli")
            .field("formalism", &self.defaults.formalism)
            .field("until", &self.defaults.until)
            .finish_non_exhaustive()
    }
}
