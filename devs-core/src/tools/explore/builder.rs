//! What a user says of a search.

use std::boxed::Box;
use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;
use std::vec::Vec;

use super::conclusion::Conclusion;
use super::error::ExploreError;
use super::findings::Findings;
use super::inputs::{Input, When};
use super::node::{ExplorableModel, Node};
use super::plan::{Claim, Condition, MOST_STATES, Obligation, Plan, Property};
use super::replay::Replay;
use super::run::Run;
use super::search::search;
use super::{panics, recheck};
use crate::base::{Classic, Formalism, Parallel, Ticks, Time};
use crate::kernel::traits::Model;
use crate::run::script::Script;
use crate::run::{Observer, Simulator, Tracing};

/// A search of every run of the model `M` under the formalism `F`. The [module](super) has an example.
///
/// A condition is asked of the model at the start and after every step. If it panics, so does the search.
///
/// ```
/// # use devs_core::prelude::*;
/// use devs_core::explore::{Explorable, Explore, Verdict, When};
///
/// #[atomic] #[time(Ticks)] #[inputs(press: ())] #[derive(Clone, Debug, PartialEq, Explorable)]
/// enum Lamp {
///     #[external(press => On)] Off,
///     #[ta(3)] #[internal(Off)] #[external(press => On)] On,
/// }
///
/// let findings = Explore::classic(Lamp::Off)
///     .input("press", When::anytime(), |x| x.press.send(()))
///     .responds("it goes out", |lamp| *lamp == Lamp::On, |lamp| *lamp == Lamp::Off, Ticks(10))
///     .run()?;
/// // Whoever keeps pressing keeps it on.
/// assert_eq!(findings.verdict(), Verdict::Refuted);
/// println!("{}", findings.counterexample().unwrap());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Explore<'a, M: Model, F> {
    model: M,
    formalism: F,
    plan: Plan<'a, M>,
}

impl<M: ExplorableModel> Explore<'_, M, Classic> {
    /// Under Classic DEVS, with every order of every tie.
    pub fn classic(model: M) -> Self {
        Self::new(model, Classic)
    }
}

impl<M: ExplorableModel> Explore<'_, M, Parallel> {
    /// Under Parallel DEVS.
    pub fn parallel(model: M) -> Self {
        Self::new(model, Parallel)
    }
}

/// What is checked. Every search also looks for errors, panics and loops in which no time passes.
impl<'a, M: ExplorableModel, F: Formalism> Explore<'a, M, F> {
    /// Under a formalism given as a value, for code that serves both.
    pub fn new(model: M, formalism: F) -> Self {
        Self { model, formalism, plan: Plan::new() }
    }

    /// The condition holds in every state.
    pub fn always(self, name: &str, condition: impl Fn(&M) -> bool + Sync + 'a) -> Self {
        self.claim(name, Claim::Always(Condition::new(condition)))
    }

    /// The condition holds in some state.
    pub fn reachable(self, name: &str, condition: impl Fn(&M) -> bool + Sync + 'a) -> Self {
        self.claim(name, Claim::Reachable(Condition::new(condition)))
    }

    /// The model never comes to rest for good: it is never passive while no input could change it. The name of
    /// this property is `"no deadlock"`.
    pub fn no_deadlock(self) -> Self {
        self.no_deadlock_unless(|_| false)
    }

    /// The model comes to rest for good only where it `has_finished`.
    pub fn no_deadlock_unless(self, has_finished: impl Fn(&M) -> bool + Sync + 'a) -> Self {
        self.claim("no deadlock", Claim::NoDeadlock(Condition::new(has_finished)))
    }

    /// Every run comes to a state in which the condition holds.
    pub fn eventually(self, name: &str, condition: impl Fn(&M) -> bool + Sync + 'a) -> Self {
        self.oblige(name, Claim::Met, None, Condition::new(condition), Time::INFINITY)
    }

