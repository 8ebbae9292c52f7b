//! The status of a call, and what the FMU has logged during it.

use std::ffi::{CStr, CString, c_char, c_void};
use std::sync::{Mutex, PoisonError};

use fmi_sys::fmi3::{
    fmi3Status, fmi3Status_fmi3Error, fmi3Status_fmi3Fatal, fmi3Status_fmi3Warning,
};

use crate::error::{Result, fail};

/// Both versions number their statuses alike.
pub(super) type Status = fmi3Status;

/// What an instance's logger is given. `logger.c` reads the first field.
#[repr(C)]
pub(super) struct Environment {
    log: unsafe extern "C" fn(*mut c_void, Status, *const c_char, *const c_char),
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    /// Those of the present call.
    complaints: Vec<String>,
    worst: Status,
}

impl Environment {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { log, record: Mutex::default() })
    }

    pub(super) fn pointer(&self) -> *mut c_void {
        std::ptr::from_ref(self).cast_mut().cast()
    }

    fn record(&self) -> std::sync::MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fails unless `status` is OK or a warning.
    pub(super) fn check(&self, function: &str, status: Status) -> Result<()> {
        let mut record = self.record();
        let complaints = std::mem::take(&mut record.complaints);
        record.worst = record.worst.max(status);
        match complaints.as_slice() {
            _ if status <= fmi3Status_fmi3Warning => Ok(()),
            [] => fail!(Call, "the FMU failed in {function}, and did not say why"),
            _ => fail!(Call, "the FMU failed in {function}: {}", complaints.join(" ")),
        }
    }

    /// After an error the standard allows only to free an instance.
    pub(super) fn allows_termination(&self) -> bool {
        self.record().worst < fmi3Status_fmi3Error
    }

    /// After a fatal one it allows nothing.
    pub(super) fn allows_freeing(&self) -> bool {
        self.record().worst != fmi3Status_fmi3Fatal
    }
}

/// The logger of FMI 3.0, which that of 2.0 calls too.
///
/// # Safety
///
/// `environment` is null or a live [`Environment`], and `message` is null or a C string.
pub(super) unsafe extern "C" fn log(
    environment: *mut c_void,
    status: Status,
    _: *const c_char,
    message: *const c_char,
) {
    const MOST_COMPLAINTS: usize = 5;

    // SAFETY: The caller promises both.
    let (environment, message) =
        unsafe { (environment.cast::<Environment>().as_ref(), text(message)) };
    if let Some(environment) = environment.filter(|_| status >= fmi3Status_fmi3Warning) {
        let complaints = &mut environment.record().complaints;
        if complaints.len() == MOST_COMPLAINTS {
            complaints.remove(0);
        }
        complaints.push(message);
    }
}

/// # Safety
///
/// `pointer` is null or a C string.
pub(super) unsafe fn text(pointer: *const c_char) -> String {
    if pointer.is_null() {
        return String::new();
    }
    // SAFETY: The caller promises it.
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned()
}

pub(super) fn c_string(text: impl Into<Vec<u8>>) -> Result<CString> {
    match CString::new(text) {
        Ok(text) => Ok(text),
        Err(_) => fail!(Variable, "a text for an FMU cannot hold a NUL character"),
    }
}

/// The function of this name in the library, or an error.
macro_rules! function {
    ($library:expr, $name:ident) => {
        match $library.$name {
            Ok(function) => function,
            Err(_) => $crate::error::fail!(
                Binary,
                "the FMU's binary lacks the function {}",
                stringify!($name)
            ),
        }
    };
}

/// Calls a function on the instance, and gives its status. Every pointer among the arguments must be good for the
/// length that is passed with it.
macro_rules! status_of {
    ($instance:ident.$name:ident($($argument:expr),*)) => {{
        let function = $crate::import::instance::calls::function!($instance.library, $name);
        // SAFETY: The library and the instance are alive, and `&mut` keeps calls from overlapping. Beyond that we
        // have to trust the FMU to keep to the standard.
        unsafe { function($instance.pointer $(, $argument)*) }
    }};
}

/// As `status_of!`, and checks the status.
macro_rules! call {
    ($instance:ident.$name:ident($($argument:expr),*)) => {{
        let status = $crate::import::instance::calls::status_of!($instance.$name($($argument),*));
        $instance.environment.check(stringify!($name), status)
    }};
}

pub(super) use {call, function, status_of};
