//! The token game of a net, as an atomic model.

use std::borrow::Borrow;
use std::fmt;

use devs_core::explore::Explorable;
use devs_core::prelude::*;
use devs_core::random::Stream;
use serde::{Deserialize, Serialize};

use super::enabled::Enabled;
use super::net::Net;

/// At each tick one enabled transition fires, by choice. So a search has just one state for each marking.
///
/// `N` is a `Net`, or in a search a `&Net`, which is not copied with each state.
#[derive(Clone, Explorable, Serialize, Deserialize)]
pub struct Game<N> {
    #[explore(skip)]
    net: N,
    marking: Vec<u32>,
    /// It follows from the marking.
    #[explore(skip)]
    enabled: Enabled,
    /// The transitions whose firing is sent.
    watched: Vec<usize>,
    random: Stream,
    state: Play,
}

#[atomic(impl<N: Borrow<Net>> Game<N>)]
#[time(Ticks)]
#[inputs(
    /// Adds a token to the place with this index.
    token: usize,
)]
#[outputs(
    /// The index of a watched transition that has fired.
    fired: usize,
)]
#[external(in Live | Telling: token(place) => { self.add_token(place); continue })]
#[derive(Clone, Debug, Explorable, Serialize, Deserialize)]
enum Play {
    #[external(token(place) => { self.add_token(place); self.play_on() })]
    Dead,

    #[ta(1)]
    #[internal(self.fire_one())]
    Live,

    #[ta(0)]
    #[output(fired(*transition))]
    #[internal(self.play_on())]
    Telling { transition: usize },
}

impl<N: Borrow<Net>> Game<N> {
    /// The net in its first marking.
    pub fn new(net: N, random: Stream) -> Self {
        let marking = net.borrow().initial.clone();
        let enabled = Enabled::new(net.borrow(), &marking);
        let game = Self { net, marking, enabled, watched: Vec::new(), random, state: Play::Dead };
        Self { state: game.play_on(), ..game }
    }

    /// Sends on `fired` whenever this transition has.
    #[must_use]
    pub fn watching(mut self, transition: usize) -> Self {
        self.watched.push(transition);
        self
    }

    /// The tokens in each place.
    pub fn marking(&self) -> &[u32] {
        &self.marking
    }

    fn play_on(&self) -> Play {
        if self.enabled.count() > 0 { Play::Live } else { Play::Dead }
    }

    fn add_token(&mut self, place: usize) {
        self.marking[place] += 1;
        self.enabled.review(place, self.net.borrow(), &self.marking);
    }

    fn fire_one(&mut self) -> Play {
        let net = self.net.borrow();
        let transition = self.enabled.nth(self.random.choose(0..self.enabled.count()));
        let fired = &net.transitions[transition];
        fired.fire(&mut self.marking);
        for arc in fired.takes.iter().chain(&fired.gives) {
            self.enabled.review(arc.place, net, &self.marking);
        }
        if self.watched.contains(&transition) {
            Play::Telling { transition }
        } else {
            self.play_on()
        }
    }
}

/// The places that have tokens.
impl<N: Borrow<Net>> fmt::Debug for Game<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.net.borrow().places.iter().zip(&self.marking);
        f.debug_map().entries(places.filter(|(_, tokens)| **tokens > 0)).finish()
    }
}
