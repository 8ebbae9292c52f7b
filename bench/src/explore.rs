//! The search of all markings of a Petri net, beside stateright and Spin.

use std::time::Instant;

use anyhow::ensure;
use devs_core::explore::{Explore, Verdict};
use devs_core::random::Streams;
use devs_examples::petri::{Game, Net, read_pnml};

use crate::engines::{spin, stateright};
use crate::measure::resident_peak;
use crate::{Options, table};

const ROUNDS: usize = 3;

/// Cards in each cell of the Kanban net, with the published numbers of its markings and of the steps among them.
const TIMED: (u32, (u64, u64)) = (5, (2_546_432, 24_460_016));
const LARGE: (u32, (u64, u64)) = (6, (11_261_376, 115_708_992));

type Search = fn(&Net, usize) -> anyhow::Result<(u64, u64)>;

pub fn report(options: &Options) -> anyhow::Result<()> {
    // First, while the peak of this process is still that of this search.
    let memory = memory()?;

    let (cards, expected) = TIMED;
    let net = kanban(cards)?;
    let mut searches: Vec<(&str, Search)> = vec![("devs-core", ours)];
    if !options.no_peers {
        searches.push(("stateright", |net, threads| Ok(stateright::search(net, threads))));
    }
    let spin = (!options.no_peers).then(|| spin::Verifier::build(&net)).transpose()?;
    let mut best = vec![[f64::INFINITY; 2]; searches.len()];
    let mut best_of_twins = f64::INFINITY;
    let mut best_of_spin = f64::INFINITY;
    for _ in 0..ROUNDS {
        for ((name, search), best) in searches.iter().zip(&mut best) {
            for (threads, best) in (1..).zip(best) {
                let start = Instant::now();
                let counts = search(&net, threads)?;
                *best = best.min(start.elapsed().as_secs_f64());
                ensure!(counts == expected, "{name} counts {counts:?}");
            }
        }
        best_of_twins = best_of_twins.min(twins(&net)?);
        if let Some((states, time)) = spin.as_ref().map(spin::Verifier::search).transpose()? {
            ensure!(states == expected.0, "Spin counts {states} states");
            best_of_spin = best_of_spin.min(time.as_secs_f64());
        }
    }

    let rate = |seconds: f64| format!("{:.0}", expected.0 as f64 / seconds / 1e3);
    let mut rows =
        table(&["Thousand states a second", "One thread", "Two threads", "Two over one"]);
    for ((name, _), &[one, two]) in searches.iter().zip(&best) {
        rows.add_row([name.to_string(), rate(one), rate(two), format!("{:.2}", one / two)]);
    }
    if spin.is_some() {
        rows.add_row(["Spin".to_string(), rate(best_of_spin)]);
    }
    let ceiling = 2.0 * best[0][0] / best_of_twins;
    println!(
        "{rows}\n\nTwo searches that share nothing do {ceiling:.2} times the work of one.\n{memory}"
    );
    Ok(())
}

/// Seconds for two separate searches at once. It shows how much the machine's second core can add at best.
fn twins(net: &Net) -> anyhow::Result<f64> {
    let start = Instant::now();
    std::thread::scope(|scope| {
        let other = scope.spawn(|| ours(net, 1));
        ours(net, 1)?;
        other.join().expect("a search of this net does not panic")
    })?;
    Ok(start.elapsed().as_secs_f64())
}

fn memory() -> anyhow::Result<String> {
    let (cards, expected) = LARGE;
    let counts = ours(&kanban(cards)?, 2)?;
    ensure!(counts == expected, "devs-core counts {counts:?}");
    Ok(format!(
        "The {} markings of {cards} cards take {:.0} MB at the peak.",
        counts.0,
        resident_peak()?
    ))
}

fn kanban(cards: u32) -> anyhow::Result<Net> {
    let mut net = read_pnml(include_bytes!("../../devs-examples/data/kanban.pnml"))?;
    net.initial.iter_mut().filter(|tokens| **tokens > 0).for_each(|tokens| *tokens = cards);
    Ok(net)
}

fn ours(net: &Net, threads: usize) -> anyhow::Result<(u64, u64)> {
    let game = Game::new(net, Streams::new(1, 0).named("game"));
    let findings = Explore::classic(game).no_deadlock().threads(threads).run()?;
    ensure!(findings.verdict() == Verdict::Proved, "{findings}");
    Ok((findings.states(), findings.transitions()))
}
