//! What size, a `Vec` and `#[threads]` cost or gain in devs-core.

use crate::engines::ours::Variant;
use crate::measure::{Case, times};
use crate::workload::Workload;
use crate::{Options, table};

/// Rings of growing size, each for about a million events.
pub fn scaling(options: &Options) -> anyhow::Result<()> {
    let mut rows = table(&["Nodes", "ns", "Instructions"]);
    for nodes in (3..=7).map(|power| 10_usize.pow(power)) {
        let case =
            Case::ours(Variant::Plain, Workload::Ring { nodes, until: 0.5 + 1e6 / nodes as f64 })?;
        let time = times(&[case])?[0];
        rows.add_row([
            nodes.to_string(),
            format!("{time:.1}"),
            options.by_valgrind(|| case.instructions())?,
        ]);
    }
    println!("{rows}");
    Ok(())
}

pub fn variants(options: &Options) -> anyhow::Result<()> {
    let vec_of_two = ("`Vec` of two, over named fields", [Variant::Named, Variant::Plain]);
    let threads = ("`#[threads]`, over none", [Variant::Plain, Variant::Threaded]);
    let comparisons = [
        (vec_of_two, Workload::TwoServers { jobs: 500_000 }),
        (vec_of_two, Workload::Ring { nodes: 2, until: 500_000.0 }),
        (threads, Workload::Ring { nodes: 1000, until: 1000.0 }),
        (threads, Workload::Heavy { members: 1000, until: 10.0 }),
    ];
    let mut rows =
        table(&["Comparison", "Workload", "ns before", "Time ratio", "Instruction ratio"]);
    for ((name, [base, other]), workload) in
        comparisons.into_iter().filter(|row| options.includes(row.1))
    {
        let cases = [Case::ours(base, workload)?, Case::ours(other, workload)?];
        let times = times(&cases)?;
        // Callgrind counts the caller's thread alone.
        let is_counted = !options.clock_only && !matches!(workload, Workload::Heavy { .. });
        let ratio =
            is_counted.then(|| anyhow::Ok(cases[1].instructions()? / cases[0].instructions()?));
        rows.add_row([
            name.to_owned(),
            workload.to_string(),
            format!("{:.1}", times[0]),
            format!("{:.2}", times[1] / times[0]),
            ratio.transpose()?.map(|ratio| format!("{ratio:.2}")).unwrap_or_default(),
        ]);
    }
    println!("{rows}");
    Ok(())
}
