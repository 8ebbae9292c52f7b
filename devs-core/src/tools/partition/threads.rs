//! Workers that are threads of one process.

use std::sync::{Barrier, Mutex, MutexGuard, OnceLock, PoisonError};
use std::vec::Vec;
use std::{array, format, io, mem, thread};

use super::transport::{Figures, Parcel, Transport};

/// One worker may begin the next exchange while another still reads the last, and a third is being cleared.
const TURNS: usize = 3;

const NO_FIGURES: Figures = [i64::MAX; _];

struct Shared {
    barrier: Barrier,
    mailboxes: Vec<[Mutex<Vec<Parcel>>; TURNS]>,
    least: [Mutex<Figures>; TURNS],
}

struct Thread<'a> {
    shared: &'a Shared,
    worker: usize,
    exchanges: usize,
}

/// Does `first` on this thread with the first of `states`, and `other` on a new thread for each of the rest.
pub(super) fn on_threads<S: Send, R>(
    states: &mut [S],
    first: impl FnOnce(&mut S, &mut dyn Transport) -> R,
    other: impl Fn(&mut S, &mut dyn Transport) + Sync,
) -> io::Result<R> {
    let shared = &Shared {
        barrier: Barrier::new(states.len()),
        mailboxes: states.iter().map(|_| Default::default()).collect(),
        least: array::from_fn(|_| Mutex::new(NO_FIGURES)),
    };
    let (own, rest) = states.split_at_mut(1);
    // No thread begins until all exist, or it would wait at the barrier for one that never comes.
    let all_exist = &OnceLock::new();
    let other = &other;
    thread::scope(|scope| {
        let spawned = (1..).zip(rest).try_for_each(|(worker, state)| {
            let work = move || {
                if *all_exist.wait() {
                    other(state, &mut Thread { shared, worker, exchanges: 0 });
                }
            };
            thread::Builder::new()
                .name(format!("worker {worker}"))
                .spawn_scoped(scope, work)
                .map(drop)
        });
        all_exist.get_or_init(|| spawned.is_ok());
        spawned.map(|()| first(&mut own[0], &mut Thread { shared, worker: 0, exchanges: 0 }))
    })
}

fn lock<V>(mutex: &Mutex<V>) -> MutexGuard<'_, V> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Transport for Thread<'_> {
    fn worker(&self) -> usize {
        self.worker
    }

    fn workers(&self) -> usize {
        self.shared.mailboxes.len()
    }

    fn exchange(&mut self, parcels: Vec<Parcel>, figures: Figures) -> (Vec<Parcel>, Figures) {
        let Shared { barrier, mailboxes, least } = self.shared;
        let turn = self.exchanges % TURNS;
        self.exchanges += 1;
        for (receiver, bytes) in parcels {
            lock(&mailboxes[receiver][turn]).push((self.worker, bytes));
        }
        lock(&least[turn])
            .iter_mut()
            .zip(figures)
            .for_each(|(least, own)| *least = own.min(*least));
        if barrier.wait().is_leader() {
            *lock(&least[(turn + TURNS - 1) % TURNS]) = NO_FIGURES;
        }
        let mut received = mem::take(&mut *lock(&mailboxes[self.worker][turn]));
        received.sort_unstable_by_key(|(sender, _)| *sender);
        (received, *lock(&least[turn]))
    }
}
