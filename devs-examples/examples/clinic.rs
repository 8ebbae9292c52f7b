//! Teaches processes, on recorded input: an emergency department. See `src/clinic.rs`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::process::{Processes, Resource};
use devs_examples::clinic::{self, Clinic};
use devs_examples::recorded::Recorded;

/// Prints a line for each patient: `done` or `left`, and the time.
#[derive(clap::Args)]
struct Flags {
    /// A table with the columns `time`, `urgency`, `patience`, `consult` and `recover`, in the order of arrival
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// How many beds there are
    #[arg(long, value_name = "N", default_value = "7")]
    beds: NonZeroUsize,
    /// How many doctors there are
    #[arg(long, value_name = "N", default_value = "2")]
    doctors: NonZeroUsize,
}

fn main() -> ExitCode {
    Cli::parallel().checkpoints().results(Recorded::write).run_with(|flags: Flags| {
        let beds = Resource::new(flags.beds.get());
        let doctors = Resource::new(flags.doctors.get());
        Ok(Recorded::new(Processes::new(Clinic { beds, doctors }), clinic::read(&flags.input)?))
    })
}
