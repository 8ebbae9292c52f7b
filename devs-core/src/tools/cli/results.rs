//! What a program prints at the end of its run.

use std::boxed::Box;
use std::io::{self, BufWriter, Write};
use std::marker::PhantomData;
use std::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::failure::{Failure, unless_it_panics};
use super::files::Files;
use crate::base::Error;
use crate::tools::partition::{Distributed, Partitionable, Partitioned};

/// Results that are ready to be written.
pub(super) type Printer<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

pub(super) trait Results<M> {
    fn of_model<'a>(self: Box<Self>, model: M) -> Printer<'a>
    where
        M: 'a;

    /// Under MPI only the first process has any.
    fn of_workers<'a>(
        self: Box<Self>,
        run: &mut Partitioned<'_, M>,
    ) -> Result<Option<Printer<'a>>, Error>
    where
        M: Partitionable + 'a;
}

/// Results that are read from the whole model.
pub(super) struct OfTheWhole<W>(pub W);

impl<M, W: FnOnce(&M, &mut dyn Write) -> io::Result<()> + 'static> Results<M> for OfTheWhole<W> {
    fn of_model<'a>(self: Box<Self>, model: M) -> Printer<'a>
    where
        M: 'a,
    {
        Box::new(move |out| self.0(&model, out))
    }

    fn of_workers<'a>(
        self: Box<Self>,
        run: &mut Partitioned<'_, M>,
    ) -> Result<Option<Printer<'a>>, Error>
    where
        M: Partitionable + 'a,
    {
        Ok(run.assemble()?.map(|sim| self.of_model(sim.into_model())))
    }
}

/// Results that are made of one value for each member of a collection.
pub(super) struct Gathered<C, R, W, X, V> {
    pub collection: C,
    pub read: R,
    pub write: W,
    pub types: PhantomData<fn(&X) -> V>,
}

impl<M, C, R, W, X: 'static, V> Results<M> for Gathered<C, R, W, X, V>
where
    C: Fn(&M) -> &Distributed<X> + Sync + 'static,
    R: Fn(&X) -> V + Sync + 'static,
    W: FnOnce(Vec<V>, &mut dyn Write) -> io::Result<()> + 'static,
    V: Serialize + DeserializeOwned + 'static,
{
    fn of_model<'a>(self: Box<Self>, model: M) -> Printer<'a>
    where
        M: 'a,
    {
        let Self { collection, read, write, .. } = *self;
        Box::new(move |out| write(collection(&model).iter().map(read).collect(), out))
    }

    fn of_workers<'a>(
        self: Box<Self>,
        run: &mut Partitioned<'_, M>,
    ) -> Result<Option<Printer<'a>>, Error>
    where
        M: Partitionable + 'a,
    {
        let Self { collection, read, write, .. } = *self;
        Ok(run
            .gather(collection, read)?
            .map(|values| Box::new(move |out: &mut dyn Write| write(values, out)) as _))
    }
}

pub(super) fn write_results(printer: Option<Printer<'_>>, files: &Files) -> Result<(), Failure> {
    let mut out = BufWriter::new(files.results());
    if let Some(print) = printer {
        unless_it_panics(|| print(&mut out)).ok_or("the writing of the results panicked")??;
    }
    out.flush()?;
    Ok(files.commit_out()?)
}
