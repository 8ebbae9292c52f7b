//! Teaches the import of an FMU: runs any, and prints its outputs as CSV.

use std::error::Error;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use devs_core::Simulator;
use devs_fmi::{Fmu, FmuFile, InterfaceType, Value};

/// Runs an FMU, and prints its outputs as CSV. An FMU is native code, and runs with your rights
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Flags {
    /// The FMU, of FMI 2.0 or 3.0
    #[arg(long)]
    file: PathBuf,
    /// The end of the run [default: that of the FMU's default experiment, or else 1]
    #[arg(long, value_name = "T")]
    until: Option<f64>,
    /// The time between two rows [default: that of the FMU's default experiment, or else a 500th of the run]
    #[arg(long, value_name = "H")]
    step: Option<f64>,
    /// Who integrates the equations [default: the FMU itself, if it can]
    #[arg(long)]
    interface: Option<InterfaceFlag>,
}

#[derive(Clone, Copy, ValueEnum)]
enum InterfaceFlag {
    CoSimulation,
    ModelExchange,
}

devs_fmi::binding! {
    /// The names are not known before the file is, so the variables are read by `get`.
    struct NoPorts;
}

fn run(flags: Flags) -> Result<(), Box<dyn Error>> {
    let file = FmuFile::open(&flags.file)?;
    let interface = match flags.interface {
        Some(InterfaceFlag::CoSimulation) => InterfaceType::CoSimulation,
        None if file.offers(InterfaceType::CoSimulation) => InterfaceType::CoSimulation,
        Some(InterfaceFlag::ModelExchange) | None => InterfaceType::ModelExchange,
    };
    let until = flags.until.or(file.stop_time()).unwrap_or(1.0);
    if !(until >= 0.0 && until.is_finite()) {
        return Err(
            format!("the run ends at a time that is zero or positive, and not at {until}").into()
        );
    }
    let step =
        flags.step.or(file.step_size()).unwrap_or(if until > 0.0 { until / 500.0 } else { 1.0 });
    let mut sim = Simulator::parallel(Fmu::<NoPorts>::new(&file, interface, step)?)?;

    let mut table = csv::Writer::from_writer(io::stdout().lock());
    table.write_record(["time"].into_iter().chain(file.outputs()).map(as_text))?;
    // The last row is not to be lost to rounding, as that of 0.3 would be with a step of 0.1.
    let last = (until / step + 1e-9).floor() as u64;
    for row in 0..=last {
        sim.run_until(row as f64 * step)?;
        let mut cells = vec![sim.now().to_string()];
        for name in file.outputs() {
            let value: Value = sim.model().get(name)?;
            cells.push(if value.is_text() {
                as_text(&value.to_string())
            } else {
                value.to_string()
            });
        }
        table.write_record(cells)?;
        if sim.model().is_terminated() {
            break;
        }
    }
    Ok(table.flush()?)
}

/// Keeps a spreadsheet from taking a text for a formula.
fn as_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Flags::parse()) else { return ExitCode::SUCCESS };
    let cause = match error.downcast_ref::<csv::Error>().map(csv::Error::kind) {
        Some(csv::ErrorKind::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
