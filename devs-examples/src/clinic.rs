//! Teaches processes: priorities, patience and pre-emption in an emergency department.
//!
//! A patient asks for a bed, and leaves if none comes in time. In the bed they see a doctor, and then
//! recover. A patient of urgency 0 takes the doctor of a less urgent one, who has the rest of the
//! consultation later.

use std::path::Path;

use devs_core::columns::{self, ReadError};
use devs_core::process::{Resource, processes};
use serde::{Deserialize, Serialize};

use crate::recorded::{Outcome, Service, duration};

/// A recorded patient.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Patient {
    urgency: usize,
    patience: f64,
    consult: f64,
    recover: f64,
}

/// What the patients share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clinic {
    /// A patient keeps one from first to last.
    pub beds: Resource,
    /// These come to the beds.
    pub doctors: Resource,
}

#[processes]
#[implements(Service<Patient>)]
#[inputs(arrival: (usize, Patient))]
#[outputs(outcome: (usize, Outcome))]
impl Clinic {
    #[on(arrival)]
    async fn patient(&mut self, (row, patient): (usize, Patient)) {
        if seize(self.beds).priority(patient.urgency).within(patient.patience).await.is_err() {
            return send(outcome((row, Outcome::Left)));
        }
        seize(self.doctors).priority(patient.urgency).preempt_if(patient.urgency == 0).await;
        hold(patient.consult).await;
        release(self.doctors);
        hold(patient.recover).await;
        send(outcome((row, Outcome::Done)));
    }
}

/// Reads the patients with their times of arrival.
///
/// # Errors
///
/// If the table cannot be read, a value is negative, or a time goes backwards.
pub fn read(path: &Path) -> Result<Vec<(f64, Patient)>, ReadError> {
    let names = ["time", "urgency", "patience", "consult", "recover"];
    columns::read(path, names, |[time, urgency, patience, consult, recover]| {
        let patient = Patient {
            urgency: urgency.whole()?,
            patience: duration(patience)?,
            consult: duration(consult)?,
            recover: duration(recover)?,
        };
        Ok((time.time()?, patient))
    })
}
