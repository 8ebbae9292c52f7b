//! Picks the best scenario, by the procedure KN of Kim and Nelson (2001).
//!
//! After each replication, a scenario drops out if its sum is behind another's by more than an allowance. That
//! begins in proportion to the variance of their difference in the first replications, and shrinks to 0. The
//! procedure allows common random numbers.

use std::vec;
use std::vec::Vec;

use super::plan::{Best, Plan, Selection};
use crate::modelling::stats::Tally;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Contest {
    pub selection: Selection,
    /// The scenarios that may yet be the best.
    pub contenders: Vec<usize>,
    /// A contender and a replication without a value. Nothing is decided from there on.
    pub gap: Option<(usize, u64)>,
    first_stage: u64,
    /// The procedure's h².
    spread: f64,
    /// How many replications have been looked at.
    seen: u64,
    /// For each scenario, with the sign that makes the highest the best.
    sums: Vec<f64>,
    /// For each pair, how far one may be behind the other, were no replication counted against that.
    allowances: Vec<Vec<f64>>,
}

impl Contest {
    pub(super) fn new(plan: &Plan, scenarios: usize) -> Option<Self> {
        let degrees = plan.replications as f64 - 1.0;
        let risk_each = (1.0 - plan.confidence) / (scenarios as f64 - 1.0);
        Some(Self {
            selection: plan.selection.clone()?,
            contenders: (0..scenarios).collect(),
            gap: None,
            first_stage: plan.replications,
            spread: ((2.0 * risk_each).powf(-2.0 / degrees) - 1.0) * degrees,
            seen: 0,
            sums: vec![0.0; scenarios],
            allowances: Vec::new(),
        })
    }

    pub(super) fn winner(&self) -> Option<usize> {
        if let [only] = self.contenders[..] { Some(only) } else { None }
    }

    /// Whether `scenario` needs more replications.
    pub(super) fn wants(&self, scenario: usize) -> bool {
        self.is_open() && self.contenders.binary_search(&scenario).is_ok()
    }

    fn is_open(&self) -> bool {
        self.contenders.len() > 1 && self.gap.is_none() && self.seen < self.selection.most
    }

    /// Goes on through the first `done` replications. `values` gives those of a scenario, each with its number.
    pub(super) fn advance<'a>(&mut self, done: u64, values: impl Fn(usize) -> &'a [(u64, f64)]) {
        let sign = if self.selection.best == Best::Highest { 1.0 } else { -1.0 };
        while self.seen < done && self.is_open() {
            for &scenario in &self.contenders {
                match values(scenario).get(self.seen as usize) {
                    Some(&(replication, value)) if replication == self.seen => {
                        self.sums[scenario] += sign * value
                    }
                    _ => return self.gap = Some((scenario, self.seen)),
                }
            }
            self.seen += 1;
            if self.seen == self.first_stage {
                let row = |one| {
                    Vec::from_iter(
                        self.contenders
                            .iter()
                            .map(|&other| self.allowance(values(one), values(other))),
                    )
                };
                self.allowances = self.contenders.iter().copied().map(row).collect();
            }
            if self.seen >= self.first_stage {
                self.screen();
            }
        }
    }

    fn allowance(&self, one: &[(u64, f64)], other: &[(u64, f64)]) -> f64 {
        let pairs = one.iter().zip(other).take(self.first_stage as usize);
        let differences: Tally = pairs.map(|((_, one), (_, other))| one - other).collect();
        self.spread * differences.variance() / (2.0 * self.selection.indifference)
    }

    fn screen(&mut self) {
        let used_up = self.seen as f64 * self.selection.indifference / 2.0;
        let is_beaten = |one: usize, other: usize| {
            let behind = self.sums[other] - self.sums[one];
            let allowed = (self.allowances[one][other] - used_up).max(0.0);
            // Of two that are exactly equal, the first stays.
            behind > allowed || allowed == 0.0 && behind == 0.0 && other < one
        };
        let stays = |&one: &usize| !self.contenders.iter().any(|&other| is_beaten(one, other));
        self.contenders = self.contenders.iter().copied().filter(stays).collect();
    }
}
