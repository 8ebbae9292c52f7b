//! Teaches processes, on recorded input: a production line with blocking. See `src/line.rs`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::process::Processes;
use devs_examples::line::{self, Line};
use devs_examples::recorded::Recorded;

/// Prints a line for each job: `done`, and the time.
#[derive(clap::Args)]
struct Flags {
    /// A table with the columns `time`, `first`, `second` and `third`, in the order of arrival
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// The number of servers at each of the three stations
    #[arg(long, value_name = "N,N,N", value_delimiter = ',', default_value = "3,3,1")]
    servers: Vec<NonZeroUsize>,
    /// The number of waiting places at the second station and at the third
    #[arg(long, value_name = "N,N", value_delimiter = ',', default_value = "0,2")]
    buffers: Vec<usize>,
}

fn main() -> ExitCode {
    Cli::parallel().checkpoints().results(Recorded::write).run_with(|flags: Flags| {
        let servers =
            <[_; 3]>::try_from(flags.servers).map_err(|_| "--servers takes three numbers")?;
        let buffers = flags.buffers.try_into().map_err(|_| "--buffers takes two numbers")?;
        let line = Line::new(servers.map(NonZeroUsize::get), buffers);
        Ok(Recorded::new(Processes::new(line), line::read(&flags.input)?))
    })
}
