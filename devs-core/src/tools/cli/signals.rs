//! Ctrl-C and SIGTERM, as requests to stop between two steps.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::background::repeat_during;

/// A further signal ends the program if it comes this long after the first, or twice as long. One
/// that comes sooner is the same request: `timeout` signals a process, and then its group.
const ECHO: Duration = Duration::from_millis(25);

static IS_REGISTERED: AtomicBool = AtomicBool::new(false);
/// The exit status for the signal that has come, or 0.
static STATUS: AtomicUsize = AtomicUsize::new(0);
static ENDS_THE_PROGRAM: AtomicBool = AtomicBool::new(false);

/// If a signal has come, the status that a shell reports for a program that it has ended.
#[inline]
pub(super) fn exit_status() -> Option<u8> {
    u8::try_from(STATUS.load(Ordering::Relaxed)).ok().filter(|&status| status != 0)
}

/// Does `run`, during which a first signal only sets the [`exit_status`]. A handler that the program
/// has installed is called as well.
pub(super) fn deferred_during<R>(run: impl FnOnce() -> R) -> io::Result<R> {
    let _deferral = Deferral::begin()?;
    let mut had_come = false;
    let end_the_echo = || {
        ENDS_THE_PROGRAM.store(had_come, Ordering::SeqCst);
        had_come = exit_status().is_some();
    };
    Ok(repeat_during(ECHO, ECHO, end_the_echo, run))
}

struct Deferral;

impl Deferral {
    fn begin() -> io::Result<Self> {
        STATUS.store(0, Ordering::SeqCst);
        ENDS_THE_PROGRAM.store(false, Ordering::SeqCst);
        if !IS_REGISTERED.swap(true, Ordering::SeqCst) {
            for signal in [SIGINT, SIGTERM] {
                let status = 128 + signal;
                flag::register_usize(signal, &STATUS, status as usize)?;
                flag::register_conditional_shutdown(signal, status, &ENDS_THE_PROGRAM)?;
            }
        }
        Ok(Self)
    }
}

/// signal-hook cannot give a signal its default action back, so its handler takes that part.
impl Drop for Deferral {
    fn drop(&mut self) {
        ENDS_THE_PROGRAM.store(true, Ordering::SeqCst);
    }
}
