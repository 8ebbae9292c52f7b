//! The experimental frame of `clinic`, `line` and `calls`: it replays the rows of a table, and notes
//! what became of each.
//!
//! ```text
//! arrivals --> system --outcome--> log
//! ```

use std::fmt::{self, Debug};
use std::io::{self, Write};

use devs_core::blocks::Replay;
use devs_core::columns::{Cell, Refusal};
use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

/// What became of the customer in a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// Was served to the end.
    Done,
    /// Ran out of patience.
    Left,
}

/// A system that takes customers with the numbers of their rows, and says what becomes of them.
#[interface]
#[inputs(arrival: (usize, C))]
#[outputs(outcome: (usize, Outcome))]
#[derive(Debug)]
pub struct Service<C>;

#[derive(Clone, Serialize, Deserialize)]
struct Log {
    rows: Vec<Option<(Outcome, f64)>>,
    state: Logging,
}

#[atomic(impl Log)]
#[inputs(outcome: (usize, Outcome))]
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Logging {
    #[external(outcome((row, outcome)) => { self.rows[row] = Some((outcome, clock.now())); continue })]
    Open,
}

impl Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Log").finish_non_exhaustive()
    }
}

coupled! {
    /// A system with what feeds and measures it.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Recorded<C: Clone + Debug, S: Implements<Service<C>>> {
        arrivals: Replay<(usize, C)>,
        /// What is studied.
        pub system: S,
        log: Log,
    }
    couplings {
        arrivals.out -> system.arrival;
        system.outcome -> log.outcome;
    }
}

impl<C: Clone + Debug, S: Implements<Service<C>>> Recorded<C, S> {
    /// `system`, fed with customers at their times.
    pub fn new(system: S, customers: Vec<(f64, C)>) -> Self {
        let log = Log { rows: vec![None; customers.len()], state: Logging::Open };
        let numbered = customers.into_iter().enumerate();
        let arrivals = Replay::new(numbered.map(|(row, (time, customer))| (time, (row, customer))));
        Self { arrivals, system, log }
    }

    /// Writes a line for each row. It is `open` if the run has ended before the customer's story did.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.log.rows.iter().try_for_each(|row| match row {
            Some((Outcome::Done, time)) => writeln!(out, "done {time:.6}"),
            Some((Outcome::Left, time)) => writeln!(out, "left {time:.6}"),
            None => writeln!(out, "open"),
        })
    }
}

/// The number in `cell`, which is a length of time.
pub(crate) fn duration(cell: Cell) -> Result<f64, Refusal> {
    let number = cell.number()?;
    if number < 0.0 { Err(cell.refuse("a duration cannot be negative")) } else { Ok(number) }
}
