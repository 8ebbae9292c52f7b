//! What processes cost: beside the other world views and SimPy, and in a crowd.

use std::process::Command;

use anyhow::{Context, ensure};

use crate::engines::processes::{CUSTOMERS, Job, OPERATIONS, Operation, View};
use crate::measure::{Task, heap_peak, instructions, time};
use crate::workload::{MEAN_GAP, MEAN_SERVICE};
use crate::{Options, table};

const ROUNDS: usize = 5;
const VIEWS: [View; 5] = [View::Process, View::Enum, View::Events, View::Activities, View::Blocks];
const SIMPY_CUSTOMERS: u64 = 100_000;
const CROWDS: [usize; 2] = [1000, 1_000_000];

pub fn report(options: &Options) -> anyhow::Result<()> {
    banks(options)?;
    if options.clock_only { Ok(()) } else { crowds() }
}

fn banks(options: &Options) -> anyhow::Result<()> {
    let mut best = [f64::INFINITY; VIEWS.len()];
    let mut simpy = f64::INFINITY;
    let mut first = None;
    for _ in 0..ROUNDS {
        for (view, best) in VIEWS.into_iter().zip(&mut best) {
            let mut run = Job::Bank(view).build()?;
            *best = best.min(time(&mut *run)?.as_secs_f64() * 1e9 / CUSTOMERS as f64);
            let counts = run.counts();
            ensure!(counts.fired == CUSTOMERS, "{view:?} served {}", counts.fired);
            counts.check(*first.get_or_insert(counts))?;
        }
        if !options.no_peers {
            simpy = simpy.min(simpy_time()?);
        }
    }

    let mut rows = table(&["View", "ns a customer", "Over processes", "Instructions"]);
    let row = |name: String, time: f64, count| {
        [name, format!("{time:.0}"), format!("{:.2}", time / best[0]), count]
    };
    for (view, time) in VIEWS.into_iter().zip(best) {
        let count = || Ok(instructions(&Task::Processes(Job::Bank(view)))? / CUSTOMERS as f64);
        rows.add_row(row(format!("{view:?}"), time, options.by_valgrind(count)?));
    }
    if !options.no_peers {
        rows.add_row(row("SimPy".to_string(), simpy, String::new()));
    }
    println!("{rows}");
    Ok(())
}

/// Nanoseconds for a customer of the same bank in SimPy.
fn simpy_time() -> anyhow::Result<f64> {
    const ADVICE: &str = "install SimPy for `python3`, or pass --no-peers";
    let output = Command::new("python3")
        .args(["-c", include_str!("engines/simpy_bank.py")])
        .args([SIMPY_CUSTOMERS.to_string(), MEAN_GAP.to_string(), MEAN_SERVICE.to_string()])
        .output()
        .context(ADVICE)?;
    ensure!(output.status.success(), "{}{ADVICE}", String::from_utf8_lossy(&output.stderr));
    let (served, mean_stay, seconds): (u64, f64, f64) = serde_json::from_slice(&output.stdout)?;
    let expected = 1.0 / (1.0 / MEAN_SERVICE - 1.0 / MEAN_GAP);
    ensure!(
        served == SIMPY_CUSTOMERS && (mean_stay / expected - 1.0).abs() < 0.1,
        "SimPy's result is wrong"
    );
    Ok(seconds * 1e9 / served as f64)
}

fn crowds() -> anyhow::Result<()> {
    let task = |size, operation| Task::Processes(Job::Crowd { size, operation });
    let mut rows = table(&["Instructions", "Among a thousand", "Among a million"]);
    for operation in [Operation::GivingUp, Operation::Preempting, Operation::Waking] {
        let mut row = vec![format!("{operation:?}")];
        for size in CROWDS {
            row.push(format!("{:.0}", instructions(&task(size, operation))? / OPERATIONS as f64));
        }
        rows.add_row(row);
    }
    let bytes = heap_peak(&task(CROWDS[1], Operation::Waiting))? / CROWDS[1] as f64;
    println!("\n{rows}\n\nEach of a million waiting processes takes {bytes:.1} bytes.");
    Ok(())
}
