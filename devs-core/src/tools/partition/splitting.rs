//! Giving each worker its share of a model, and starting it.

use std::sync::Arc;
use std::vec::Vec;
use std::{format, mem};

use super::assembly::Stamp;
use super::failure::Failure;
use super::layout::Layout;
use super::transport::{Transport, pack_ours};
use super::worker::Worker;
use super::workers::{Workers, unordered_digest};
use crate::base::{Arithmetic, Result, Time};
use crate::kernel::components::distributed::Share;
use crate::kernel::components::part::Schedule;
use crate::kernel::traits::Initialization;
use crate::run::partition::{Batch, Partitionable, Piece, pack};
use crate::run::start::start;
use crate::run::zero_delay::ZeroDelayGuard;

/// Processes compare this many members of each collection. To make them all would defeat the purpose.
const COMPARED_MEMBERS: usize = 64;

/// The subject of the digest that begins every call.
pub(super) const PURPOSE: &str = "what they ask of their runs, or when";

/// What one worker starts from. Its model has no members yet.
struct Seed<M: Partitionable> {
    model: Option<M>,
    /// The messages in flight to it, each batch after the position of its link.
    batches: Vec<(usize, Batch)>,
    /// Those of its atomic models, in a run that goes on.
    timestamps: Option<Vec<[M::Time; 2]>>,
    started: Option<Worker<M>>,
}

/// Starts the workers of this process at `now`. With `stamps`, the run goes on from them.
pub(super) fn split<M: Partitionable>(
    mut model: M,
    (now, stamps): (M::Time, Option<Vec<Stamp>>),
    layout: &Arc<Layout<M::Time>>,
    workers: Workers<'_>,
) -> Result<Vec<Worker<M>>> {
    let (count, here) = workers.count()?;
    let seed = |_| Seed {
        model: None,
        batches: Vec::new(),
        timestamps: stamps.as_ref().map(|_| Vec::new()),
        started: None,
    };
    let mut seeds = Vec::from_iter(here.clone().map(seed));
    let place = |worker: usize| here.contains(&worker).then(|| worker - here.start);

    for (position, piece) in model.__pieces().into_iter().enumerate() {
        match piece {
            Piece::Members(members) => members.unmake(),
            Piece::Link(link) => {
                if stamps.is_none() {
                    link.restart();
                }
                for (worker, batch) in link.deal(&layout.owners[position])? {
                    if let Some(place) = place(worker) {
                        seeds[place].batches.push((position, batch));
                    }
                }
            }
        }
    }
    for ((position, member), times) in stamps.into_iter().flatten() {
        let [last, next] = times.map(Arithmetic::from_key);
        if layout.links.contains(&position) {
            // It learns of its next arrival from its batch.
            seeds
                .iter_mut()
                .flat_map(|seed| &mut seed.timestamps)
                .for_each(|own| own.push([last, Time::INFINITY]));
        } else if let Some(place) = place(layout.owners[position].of(member)) {
            seeds[place].timestamps.get_or_insert_default().push([last, next]);
        }
    }
    let digests = if here.len() < count { digests(&model, now, layout)? } else { Vec::new() };
    seeds.iter_mut().for_each(|seed| seed.model = Some(model.clone()));
    drop(model);

    let started = workers.each(&digests, &mut seeds, (), |seed, transport, _| {
        start_all(seed, now, layout, transport)
    })?;
    started.map_err(|failure| failure.into_error::<M::Time>(&layout.names))?;
    Ok(seeds.into_iter().flat_map(|seed| seed.started).collect())
}

/// What the processes must agree on.
fn digests<M: Partitionable>(
    model: &M,
    now: M::Time,
    layout: &Layout<M::Time>,
) -> Result<Vec<(&'static str, u32)>> {
    let mut sample = model.clone();
    for piece in sample.__pieces() {
        if let Piece::Members(members) = piece {
            members.restrict(Share::whole(members.total().min(COMPARED_MEMBERS)));
        }
    }
    let types = Vec::from_iter(M::info().types(|_| true).iter().map(|model| model.type_name()));
    let lengths = Vec::from_iter(layout.owners.iter().map(|owners| owners.len()));
    Ok(std::vec![
        (PURPOSE, crc32fast::hash(format!("start at {now}").as_bytes())),
        ("the type of their models", crc32fast::hash(&pack_ours(&types))),
        ("their numbers of members", crc32fast::hash(&pack_ours(&lengths))),
        (
            "their parameters, links or members",
            unordered_digest(&pack(&sample, layout.names.root)?)
        ),
        ("their assignments", crc32fast::hash(&pack_ours(&layout.owners))),
    ])
}

fn start_all<M: Partitionable>(
    seed: &mut Seed<M>,
    now: M::Time,
    layout: &Arc<Layout<M::Time>>,
    transport: &mut dyn Transport,
) -> core::result::Result<(), Failure> {
    let index = transport.worker();
    let links = layout.links.len() as u64;
    let start_own = || start_one(seed, index, now, layout).map(|atomics| atomics - links);
    let atomics = transport
        .gather(now, &layout.names, start_own, |each| Ok(each.iter().sum::<u64>() + links))?;
    // The limit of a zero-delay loop goes by the whole model.
    let zero_delay = ZeroDelayGuard::for_atomics(transport.announce(atomics));
    let worker = seed.started.as_mut().expect("all workers have started");
    worker.zero_delay = zero_delay;
    let (_, [next, ..]) = transport.exchange(Vec::new(), [worker.root.next().key(); _]);
    worker.next_of_all = Arithmetic::from_key(next);
    Ok(())
}

/// Makes and starts one worker's members. Returns its number of atomic models.
fn start_one<M: Partitionable>(
    seed: &mut Seed<M>,
    index: usize,
    now: M::Time,
    layout: &Arc<Layout<M::Time>>,
) -> Result<u64> {
    let mut model = seed.model.take().expect("a worker is started once");
    for (piece, owners) in model.__pieces().into_iter().zip(&layout.owners) {
        let share = Share::of(index, owners);
        match piece {
            Piece::Members(members) => members.restrict(share),
            Piece::Link(link) => link.restrict(owners.clone(), share),
        }
    }
    let mut init = match seed.timestamps.take() {
        Some(timestamps) => Initialization::resuming(now, 0, timestamps),
        None => Initialization::new(now, 0),
    };
    let (model, root) = start(model, &mut init)?;
    let worker = seed.started.insert(Worker {
        index,
        layout: layout.clone(),
        model,
        root,
        now,
        next_of_all: now,
        steps_now: 0,
        zero_delay: ZeroDelayGuard::for_atomics(0),
        is_traced: false,
        records: None,
        failure: None,
    });
    mem::take(&mut seed.batches)
        .iter()
        .try_for_each(|(link, batch)| worker.receive(*link, batch))?;
    Ok(init.atomics)
}
