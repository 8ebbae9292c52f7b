//! A block or a cell with another order, distribution, route or rule is another model.

use devs_core::Classic;
use devs_core::blocks::{
    Delay, Dispatcher, Fifo, Job, Lifo, Queue, Route, Router, Source, Station,
};
use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
use devs_core::checkpoint::CheckpointErrorKind as Kind;
use devs_core::prelude::*;
use devs_core::random::rand_distr::{Exp1, Frechet, Gumbel, Open01};
use devs_core::random::{Fixed, Streams};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::refusal;

fn assert_is_no<Other: Model + DeserializeOwned>(model: impl Model + Serialize, expected: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    Simulator::classic(model).unwrap().save(&file).unwrap();
    let (kind, text) = refusal::<Other>(file.path(), Classic);
    assert_eq!(kind, Kind::OtherModel);
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn another_order_is_refused() {
    assert_is_no::<Queue<Job, Lifo>>(
        Queue::<Job>::new(Fifo),
        "another model: at `queue.line.order_type`: it holds a `Fifo`, and not a `Lifo`",
    );
    let expected = "it holds a `Lifo`, and not a `Fifo`";
    assert_is_no::<Dispatcher<Job>>(Dispatcher::<Job, _>::new(1, Lifo), expected);
    let stream = Streams::new(1, 0).named("station");
    let station = Station::<Job, _, _>::with_order(1, Fixed(1.0), stream, Lifo);
    assert_is_no::<Station<Job, Fixed>>(station, expected);
}

#[test]
fn another_order_is_refused_in_a_tagged_state_too() {
    #[atomic]
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(tag = "state")]
    enum Keeper<Q: std::fmt::Debug> {
        Keeping { queue: Q },
    }
    let keeper = Keeper::Keeping { queue: Queue::<Job>::new(Fifo) };
    assert_is_no::<Keeper<Queue<Job, Lifo>>>(keeper, "it holds a `Fifo`, and not a `Lifo`");
}

#[test]
fn another_distribution_is_refused() {
    let stream = || Streams::new(1, 0).named("draws");
    let expected = "it holds a `Exp1`, and not a `Open01`";
    assert_is_no::<Source<Job, Open01>>(Source::<Job, _>::new(Exp1, stream()), expected);
    assert_is_no::<Station<Job, Open01>>(Station::<Job, _>::new(1, Exp1, stream()), expected);
    let delay = Delay::<Job, _>::new(Frechet::new(1.0, 2.0, 3.0).unwrap(), stream());
    assert_is_no::<Delay<Job, Gumbel<f64>>>(delay, "it holds a `Frechet`, and not a `Gumbel`");
}

#[test]
fn another_route_or_rule_is_refused() {
    macro_rules! always {
        ($name:ident, $value:literal) => {
            #[derive(Clone, Serialize, Deserialize)]
            struct $name;

            impl Route<Job> for $name {
                fn route(&mut self, _: &Job) -> usize {
                    $value
                }
            }

            impl Rule for $name {
                type State = u8;

                fn next(&mut self, _: &u8, _: Neighbours<'_, u8>) -> Change<u8> {
                    Change::transport($value, 1.0)
                }
            }
        };
    }
    always!(Zero, 0);
    always!(One, 1);
    let expected = "it holds a `Zero`, and not a `One`";
    assert_is_no::<Router<Job, One>>(Router::<Job, _>::new(Zero), expected);
    assert_is_no::<Space<One>>(Space::<Zero>::new(Grid::moore([2, 2]), |_| (Zero, 0)), expected);
}
