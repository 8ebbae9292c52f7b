//! A graph from a table of its edges.

use std::collections::{HashMap, HashSet};
use std::string::String;

use super::topology::Graph;
use crate::modelling::columns::{self, Log, ReadError, Refusal};

impl<E> Graph<E> {
    /// Reads an edge list, with the feature `columns`. The first two of the columns `names` have the cells at the start and at
    /// the end of an edge, and `data` makes its data from the row.
    ///
    /// ```no_run
    /// # use devs_core::{cells::Graph, columns::Log};
    /// let commuters = Graph::read(&Log::new("commuters.csv"), ["from", "to", "share"], |[_, _, share]| share.number())?;
    /// let friends = Graph::read(&Log::new("friends.txt.gz").header(["a", "b"]), ["a", "b"], |_| Ok(()))?.both_ways();
    /// # Ok::<(), devs_core::columns::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the log cannot be read or has no edge, a name is empty, two names differ only in letter case or spaces, or an edge is listed twice. Where one
    /// of the last two is meant, collect a graph from the rows of [`Log::read`].
    pub fn read<const N: usize>(
        log: &Log,
        names: [&str; N],
        mut data: impl FnMut([columns::Cell<'_>; N]) -> Result<E, Refusal>,
    ) -> Result<Self, ReadError> {
        const { assert!(N >= 2, "name the columns of the start and of the end of an edge") };
        let mut graph = Self::new();
        let mut by_plain_name = HashMap::new();
        let mut edges = HashSet::new();
        log.of_names().read(names, |row| {
            let from = graph.add_named(row[0], &mut by_plain_name)?;
            let to = graph.add_named(row[1], &mut by_plain_name)?;
            if !edges.insert((from, to)) {
                let (from, to) = (graph.name(from), graph.name(to));
                return Err(
                    row[1].refuse(format_args!("the edge from `{from}` to `{to}` is listed twice"))
                );
            }
            graph.join(from, to, data(row)?);
            Ok(())
        })?;
        if graph.is_empty() { Err(log.refuse("the table has no edge")) } else { Ok(graph) }
    }

    fn add_named(
        &mut self,
        cell: columns::Cell<'_>,
        by_plain_name: &mut HashMap<String, usize>,
    ) -> Result<usize, Refusal> {
        let name = cell.text()?;
        if name.is_empty() {
            return Err(cell.refuse("the name of a cell is missing"));
        }
        if name.starts_with("# ") {
            return Err(cell
                .refuse("this looks like a comment, which a table cannot have below its header"));
        }
        let plain = name.split_whitespace().map(|word| word.to_lowercase() + " ").collect();
        let index = *by_plain_name.entry(plain).or_insert_with(|| self.add_cell(name));
        match self.name(index) {
            earlier if earlier == name => Ok(index),
            earlier => Err(cell.refuse(format_args!(
                "`{name}` differs from the cell `{earlier}` only in letter case or spaces"
            ))),
        }
    }
}