    /// Whenever `trigger` holds, `response` holds then or at most `within` later. With an infinite time it
    /// only has to come at last.
    pub fn responds(
        self,
        name: &str,
        trigger: impl Fn(&M) -> bool + Sync + 'a,
        response: impl Fn(&M) -> bool + Sync + 'a,
        within: M::Time,
    ) -> Self {
        self.oblige(
            name,
            Claim::Met,
            Some(Condition::new(trigger)),
            Condition::new(response),
            within,
        )
    }

    /// Asks for the least and the greatest time at which the condition first holds in a run.
    pub fn time_to(self, name: &str, condition: impl Fn(&M) -> bool + Sync + 'a) -> Self {
        self.oblige(name, Claim::Timed, None, Condition::new(condition), Time::INFINITY)
    }

    fn claim(mut self, name: &str, claim: Claim<'a, M>) -> Self {
        self.plan.properties.push(Property { name: name.into(), claim });
        self
    }

    fn oblige(
        mut self,
        name: &str,
        claim: fn(usize) -> Claim<'a, M>,
        trigger: Option<Condition<'a, M>>,
        response: Condition<'a, M>,
        within: M::Time,
    ) -> Self {
        let place = self.plan.obligations.len();
        self.plan.obligations.push(Obligation { trigger, response, within });
        self.claim(name, claim(place))
    }
}

/// What branches, and what makes a state.
impl<'a, M: ExplorableModel, F: Formalism> Explore<'a, M, F> {
    /// Lets what `send` sends come from outside, at every tick that `when` allows. Within a tick it is tried
    /// before, between and after the model's own steps and the other inputs.
    pub fn input(
        mut self,
        name: &str,
        when: When,
        send: impl Fn(&mut M::Inputs) + Sync + 'a,
    ) -> Self
    where
        M: Model<Time = Ticks>,
    {
        self.plan.inputs.push(Input { name: name.into(), when, send: Box::new(send) });
        self
    }

    /// Leaves ties to the model's own `select`.
    pub fn own_select(mut self) -> Self {
        self.plan.orders.ties = false;
        self
    }

    /// Also tries every order of the messages on each port of an atomic model.
    pub fn every_bag_order(mut self) -> Self {
        self.plan.orders.bags = true;
        self
    }

    /// Leaves statistics out of the state: tallies, means over time, those of blocks and resources, and fields
    /// under `#[explore(statistic)]`. Neither the model nor a condition may then act on them.
    pub fn without_statistics(mut self) -> Self {
        self.plan.detail.statistics = false;
        self
    }

    /// Keeps states apart that differ only in the time, or in the numbers of their pools' keys and of their
    /// processes. A model that acts on [`Key::number`](crate::Key::number) needs this.
    pub fn exact(mut self) -> Self {
        self.plan.detail.serial_numbers = true;
        self
    }
}

/// Where the search stops.
impl<M: ExplorableModel, F: Formalism> Explore<'_, M, F> {
    /// Goes on after a counterexample, to count all states and to settle the other properties.
    pub fn keep_going(mut self) -> Self {
        self.plan.limits.keeps_going = true;
        self
    }

    /// Sees at most this many states. The default and the most is four thousand million.
    pub fn state_limit(mut self, states: u64) -> Self {
        self.plan.limits.states = states.min(MOST_STATES.into()) as u32;
        self
    }

    /// Follows runs for at most this many steps.
    pub fn step_limit(mut self, steps: u64) -> Self {
        self.plan.limits.steps = steps;
        self
    }

    /// Follows runs up to and including this time. States at different times are then kept apart.
    pub fn until(mut self, time: M::Time) -> Self {
        self.plan.limits.time = time;
        self
    }

    /// Stops when it takes about this many bytes, by its own estimate. The default is 2 GiB.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.plan.limits.bytes = bytes;
        self
    }

    /// Stops after about this long by the wall clock. This alone makes the counts differ from run to run.
    pub fn timeout(mut self, duration: Duration) -> Self {
        self.plan.limits.timeout = duration;
        self
    }

    /// Runs on this many threads, in place of rayon's current pool. The findings stay the same.
    pub fn threads(mut self, count: usize) -> Self {
        self.plan.limits.threads = Some(count);
        self
    }
}

