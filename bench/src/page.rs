//! Reports at their limits, for `page.mjs` to time in Chromium.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource, processes};
use devs_core::random::Streams;
use devs_core::report::Report;
use devs_examples::fire::Forest;

use crate::table;

#[atomic]
#[derive(Debug)]
enum Meter {
    #[ta(1.0 + (*reading % 7) as f64 / 100.0)]
    #[internal(At { reading: (*reading * 31 + 7) % 1009, note: note.clone() })]
    #[quantities(reading = reading)]
    At { reading: u64, note: String },
}

coupled! {
    #[derive(Debug)]
    struct Panel { meters: Vec<Meter> }
}

fn panel(meters: u64, letters: usize) -> Panel {
    Panel {
        meters: (0..meters)
            .map(|reading| Meter::At { reading, note: "x".repeat(letters) })
            .collect(),
    }
}

#[derive(Debug)]
struct Bank {
    tellers: Resource,
}

#[processes]
impl Bank {
    #[initial]
    async fn door(&mut self) {
        for number in 0..40_000_u32 {
            hold(1.0).await;
            start(self.customer(f64::from(number % 11)));
        }
    }

    async fn customer(&mut self, service: f64) {
        seize(self.tellers).await;
        hold(service).await;
    }
}

pub fn report() -> anyhow::Result<()> {
    let mut rows = table(&[
        "Report",
        "Megabytes",
        "Seconds to open",
        "ms for a frame of a pan",
        "The slowest of 60",
    ]);
    rows.add_row(measure("5,000 models", panel(5000, 0), 100.0)?);
    rows.add_row(measure("One model with long texts", panel(1, 600), 300_000.0)?);
    rows.add_row(measure("400 long quantities", panel(400, 0), 3000.0)?);
    rows.add_row(measure(
        "40,000 processes",
        Processes::new(Bank { tellers: Resource::new(6) }),
        f64::INFINITY,
    )?);
    rows.add_row(measure(
        "A million cells",
        Forest::new(1000, &Streams::new(1, 0)),
        f64::INFINITY,
    )?);
    println!("{rows}");
    Ok(())
}

fn measure(name: &str, model: impl Model<Time = f64>, until: f64) -> anyhow::Result<[String; 5]> {
    let folder = tempfile::tempdir()?;
    let page = folder.path().join("report.html");
    let mut sim = Simulator::parallel(model)?.trace(Report::new());
    sim.run_until(until)?;
    sim.tracer().save(&page)?;

    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/page.mjs");
    let output =
        Command::new("node").arg(script).arg(&page).output().context("this needs Node.js")?;
    ensure!(
        output.status.success(),
        "{}\nthis needs Chromium, and `npm ci --prefix tests/page`",
        String::from_utf8_lossy(&output.stderr)
    );
    let [open, frame, slowest]: [f64; 3] = serde_json::from_slice(&output.stdout)?;
    let megabytes = page.metadata()?.len() as f64 / 1e6;
    Ok([
        name.into(),
        format!("{megabytes:.0}"),
        format!("{:.1}", open / 1000.0),
        format!("{frame:.0}"),
        format!("{slowest:.0}"),
    ])
}
