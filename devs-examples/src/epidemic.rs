//! Teaches cells on a graph, from a scenario file: SIR in regions that infect each other.
//!
//! The same rule runs on a grid, which a scenario turns into a graph. It follows Cadmium: a region changes at once, and
//! its neighbours feel that after a lag.

use devs_core::cells::{
    Change, Edges, GraphRule, GraphSpace, OutputDelay, ScenarioError, ScenarioFile,
};
use serde::{Deserialize, Serialize};

/// The people of a region. Those who are neither infected nor recovered are susceptible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    /// How many live there.
    pub people: u32,
    /// How many are ill.
    pub infected: u32,
    /// How many have been ill.
    pub recovered: u32,
}

/// The `config` of a region.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Rates {
    infection: f64,
    recovery: f64,
    lag: f64,
}

/// What the lag of a region delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lag {
    /// Only the news of a change, as in Cadmium.
    OfOutput,
    /// The change itself, which is inertial.
    OfState,
}

/// The rule of one region.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sir {
    rates: Rates,
    lag: Lag,
    delay: OutputDelay,
}

impl GraphRule for Sir {
    type State = Health;
    /// The share of a neighbour's people who mix with those here.
    type Edge = f64;

    fn next(&mut self, own: &Health, around: Edges<'_, Health>) -> Change<Health> {
        let Rates { infection, recovery, lag } = self.rates;
        let contacts: f64 =
            around.iter().map(|(share, other)| (share * f64::from(other.infected)).round()).sum();
        let risk = (infection * contacts / f64::from(own.people)).min(1.0);
        let falling_ill =
            (f64::from(own.people - own.infected - own.recovered) * risk).round() as u32;
        let recovering = (recovery * f64::from(own.infected)).ceil() as u32;
        let next = Health {
            infected: own.infected + falling_ill - recovering,
            recovered: own.recovered + recovering,
            ..*own
        };
        match self.lag {
            Lag::OfOutput => Change::at_once(next, self.delay, lag),
            Lag::OfState => Change::inertial(next, lag),
        }
    }
}

/// The regions of `scenario`.
///
/// # Errors
///
/// If the state or the rates of a region are missing, or make no sense.
pub fn regions(scenario: &ScenarioFile, lag: Lag) -> Result<GraphSpace<Sir>, ScenarioError> {
    scenario.space(|cell| {
        let (health, rates): (Health, Rates) = (cell.state()?, cell.config()?);
        if health.people < health.infected.saturating_add(health.recovered).max(1) {
            return Err(cell.refuse(
                "state",
                "a region has people, and no more than those are infected or recovered",
            ));
        }
        if !(0.0..=1.0).contains(&rates.recovery) {
            return Err(cell.refuse("config.recovery", "a share lies between 0 and 1"));
        }
        Ok((Sir { rates, lag, delay: cell.delay() }, health))
    })
}