impl<M: ExplorableModel, F: Formalism> Explore<'_, M, F> {
    /// Searches. A long search shows its progress on a terminal.
    ///
    /// # Errors
    ///
    /// If the model cannot start or does not repeat itself, two properties or inputs have one name, a time is
    /// negative, there are no threads, or a condition reads a statistic that is left out.
    pub fn run(&self) -> Result<Findings<M::Time>, ExploreError> {
        let Self { model, formalism, plan } = self;
        let start = self.start()?;
        let copy = start.clone();
        let work = move || search::<M, F>(copy, plan);
        let space = match plan.limits.threads {
            Some(0) => return Err(ExploreError::new("a search needs at least one thread")),
            Some(count) => rayon::ThreadPoolBuilder::new()
                .num_threads(count)
                .build()
                .map_err(ExploreError::new)?
                .install(work),
            None => rayon::scope(|_| work()),
        }?;
        if let Some(name) = plan.reader_of_what_is_left_out() {
            return Err(ExploreError::new(format_args!(
                "\"{name}\" reads a statistic, and `without_statistics` leaves those out of the state; keep what it \
                 needs in a field that cannot grow for ever, such as a flag"
            )));
        }
        Conclusion { model, start: &start, formalism: *formalism, plan, space: &space }.findings()
    }

    /// Has `sim` take the steps of `run`. It must be a new simulator of the same model, and may have any tracer
    /// and observer. Afterwards it can run on as any other.
    ///
    /// # Errors
    ///
    /// If the model cannot take these steps, or they end in its error. If they end in its panic, so does this.
    pub fn replay(
        &self,
        run: &Run<M::Time>,
        sim: &mut Simulator<M, F, impl Observer<M>, impl Tracing>,
    ) -> Result<(), ExploreError> {
        let mut replay =
            Replay { inputs: &self.plan.inputs, orders: run.orders, takes_notes: false };
        run.steps.iter().enumerate().try_for_each(|(index, step)| replay.take(index, step, sim))
    }

    /// Whether this one run refutes its property on this model. That takes no search, so it suits a regression
    /// test.
    ///
    /// # Errors
    ///
    /// If the model can no longer take these steps, or has no such property.
    pub fn is_refuted_by(&self, run: &Run<M::Time>) -> Result<bool, ExploreError> {
        recheck::refutes::<M, F>(run, self.start()?, &self.plan)
    }

    fn start(&self) -> Result<Node<M>, ExploreError> {
        let plan = &self.plan;
        refuse_namesakes("properties", plan.properties.iter().map(|property| &*property.name))?;
        refuse_namesakes("inputs", plan.inputs.iter().map(|input| &*input.name))?;
        let mut times =
            plan.obligations.iter().map(|obligation| obligation.within).chain([plan.limits.time]);
        if let Some(time) = times.find(|time| !(Time::ZERO..=Time::INFINITY).contains(time)) {
            return Err(ExploreError::new(format_args!(
                "a time is zero, positive or infinite, and {time} is not"
            )));
        }
        panics::quieten();
        let mut no_decisions = Script::default();
        let start = no_decisions.follow(|| Node::start(self.model.clone(), plan))?;
        if !no_decisions.was_followed() {
            return Err(ExploreError::new(
                "the model makes a choice in `start_at`, where none can be tried; make it in a transition",
            ));
        }
        Ok(start)
    }
}

fn refuse_namesakes<'a>(
    plural: &str,
    mut names: impl Iterator<Item = &'a str>,
) -> Result<(), ExploreError> {
    let mut seen = BTreeSet::new();
    match names.find(|name| !seen.insert(*name)) {
        Some(name) => Err(ExploreError::new(format_args!("two {plural} are called \"{name}\""))),
        None => Ok(()),
    }
}

impl<M: Model, F: Formalism> fmt::Debug for Explore<'_, M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let properties = Vec::from_iter(self.plan.properties.iter().map(|property| &property.name));
        f.debug_struct("Explore")
            .field("model", &self.model)
            .field("formalism", &self.formalism)
            .field("properties", &properties)
            .finish_non_exhaustive()
    }
}
