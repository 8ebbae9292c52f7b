//! The model, and how it is set up and read.

use std::fmt;
use std::marker::PhantomData;

use devs_core::atomic;

use super::binding::{Binding, PortBinding};
use super::description::{InterfaceType, Role};
use super::file::FmuFile;
use super::instance::instantiate;
use super::run::{Run, Setup};
use crate::error::{FmiError, FmiErrorKind, Result, fail};
use crate::value::Data;

/// An FMU as an atomic model, with the ports of `B`. The [crate's page](crate) has an example.
///
/// ```no_run
/// # use devs_core::prelude::*;
/// use devs_fmi::{Fmu, FmuFile, InterfaceType};
///
/// devs_fmi::binding! {
///     struct Tank;
///     inputs { valve: bool }
///     outputs { level: f64 }
/// }
///
/// let tank = Fmu::<Tank>::new(&FmuFile::open("Tank.fmu")?, InterfaceType::CoSimulation, 0.1)?;
/// let mut sim = Simulator::parallel(tank.start_value("area", 2.0)?)?;
/// sim.inject(|x| x.valve.send(true))?;
/// sim.run_until(60.0)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[atomic]
#[implements(B)]
pub struct Fmu<B: Binding> {
    pub(super) setup: Setup,
    /// `None` before the start.
    pub(super) run: Option<Run>,
    pub(super) failure: Option<FmiError>,
    ports: PhantomData<fn() -> B>,
}

impl<B: Binding> Fmu<B> {
    /// The FMU of `file`, which sends its outputs after every `step` of time. This runs the FMU's code.
    ///
    /// # Errors
    ///
    /// If the FMU does not offer this interface, a port has no variable of its name and type, `step` is not
    /// positive, or the binary is missing or cannot make an instance.
    pub fn new(file: &FmuFile, interface: InterfaceType, step: f64) -> Result<Self> {
        let fmu = Self::bound(file, interface, step)?;
        instantiate(file, interface)?;
        Ok(fmu)
    }

    pub(super) fn bound(file: &FmuFile, interface: InterfaceType, step: f64) -> Result<Self> {
        file.abilities(interface)?;
        let positions = |ports: &[PortBinding]| {
            ports
                .iter()
                .map(|port| file.variable(port.variable(), port.ty))
                .collect::<Result<Vec<_>>>()
        };
        let setup = Setup {
            file: file.clone(),
            interface,
            step: positive("step", step)?,
            tolerance: None,
            starts: Vec::new(),
            inputs: positions(B::__INPUTS)?,
            outputs: positions(B::__OUTPUTS)?,
        };
        let mut inputs = setup.inputs.iter().map(|position| setup.variable(*position));
        if let Some(other) =
            inputs.find(|variable| !matches!(variable.role, Role::Input | Role::Tunable))
        {
            let (name, model) = (&other.name, &file.description().name);
            fail!(
                Variable,
                "the variable `{name}` of the FMU `{model}` is neither an input nor a tunable parameter, so no input port can set it"
            );
        }
        Ok(Self { setup, run: None, failure: None, ports: PhantomData })
    }

    /// Gives a parameter, an input or a state another start value than the FMU's own.
    ///
    /// # Errors
    ///
    /// If there is no such variable of this type, or the FMU computes it.
    pub fn start_value<T: Data>(mut self, name: &str, value: T) -> Result<Self> {
        let position = self.setup.file.variable(name, T::__TYPE)?;
        let variable = self.setup.variable(position);
        if variable.role == Role::Structural {
            fail!(
                Unsupported,
                "`{name}` is a structural parameter, and the sizes of arrays cannot be changed"
            );
        } else if !variable.has_start {
            fail!(
                Variable,
                "`{name}` is a constant or is computed by the FMU, and takes no start value"
            );
        }
        let value = value.__into_value();
        self.setup.check(position, &value)?;
        self.setup.starts.push((position, value));
        Ok(self)
    }

    /// Sets the relative tolerance of the solver. By default it is that of the FMU's default experiment. Without
    /// one, Model Exchange uses a millionth.
    ///
    /// # Errors
    ///
    /// Unless it is positive and finite.
    pub fn tolerance(mut self, tolerance: f64) -> Result<Self> {
        self.setup.tolerance = Some(positive("tolerance", tolerance)?);
        Ok(self)
    }

    /// The value of any variable, as of the model's last transition.
    ///
    /// # Errors
    ///
    /// If there is no such variable of this type, or the model is not running.
    pub fn get<T: Data>(&self, name: &str) -> Result<T> {
        let variable = self.setup.variable(self.setup.file.variable(name, T::__TYPE)?);
        let value = match (&self.failure, &self.run) {
            (Some(failure), _) => return Err(failure.clone()),
            (None, None) => fail!(Call, "the FMU has no values before a simulator has started it"),
            (None, Some(run)) => run.instance().get(variable)?,
        };
        T::__from_value(value).ok_or_else(|| {
            FmiError::new(FmiErrorKind::Variable, format_args!("`{name}` has no value"))
        })
    }

    /// Whether the FMU has ended its own simulation. The model is then passive, and ignores its inputs.
    pub fn is_terminated(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.progress.is_terminated)
    }
}

fn positive(what: &str, number: f64) -> Result<f64> {
    if !(number > 0.0 && number.is_finite()) {
        fail!(Setting, "the {what} of an FMU is a positive number, and not {number}");
    }
    Ok(number)
}

/// The clone of a running model is a new instance with the same state. If the FMU cannot give its state, the clone
/// fails at its next transition.
impl<B: Binding> Clone for Fmu<B> {
    fn clone(&self) -> Self {
        let setup = self.setup.clone();
        let Some(run) = self.run.as_ref().filter(|_| self.failure.is_none()) else {
            return Self { setup, run: None, failure: self.failure.clone(), ports: PhantomData };
        };
        let (run, failure) = match run
            .state(&setup)
            .and_then(|state| Run::resume(&setup, run.progress.clone(), &state))
        {
            Ok(run) => (Some(run), None),
            Err(failure) => (None, Some(failure)),
        };
        Self { setup, run, failure, ports: PhantomData }
    }
}

/// The FMU's name, and the latest value of each output port.
impl<B: Binding> fmt::Debug for Fmu<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct(&self.setup.file.description().name);
        let outputs = self.run.iter().flat_map(|run| &run.progress.outputs);
        for (port, value) in
            B::__OUTPUTS.iter().zip(outputs.filter_map(|output| output.value.as_ref()))
        {
            shown.field(port.names[0], value);
        }
        shown.finish()
    }
}
