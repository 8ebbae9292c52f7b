//! The records of jobs as CSV.

use std::io;
use std::path::Path;
use std::string::{String, ToString};

use super::spreadsheet::{as_text, cause};
use crate::base::Time;
use crate::modelling::blocks::{Record, Records};
use crate::run::files::OutputFile;

impl<J, T: Time> Records<J, T> {
    /// Writes a row for each record. It needs the feature `csv` too.
    ///
    /// The columns are `names`, which `cells` fills from the job, and then `arrival`, `start`, `end` and `outcome`.
    /// `start` is empty for a job that got no service.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. An older file is then left as it was.
    pub fn write_csv<const N: usize>(
        &self,
        path: impl AsRef<Path>,
        names: [&str; N],
        cells: impl Fn(&J) -> [String; N],
    ) -> io::Result<()> {
        OutputFile::write_whole(path.as_ref(), |file| {
            let mut out = csv::Writer::from_writer(file);
            let header = names.into_iter().chain(["arrival", "start", "end", "outcome"]);
            out.write_record(header.map(|name| as_text(name).into_owned())).map_err(cause)?;
            for Record { job, arrival, start, end, outcome } in self.all() {
                let own = cells(job).map(|cell| as_text(&cell).into_owned());
                let start = start.map(|start| start.to_string()).unwrap_or_default();
                let ours = [arrival.to_string(), start, end.to_string(), outcome.to_string()];
                out.write_record(own.iter().chain(&ours)).map_err(cause)?;
            }
            out.flush()
        })
    }
}
