//! The macro that gives a library the symbols of an FMU.

/// Makes this crate, which must be a `cdylib`, the binary of an FMU. The argument is a function that gives an
/// [`Export`](crate::Export). `cargo fmu` then builds and packs it.
#[macro_export]
macro_rules! export {
    ($export:path) => {
        #[allow(non_snake_case)]
        const _: () = {
            use $crate::__private::abi::{self, Status, c_char, c_void};

            #[unsafe(no_mangle)]
            unsafe extern "C" fn devsModelDescription(context: *mut c_void, receive: unsafe extern "C" fn(*mut c_void, *const u8, usize)) -> bool {
                unsafe { abi::describe($export, env!("CARGO_CRATE_NAME"), context, receive) }
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn fmi3InstantiateCoSimulation(
                _name: *const c_char,
                token: *const c_char,
                _resources: *const c_char,
                _visible: bool,
                _logging: bool,
                _event_mode: bool,
                _early_return: bool,
                _intermediate: *const u32,
                _intermediate_len: usize,
                environment: *mut c_void,
                logger: abi::Logger,
                _update: *const c_void,
            ) -> *mut c_void {
                unsafe { abi::instantiate($export, token, abi::Log { environment, logger }) }
            }

            $crate::__symbols! {
                fmi3GetVersion() -> *const c_char { c"3.0".as_ptr() }
                fmi3InstantiateModelExchange() -> *mut c_void { ::std::ptr::null_mut() }
                fmi3InstantiateScheduledExecution() -> *mut c_void { ::std::ptr::null_mut() }
                fmi3SetDebugLogging() -> Status { abi::OK }
                fmi3Terminate() -> Status { abi::OK }
                fmi3FreeInstance(instance: *mut c_void) -> () { abi::free(instance) }
                fmi3Reset(instance: *mut c_void) -> Status { abi::reset(instance) }
                fmi3EnterInitializationMode(instance: *mut c_void, _has_tolerance: bool, _tolerance: f64, start: f64) -> Status {
                    abi::enter_initialization_mode(instance, start)
                }
                fmi3ExitInitializationMode(instance: *mut c_void) -> Status { abi::exit_initialization_mode(instance) }
                fmi3DoStep(
                    instance: *mut c_void, from: f64, step: f64, _is_final: bool,
                    event: *mut bool, end: *mut bool, early: *mut bool, reached: *mut f64
                ) -> Status {
                    abi::do_step(instance, from, step, [event, end, early], reached)
                }
            }

            $crate::__symbols! { @values
                f32 fmi3GetFloat32 fmi3SetFloat32, f64 fmi3GetFloat64 fmi3SetFloat64, bool fmi3GetBoolean fmi3SetBoolean,
                i8 fmi3GetInt8 fmi3SetInt8, i16 fmi3GetInt16 fmi3SetInt16, i32 fmi3GetInt32 fmi3SetInt32, i64 fmi3GetInt64 fmi3SetInt64,
                u8 fmi3GetUInt8 fmi3SetUInt8, u16 fmi3GetUInt16 fmi3SetUInt16, u32 fmi3GetUInt32 fmi3SetUInt32, u64 fmi3GetUInt64 fmi3SetUInt64
            }

            // The standard wants every symbol in every FMU.
            $crate::__symbols! { @refused
                fmi3GetString fmi3SetString fmi3GetBinary fmi3SetBinary fmi3GetClock fmi3SetClock
                fmi3GetNumberOfVariableDependencies fmi3GetVariableDependencies
                fmi3GetFMUState fmi3SetFMUState fmi3FreeFMUState
                fmi3SerializedFMUStateSize fmi3SerializeFMUState fmi3DeserializeFMUState
                fmi3GetDirectionalDerivative fmi3GetAdjointDerivative fmi3GetOutputDerivatives
                fmi3EnterConfigurationMode fmi3ExitConfigurationMode
                fmi3GetIntervalDecimal fmi3GetIntervalFraction fmi3GetShiftDecimal fmi3GetShiftFraction
                fmi3SetIntervalDecimal fmi3SetIntervalFraction fmi3SetShiftDecimal fmi3SetShiftFraction
                fmi3EnterEventMode fmi3EvaluateDiscreteStates fmi3UpdateDiscreteStates fmi3EnterStepMode
                fmi3EnterContinuousTimeMode fmi3CompletedIntegratorStep fmi3SetTime fmi3SetContinuousStates
                fmi3GetContinuousStateDerivatives fmi3GetEventIndicators fmi3GetContinuousStates
                fmi3GetNominalsOfContinuousStates fmi3GetNumberOfEventIndicators fmi3GetNumberOfContinuousStates
                fmi3ActivateModelPartition
            }
        };
    };
}

/// Defines C functions. One may leave out the last arguments, since the caller clears them away.
#[doc(hidden)]
#[macro_export]
macro_rules! __symbols {
    (@values $($ty:ident $get:ident $set:ident),*) => {
        $crate::__symbols! {$(
            $get(instance: *mut c_void, references: *const u32, len: usize, values: *mut $ty, count: usize) -> Status {
                abi::get(instance, references, values, [len, count])
            }
            $set(instance: *mut c_void, references: *const u32, len: usize, values: *const $ty, count: usize) -> Status {
                abi::set(instance, references, values, [len, count])
            }
        )*}
    };
    (@refused $($name:ident)*) => {
        $crate::__symbols! { $($name(instance: *mut c_void) -> Status { abi::refuse(instance, stringify!($name)) })* }
    };
    ($($name:ident($($argument:ident: $ty:ty),*) -> $result:ty $body:block)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, clippy::unused_unit, clippy::macro_metavars_in_unsafe)]
        unsafe extern "C" fn $name($($argument: $ty),*) -> $result {
            unsafe { $body }
        }
    )*};
}
