//! One instance of an exported model.

use devs_core::{Formalism, Model, Simulator, Time};

use super::builder::{Export, Failure, Role};
use crate::value::{Convert, Value};

/// An instance with its types erased. Each method is the standard's function of a like name.
pub(super) trait Session {
    fn enter_initialization_mode(&mut self, start: f64) -> Result<(), Failure>;

    fn exit_initialization_mode(&mut self) -> Result<(), Failure>;

    fn reset(&mut self);

    fn get(&mut self, reference: u32) -> Result<Value, Failure>;

    fn set(&mut self, reference: u32, value: Value) -> Result<(), Failure>;

    fn do_step(&mut self, from: f64, step: f64) -> Result<(), Failure>;
}

pub(super) struct Exported<M: Model, P, F: Formalism> {
    export: Export<M, P, F>,
    /// For each variable.
    values: Vec<Value>,
    is_unsent: Vec<bool>,
    /// The importer's time at which the model's clock reads 0.
    start: f64,
    time: f64,
    is_initialized: bool,
    /// Before the end of the initialization, this is dropped whenever a variable is set.
    sim: Option<Simulator<M, F>>,
}

impl<M: Model, P, F: Formalism> Exported<M, P, F> {
    pub(super) fn new(export: Export<M, P, F>) -> Self {
        let values = Vec::from_iter(export.variables.iter().map(|variable| variable.start.clone()));
        Self {
            is_unsent: vec![false; values.len()],
            values,
            export,
            start: 0.0,
            time: 0.0,
            is_initialized: false,
            sim: None,
        }
    }

    fn position(&self, reference: u32) -> Result<usize, Failure> {
        let position =
            (reference as usize).checked_sub(1).filter(|position| *position < self.values.len());
        position.ok_or_else(|| {
            format!("no variable that can be set or read here has the value reference {reference}")
                .into()
        })
    }

    /// Builds the model, unless it is there, and runs its first instant.
    fn build(&mut self) -> Result<(), Failure> {
        if self.sim.is_some() {
            return Ok(());
        }
        let Export { formalism, parameters, build, variables } = &mut self.export;
        for (position, variable) in variables.iter().enumerate() {
            match &variable.role {
                Role::Parameter(apply) => apply(parameters, &self.values[position]),
                Role::Input(_) => self.is_unsent[position] = true,
                Role::Output(_) | Role::Reading(_) => {
                    self.values[position] = variable.start.clone()
                }
            }
        }
        self.sim = Some(Simulator::new(build(parameters)?, *formalism)?);
        self.run_until(Time::ZERO)
    }

    /// Injects the inputs that have changed, and runs on.
    fn run_until(&mut self, limit: M::Time) -> Result<(), Failure> {
        let Self { export, values, is_unsent, sim: Some(sim), .. } = self else { return Ok(()) };
        let watch = |sim: &Simulator<M, F>, values: &mut [Value]| {
            for (variable, value) in export.variables.iter().zip(values) {
                if let Role::Output(update) = &variable.role {
                    update(sim.outputs(), value);
                }
            }
        };
        if is_unsent.contains(&true) {
            sim.inject(|x| {
                for (position, variable) in export.variables.iter().enumerate() {
                    if let (Role::Input(send), true) =
                        (&variable.role, std::mem::take(&mut is_unsent[position]))
                    {
                        send(x, &values[position]);
                    }
                }
            })?;
            watch(sim, values);
        }
        while sim.next_time() <= limit {
            sim.step()?;
            watch(sim, values);
        }
        sim.run_until(limit)?;
        for (variable, value) in export.variables.iter().zip(values) {
            if let Role::Reading(read) = &variable.role {
                *value = read(sim.model(), sim.now());
            }
        }
        Ok(())
    }
}

impl<M: Model, P, F: Formalism> Session for Exported<M, P, F> {
    fn enter_initialization_mode(&mut self, start: f64) -> Result<(), Failure> {
        (self.start, self.time) = (start, start);
        Ok(())
    }

    fn exit_initialization_mode(&mut self) -> Result<(), Failure> {
        self.is_initialized = true;
        self.build()
    }

    fn reset(&mut self) {
        self.values = self.export.variables.iter().map(|variable| variable.start.clone()).collect();
        (self.start, self.time, self.is_initialized, self.sim) = (0.0, 0.0, false, None);
    }

    fn get(&mut self, reference: u32) -> Result<Value, Failure> {
        if reference == 0 {
            return Ok(self.time.__into_value());
        }
        let position = self.position(reference)?;
        if self.export.variables[position].is_output() {
            self.build()?;
        }
        Ok(self.values[position].clone())
    }

    fn set(&mut self, reference: u32, value: Value) -> Result<(), Failure> {
        let position = self.position(reference)?;
        let variable = &self.export.variables[position];
        let name = &variable.name;
        if value.type_and_len() != variable.start.type_and_len() {
            return Err(format!("`{name}` is of another type").into());
        }
        match variable.role {
            Role::Output(_) | Role::Reading(_) => {
                return Err(format!("`{name}` is an output").into());
            }
            _ if value == self.values[position] => {}
            _ if !self.is_initialized => self.sim = None,
            Role::Parameter(_) => {
                return Err(format!(
                    "`{name}` is a parameter, and is fixed once the run has begun"
                )
                .into());
            }
            Role::Input(_) => self.is_unsent[position] = true,
        }
        self.values[position] = value;
        Ok(())
    }

    fn do_step(&mut self, from: f64, step: f64) -> Result<(), Failure> {
        /// The share of the clock's reading by which an importer's sums of steps may be off.
        const ROUNDING: f64 = 1e-9;

        let to = from + step;
        let rounding = ROUNDING * to.abs().max(step);
        if !self.is_initialized {
            return Err("a step is asked for before the end of the initialization".into());
        } else if !(step > 0.0 && to.is_finite() && (from - self.time).abs() <= rounding) {
            return Err(format!(
                "a step of {step} from {from} does not go on from the time {}",
                self.time
            )
            .into());
        }
        self.time = to;
        // `Ticks` are rounded to the nearest, and a tick that has not come must not be run.
        let elapsed = to - self.start;
        let nearest = M::Time::from_f64(elapsed);
        self.run_until(if nearest.to_f64() > elapsed + rounding {
            Time::from_f64(elapsed - 0.5)
        } else {
            nearest
        })
    }
}
