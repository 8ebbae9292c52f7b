//! Teaches processes, on recorded input: a call centre with shifts. See `src/calls.rs`.

use std::path::PathBuf;
use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::process::Processes;
use devs_examples::calls::{self, Centre};
use devs_examples::recorded::Recorded;

/// Prints a line for each caller: `done` or `left`, and the time.
#[derive(clap::Args)]
struct Flags {
    /// A table with the columns `time`, `urgency`, `patience` and `talk`, in the order of arrival
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// The numbers of agents on successive shifts, which repeat
    #[arg(long, value_name = "N,..", value_delimiter = ',', default_value = "2,5,1")]
    agents: Vec<usize>,
    /// The length of a shift
    #[arg(long, value_name = "TIME", default_value_t = 45.0, allow_negative_numbers = true)]
    shift: f64,
}

fn main() -> ExitCode {
    Cli::parallel().checkpoints().results(Recorded::write).run_with(|flags: Flags| {
        if flags.shift.is_nan() || flags.shift <= 0.0 {
            return Err("--shift takes a positive time".into());
        }
        if flags.agents.iter().all(|&agents| agents == 0) {
            return Err("--agents needs a shift with at least one agent".into());
        }
        let centre = Centre::new(&flags.agents, flags.shift);
        Ok(Recorded::new(Processes::new(centre), calls::read(&flags.input)?))
    })
}
