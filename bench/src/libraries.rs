//! What the shipped blocks and cells cost, beside models that are written for one workload.

use crate::engines::libraries::{GENERATIONS, JOBS, Library, SIDE};
use crate::engines::ours::Variant;
use crate::measure::{Case, Task, heap_peak, instructions, time};
use crate::workload::Workload;
use crate::{Options, table};

const ROUNDS: usize = 5;

pub fn report(options: &Options) -> anyhow::Result<()> {
    let life = Workload::Life { side: SIDE, until: GENERATIONS.into() };
    let comparisons = [
        (
            "M/M/1, for a job",
            Library::Blocks,
            Workload::Mm1 { jobs: JOBS as u32 },
            JOBS as f64,
            500,
        ),
        (
            "Life, for a cell and generation",
            Library::Life,
            life,
            (SIDE * SIDE) as f64 * f64::from(GENERATIONS),
            90,
        ),
    ];
    let mut rows = table(&[
        "Workload",
        "Library, ns",
        "Instructions",
        "Target",
        "Own model, ns",
        "Instructions",
    ]);
    for (name, library, workload, units, target) in comparisons {
        let own = Case::ours(Variant::Plain, workload)?;
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            let mut run = library.build()?;
            for (best, took) in best.iter_mut().zip([time(&mut *run)?, own.run()?]) {
                *best = best.min(took.as_secs_f64() * 1e9 / units);
            }
            library.check(run.counts())?;
        }
        let count = |task| options.by_valgrind(|| Ok(instructions(&task)? / units));
        rows.add_row([
            name.to_owned(),
            format!("{:.1}", best[0]),
            count(Task::Library(library))?,
            target.to_string(),
            format!("{:.1}", best[1]),
            count(Task::Case(own))?,
        ]);
    }
    println!("{rows}");
    if !options.clock_only {
        let megabytes = heap_peak(&Task::Library(Library::Fire))? / 1e6;
        println!("\nThe fire of 1,000 x 1,000 cells takes {megabytes:.1} MB. The target is 80.");
    }
    Ok(())
}
