//! Teaches a partitioned run on a graph: an SEIR epidemic among people who live on a ring.
//!
//! Each meets those who live next to them, and a few also meet someone far away, which makes a small world. An
//! infection takes two days to break out. That is the delay of the link, and so the lookahead.

use devs_core::Link;
use devs_core::partition::{Assignment, Distributed};
use devs_core::prelude::*;
use devs_core::random::rand::RngExt;
use devs_core::random::rand_distr::Exp1;
use devs_core::random::{Stream, Streams};
use serde::{Deserialize, Serialize};

const DAYS_LATENT: f64 = 2.0;
const MEAN_DAYS_ILL: f64 = 5.0;
/// The mean time until one who is ill infects one contact.
const MEAN_DAYS_TO_INFECT: f64 = 4.0;
const NEIGHBOURS_ON_EACH_SIDE: usize = 4;
const TRAVELLERS_ONE_IN: usize = 10;
const FIRST_CASES_ONE_IN: usize = 1000;

/// Who meets whom. It is computed, so no worker has to hold the whole graph.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Contacts {
    people: usize,
}

impl Contacts {
    /// Those whom `person` can infect.
    pub fn of(self, person: usize) -> impl Iterator<Item = usize> {
        let near = (1..=NEIGHBOURS_ON_EACH_SIDE)
            .flat_map(move |step| [step, self.people - step % self.people]);
        // Steps of the golden ratio spread the journeys evenly.
        let journey = ((person as f64 * std::f64::consts::GOLDEN_RATIO).fract()
            * self.people as f64) as usize;
        let far = person.is_multiple_of(TRAVELLERS_ONE_IN).then_some(journey);
        near.chain(far).map(move |step| (person + step) % self.people)
    }
}

/// One person.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Person {
    index: usize,
    contacts: Contacts,
    stream: Stream,
    /// The day on which they fell ill, and that on which they recovered.
    pub illness: Option<(f64, f64)>,
    state: Health,
}

#[atomic(impl Person)]
#[inputs(break_out: ())]
#[outputs(infect: (usize, f64))]
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Health {
    #[external(break_out => self.fall_ill(clock.now()))]
    Susceptible,

    /// Whom they will infect, and in how many days, is drawn at once.
    #[ta(0)]
    #[output(infect(*contact) for contact in infected)]
    #[internal(Ill { days: *days })]
    FallingIll {
        infected: Vec<(usize, f64)>,
        days: f64,
    },

    #[ta(days)]
    #[internal(Recovered)]
    Ill {
        days: f64,
    },

    Recovered,
}

impl Person {
    fn fall_ill(&mut self, now: f64) -> Health {
        let mut draw = |mean| mean * self.stream.sample::<f64, _>(Exp1);
        let days = draw(MEAN_DAYS_ILL);
        self.illness = Some((now, now + days));
        let meetings =
            self.contacts.of(self.index).map(|contact| (contact, draw(MEAN_DAYS_TO_INFECT)));
        Health::FallingIll { infected: meetings.filter(|&(_, day)| day < days).collect(), days }
    }
}

coupled! {
    /// The people, and the infections that have yet to break out.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Epidemic {
        /// The people.
        pub people: Distributed<Person>,
        infections: Link<()>,
        #[param] contacts: Contacts,
    }
    couplings {
        people[_].infect((j, days)) -> people[j].break_out(()) via infections(days + DAYS_LATENT);
    }
    partition { people: Assignment::graph(|person| self.contacts.of(person)) }
}

impl Epidemic {
    /// One in a thousand of these people has just fallen ill.
    pub fn new(people: usize, streams: Streams) -> Self {
        let contacts = Contacts { people };
        let make = move |index: usize| {
            let mut person = Person {
                index,
                contacts,
                stream: streams.named(index),
                illness: None,
                state: Health::Susceptible,
            };
            if index.is_multiple_of(FIRST_CASES_ONE_IN) {
                person.state = person.fall_ill(0.0);
            }
            person
        };
        Self {
            people: Distributed::new(people, make),
            infections: Link::new(DAYS_LATENT),
            contacts,
        }
    }
}
