//! Which variables a model shows as an FMU.

use std::error::Error;
use std::fmt;

use devs_core::{Classic, Formalism, Model, Parallel};

use crate::value::{Scalar, Value};

pub(super) type Failure = Box<dyn Error>;

/// The model `M` as an FMU, with the variables that are added to it. `P` holds its parameters.
/// [`export!`](crate::export) turns it into a library, and the [crate's page](crate) has an example.
///
/// ```
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// use devs_core::Parallel;
/// use devs_fmi::Export;
///
/// fn lamp() -> Export<Lamp, (), Parallel> {
///     Export::parallel((), |_| Ok(Lamp::On)).reading("is_on", |lamp, _now| matches!(lamp, Lamp::On))
/// }
///
/// devs_fmi::export!(lamp);
/// # fn main() {}
/// ```
#[must_use]
pub struct Export<M: Model, P, F> {
    pub(super) formalism: F,
    pub(super) parameters: P,
    pub(super) build: Build<M, P>,
    pub(super) variables: Vec<Variable<M, P>>,
}

type Build<M, P> = Box<dyn Fn(&P) -> Result<M, Failure>>;
type Apply<T> = Box<dyn Fn(&mut T, &Value)>;
type Watch<Y> = Box<dyn Fn(&Y, &mut Value)>;
type Read<M> = Box<dyn Fn(&M, <M as Model>::Time) -> Value>;

pub(super) struct Variable<M: Model, P> {
    pub name: String,
    pub start: Value,
    pub role: Role<M, P>,
}

pub(super) enum Role<M: Model, P> {
    Parameter(Apply<P>),
    Input(Apply<M::Inputs>),
    Output(Watch<M::Outputs>),
    Reading(Read<M>),
}

impl<M: Model, P> Export<M, P, Parallel> {
    /// A model that runs under Parallel DEVS. `build` makes it from the `parameters`, once the importer has set them.
    pub fn parallel(
        parameters: P,
        build: impl Fn(&P) -> Result<M, Box<dyn Error>> + 'static,
    ) -> Self {
        Self { formalism: Parallel, parameters, build: Box::new(build), variables: Vec::new() }
    }
}

impl<M: Model, P> Export<M, P, Classic> {
    /// A model that runs under Classic DEVS. `build` makes it from the `parameters`, once the importer has set them.
    pub fn classic(
        parameters: P,
        build: impl Fn(&P) -> Result<M, Box<dyn Error>> + 'static,
    ) -> Self {
        Self { formalism: Classic, parameters, build: Box::new(build), variables: Vec::new() }
    }
}

impl<M: Model, P, F: Formalism> Export<M, P, F> {
    /// Adds a parameter, which is a field of `P` and starts with its value.
    pub fn parameter<T: Scalar>(
        mut self,
        name: &str,
        field: impl Fn(&mut P) -> &mut T + 'static,
    ) -> Self {
        let start = *field(&mut self.parameters);
        self.add(
            name,
            start,
            Role::Parameter(Box::new(move |parameters, value| *field(parameters) = typed(value))),
        )
    }

    /// Adds an input. `send` puts its value on a port: at the start, and at each communication point at which it has changed.
    pub fn input<T: Scalar>(
        self,
        name: &str,
        start: T,
        send: impl Fn(&mut M::Inputs, T) + 'static,
    ) -> Self {
        self.add(name, start, Role::Input(Box::new(move |x, value| send(x, typed(value)))))
    }

    /// Adds an output that follows the model's messages. After each step of the model, `update` is given its outputs
    /// and the value so far. It can keep the last message, or count them.
    pub fn output<T: Scalar>(
        self,
        name: &str,
        start: T,
        update: impl Fn(&M::Outputs, &mut T) + 'static,
    ) -> Self {
        let watch = move |y: &M::Outputs, value: &mut Value| {
            let mut held = typed(value);
            update(y, &mut held);
            *value = held.__into_value();
        };
        self.add(name, start, Role::Output(Box::new(watch)))
    }

    /// Adds an output that is read from the model at each communication point, with the time.
    pub fn reading<T: Scalar + Default>(
        self,
        name: &str,
        read: impl Fn(&M, M::Time) -> T + 'static,
    ) -> Self {
        self.add(
            name,
            T::default(),
            Role::Reading(Box::new(move |model, now| read(model, now).__into_value())),
        )
    }

    fn add(mut self, name: &str, start: impl Scalar, role: Role<M, P>) -> Self {
        self.variables.push(Variable { name: name.to_owned(), start: start.__into_value(), role });
        self
    }
}

fn typed<T: Scalar>(value: &Value) -> T {
    T::__from_value(value.clone()).expect("a variable is set only to values of its type")
}

impl<M: Model, P, F> fmt::Debug for Export<M, P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.variables.iter().map(|variable| &variable.name));
        f.debug_struct("Export").field("variables", &names).finish_non_exhaustive()
    }
}
