//! A station in a tagged enum, where serde must be told that a version 1 `null` may be a `Fifo`.

use devs_core::blocks::{Job, Station};
use devs_core::prelude::*;
use devs_core::random::{Fixed, Streams};
use serde::{Deserialize, Serialize};

#[atomic]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "state")]
pub(crate) enum Tagged {
    Holding { station: Station<Job, Fixed>, unit: (), none: Option<u8>, some: Option<u8> },
}

pub(crate) fn tagged() -> Tagged {
    let station = Station::new(2, Fixed(1.5), Streams::new(1, 0).named("station"));
    Tagged::Holding { station, unit: (), none: None, some: Some(1) }
}
