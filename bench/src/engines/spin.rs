//! The token game of a Petri net in Promela, under Spin.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use devs_examples::petri::{Arc, Net};
use tempfile::TempDir;

/// The program that Spin makes for one net.
pub struct Verifier(TempDir);

impl Verifier {
    /// No place may ever have more than 255 tokens.
    pub fn build(net: &Net) -> anyhow::Result<Self> {
        let verifier = Self(tempfile::tempdir()?);
        std::fs::write(verifier.0.path().join("net.pml"), promela(net))?;
        verifier.run(Command::new("spin").args(["-a", "net.pml"]))?;
        verifier.run(Command::new("cc").args([
            "-O2",
            "-DSAFETY",
            "-DBFS",
            "-DNOREDUCE",
            "-DMEMLIM=4096",
            "-o",
            "pan",
            "pan.c",
        ]))?;
        Ok(verifier)
    }

    /// The states of a breadth-first search, and how long that takes.
    pub fn search(&self) -> anyhow::Result<(u64, Duration)> {
        let start = Instant::now();
        let report = self.run(Command::new(self.0.path().join("pan")).arg("-w23"))?;
        let time = start.elapsed();
        let stored = report.lines().find_map(|line| line.strip_suffix("states, stored"));
        ensure!(report.contains("errors: 0"), "Spin reports an error:\n{report}");
        Ok((stored.context("Spin printed no count")?.trim().parse()?, time))
    }

    fn run(&self, command: &mut Command) -> anyhow::Result<String> {
        let output = command
            .current_dir(self.0.path())
            .output()
            .context("install Spin and a C compiler, or pass --no-peers")?;
        ensure!(
            output.status.success(),
            "{command:?} failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8(output.stdout)?)
    }
}

fn promela(net: &Net) -> String {
    let places = net
        .initial
        .iter()
        .enumerate()
        .map(|(place, tokens)| format!("byte p{place} = {tokens};\n"));
    let options = net.transitions.iter().map(|transition| {
        let guard = transition
            .takes
            .iter()
            .map(|Arc { place, weight }| format!("p{place} >= {weight} && "));
        let moves = [(&transition.takes, '-'), (&transition.gives, '+')].into_iter().flat_map(
            |(arcs, sign)| {
                arcs.iter().map(move |Arc { place, weight }| {
                    format!("; p{place} = p{place} {sign} {weight}")
                })
            },
        );
        format!(":: d_step {{ {}true{} }}\n", String::from_iter(guard), String::from_iter(moves))
    });
    format!(
        "{}active proctype net() {{\ndo\n{}od\n}}\n",
        String::from_iter(places),
        String::from_iter(options)
    )
}
