//! Teaches processes: blocking in a production line, with resources in a list.
//!
//! A job takes a place at a station, and then one of its servers. It gives both back only when it has a
//! place at the next station, so a job that finds that one full blocks its server.

use std::path::Path;

use devs_core::columns::{self, ReadError};
use devs_core::process::{Resource, processes};
use serde::{Deserialize, Serialize};

use crate::recorded::{Outcome, Service, duration};

/// A job's service time at each station.
pub type Work = [f64; 3];

/// Three stations in a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    stations: [Station; 3],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Station {
    servers: Resource,
    /// One at each server, and one for each job that may wait.
    places: Resource,
}

#[processes]
#[implements(Service<Work>)]
#[inputs(arrival: (usize, Work))]
#[outputs(outcome: (usize, Outcome))]
impl Line {
    /// Any number of jobs may wait at the first station, and `buffers` at the others.
    pub fn new([first, second, third]: [usize; 3], buffers: [usize; 2]) -> Self {
        let station = |servers: usize, buffer| Station {
            servers: Resource::new(servers),
            places: Resource::new(servers.saturating_add(buffer)),
        };
        Self {
            stations: [
                station(first, usize::MAX),
                station(second, buffers[0]),
                station(third, buffers[1]),
            ],
        }
    }

    #[on(arrival)]
    async fn job(&mut self, (row, work): (usize, Work)) {
        for k in 0..self.stations.len() {
            seize(self.stations[k].places).await;
            if k > 0 {
                release(self.stations[k - 1].servers);
                release(self.stations[k - 1].places);
            }
            seize(self.stations[k].servers).await;
            hold(work[k]).await;
        }
        send(outcome((row, Outcome::Done)));
    }
}

/// Reads the jobs with their times of arrival.
///
/// # Errors
///
/// If the table cannot be read, a value is negative, or a time goes backwards.
pub fn read(path: &Path) -> Result<Vec<(f64, Work)>, ReadError> {
    columns::read(path, ["time", "first", "second", "third"], |[time, first, second, third]| {
        Ok((time.time()?, [duration(first)?, duration(second)?, duration(third)?]))
    })
}
