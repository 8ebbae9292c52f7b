//! Workers that are the processes of an MPI job.
//!
//! An exchange is the non-blocking consensus of Hoefler, Siebert and Lumsdaine (2010). A rank sends
//! synchronously, so it knows when its parcels have been taken, and then joins a reduction. When that ends, all
//! parcels have arrived. No rank is told how many to expect, which would cost a word for each pair of ranks.

use std::collections::BTreeMap;
use std::vec::Vec;

use mpi::collective::SystemOperation;
use mpi::point_to_point::MatchedReceiveVec;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};
use mpi::{Rank, Tag};

use super::transport::{Figures, Parcel, Transport};
use crate::base::{Error, ErrorKind, Result};
use crate::tools::study::Cluster;

/// Exchanges take turns with these, since one rank may begin the next while another still listens.
const TAGS: [Tag; 2] = [0x4456, 0x4457];

/// MPI counts in 32 bits. It keeps the pieces of a longer parcel in order.
const LONGEST_MESSAGE: usize = 1 << 30;

struct World {
    world: SimpleCommunicator,
    exchanges: usize,
}

/// Does `work`, once every rank has come here with the same digest for each subject.
pub(super) fn on_ranks<R>(
    cluster: &Cluster,
    digests: &[(&str, u32)],
    work: impl FnOnce(&mut dyn Transport) -> R,
) -> Result<R> {
    let refused = |reason| Error::stated(ErrorKind::Partition, reason);
    let cluster = cluster.lock().map_err(refused)?;
    let world = cluster.world().map_err(refused)?;
    let all = cluster
        .all_gather(&Vec::from_iter(digests.iter().map(|(_, digest)| *digest)))
        .map_err(refused)?;
    for (position, (subject, _)) in digests.iter().enumerate() {
        if let Some(rank) =
            all.iter().position(|digests| digests.get(position) != all[0].get(position))
        {
            let reason = format_args!(
                "the processes of rank 0 and {rank} differ in {subject}; each must run the same model in the same way"
            );
            return Err(Error::stated(ErrorKind::Partition, reason));
        }
    }
    Ok(work(&mut World { world, exchanges: 0 }))
}

impl Transport for World {
    fn worker(&self) -> usize {
        self.world.rank() as usize
    }

    fn workers(&self) -> usize {
        self.world.size() as usize
    }

    fn exchange(&mut self, parcels: Vec<Parcel>, figures: Figures) -> (Vec<Parcel>, Figures) {
        let tag = TAGS[self.exchanges % TAGS.len()];
        self.exchanges += 1;
        let world = &self.world;
        let mut received = BTreeMap::<usize, Vec<u8>>::new();
        let mut listen = || {
            while let Some(message) = world.any_process().immediate_matched_probe_with_tag(tag) {
                let (bytes, status) = message.matched_receive_vec();
                let parcel = received.entry(status.source_rank() as usize).or_default();
                if parcel.is_empty() { *parcel = bytes } else { parcel.extend(bytes) }
            }
        };
        let mut least = Figures::default();
        mpi::request::scope(|scope| {
            let mut sends = Vec::new();
            for (receiver, bytes) in &parcels {
                let receiver = world.process_at_rank(*receiver as Rank);
                sends.extend(
                    bytes.chunks(LONGEST_MESSAGE).map(|piece| {
                        receiver.immediate_synchronous_send_with_tag(scope, piece, tag)
                    }),
                );
            }
            for mut send in sends {
                while let Err(pending) = send.test() {
                    send = pending;
                    listen();
                }
            }
            let mut reduction = world.immediate_all_reduce_into(
                scope,
                &figures[..],
                &mut least[..],
                SystemOperation::min(),
            );
            while let Err(pending) = reduction.test() {
                reduction = pending;
                listen();
            }
        });
        (received.into_iter().collect(), least)
    }
}
