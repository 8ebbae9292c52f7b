//! Times, without the rounding of `Ticks` to `f64`.

use serde::{Serialize, Serializer};

use crate::base::{AnyTime, Ticks};

/// A time that is written as text, since JavaScript would round a large number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exact(pub AnyTime);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub(super) fn elapsed(from: AnyTime, to: AnyTime) -> f64 {
    match (from, to) {
        (AnyTime::Ticks(from), AnyTime::Ticks(to)) => {
            (i128::from(to.0) - i128::from(from.0)) as f64
        }
        _ => to.to_f64() - from.to_f64(),
    }
}

/// `time` in the base of `other`. A filter's window may be in either.
pub(super) fn in_base_of(other: AnyTime, time: AnyTime) -> AnyTime {
    match (other, time) {
        (AnyTime::Ticks(_), AnyTime::Real(time)) => Ticks(time.ceil() as i64).into(),
        (AnyTime::Real(_), _) => time.to_f64().into(),
        _ => time,
    }
}
