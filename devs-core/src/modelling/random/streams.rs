//! The streams, and how they are derived.

use std::convert::Infallible;
use std::fmt::{self, Debug, Display};
use std::string::ToString;

use rand::{SeedableRng, TryRng};
use rand_pcg::Pcg64Dxsm;
use sha2::{Digest, Sha256};

use crate::base::{Explorable, StateVector, StreamState};

/// The streams of one replication.
///
/// A stream depends on the seed, the replication's number and its name, and on nothing else. So a new
/// component leaves the others' draws alone, and scenarios that use the same names share common random
/// numbers. Its bits are the same on every platform and in every release: it is PCG64 DXSM, seeded with
/// a SHA-256 hash of those three.
///
/// ```
/// use devs_core::random::Streams;
///
/// let streams = Streams::new(1, 0);
/// let mut weather = streams.named("weather");
/// println!("rain: {}", weather.chance(0.3));
/// ```
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Streams {
    seed: u64,
    replication: u64,
    key: [u8; 32],
}

impl Streams {
    /// The streams that a study with this seed gives this replication, counted from 0.
    pub fn new(seed: u64, replication: u64) -> Self {
        let key = Sha256::digest([seed, replication].map(u64::to_le_bytes).as_flattened()).into();
        Self { seed, replication, key }
    }

    /// The stream of this name, from its start. Give each source of randomness a name of its own: two
    /// that share one draw the same numbers.
    pub fn named(&self, name: impl Display) -> Stream {
        Stream::from_seed(self.derived(b'.', name))
    }

    /// A separate set of names, for one part of a model: `streams.within("roads").within(3)`.
    #[must_use]
    pub fn within(&self, name: impl Display) -> Self {
        Self { key: self.derived(b'/', name), ..*self }
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The replication's number.
    pub fn replication(&self) -> u64 {
        self.replication
    }

    fn derived(&self, purpose: u8, name: impl Display) -> [u8; 32] {
        let hash = Sha256::new_with_prefix(self.key).chain_update([purpose]);
        hash.chain_update(name.to_string()).finalize().into()
    }
}

impl Explorable for Streams {
    fn describe(&self, state: &mut StateVector) {
        self.key.describe(state);
    }
}

impl Debug for Streams {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Streams")
            .field("seed", &self.seed)
            .field("replication", &self.replication)
            .finish_non_exhaustive()
    }
}

/// One stream of random numbers: a generator for anything in [`rand`] and [`rand_distr`].
#[derive(Clone, PartialEq, Eq)]
pub struct Stream(Pcg64Dxsm);

impl SeedableRng for Stream {
    type Seed = [u8; 32];

    fn from_seed(seed: [u8; 32]) -> Self {
        Self(Pcg64Dxsm::from_seed(seed))
    }
}

impl TryRng for Stream {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

impl Explorable for Stream {
    #[inline]
    fn describe(&self, state: &mut StateVector) {
        let sequence = self.0.stream();
        let position = self.0.state();
        (sequence, position).describe(state);
        state.streams.push(StreamState { sequence, position });
    }
}

/// Leaves out the generator's state, which would fill every record of a trace.
impl Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Stream")
    }
}

/// A stream is stored as PCG's state and increment. Each is two `u64`, since serde cannot read a `u128`
/// inside a tagged enum.
#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Pcg64Dxsm, Stream};

    impl Serialize for Stream {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let increment = self.0.stream() << 1 | 1;
            [self.0.state(), increment]
                .map(|whole| [(whole >> 64) as u64, whole as u64])
                .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Stream {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let halves = <[[u64; 2]; 2]>::deserialize(deserializer)?;
            let [state, increment] =
                halves.map(|[high, low]| u128::from(high) << 64 | u128::from(low));
            Ok(Self(Pcg64Dxsm::from_state(state, increment >> 1)))
        }
    }
}
