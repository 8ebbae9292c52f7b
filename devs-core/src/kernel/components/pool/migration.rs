//! `detach` and `attach`. Timers lie in a pool's part and not in the pool, so `coupled!` turns those
//! calls into these, which are given both.

use super::key::Key;
use super::members::Pool;
use super::migrant::Migrant;
use super::part::PoolPart;
use crate::kernel::traits::Model;

#[doc(hidden)]
impl<M: Model> Pool<M> {
    pub fn __detach(&mut self, part: &mut PoolPart<M>, key: Key) -> Option<Migrant<M>> {
        let timers = part.take_timers(self, self.place_of(key)?);
        Some(Migrant { model: self.remove(key)?, timers })
    }

    pub fn __attach(&mut self, part: &mut PoolPart<M>, migrant: Migrant<M>) -> Key {
        let key = self.insert(migrant.model);
        if let Some(timers) = migrant.timers {
            part.give_timers(key, timers);
        }
        key
    }
}
