//! The results as a Markdown table, with notes on what its numbers hide.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use super::observations::Observations;
use super::over_time;
use super::plan::{Best, Selection};
use super::replication::Failure;

const MOST_FAILURES_PRINTED: usize = 10;

/// With more measures, each gets a row and not a column.
const MOST_COLUMNS: usize = 8;

pub(super) fn write(f: &mut Formatter<'_>, observations: &Observations) -> fmt::Result {
    let mut rows = rows(observations)
        .into_iter()
        .map(|row| Vec::from_iter(row.iter().map(|text| as_cell(text))));
    let mut table = comfy_table::Table::new();
    table
        .load_style(comfy_table::presets::ASCII_MARKDOWN)
        .set_header(rows.next().unwrap_or_default())
        .add_rows(rows);
    writeln!(f, "{table}\n")?;
    write_method(f, observations)?;
    write_warnings(f, observations)
}

/// The header, and the rows below it.
pub(super) fn rows(observations: &Observations) -> Vec<Vec<String>> {
    if is_wide(observations) { wide_rows(observations) } else { long_rows(observations) }
}

/// What the numbers are, and what has been selected.
pub(super) fn write_method(f: &mut Formatter<'_>, observations: &Observations) -> fmt::Result {
    write!(f, "Means with {} intervals, from seed {}.", observations.level(), observations.seed)?;
    if !is_wide(observations) {
        write_over_time(f, observations)?;
    }
    write_selection(f, observations)
}

/// Each begins with a line break.
pub(super) fn write_warnings(f: &mut Formatter<'_>, observations: &Observations) -> fmt::Result {
    for scenario in 0..observations.scenarios.len() {
        write_precision(f, observations, scenario)?;
    }
    write_failures(f, observations)
}

fn is_wide(observations: &Observations) -> bool {
    observations.measures.len() <= MOST_COLUMNS
}

fn wide_rows(observations: &Observations) -> Vec<Vec<String>> {
    let Observations { scenarios, measures, .. } = observations;
    let header =
        ["scenario", "replications"].map(String::from).into_iter().chain(measures.iter().cloned());
    let mut rows = vec![header.collect()];
    for (index, scenario) in scenarios.iter().enumerate() {
        let estimates =
            measures.iter().map(|measure| match observations.estimate_of(index, measure) {
                Some(estimate) if estimate.replications == scenario.finished => {
                    estimate.to_string()
                }
                Some(estimate) => format!("{estimate} (n = {})", estimate.replications),
                None => String::new(),
            });
        rows.push(
            [scenario.label.clone(), scenario.finished.to_string()]
                .into_iter()
                .chain(estimates)
                .collect(),
        );
    }
    rows
}

fn long_rows(observations: &Observations) -> Vec<Vec<String>> {
    let mut rows = vec![["measure", "scenario", "mean", "replications"].map(String::from).into()];
    for measure in observations.measures.iter().filter(|name| over_time::split(name).is_none()) {
        for (index, scenario) in observations.scenarios.iter().enumerate() {
            let estimate = observations.estimate_of(index, measure);
            let count = estimate.map_or(0, |estimate| estimate.replications);
            let mean = estimate.map(|estimate| estimate.to_string()).unwrap_or_default();
            rows.push(vec![measure.clone(), scenario.label.clone(), mean, count.to_string()]);
        }
    }
    rows
}

fn write_over_time(f: &mut Formatter<'_>, observations: &Observations) -> fmt::Result {
    let mut counts = BTreeMap::new();
    for (measure, _) in observations.measures.iter().filter_map(|name| over_time::split(name)) {
        *counts.entry(measure).or_insert(0) += 1;
    }
    counts.into_iter().try_for_each(|(measure, count): (_, usize)| {
        write!(f, "\n`{}` was taken at {count} times, which its plot shows.", on_one_line(measure))
    })
}

fn write_selection(f: &mut Formatter<'_>, observations: &Observations) -> fmt::Result {
    let Some(contest) = &observations.contest else { return Ok(()) };
    let Selection { measure, best, indifference, most } = &contest.selection;
    let measure = on_one_line(measure);
    let end = if *best == Best::Lowest { "lowest" } else { "highest" };
    let label = |scenario: usize| on_one_line(&observations.scenarios[scenario].label);
    match (contest.winner(), contest.gap) {
        (Some(winner), _) => write!(
            f,
            "\nScenario {} has the {end} `{measure}`. That is right with a probability of {} or more, if the best \
             leads by {indifference}.",
            label(winner),
            observations.level()
        ),
        (None, Some((scenario, replication))) => write!(
            f,
            "\nNo scenario was selected, since replication {replication} of {} gave no `{measure}`.",
            label(scenario)
        ),
        (None, None) => write!(
            f,
            "\nNo scenario was selected in {most} replications. These may have the {end} `{measure}`: {}.",
            Vec::from_iter(contest.contenders.iter().copied().map(label)).join("; ")
        ),
    }
}

/// Names the goals that a scenario has missed, and those that it has met only for want of any variance.
fn write_precision(
    f: &mut Formatter<'_>,
    observations: &Observations,
    index: usize,
) -> fmt::Result {
    let scenario = &observations.scenarios[index];
    let goals = &observations.goal_measures;
    let label = on_one_line(&scenario.label);
    if !scenario.missed_goals.is_empty() {
        write!(f, "\nscenario {label} did not reach the wanted precision")?;
        if goals.len() > 1 {
            let missed =
                Vec::from_iter(scenario.missed_goals.iter().map(|&goal| on_one_line(&goals[goal])));
            write!(f, " of `{}`", missed.join("`, `"))?;
        }
    }
    for (goal, measure) in goals.iter().enumerate() {
        let estimate = observations.estimate_of(index, measure);
        let is_constant = estimate.is_some_and(|estimate| estimate.half_width == 0.0);
        if is_constant && !scenario.missed_goals.contains(&goal) {
            let measure = on_one_line(measure);
            write!(
                f,
                "\nscenario {label} gave the same `{measure}` every time; a rare event may be unseen"
            )?;
        }
    }
    Ok(())
}

fn write_failures(f: &mut Formatter<'_>, observations: &Observations) -> fmt::Result {
    let Observations { failures, measures, .. } = observations;
    if !failures.is_empty() && !measures.is_empty() {
        f.write_str(
            "\nWarning: a failed replication counts for no measure, so all means of its scenario may be \
             biased.\nTo mark just one value as missing, leave that measure out of what the \
             replication returns.",
        )?;
    }
    for failure in failures.iter().take(MOST_FAILURES_PRINTED) {
        let scenario = on_one_line(&failure.scenario);
        write!(f, "\n{}", Failure { scenario, ..failure.clone() })?;
    }
    match failures.len().saturating_sub(MOST_FAILURES_PRINTED) {
        0 => Ok(()),
        more => write!(f, "\n{more} more replications failed"),
    }
}

fn as_cell(name: &str) -> String {
    if name.contains('|') {
        // A backslash of the name's own would cancel the one that escapes the bar.
        on_one_line(&name.replace('\\', r"\\").replace('|', r"\|"))
    } else {
        on_one_line(name)
    }
}

/// Writes line breaks and control characters as Rust does, such as `\n`.
fn on_one_line(name: &str) -> String {
    let mut line = String::new();
    for character in name.chars() {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}
