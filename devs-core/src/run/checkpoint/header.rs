//! What a checkpoint holds besides the model.

use super::error::Problem;
use super::outline::Outline;
use crate::base::{AnyTime, Formalism, FormalismKind, Time};
use crate::run::timestamps::Timestamps;

use serde::{Deserialize, Serialize};

/// What a file holds in front of the model.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) outline: Outline,
    pub(super) timers: Timers,
}

/// The part of a run's state that is not in its model.
#[derive(Serialize, Deserialize)]
pub(super) struct Timers {
    formalism: StoredFormalism,
    base: TimeBase,
    timestamps: Timestamps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum StoredFormalism {
    Classic,
    Parallel,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum TimeBase {
    F64,
    Ticks,
}

impl Timers {
    pub(super) fn new<T: Time, F: Formalism>(timestamps: Timestamps) -> Self {
        let formalism = match F::KIND {
            FormalismKind::Classic => StoredFormalism::Classic,
            FormalismKind::Parallel => StoredFormalism::Parallel,
        };
        let base = match T::ZERO.into() {
            AnyTime::Real(_) => TimeBase::F64,
            AnyTime::Ticks(_) => TimeBase::Ticks,
        };
        Self { formalism, base, timestamps }
    }

    pub(super) fn of_a_run<T: Time, F: Formalism>(self) -> Result<Timestamps, Problem> {
        let wanted = Self::new::<T, F>(Timestamps::default());
        if self.base != wanted.base {
            return Err(Problem::OtherModel("it counts time in the other base".into()));
        }
        if self.formalism != wanted.formalism {
            let saved = match self.formalism {
                StoredFormalism::Classic => FormalismKind::Classic,
                StoredFormalism::Parallel => FormalismKind::Parallel,
            };
            return Err(Problem::OtherFormalism { saved, wanted: F::KIND });
        }
        Ok(self.timestamps)
    }
}
