//! An instance of FMI 2.0.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};

use fmi_sys::fmi2::{
    Fmi2Binding, fmi2CallbackFunctions, fmi2Component, fmi2EventInfo, fmi2Status_fmi2Discard,
    fmi2Status_fmi2Error, fmi2StatusKind_fmi2Terminated, fmi2Type_fmi2CoSimulation,
    fmi2Type_fmi2ModelExchange,
};
use url::Url;

use super::api::{Instance, Numbers, Update, load};
use super::calls::{Environment, Status, c_string, call, function, status_of, text};
use crate::error::{Result, fail};
use crate::import::description::{InterfaceType, Variable};
use crate::import::file::FmuFile;
use crate::value::{Convert, Elements, Type, Value};

unsafe extern "C" {
    fn devs_fmi_logger(
        environment: *mut c_void,
        instance: *const c_char,
        status: Status,
        category: *const c_char,
        format: *const c_char,
        ...
    );
}

pub(super) struct Fmi2 {
    pointer: fmi2Component,
    is_initialized: bool,
    // These are dropped in this order, after the instance has been freed.
    library: Fmi2Binding,
    environment: Box<Environment>,
    _callbacks: Box<fmi2CallbackFunctions>,
    file: FmuFile,
}

// SAFETY: The standard lets any thread call an instance, as long as two do not at once.
unsafe impl Send for Fmi2 {}

impl Fmi2 {
    pub(super) fn new(file: FmuFile, interface: InterfaceType) -> Result<Self> {
        let library = load(&file, interface, Fmi2Binding::new)?;
        let environment = Environment::new();
        let callbacks = Box::new(fmi2CallbackFunctions {
            logger: Some(devs_fmi_logger),
            allocateMemory: Some(libc::calloc),
            freeMemory: Some(libc::free),
            stepFinished: None,
            componentEnvironment: environment.pointer(),
        });
        let Ok(resources) = Url::from_file_path(file.resources()) else {
            fail!(Archive, "the temporary folder {} has no URL", file.resources().display())
        };
        let texts = [
            c_string(file.description().name.as_str())?,
            c_string(file.description().token.as_str())?,
            c_string(resources.as_str())?,
        ];
        let [name, guid, resources] = texts.each_ref().map(|text| text.as_ptr());
        let kind = match interface {
            InterfaceType::CoSimulation => fmi2Type_fmi2CoSimulation,
            InterfaceType::ModelExchange => fmi2Type_fmi2ModelExchange,
        };
        // SAFETY: The texts outlive the call, and the callbacks and the environment outlive the instance.
        let pointer = unsafe {
            function!(library, fmi2Instantiate)(name, kind, guid, resources, &*callbacks, 0, 0)
        };
        if pointer.is_null() {
            environment.check("fmi2Instantiate", fmi2Status_fmi2Error)?;
        }
        Ok(Self {
            pointer,
            is_initialized: false,
            library,
            environment,
            _callbacks: callbacks,
            file,
        })
    }

    fn end(&mut self) -> Result<()> {
        if self.is_initialized && self.environment.allows_termination() {
            _ = call!(self.fmi2Terminate());
        }
        if self.environment.allows_freeing() {
            status_of!(self.fmi2FreeInstance());
        }
        Ok(())
    }
}

impl Drop for Fmi2 {
    fn drop(&mut self) {
        // No one is left to hear of a failure.
        _ = self.end();
    }
}

impl Instance for Fmi2 {
    fn enter_initialization_mode(&mut self, tolerance: Option<f64>, start: f64) -> Result<()> {
        call!(self.fmi2SetupExperiment(
            tolerance.is_some().into(),
            tolerance.unwrap_or(0.0),
            start,
            0,
            0.0
        ))?;
        call!(self.fmi2EnterInitializationMode())
    }

    fn exit_initialization_mode(&mut self) -> Result<()> {
        self.is_initialized = true;
        call!(self.fmi2ExitInitializationMode())
    }

    fn get(&mut self, variable: &Variable) -> Result<Value> {
        let reference = &variable.reference;
        let (mut real, mut whole, mut pointer) = (0.0, 0, null());
        match variable.ty {
            Type::Float64 => {
                call!(self.fmi2GetReal(reference, 1, &mut real)).map(|()| real.__into_value())
            }
            Type::Int32 => {
                call!(self.fmi2GetInteger(reference, 1, &mut whole)).map(|()| whole.__into_value())
            }
            Type::Boolean => call!(self.fmi2GetBoolean(reference, 1, &mut whole))
                .map(|()| (whole != 0).__into_value()),
            _ => {
                call!(self.fmi2GetString(reference, 1, &mut pointer))?;
                // SAFETY: The text is good until the next call.
                Ok(unsafe { text(pointer) }.__into_value())
            }
        }
    }

