//! Recorded input: named columns of a table, as people and spreadsheets save it.
//!
//! ```no_run
//! use devs_core::columns;
//!
//! let jobs: Vec<(f64, f64)> =
//!     columns::read("jobs.csv", ["time", "size"], |[time, size]| Ok((time.time()?, size.number()?)))?;
//! # Ok::<(), columns::ReadError>(())
//! ```
//!
//! The header is the first row that names every wanted column, with no more than 100 rows above it.
//! Letter case, spaces and underscores in a name make no difference. Commas, semicolons or tabs part
//! the cells, which may be quoted. Empty rows and other columns are passed over. The text is UTF-8,
//! or UTF-16 with a byte-order mark.
//!
//! Numbers have a decimal point or a decimal comma, the same throughout, and no marks for thousands.

mod cell;
mod error;
mod read;
mod table;

pub use cell::Cell;
pub use error::{ReadError, Refusal};
pub use read::read;
