//! The result of a search.

use std::fmt;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::string::String;
use std::vec::Vec;

use super::run::Run;
use super::verdict::{Cutoff, Verdict};
use super::visited::KEPT_BITS;
use crate::base::Time;

/// What a search has found. It prints as a line for each property, and the story of each counterexample.
#[derive(Clone, PartialEq)]
#[must_use = "a search that has run has proved nothing until its verdict says so"]
pub struct Findings<T> {
    pub(super) each: Vec<Finding<T>>,
    pub(super) cutoff: Option<Cutoff>,
    pub(super) states: u64,
    pub(super) transitions: u64,
    pub(super) depth: u64,
    pub(super) notes: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Finding<T> {
    pub name: String,
    pub answer: Answer<T>,
    pub run: Option<Run<T>>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Answer<T> {
    Verdict(Verdict),
    Times(RangeInclusive<T>),
}

/// A method that takes a name panics if no property has it. Those that every search has are `"no error"` and
/// `"no zero-time loop"`.
impl<T: Time> Findings<T> {
    /// Refuted if any property is. Otherwise proved if the search has seen every run, and else incomplete.
    pub fn verdict(&self) -> Verdict {
        if self.refuted().next().is_some() {
            return Verdict::Refuted;
        }
        self.cutoff.map_or(Verdict::Proved, Verdict::Incomplete)
    }

    /// The verdict on one property. A question of time counts as proved once it has its answer.
    #[track_caller]
    pub fn verdict_of(&self, name: &str) -> Verdict {
        match self.named(name).answer {
            Answer::Verdict(verdict) => verdict,
            Answer::Times(_) => Verdict::Proved,
        }
    }

    /// What kept the search from seeing every run, whatever the verdict is.
    pub fn cutoff(&self) -> Option<Cutoff> {
        self.cutoff
    }

    /// The shortest run that refutes a property. That a condition cannot be reached has no run to show it.
    pub fn counterexample(&self) -> Option<&Run<T>> {
        self.counterexamples().min_by_key(|run| run.steps())
    }

    /// The run that refutes this property, or that reaches its condition.
    #[track_caller]
    pub fn run_of(&self, name: &str) -> Option<&Run<T>> {
        self.named(name).run.as_ref()
    }

    /// The answer to a [`time_to`](super::Explore::time_to), unless the search is incomplete. The greatest time
    /// is infinite if some run never gets there, and the least too if none does.
    #[track_caller]
    pub fn time_to(&self, name: &str) -> Option<RangeInclusive<T>> {
        match &self.named(name).answer {
            Answer::Times(times) => Some(times.clone()),
            Answer::Verdict(_) => None,
        }
    }

    /// How many different states were seen.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// How many steps lead from those states.
    pub fn transitions(&self) -> u64 {
        self.transitions
    }

    /// How many steps the farthest state is from the start.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The chance that two of the states were taken for one. They are kept as hashes of 96 bits.
    pub fn collision_chance(&self) -> f64 {
        (self.states * (self.states - 1) / 2) as f64 / 2_f64.powi(KEPT_BITS)
    }

    /// For a test.
    ///
    /// # Panics
    ///
    /// With all the findings, unless the [verdict](Self::verdict) is that all is proved.
    #[track_caller]
    pub fn assert_proved(&self) {
        assert!(self.verdict() == Verdict::Proved, "not proved:\n{self}");
    }

    /// For a program: 0 if all is proved, 1 if something is refuted, and 3 if the search is incomplete.
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self.verdict() {
            Verdict::Proved => 0,
            Verdict::Refuted => 1,
            Verdict::Incomplete(_) => 3,
        })
    }

    fn refuted(&self) -> impl Iterator<Item = &Finding<T>> {
        self.each.iter().filter(|finding| finding.answer == Answer::Verdict(Verdict::Refuted))
    }

    fn counterexamples(&self) -> impl Iterator<Item = &Run<T>> {
        self.refuted().filter_map(|finding| finding.run.as_ref())
    }

    #[track_caller]
    fn named(&self, name: &str) -> &Finding<T> {
        let Some(finding) = self.each.iter().find(|finding| finding.name == name) else {
            let names = Vec::from_iter(self.each.iter().map(|finding| &finding.name));
            panic!("no property is called {name:?}; there are {names:?}");
        };
        finding
    }
}

impl<T: Time> fmt::Display for Findings<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for run in self.counterexamples() {
            writeln!(f, "A shortest counterexample to \"{}\":\n\n{run}\n", run.property())?;
        }
        for Finding { name, answer, run } in &self.each {
            match answer {
                Answer::Verdict(Verdict::Incomplete(_)) => writeln!(f, "{name}: undecided"),
                Answer::Verdict(Verdict::Refuted) if run.is_none() => {
                    writeln!(f, "{name}: refuted, since no run reaches it")
                }
                Answer::Verdict(verdict) => writeln!(f, "{name}: {verdict}"),
                Answer::Times(times) if *times.start() == T::INFINITY => {
                    writeln!(f, "{name}: never")
                }
                Answer::Times(times) if *times.end() == T::INFINITY => {
                    writeln!(
                        f,
                        "{name}: at time {} at the soonest, and in some run never",
                        times.start()
                    )
                }
                Answer::Times(times) => writeln!(
                    f,
                    "{name}: at time {} at the soonest, and {} at the latest",
                    times.start(),
                    times.end()
                ),
            }?;
        }
        let Self { states, transitions, depth, .. } = self;
        writeln!(
            f,
            "{states} states and {transitions} transitions, up to {depth} steps from the start"
        )?;
        writeln!(f, "The chance of a collision of hashes is {:.0e}", self.collision_chance())?;
        self.notes.iter().try_for_each(|note| writeln!(f, "Note: {note}"))?;
        write!(f, "Verdict: {}", self.verdict())
    }
}

/// The same text, since this is what a failed assertion prints.
impl<T: Time> fmt::Debug for Findings<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
