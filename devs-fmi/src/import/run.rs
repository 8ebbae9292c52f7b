//! An instance as time passes: its communication points, inputs and outputs.

use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::description::{InterfaceType, Role, Variable};
use super::file::FmuFile;
use super::instance::{Instance, instantiate};
use super::model_exchange::Integration;
use crate::error::{Result, fail};
use crate::value::Value;

const USUAL_TOLERANCE: f64 = 1e-6;

/// An FMU is not asked to take this share of its step, or less. Its own clock may not see so little.
const NO_STEP: f64 = 1e-9;

/// What is chosen before a run. Variables are given by their positions in the description.
#[derive(Clone)]
pub(super) struct Setup {
    pub file: FmuFile,
    pub interface: InterfaceType,
    pub step: f64,
    pub tolerance: Option<f64>,
    pub starts: Vec<(usize, Value)>,
    /// The variable of each port.
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
}

impl Setup {
    pub(super) fn variable(&self, position: usize) -> &Variable {
        &self.file.description().variables[position]
    }

    /// A message or a start value can be a `Value` of any type, or an array of any length.
    pub(super) fn check(&self, position: usize, value: &Value) -> Result<()> {
        let Variable { name, ty, len, .. } = self.variable(position);
        let ((given_type, given_len), len) = (value.type_and_len(), len.unwrap_or(1));
        if (given_type, given_len) != (*ty, len) {
            let (wanted, given) = (ty.in_rust(false), given_type.in_rust(false));
            fail!(
                Variable,
                "the variable `{name}` takes {len} of `{wanted}`, and was given {given_len} of `{given}`"
            );
        }
        Ok(())
    }
}

/// Our side of a run.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Progress {
    start: f64,
    /// How many communication points have passed since the start. Counting keeps rounding from adding up.
    points: u64,
    /// The time of the last transition.
    pub now: f64,
    /// The time that an FMU for Co-Simulation has reached.
    reached: f64,
    integration: Option<Integration>,
    pub is_terminated: bool,
    /// For each input, a value that waits for the next communication point.
    pub held: Vec<Option<Value>>,
    pub outputs: Vec<Outgoing>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Outgoing {
    pub value: Option<Value>,
    pub is_unsent: bool,
}

pub(super) struct Run {
    /// Reading and saving need only `&self` of a model, and are calls of the FMU.
    instance: Mutex<Box<dyn Instance>>,
    pub progress: Progress,
}

impl Run {
    pub(super) fn start(setup: &Setup, now: f64) -> Result<Self> {
        let mut instance = instantiate(&setup.file, setup.interface)?;
        let tolerance = setup.tolerance.or(setup
            .file
            .description()
            .tolerance
            .filter(|tolerance| *tolerance > 0.0));
        let set_starts = |instance: &mut dyn Instance, of_inputs: bool| {
            let starts =
                setup.starts.iter().map(|(position, value)| (setup.variable(*position), value));
            let mut starts =
                starts.filter(|(variable, _)| (variable.role == Role::Input) == of_inputs);
            starts.try_for_each(|(variable, value)| instance.set(variable, value))
        };
        set_starts(&mut *instance, false)?;
        instance.enter_initialization_mode(tolerance, now)?;
        set_starts(&mut *instance, true)?;
        instance.exit_initialization_mode()?;
        let integration = match setup.interface {
            InterfaceType::CoSimulation => None,
            InterfaceType::ModelExchange => {
                Some(Integration::start(&mut *instance, now, tolerance.unwrap_or(USUAL_TOLERANCE))?)
            }
        };
        let progress = Progress {
            start: now,
            points: 0,
            now,
            reached: now,
            integration,
            is_terminated: false,
            held: vec![None; setup.inputs.len()],
            outputs: vec![Outgoing::default(); setup.outputs.len()],
        };
        let mut run = Self { instance: Mutex::new(instance), progress };
        run.read_outputs(setup, true)?;
        run.plan(setup)?;
        Ok(run)
    }

    /// Goes on in a new instance, from what [`state`](Self::state) gave.
    pub(super) fn resume(setup: &Setup, progress: Progress, state: &[u8]) -> Result<Self> {
        let mut instance = instantiate(&setup.file, setup.interface)?;
        instance.deserialize_state(state)?;
        Ok(Self { instance: Mutex::new(instance), progress })
    }

    /// The FMU's side of the run.
    pub(super) fn state(&self, setup: &Setup) -> Result<Vec<u8>> {
        if !setup.file.abilities(setup.interface)?.saves_state {
            let name = &setup.file.description().name;
            fail!(
                Unsupported,
                "the FMU `{name}` cannot serialize its state, so it cannot be cloned or saved once it runs"
            );
        }
        self.instance().serialize_state()
    }

