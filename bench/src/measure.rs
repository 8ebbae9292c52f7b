//! Time by the clock, and instructions and memory by Valgrind. Every run's counts are checked.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::engines::libraries::Library;
use crate::engines::processes::Job;
use crate::engines::{Engine, Run, ours, phold};
use crate::workload::{Counts, Workload};

/// Timings go on until there are this many rounds, and they have taken this long.
const FEWEST_ROUNDS: u32 = 5;
const LEAST_TIME: Duration = Duration::from_secs(2);

/// One engine on one workload.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Case {
    pub engine: Engine,
    pub workload: Workload,
    expected: Counts,
    pub transitions: u64,
    pub atomics: u64,
}

/// Callgrind counts inside this function, by its name.
#[inline(never)]
fn measured_run(run: &mut dyn Run) -> anyhow::Result<()> {
    std::hint::black_box(run.run())
}

pub fn time(run: &mut dyn Run) -> anyhow::Result<Duration> {
    let start = Instant::now();
    measured_run(run)?;
    Ok(start.elapsed())
}

impl Case {
    /// `None` if the engine cannot express the workload.
    pub fn new(engine: Engine, workload: Workload) -> anyhow::Result<Option<Self>> {
        let workload = engine.share_of(workload);
        let Some(unused) = engine.build(workload)? else { return Ok(None) };
        unused.counts();
        let ours::Census { atomics, transitions, counts } = ours::census(workload)?;
        Ok(Some(Self { engine, workload, expected: counts, transitions, atomics }))
    }

    /// A case of devs-core, which has every workload.
    pub fn ours(variant: ours::Variant, workload: Workload) -> anyhow::Result<Self> {
        Self::new(Engine::Ours(variant), workload)?.context("devs-core has no such model")
    }

    pub fn expected(&self) -> Counts {
        self.expected
    }

    /// Builds a fresh model, and returns how long it takes to run.
    pub fn run(&self) -> anyhow::Result<Duration> {
        let mut run = self.engine.build(self.workload)?.context("the engine has no such model")?;
        let time = time(&mut *run)?;
        run.counts()
            .check(self.expected)
            .with_context(|| format!("{} on {}", self.engine, self.workload))?;
        Ok(time)
    }

    /// Instructions for each transition.
    pub fn instructions(&self) -> anyhow::Result<f64> {
        Ok(instructions(&Task::Case(*self))? / self.transitions as f64)
    }

    /// The peak of the heap, in bytes for each atomic model. It includes the model's state.
    pub fn memory(&self) -> anyhow::Result<f64> {
        let case = Self::new(self.engine, self.workload.start())?;
        Ok(heap_peak(&case.map_or(Task::Nothing, Task::Case))? / self.atomics as f64)
    }
}

/// Nanoseconds for each transition: the best of several rounds, in each of which every case runs.
pub fn times(cases: &[Case]) -> anyhow::Result<Vec<f64>> {
    let mut best = vec![f64::INFINITY; cases.len()];
    let mut rounds = 0;
    let start = Instant::now();
    while rounds < FEWEST_ROUNDS || start.elapsed() < LEAST_TIME {
        for (case, best) in cases.iter().zip(&mut best) {
            *best = best.min(case.run()?.as_secs_f64() * 1e9 / case.transitions as f64);
        }
        rounds += 1;
    }
    Ok(best)
}

/// What a copy of this program runs under Valgrind.
#[derive(Serialize, Deserialize)]
pub enum Task {
    Nothing,
    Case(Case),
    Library(Library),
    Processes(Job),
    Phold(phold::Job),
}

/// The environment variable that makes this program run one task, and nothing else.
pub const CHILD: &str = "DEVS_BENCH_TASK";

/// What a child does. Its ballast lifts the peak of the heap above that of the program's start.
pub fn run_as_child(task: &str) -> anyhow::Result<()> {
    let task = serde_json::from_str(task)?;
    let _ballast = std::hint::black_box(Vec::<u8>::with_capacity(1 << 20));
    match task {
        Task::Nothing => Ok(()),
        Task::Case(case) => case.run().map(drop),
        Task::Library(library) => {
            let mut run = library.build()?;
            time(&mut *run)?;
            library.check(run.counts())
        }
        Task::Processes(job) => time(&mut *job.build()?).map(drop),
        Task::Phold(job) => job.run_and_print(),
    }
}

pub fn instructions(task: &Task) -> anyhow::Result<f64> {
    let options = ["--tool=callgrind", "--toggle-collect=*measure::measured_run"];
    under_valgrind(task, &options, "--callgrind-out-file", "Collected :")
}

/// The instructions of the whole program, on all its threads.
pub fn all_instructions(task: &Task) -> anyhow::Result<f64> {
    under_valgrind(task, &["--tool=callgrind"], "--callgrind-out-file", "Collected :")
}

/// The most memory that this process has had, in megabytes.
pub fn resident_peak() -> anyhow::Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")
        .context("the peak of memory is read from Linux")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(peak.context("Linux gave no peak")?.trim().parse::<f64>()? * 1024.0 / 1e6)
}

/// By how many bytes `task` raises the peak of the heap.
pub fn heap_peak(task: &Task) -> anyhow::Result<f64> {
    let peak = |task| under_valgrind(task, &["--tool=dhat"], "--dhat-out-file", "At t-gmax:");
    Ok(peak(task)? - peak(&Task::Nothing)?)
}

/// The number that Valgrind prints after `label`.
fn under_valgrind(task: &Task, options: &[&str], out: &str, label: &str) -> anyhow::Result<f64> {
    let folder = tempfile::tempdir()?;
    let output = Command::new("valgrind")
        .args(options)
        .arg(format!("{out}={}", folder.path().join("profile").display()))
        .arg(std::env::current_exe()?)
        .env(CHILD, serde_json::to_string(task)?)
        .output()
        .context("cannot start valgrind; install it, or pass --clock-only")?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the run under valgrind failed:\n{log}");
    let number = log.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(number
        .with_context(|| format!("valgrind printed no `{label}`"))?
        .replace(',', "")
        .parse()?)
}
