//! A flattened model taken apart into its model and its timestamps, and put together again.

use alloc::string::String;
use core::marker::PhantomData;

use super::flat::Flat;
use super::lock::Lock;
use super::resultant::Resultant;
use crate::base::{Arithmetic, Error};
use crate::kernel::traits::{Engine, Model};
use crate::run::timestamps::Timestamps;

impl<M: Model, F> Flat<M, F> {
    /// Those inside, and the time of the resultant's last transition.
    pub(crate) fn timestamps(&self) -> Result<(Timestamps, i64), Error> {
        let inside = self.resultant.lock();
        let mut timestamps = Timestamps::at(inside.now);
        M::Engine::visit_states(&self.model, &inside.node, inside.next, &mut timestamps)?;
        Ok((timestamps, inside.last.key()))
    }

    pub(crate) fn resume(model: M, timestamps: Timestamps, last: i64) -> Result<Self, String> {
        let (model, inside) = timestamps.resume(|init| Resultant::start(model, init))?;
        let resultant = Lock::new(Resultant { last: Arithmetic::from_key(last), ..inside });
        Ok(Self { model, resultant, formalism: PhantomData })
    }
}
