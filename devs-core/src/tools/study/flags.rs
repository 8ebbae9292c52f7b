//! A command line for any study.

use std::fmt::Display;
use std::path::PathBuf;
use std::string::String;
use std::vec::Vec;

use clap::{Args, Parser};

use super::builder::Study;

/// The flags of a study, to put among your own with clap's `#[command(flatten)]`, and to give to [`Study::flags`].
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None, next_help_heading = "Study")]
#[group(id = "devs-study")]
pub struct StudyFlags {
    /// The seed from which every stream is derived
    #[arg(long)]
    seed: Option<u64>,
    /// How many replications each scenario gets; with a precision or a selection, at least
    #[arg(long, value_name = "N")]
    replications: Option<u64>,
    /// The level of the intervals, such as 0.95
    #[arg(long, value_name = "LEVEL")]
    confidence: Option<f64>,
    /// Run on this many threads, and not on every core
    #[arg(long, value_name = "N")]
    workers: Option<usize>,
    /// Write each value to this file while the study runs
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Go on from the CSV file that an interrupted study has left, and add to it
    #[arg(long, value_name = "FILE", conflicts_with = "csv")]
    resume: Option<PathBuf>,
    /// Plot this measure as SVG; may be repeated
    #[arg(long, num_args = 2, value_names = ["MEASURE", "FILE"])]
    plot: Vec<String>,
    /// Write the table and all plots as one HTML file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

#[derive(Parser)]
struct OnlyStudyFlags {
    #[command(flatten)]
    study: StudyFlags,
}

impl<S: Display + PartialEq + Sync> Study<S> {
    /// Reads the program's flags, which override the settings so far. It needs the feature `cli` too.
    ///
    /// They are `--seed`, `--replications`, `--confidence`, `--workers`, `--csv`, `--resume`, `--plot` and `--report`. After
    /// `--help` the program ends, and after a wrong flag it does so with the status 2.
    pub fn command_line(self) -> Self {
        self.flags(OnlyStudyFlags::parse().study)
    }

    /// Overrides the settings so far by these flags. With this, a program can have flags of its own too.
    pub fn flags(mut self, flags: StudyFlags) -> Self {
        let StudyFlags { seed, replications, confidence, workers, csv, resume, plot, report } =
            flags;
        let plan = &mut self.plan;
        plan.seed = seed.unwrap_or(plan.seed);
        plan.replications = replications.unwrap_or(plan.replications);
        plan.confidence = confidence.unwrap_or(plan.confidence);
        plan.threads = workers.or(plan.threads);
        plan.report = report.or(plan.report.take());
        plan.plots.extend(
            plot.as_chunks().0.iter().map(|[measure, path]| (measure.clone(), path.into())),
        );
        match (csv, resume) {
            (_, Some(path)) => self.resume(path),
            (Some(path), None) => self.csv(path),
            (None, None) => self,
        }
    }
}