    pub(super) fn instance(&self) -> MutexGuard<'_, Box<dyn Instance>> {
        self.instance.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn parts(&mut self) -> (&mut dyn Instance, &mut Progress) {
        (&mut **self.instance.get_mut().unwrap_or_else(PoisonError::into_inner), &mut self.progress)
    }

    fn next_point(&self, setup: &Setup) -> f64 {
        self.progress.start + (self.progress.points + 1) as f64 * setup.step
    }

    pub(super) fn deadline(&self, setup: &Setup) -> f64 {
        let progress = &self.progress;
        if progress.outputs.iter().any(|output| output.is_unsent) {
            progress.now
        } else if progress.is_terminated {
            f64::INFINITY
        } else {
            progress.integration.as_ref().map_or(self.next_point(setup), Integration::deadline)
        }
    }

    /// Does what is due at `now`, if anything is.
    pub(super) fn advance(&mut self, setup: &Setup, now: f64) -> Result<()> {
        let point = self.next_point(setup);
        let (instance, progress) = self.parts();
        progress.now = now;
        let due = progress.integration.as_ref().map_or(point, Integration::deadline);
        if now < due || progress.is_terminated {
            return Ok(());
        }
        let mut had_event = false;
        match &mut progress.integration {
            Some(integration) => had_event = integration.advance(instance, now)?,
            None => progress.step_to(instance, now)?,
        }
        progress.points += u64::from(now >= point);
        if had_event || now >= point {
            self.read_outputs(setup, true)?;
        }
        self.set_held(setup)?;
        self.plan(setup)
    }

    /// Takes a value or none for each input.
    pub(super) fn receive(
        &mut self,
        setup: &Setup,
        now: f64,
        values: Vec<Option<Value>>,
    ) -> Result<()> {
        self.advance(setup, now)?;
        let is_near = |time: f64| (time - now).abs() <= NO_STEP * setup.step;
        let is_near_point = is_near(self.next_point(setup));
        let (instance, progress) = self.parts();
        if progress.is_terminated {
            return Ok(());
        }
        for (port, value) in values.into_iter().enumerate() {
            if let Some(value) = value {
                setup.check(setup.inputs[port], &value)?;
                progress.held[port] = Some(value);
            }
        }

        let Some(integration) = &mut progress.integration else {
            if !is_near(progress.reached) {
                if is_near_point || !setup.file.abilities(setup.interface)?.varies_step {
                    return Ok(());
                }
                progress.step_to(instance, now)?;
            }
            // In Co-Simulation the outputs may be read again only after a step, or at the end.
            return if progress.is_terminated {
                self.read_outputs(setup, true)
            } else {
                self.set_held(setup)
            };
        };
        integration.advance(instance, now)?;
        if !integration.is_terminated {
            instance.enter_event_mode()?;
            set_values(instance, setup, &mut progress.held)?;
            integration.finish_event(instance)?;
        }
        // A controller that answers every output with an input would else never let time pass.
        self.read_outputs(setup, false)?;
        self.plan(setup)
    }

    fn set_held(&mut self, setup: &Setup) -> Result<()> {
        let (instance, progress) = self.parts();
        if progress.is_terminated {
            Ok(())
        } else {
            set_values(instance, setup, &mut progress.held)
        }
    }

    fn plan(&mut self, setup: &Setup) -> Result<()> {
        let point = self.next_point(setup);
        let (instance, progress) = self.parts();
        let Some(integration) = &mut progress.integration else { return Ok(()) };
        progress.is_terminated = integration.is_terminated;
        if progress.is_terminated { Ok(()) } else { integration.plan(instance, point) }
    }

    /// Marks those that have changed, and under `samples` the continuous ones too.
    fn read_outputs(&mut self, setup: &Setup, samples: bool) -> Result<()> {
        let (instance, progress) = self.parts();
        for (output, position) in progress.outputs.iter_mut().zip(&setup.outputs) {
            let variable = setup.variable(*position);
            let value = Some(instance.get(variable)?);
            output.is_unsent |= samples && variable.is_continuous || value != output.value;
            output.value = value;
        }
        Ok(())
    }
}

impl Progress {
    fn step_to(&mut self, instance: &mut dyn Instance, time: f64) -> Result<()> {
        self.is_terminated = instance.do_step(self.reached, time - self.reached)?;
        self.reached = time;
        Ok(())
    }
}

fn set_values(
    instance: &mut dyn Instance,
    setup: &Setup,
    held: &mut [Option<Value>],
) -> Result<()> {
    for (value, position) in held.iter_mut().zip(&setup.inputs) {
        if let Some(value) = value.take() {
            instance.set(setup.variable(*position), &value)?;
        }
    }
    Ok(())
}
