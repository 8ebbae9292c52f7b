//! An instance of FMI 3.0.

use std::path::MAIN_SEPARATOR;
use std::ptr::{null, null_mut};

use fmi_sys::fmi3::{Fmi3Binding, fmi3Instance, fmi3Status_fmi3Discard, fmi3Status_fmi3Error};

use super::api::{Instance, Numbers, Update, load};
use super::calls::{Environment, c_string, call, function, log, status_of, text};
use crate::error::Result;
use crate::import::description::{InterfaceType, Variable};
use crate::import::file::FmuFile;
use crate::value::{Elements, Value};

pub(super) struct Fmi3 {
    pointer: fmi3Instance,
    is_initialized: bool,
    // These are dropped in this order, after the instance has been freed.
    library: Fmi3Binding,
    environment: Box<Environment>,
    _file: FmuFile,
}

// SAFETY: The standard lets any thread call an instance, as long as two do not at once.
unsafe impl Send for Fmi3 {}

impl Fmi3 {
    pub(super) fn new(file: FmuFile, interface: InterfaceType) -> Result<Self> {
        let library = load(&file, interface, Fmi3Binding::new)?;
        let environment = Environment::new();
        let texts = [
            c_string(file.description().name.as_str())?,
            c_string(file.description().token.as_str())?,
            c_string(format!("{}{MAIN_SEPARATOR}", file.resources().display()))?,
        ];
        let [name, token, resources] = texts.each_ref().map(|text| text.as_ptr());
        // SAFETY: The texts outlive the call, and the environment outlives the instance.
        let pointer = unsafe {
            match interface {
                InterfaceType::CoSimulation => function!(library, fmi3InstantiateCoSimulation)(
                    name,
                    token,
                    resources,
                    false,
                    false,
                    false,
                    false,
                    null(),
                    0,
                    environment.pointer(),
                    Some(log),
                    None,
                ),
                InterfaceType::ModelExchange => function!(library, fmi3InstantiateModelExchange)(
                    name,
                    token,
                    resources,
                    false,
                    false,
                    environment.pointer(),
                    Some(log),
                ),
            }
        };
        if pointer.is_null() {
            environment.check("fmi3Instantiate", fmi3Status_fmi3Error)?;
        }
        Ok(Self { pointer, is_initialized: false, library, environment, _file: file })
    }

    fn end(&mut self) -> Result<()> {
        if self.is_initialized && self.environment.allows_termination() {
            _ = call!(self.fmi3Terminate());
        }
        if self.environment.allows_freeing() {
            status_of!(self.fmi3FreeInstance());
        }
        Ok(())
    }
}

impl Drop for Fmi3 {
    fn drop(&mut self) {
        // No one is left to hear of a failure.
        _ = self.end();
    }
}

/// A `match` on the elements, with an arm for each number and `bool`, and then the given ones.
macro_rules! by_type {
    ($this:ident, $elements:expr, $reference:ident, $pointer:ident, [$($ty:ident $function:ident)*], $($others:tt)*) => {
        match $elements {
            $(Elements::$ty(values) => call!($this.$function($reference, 1, values.$pointer(), values.len())),)*
            $($others)*
        }
    };
}

impl Instance for Fmi3 {
    fn enter_initialization_mode(&mut self, tolerance: Option<f64>, start: f64) -> Result<()> {
        call!(self.fmi3EnterInitializationMode(
            tolerance.is_some(),
            tolerance.unwrap_or(0.0),
            start,
            false,
            0.0
        ))
    }

    fn exit_initialization_mode(&mut self) -> Result<()> {
        self.is_initialized = true;
        call!(self.fmi3ExitInitializationMode())
    }

    fn get(&mut self, variable: &Variable) -> Result<Value> {
        let (reference, len) = (&variable.reference, variable.len.unwrap_or(1));
        let mut value = Value::zeros(variable.ty, len);
        by_type!(self, &mut value.0, reference, as_mut_ptr,
            [
                Float32 fmi3GetFloat32 Float64 fmi3GetFloat64 Boolean fmi3GetBoolean
                Int8 fmi3GetInt8 Int16 fmi3GetInt16 Int32 fmi3GetInt32 Int64 fmi3GetInt64
                UInt8 fmi3GetUInt8 UInt16 fmi3GetUInt16 UInt32 fmi3GetUInt32 UInt64 fmi3GetUInt64
            ],
            Elements::String(texts) => {
                let mut pointers = vec![null(); len];
                call!(self.fmi3GetString(reference, 1, pointers.as_mut_ptr(), len))?;
                // SAFETY: The texts are good until the next call.
                *texts = pointers.into_iter().map(|pointer| unsafe { text(pointer) }).collect();
                Ok(())
            }
            Elements::Binary(binaries) => {
                let (mut sizes, mut pointers) = (vec![0; len], vec![null(); len]);
                call!(self.fmi3GetBinary(reference, 1, sizes.as_mut_ptr(), pointers.as_mut_ptr(), len))?;
                for ((binary, pointer), size) in binaries.iter_mut().zip(pointers).zip(sizes) {
                    if !pointer.is_null() {
                        // SAFETY: The bytes are good until the next call.
                        *binary = unsafe { std::slice::from_raw_parts(pointer, size) }.into();
                    }
                }
                Ok(())
            }
        )?;
        Ok(value)
    }

