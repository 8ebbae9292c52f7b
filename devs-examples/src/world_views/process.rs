//! Process interaction: what happens to one customer.

use devs_core::process::{Processes, Resource, processes};
use devs_core::random::Sampler;
use devs_core::random::rand_distr::Exp;
use devs_core::stats::Tally;

use super::day::{Closed, Day};

/// What the customers share.
#[derive(Clone, Debug)]
pub struct Bank {
    customers: u64,
    gaps: Sampler<Exp<f64>>,
    services: Sampler<Exp<f64>>,
    teller: Resource,
    /// The stays of those who have been served.
    pub stays: Tally,
}

#[processes]
#[implements(Closed)]
#[statistics(stays)]
impl Bank {
    #[initial]
    async fn door(&mut self) {
        for _ in 0..self.customers {
            hold(self.gaps.draw()).await;
            start(self.customer());
        }
    }

    async fn customer(&mut self) {
        let arrived: f64 = now();
        seize(self.teller).await;
        hold(self.services.draw()).await;
        release(self.teller);
        self.stays.record(now() - arrived);
    }
}

/// The bank before its first customer.
pub fn bank(day: &Day) -> Processes<Bank> {
    Processes::new(Bank {
        customers: day.customers,
        gaps: day.gaps(),
        services: day.services(),
        teller: Resource::new(1),
        stays: Tally::new(),
    })
}
