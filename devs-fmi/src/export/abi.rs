//! The C functions of an exported FMU, apart from their names. All of the exporter's `unsafe` is here.
//!
//! Each needs what the standard promises it: an instance that `instantiate` has given and that is not yet freed, and
//! pointers that are good for the lengths beside them.

#![allow(
    missing_docs,
    clippy::missing_safety_doc,
    reason = "public only so that our macro can reach it"
)]

use std::ffi::{CStr, CString};
pub use std::ffi::{c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;
use std::slice;

use devs_core::{Formalism, Model};
pub use fmi_sys::fmi3::{fmi3LogMessageCallback as Logger, fmi3Status as Status};
use fmi_sys::fmi3::{fmi3Status_fmi3Error, fmi3Status_fmi3OK};

use super::builder::{Export, Failure};
use super::session::{Exported, Session};
use crate::value::Scalar;

pub const OK: Status = fmi3Status_fmi3OK;

#[derive(Clone, Copy, Debug)]
pub struct Log {
    pub environment: *mut c_void,
    pub logger: Logger,
}

struct Instance {
    session: Box<dyn Session>,
    log: Log,
}

impl Log {
    /// Runs `act`, and logs its error or panic, which must not unwind into C.
    unsafe fn guard<T>(self, act: impl FnOnce() -> Result<T, Failure>) -> Option<T> {
        let message = match catch_unwind(AssertUnwindSafe(act)) {
            Ok(Ok(result)) => return Some(result),
            Ok(Err(failure)) => failure.to_string(),
            Err(panic) => {
                let text = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                format!("the model panicked: {}", text.unwrap_or_default())
            }
        };
        let message = CString::new(message.replace('\0', " ")).unwrap_or_default();
        // SAFETY: The importer has given the logger for this environment.
        unsafe {
            self.logger?(
                self.environment,
                fmi3Status_fmi3Error,
                c"logStatusError".as_ptr(),
                message.as_ptr(),
            )
        };
        None
    }
}

unsafe fn on(
    instance: *mut c_void,
    act: impl FnOnce(&mut dyn Session) -> Result<(), Failure>,
) -> Status {
    // SAFETY: See the top of the file.
    let done = unsafe {
        instance
            .cast::<Instance>()
            .as_mut()
            .and_then(|Instance { session, log }| log.guard(|| act(&mut **session)))
    };
    done.map_or(fmi3Status_fmi3Error, |()| OK)
}

/// Gives `receive` the description, and returns `true`. If there is a mistake, it gives its text.
pub unsafe fn describe<M: Model, P, F>(
    export: fn() -> Export<M, P, F>,
    identifier: &str,
    context: *mut c_void,
    receive: unsafe extern "C" fn(*mut c_void, *const u8, usize),
) -> bool {
    let described =
        catch_unwind(|| export().description(identifier).map_err(|failure| failure.to_string()));
    let described =
        described.unwrap_or_else(|_| Err("the function under `export!` panicked".into()));
    let (Ok(text) | Err(text)) = &described;
    // SAFETY: `cargo fmu` has given the function for this context.
    unsafe { receive(context, text.as_ptr(), text.len()) };
    described.is_ok()
}

pub unsafe fn instantiate<M: Model + 'static, P: 'static, F: Formalism + 'static>(
    export: fn() -> Export<M, P, F>,
    token: *const c_char,
    log: Log,
) -> *mut c_void {
    // SAFETY: See the top of the file.
    let session = unsafe {
        log.guard(|| {
            let export = export();
            if token.is_null() || CStr::from_ptr(token).to_bytes() != export.token().as_bytes() {
                return Err("the instantiation token is not that of this binary".into());
            }
            Ok(Box::new(Exported::new(export)))
        })
    };
    session.map_or(null_mut(), |session| Box::into_raw(Box::new(Instance { session, log })).cast())
}

pub unsafe fn free(instance: *mut c_void) {
    if !instance.is_null() {
        // SAFETY: See the top of the file.
        drop(unsafe { Box::from_raw(instance.cast::<Instance>()) });
    }
}

pub unsafe fn enter_initialization_mode(instance: *mut c_void, start: f64) -> Status {
    // SAFETY: See the top of the file.
    unsafe { on(instance, |session| session.enter_initialization_mode(start)) }
}

pub unsafe fn exit_initialization_mode(instance: *mut c_void) -> Status {
    // SAFETY: See the top of the file.
    unsafe { on(instance, |session| session.exit_initialization_mode()) }
}

pub unsafe fn reset(instance: *mut c_void) -> Status {
    let reset = |session: &mut dyn Session| {
        session.reset();
        Ok(())
    };
    // SAFETY: See the top of the file.
    unsafe { on(instance, reset) }
}

/// `flags` are those for an event, the end and an early return.
pub unsafe fn do_step(
    instance: *mut c_void,
    from: f64,
    step: f64,
    flags: [*mut bool; 3],
    reached: *mut f64,
) -> Status {
    // SAFETY: See the top of the file.
    unsafe {
        let status = on(instance, |session| session.do_step(from, step));
        flags.into_iter().filter(|flag| !flag.is_null()).for_each(|flag| flag.write(false));
        if !reached.is_null() {
            reached.write(if status == OK { from + step } else { from });
        }
        status
    }
}

/// The references, of which each stands for one value.
unsafe fn references<'a>(references: *const u32, lens: [usize; 2]) -> Result<&'a [u32], Failure> {
    match lens {
        [0, 0] => Ok(&[]),
        // SAFETY: See the top of the file.
        [len, values] if len == values => Ok(unsafe { slice::from_raw_parts(references, len) }),
        [len, values] => {
            Err(format!("{len} variables have as many values, and not {values}").into())
        }
    }
}

pub unsafe fn get<T: Scalar>(
    instance: *mut c_void,
    wanted: *const u32,
    values: *mut T,
    lens: [usize; 2],
) -> Status {
    // SAFETY: See the top of the file.
    unsafe {
        on(instance, |session| {
            for (position, reference) in references(wanted, lens)?.iter().enumerate() {
                let value = T::__from_value(session.get(*reference)?);
                values.add(position).write(
                    value.ok_or_else(|| format!("the variable {reference} is of another type"))?,
                );
            }
            Ok(())
        })
    }
}

pub unsafe fn set<T: Scalar>(
    instance: *mut c_void,
    wanted: *const u32,
    values: *const T,
    lens: [usize; 2],
) -> Status {
    // SAFETY: See the top of the file.
    unsafe {
        on(instance, |session| {
            let mut each = references(wanted, lens)?.iter().enumerate();
            each.try_for_each(|(position, reference)| {
                session.set(*reference, values.add(position).read().__into_value())
            })
        })
    }
}

pub unsafe fn refuse(instance: *mut c_void, function: &str) -> Status {
    // SAFETY: See the top of the file.
    unsafe { on(instance, |_| Err(format!("this FMU does not offer {function}").into())) }
}
