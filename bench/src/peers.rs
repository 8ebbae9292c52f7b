//! The main table: every engine on every standard workload.

use anyhow::ensure;

use crate::engines::Engine;
use crate::engines::ours::Variant;
use crate::measure::{Case, times};
use crate::workload::{Counts, standards};
use crate::{Options, table};

pub fn report(options: &Options) -> anyhow::Result<()> {
    let mut rows =
        table(&["Workload", "Simulator", "ns", "Time ratio", "Instructions", "Target", "Bytes"]);
    for standard in standards().iter().filter(|standard| options.includes(standard.workload)) {
        let ours = Case::ours(Variant::Plain, standard.workload)?;
        ensure!(
            ours.transitions == standard.transitions,
            "{}: {} transitions",
            ours.workload,
            ours.transitions
        );
        ours.expected().check(Counts { sum: standard.sum, ..ours.expected() })?;

        let mut cases = vec![ours];
        for engine in Engine::OTHERS.into_iter().filter(|&engine| options.compares_with(engine)) {
            cases.extend(Case::new(engine, standard.workload)?);
        }
        let times = times(&cases)?;
        for (case, time) in cases.iter().zip(&times) {
            let part = if case.workload == standard.workload { "" } else { " *" };
            let target = (case.engine == ours.engine).then_some(standard.target.to_string());
            rows.add_row([
                standard.workload.to_string(),
                format!("{}{part}", case.engine),
                format!("{time:.1}"),
                format!("{:.2}", time / times[0]),
                options.by_valgrind(|| case.instructions())?,
                target.unwrap_or_default(),
                options.by_valgrind(|| case.memory())?,
            ]);
        }
        eprintln!("measured {}", standard.workload);
    }
    println!("{rows}\n");
    println!("Time and instructions are for one transition, and bytes for one atomic model.");
    println!("* Measured on the start of the workload.");
    Ok(())
}
