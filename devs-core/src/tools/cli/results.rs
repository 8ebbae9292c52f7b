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

type WholeWriter<M> = Box<dyn FnOnce(&M, &mut dyn Write) -> io::Result<()>>;

/// The gathered results are written first, in their order.
pub(super) struct Results<M> {
    pub gathered: Vec<Box<dyn Gather<M>>>,
    pub of_the_whole: Option<WholeWriter<M>>,
}

impl<M> Results<M> {
    pub(super) fn of_model<'a>(self, model: M) -> Printer<'a>
    where
        M: 'a,
    {
        Box::new(move |out| {
            self.gathered.into_iter().try_for_each(|gathered| gathered.write(&model, out))?;
            self.of_the_whole.map_or(Ok(()), |write| write(&model, out))
        })
    }

    /// Under MPI only the first process has anything to print.
    pub(super) fn of_workers<'a>(self, run: &mut Partitioned<'_, M>) -> Result<Printer<'a>, Error>
    where
        M: Partitionable + 'a,
    {
        let mut printers = Vec::<Printer<'a>>::new();
        for gathered in self.gathered {
            printers.extend(gathered.gather(run)?);
        }
        if let Some(write) = self.of_the_whole
            && let Some(sim) = run.assemble()?
        {
            printers.push(Box::new(move |out| write(sim.model(), out)));
        }
        Ok(Box::new(|out| printers.into_iter().try_for_each(|print| print(out))))
    }
}

pub(super) trait Gather<M> {
    fn write(self: Box<Self>, model: &M, out: &mut dyn Write) -> io::Result<()>;

    fn gather<'a>(
        self: Box<Self>,
        run: &mut Partitioned<'_, M>,
    ) -> Result<Option<Printer<'a>>, Error>
    where
        M: Partitionable;
}

/// Results that are made of one value for each member of a collection.
pub(super) struct Gathered<C, R, W, X, V> {
    pub collection: C,
    pub read: R,
    pub write: W,
    pub types: PhantomData<fn(&X) -> V>,
}

impl<M, C, R, W, X: 'static, V> Gather<M> for Gathered<C, R, W, X, V>
where
    C: Fn(&M) -> &Distributed<X> + Sync + 'static,
    R: Fn(&X) -> V + Sync + 'static,
    W: FnOnce(Vec<V>, &mut dyn Write) -> io::Result<()> + 'static,
    V: Serialize + DeserializeOwned + 'static,
{
    fn write(self: Box<Self>, model: &M, out: &mut dyn Write) -> io::Result<()> {
        let Self { collection, read, write, .. } = *self;
        write(collection(model).iter().map(read).collect(), out)
    }

    fn gather<'a>(
        self: Box<Self>,
        run: &mut Partitioned<'_, M>,
    ) -> Result<Option<Printer<'a>>, Error>
    where
        M: Partitionable,
    {
        let Self { collection, read, write, .. } = *self;
        Ok(run
            .gather(collection, read)?
            .map(|values| Box::new(move |out: &mut dyn Write| write(values, out)) as _))
    }
}

pub(super) fn write_results(print: Printer<'_>, files: &Files) -> Result<(), Failure> {
    let mut out = BufWriter::new(files.results());
    unless_it_panics(|| print(&mut out)).ok_or("the writing of the results panicked")??;
    out.flush()?;
    Ok(files.commit_out()?)
}
