//! Activity scanning: what can begin under which condition, and what has changed when it ends.

use std::collections::VecDeque;

use devs_core::process::{Processes, processes};
use devs_core::random::Sampler;
use devs_core::random::rand_distr::Exp;
use devs_core::stats::Tally;

use super::day::{Closed, Day};

/// What the conditions look at.
#[derive(Clone, Debug)]
pub struct Bank {
    to_come: u64,
    gaps: Sampler<Exp<f64>>,
    services: Sampler<Exp<f64>>,
    /// When each of those in the bank arrived.
    line: VecDeque<f64>,
    /// The stays of those who have been served.
    pub stays: Tally,
}

#[processes]
#[implements(Closed)]
#[statistics(stays)]
impl Bank {
    #[initial]
    async fn arrival(&mut self) {
        loop {
            until(self.to_come > 0).await;
            hold(self.gaps.draw()).await;
            self.to_come -= 1;
            self.line.push_back(now());
        }
    }

    #[initial]
    async fn service(&mut self) {
        loop {
            until(!self.line.is_empty()).await;
            hold(self.services.draw()).await;
            if let Some(arrived) = self.line.pop_front() {
                self.stays.record(now() - arrived);
            }
        }
    }
}

/// The bank before its first customer.
pub fn bank(day: &Day) -> Processes<Bank> {
    Processes::new(Bank {
        to_come: day.customers,
        gaps: day.gaps(),
        services: day.services(),
        line: VecDeque::new(),
        stays: Tally::new(),
    })
}