    fn set(&mut self, variable: &Variable, value: &Value) -> Result<()> {
        let reference = &variable.reference;
        by_type!(self, &value.0, reference, as_ptr,
            [
                Float32 fmi3SetFloat32 Float64 fmi3SetFloat64 Boolean fmi3SetBoolean
                Int8 fmi3SetInt8 Int16 fmi3SetInt16 Int32 fmi3SetInt32 Int64 fmi3SetInt64
                UInt8 fmi3SetUInt8 UInt16 fmi3SetUInt16 UInt32 fmi3SetUInt32 UInt64 fmi3SetUInt64
            ],
            Elements::String(texts) => {
                let texts = texts.iter().map(|text| c_string(text.as_str())).collect::<Result<Vec<_>>>()?;
                let pointers = Vec::from_iter(texts.iter().map(|text| text.as_ptr()));
                call!(self.fmi3SetString(reference, 1, pointers.as_ptr(), pointers.len()))
            }
            Elements::Binary(binaries) => {
                let (sizes, pointers): (Vec<_>, Vec<_>) = binaries.iter().map(|bytes| (bytes.len(), bytes.as_ptr())).unzip();
                call!(self.fmi3SetBinary(reference, 1, sizes.as_ptr(), pointers.as_ptr(), pointers.len()))
            }
        )
    }

    fn serialize_state(&mut self) -> Result<Vec<u8>> {
        let (mut state, mut size) = (null_mut(), 0);
        call!(self.fmi3GetFMUState(&mut state))?;
        call!(self.fmi3SerializedFMUStateSize(state, &mut size))?;
        let mut bytes = vec![0; size];
        call!(self.fmi3SerializeFMUState(state, bytes.as_mut_ptr(), size))?;
        call!(self.fmi3FreeFMUState(&mut state))?;
        Ok(bytes)
    }

    fn deserialize_state(&mut self, bytes: &[u8]) -> Result<()> {
        let mut state = null_mut();
        call!(self.fmi3DeserializeFMUState(bytes.as_ptr(), bytes.len(), &mut state))?;
        call!(self.fmi3SetFMUState(state))?;
        self.is_initialized = true;
        call!(self.fmi3FreeFMUState(&mut state))
    }

    fn do_step(&mut self, from: f64, step: f64) -> Result<bool> {
        let (mut has_event, mut terminates, mut is_early, mut reached) = (false, false, false, 0.0);
        let status = status_of!(self.fmi3DoStep(
            from,
            step,
            true,
            &mut has_event,
            &mut terminates,
            &mut is_early,
            &mut reached
        ));
        if !(terminates && status == fmi3Status_fmi3Discard) {
            self.environment.check("fmi3DoStep", status)?;
        }
        Ok(terminates)
    }

    fn enter_event_mode(&mut self) -> Result<()> {
        call!(self.fmi3EnterEventMode())
    }

    fn update_discrete_states(&mut self) -> Result<Update> {
        let [mut needs_another, mut terminates, mut new_nominals, mut new_states, mut has_next] =
            [false; 5];
        let mut next = 0.0;
        call!(self.fmi3UpdateDiscreteStates(
            &mut needs_another,
            &mut terminates,
            &mut new_nominals,
            &mut new_states,
            &mut has_next,
            &mut next
        ))?;
        Ok(Update { needs_another, terminates, next_event: has_next.then_some(next) })
    }

    fn enter_continuous_time_mode(&mut self) -> Result<()> {
        call!(self.fmi3EnterContinuousTimeMode())
    }

    fn completed_integrator_step(&mut self) -> Result<(bool, bool)> {
        let (mut has_event, mut terminates) = (false, false);
        call!(self.fmi3CompletedIntegratorStep(true, &mut has_event, &mut terminates))?;
        Ok((has_event, terminates))
    }

    fn sizes(&mut self) -> Result<[usize; 2]> {
        let (mut states, mut indicators) = (0, 0);
        call!(self.fmi3GetNumberOfContinuousStates(&mut states))?;
        call!(self.fmi3GetNumberOfEventIndicators(&mut indicators))?;
        Ok([states, indicators])
    }

    fn set_time_and_states(&mut self, time: f64, states: &[f64]) -> Result<()> {
        call!(self.fmi3SetTime(time))?;
        if states.is_empty() {
            Ok(())
        } else {
            call!(self.fmi3SetContinuousStates(states.as_ptr(), states.len()))
        }
    }

    fn get_numbers(&mut self, which: Numbers, numbers: &mut [f64]) -> Result<()> {
        let (pointer, len) = (numbers.as_mut_ptr(), numbers.len());
        match which {
            _ if len == 0 => Ok(()),
            Numbers::States => call!(self.fmi3GetContinuousStates(pointer, len)),
            Numbers::Derivatives => call!(self.fmi3GetContinuousStateDerivatives(pointer, len)),
            Numbers::Nominals => call!(self.fmi3GetNominalsOfContinuousStates(pointer, len)),
            Numbers::EventIndicators => call!(self.fmi3GetEventIndicators(pointer, len)),
        }
    }
}
