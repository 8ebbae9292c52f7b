//! Work on another thread, for as long as a run lasts.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Does `run`. Meanwhile another thread calls `task`, after `first` and then after every `period`.
pub(super) fn repeat_during<R>(
    first: Duration,
    period: Duration,
    mut task: impl FnMut() + Send,
    run: impl FnOnce() -> R,
) -> R {
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut wait = first;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                task();
                wait = period;
            }
        });
        // Dropped on return and on a panic alike, which ends the other thread.
        let _running = running;
        run()
    })
}