    fn set(&mut self, variable: &Variable, value: &Value) -> Result<()> {
        let reference = &variable.reference;
        match &value.0 {
            Elements::Float64(reals) => call!(self.fmi2SetReal(reference, 1, &reals[0])),
            Elements::Int32(wholes) => call!(self.fmi2SetInteger(reference, 1, &wholes[0])),
            Elements::Boolean(truths) => {
                call!(self.fmi2SetBoolean(reference, 1, &truths[0].into()))
            }
            _ => {
                let text = c_string(value.to_string())?;
                call!(self.fmi2SetString(reference, 1, &text.as_ptr()))
            }
        }
    }

    fn serialize_state(&mut self) -> Result<Vec<u8>> {
        let (mut state, mut size) = (null_mut(), 0);
        call!(self.fmi2GetFMUstate(&mut state))?;
        call!(self.fmi2SerializedFMUstateSize(state, &mut size))?;
        let mut bytes = vec![0_u8; size];
        call!(self.fmi2SerializeFMUstate(state, bytes.as_mut_ptr().cast(), size))?;
        call!(self.fmi2FreeFMUstate(&mut state))?;
        Ok(bytes)
    }

    fn deserialize_state(&mut self, bytes: &[u8]) -> Result<()> {
        let mut state = null_mut();
        call!(self.fmi2DeSerializeFMUstate(bytes.as_ptr().cast(), bytes.len(), &mut state))?;
        call!(self.fmi2SetFMUstate(state))?;
        self.is_initialized = true;
        call!(self.fmi2FreeFMUstate(&mut state))
    }

    fn do_step(&mut self, from: f64, step: f64) -> Result<bool> {
        let status = status_of!(self.fmi2DoStep(from, step, 1));
        let outcome = self.environment.check("fmi2DoStep", status);
        let mut terminates = 0;
        if status == fmi2Status_fmi2Discard
            && call!(self.fmi2GetBooleanStatus(fmi2StatusKind_fmi2Terminated, &mut terminates))
                .is_ok()
            && terminates != 0
        {
            return Ok(true);
        }
        outcome.map(|()| false)
    }

    fn enter_event_mode(&mut self) -> Result<()> {
        call!(self.fmi2EnterEventMode())
    }

    fn update_discrete_states(&mut self) -> Result<Update> {
        let mut info = fmi2EventInfo::default();
        call!(self.fmi2NewDiscreteStates(&mut info))?;
        Ok(Update {
            needs_another: info.newDiscreteStatesNeeded != 0,
            terminates: info.terminateSimulation != 0,
            next_event: (info.nextEventTimeDefined != 0).then_some(info.nextEventTime),
        })
    }

    fn enter_continuous_time_mode(&mut self) -> Result<()> {
        call!(self.fmi2EnterContinuousTimeMode())
    }

    fn completed_integrator_step(&mut self) -> Result<(bool, bool)> {
        let (mut has_event, mut terminates) = (0, 0);
        call!(self.fmi2CompletedIntegratorStep(1, &mut has_event, &mut terminates))?;
        Ok((has_event != 0, terminates != 0))
    }

    fn sizes(&mut self) -> Result<[usize; 2]> {
        Ok(self.file.description().sizes)
    }

    fn set_time_and_states(&mut self, time: f64, states: &[f64]) -> Result<()> {
        call!(self.fmi2SetTime(time))?;
        if states.is_empty() {
            Ok(())
        } else {
            call!(self.fmi2SetContinuousStates(states.as_ptr(), states.len()))
        }
    }

    fn get_numbers(&mut self, which: Numbers, numbers: &mut [f64]) -> Result<()> {
        let (pointer, len) = (numbers.as_mut_ptr(), numbers.len());
        match which {
            _ if len == 0 => Ok(()),
            Numbers::States => call!(self.fmi2GetContinuousStates(pointer, len)),
            Numbers::Derivatives => call!(self.fmi2GetDerivatives(pointer, len)),
            Numbers::Nominals => call!(self.fmi2GetNominalsOfContinuousStates(pointer, len)),
            Numbers::EventIndicators => call!(self.fmi2GetEventIndicators(pointer, len)),
        }
    }
}
