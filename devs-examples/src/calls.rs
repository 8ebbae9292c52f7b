//! Teaches processes: a call centre whose agents work in shifts.
//!
//! A caller leaves if no agent answers in time. At a change of shift the new agents are free at once, and
//! the old ones finish their calls and go.

use std::path::Path;

use devs_core::columns::{self, ReadError};
use devs_core::process::{Resource, ShiftEnd, processes};
use serde::{Deserialize, Serialize};

use crate::recorded::{Outcome, Service, duration};

/// A recorded call.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Call {
    urgency: usize,
    patience: f64,
    talk: f64,
}

/// What the callers share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Centre {
    agents: Resource,
}

#[processes]
#[implements(Service<Call>)]
#[inputs(arrival: (usize, Call))]
#[outputs(outcome: (usize, Outcome))]
impl Centre {
    /// A centre with these numbers of agents on successive shifts, each of length `shift`.
    pub fn new(agents: &[usize], shift: f64) -> Self {
        let shifts = agents.iter().map(|&agents| (shift, agents));
        Self { agents: Resource::roster(shifts).at_shift_end(ShiftEnd::Overtime) }
    }

    #[on(arrival)]
    async fn caller(&mut self, (row, call): (usize, Call)) {
        if seize(self.agents).priority(call.urgency).within(call.patience).await.is_err() {
            return send(outcome((row, Outcome::Left)));
        }
        hold(call.talk).await;
        send(outcome((row, Outcome::Done)));
    }
}

/// Reads the calls with their times of arrival.
///
/// # Errors
///
/// If the table cannot be read, a value is negative, or a time goes backwards.
pub fn read(path: &Path) -> Result<Vec<(f64, Call)>, ReadError> {
    columns::read(
        path,
        ["time", "urgency", "patience", "talk"],
        |[time, urgency, patience, talk]| {
            let call = Call {
                urgency: urgency.whole()?,
                patience: duration(patience)?,
                talk: duration(talk)?,
            };
            Ok((time.time()?, call))
        },
    )
}
