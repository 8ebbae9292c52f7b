//! Members that move from one pool to another.

use devs_core::blocks::{Delay, Replay, Station};
use devs_core::prelude::*;
use devs_core::random::{Fixed, Streams};
use devs_core::{Classic, ErrorKind, Flat, Formalism, Key, Migrant, Outbox, Parallel, flatten};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::support::{Relay, Shot, Sink, Ticker, finished, shot, ticker, under_both};

type Oven<T = f64> = Delay<u32, Fixed, T>;

fn delay<J, T: Time>(duration: f64) -> Delay<J, Fixed, T> {
    Delay::new(Fixed(duration), Streams::new(1, 0).named("delay"))
}

coupled! {
    /// A delay of 10 in all, in stages that lie in every kind of field.
    #[time(T)]
    #[inputs(job: u32)]
    #[outputs(out: u32)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Bakery<T: Time> {
        first: Pool<Oven<T>>,
        missing: Option<Oven<T>>,
        second: Vec<Box<Oven<T>>>,
        third: Flat<Oven<T>, Classic>,
    }
    couplings {
        self.job -> first[..].job;
        first[_].out -> second[1].job;
        second[_].out -> third.job;
        third.out -> self.out;
    }
}

fn bakery<T: Time>() -> Bakery<T> {
    let mut first = Pool::new();
    let gap = first.insert(delay(99.0));
    first.insert(delay(3.0));
    first.remove(gap);
    Bakery {
        first,
        missing: None,
        second: vec![Box::new(delay(99.0)), Box::new(delay(2.0))],
        third: flatten(delay(5.0), Classic).unwrap(),
    }
}

/// The time and the job of everything that `sim` sends. After each step the run goes on from a checkpoint.
fn sent_across_checkpoints<M: Model + Serialize + DeserializeOwned, F: Formalism>(
    model: M,
    formalism: F,
    jobs: fn(&M::Outputs) -> Vec<u32>,
) -> Vec<(f64, u32)> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.devs");
    let mut sim = Simulator::new(model, formalism).unwrap();
    let mut sent = Vec::new();
    while let Some(now) = sim.step().unwrap() {
        sent.extend(jobs(sim.outputs()).into_iter().map(|job| (now.to_f64(), job)));
        sim.save(&file).unwrap();
        sim = Simulator::restore(&file, formalism).unwrap();
    }
    sent
}

/// A module in which one member gets jobs 1 and 2 at times 0 and 2, and is sent to another town.
macro_rules! journey {
    ($module:ident, $time:ty, $member:ty, $make:expr) => {
        mod $module {
            use super::*;

            coupled! {
                #[time($time)]
                #[inputs(job: u32, evict: (), arrive: Migrant<$member>)]
                #[outputs(out: u32, depart: Migrant<$member>)]
                #[derive(Debug, Default, Serialize, Deserialize)]
                struct Town { members: Pool<$member>, exit: Outbox<Migrant<$member>, $time> }
                couplings {
                    self.job -> members[..].job;
                    members[_].out -> self.out;
                    exit.out -> self.depart;
                }
                structure {
                    self.evict for k in Vec::from_iter(self.members.keys()) => {
                        self.exit.send(self.members.detach(k).unwrap());
                    }
                    self.arrive(migrant) => self.members.attach(migrant);
                }
            }

            coupled! {
                #[time($time)]
                #[outputs(out: u32)]
                #[derive(Debug, Serialize, Deserialize)]
                struct Country {
                    jobs: Replay<u32, $time>,
                    order: Replay<u32, $time>,
                    east: Town,
                    road: Delay<Migrant<$member>, Fixed, $time>,
                    west: Town,
                }
                couplings {
                    jobs.out -> east.job;
                    order.out(_) -> east.evict(());
                    east.depart -> road.job;
                    road.out -> west.arrive;
                    west.out -> self.out;
                }
            }

            /// What the member sends from its new town.
            pub(super) fn sent(
                leaves: f64,
                travels: f64,
                formalism: impl Formalism,
            ) -> Vec<(f64, u32)> {
                let at = <$time>::from_f64;
                let country = || Country {
                    jobs: Replay::new([(at(0.0), 1), (at(2.0), 2)]),
                    order: Replay::new([(at(leaves), 0)]),
                    east: Town { members: Pool::from_iter([$make]), exit: Outbox::new() },
                    road: delay(travels),
                    west: Town::default(),
                };
                let mut sent = Vec::new();
                let mut sim = Simulator::new(country(), formalism).unwrap();
                while let Some(now) = sim.step().unwrap() {
                    sent.extend(sim.outputs().out.iter().map(|&job| (now.to_f64(), job)));
                }
                assert_eq!(
                    (sim.model().east.members.len(), sim.model().west.members.len()),
                    (0, 1)
                );
                let jobs = |y: &CountryOutputs| y.out.iter().copied().collect();
                assert_eq!(sent_across_checkpoints(country(), formalism, jobs), sent);
                sent
            }
        }
    };
}

journey!(oven, f64, Oven, delay(10.0));
journey!(station, Ticks, Station<u32, Fixed, devs_core::blocks::Fifo, Ticks>, Station::new(1, Fixed(10.0), Streams::new(1, 0).named("till")));
journey!(nested, Ticks, Bakery<Ticks>, bakery());
journey!(flattened, f64, Flat<Bakery<f64>, Parallel>, flatten(bakery(), Parallel).unwrap());

#[test]
fn a_migrant_goes_on_with_its_timers_wherever_they_lie() {
    under_both!(|formalism| {
        assert_eq!(oven::sent(4.0, 3.0, formalism), [(10.0, 1), (12.0, 2)]);
        assert_eq!(station::sent(4.0, 0.0, formalism), [(10.0, 1), (20.0, 2)]);
        // At 3, 5 and 7 it leaves just as a job moves on inside.
        for leaves in [3.0, 4.0, 5.0, 7.0] {
            assert_eq!(nested::sent(leaves, 0.0, formalism), [(10.0, 1), (12.0, 2)]);
            assert_eq!(flattened::sent(leaves, 0.0, formalism), [(10.0, 1), (12.0, 2)]);
        }
    });
}

#[test]
fn a_migrant_may_travel_until_its_next_event() {
    under_both!(|formalism| {
        assert_eq!(oven::sent(4.0, 6.0, formalism), [(10.0, 1), (12.0, 2)]);
        assert_eq!(station::sent(4.0, 6.0, formalism), [(10.0, 1), (20.0, 2)]);
        for (leaves, travels) in [(4.0, 1.0), (8.0, 1.0), (8.0, 2.0)] {
            assert_eq!(nested::sent(leaves, travels, formalism), [(10.0, 1), (12.0, 2)]);
            assert_eq!(flattened::sent(leaves, travels, formalism), [(10.0, 1), (12.0, 2)]);
        }
    });
}

/// What a member sends that gets jobs at 0 and 2, and is moved at 4 by `remove` and `insert`.
macro_rules! sent_after_plain_move {
    ($member:ty, $make:expr) => {{
        coupled! {
            #[derive(Debug)]
            struct Shop { jobs: Replay<u32>, order: Shot<Key>, old: Pool<$member>, new: Pool<$member>, log: Sink }
            couplings { jobs.out -> old[..].job; new[_].out -> log.input; }
            structure { order.out(k) if let Some(member) = self.old.remove(k) => self.new.insert(member); }
        }
        let mut old = Pool::new();
        let order = shot(4.0, [old.insert($make)]);
        let jobs = Replay::new([(0.0, 1), (2.0, 2)]);
        finished(Shop { jobs, order, old, new: Pool::new(), log: Sink::default() }, Parallel).log.bags
    }};
}

#[test]
fn remove_and_insert_start_the_current_state_again() {
    // The state that it entered at 2 had a ta of 8.
    assert_eq!(sent_after_plain_move!(Oven, delay(10.0)), [(12.0, vec![1]), (12.0, vec![2])]);
    // This one's own clock stood at 2, and so lags by 2.
    assert_eq!(
        sent_after_plain_move!(Flat<Oven, Parallel>, flatten(delay(10.0), Parallel).unwrap()),
        [(12.0, vec![1]), (14.0, vec![2])]
    );
}

#[test]
fn a_migrant_keeps_its_elapsed_time_and_does_not_start_again() {
    #[atomic]
    #[inputs(look: ())]
    #[derive(Debug, Default)]
    struct Stopwatch {
        starts: Vec<f64>,
        elapsed: Option<f64>,
    }
    impl Atomic for Stopwatch {
        fn start_at(&mut self, now: f64) {
            self.starts.push(now);
        }
        fn external(&mut self, _: &mut Self::Inputs, clock: Clock) -> Deadline {
            self.elapsed = Some(clock.elapsed());
            Deadline::Keep
        }
    }
    coupled! {
        #[derive(Debug)]
        struct Drawers { order: Shot<Key>, glance: Shot<()>, top: Pool<Stopwatch>, bottom: Pool<Stopwatch> }
        couplings { glance.out -> bottom[..].look; }
        structure { order.out(k) => self.bottom.attach(self.top.detach(k).unwrap()); }
    }
    let mut top = Pool::new();
    let order = shot(4.0, [top.insert(Stopwatch::default())]);
    let drawers =
        finished(Drawers { order, glance: shot(9.0, [()]), top, bottom: Pool::new() }, Classic);
    let (_, watch) = drawers.bottom.iter().next().unwrap();
    assert_eq!(watch.starts, [0.0]);
    assert_eq!(watch.elapsed, Some(9.0));
}

coupled! {
    /// Gives migrants to the caller, and takes them back.
    #[inputs(leave: Key, make: f64, arrive: Migrant<Ticker>, pass: Migrant<Ticker>, replace: Migrant<Ticker>)]
    #[outputs(gone: Migrant<Ticker>)]
    #[derive(Debug, Default)]
    struct Border { members: Pool<Ticker>, exit: Outbox<Migrant<Ticker>> }
    couplings { exit.out -> self.gone; }
    structure {
        self.leave(k) if let Some(migrant) = self.members.detach(k) => self.exit.send(migrant);
        self.arrive(migrant) => self.members.attach(migrant);
        self.make(period) => {
            let k = self.members.insert(ticker(period));
            self.exit.send(self.members.detach(k).unwrap());
        }
        self.pass(migrant) => {
            let k = self.members.attach(migrant);
            self.exit.send(self.members.detach(k).unwrap());
        }
        self.replace(migrant) => {
            let k = self.members.attach(migrant);
            self.members.remove(k);
            self.members.insert(ticker(100.0));
        }
    }
}

fn border_at(time: f64) -> Simulator<Border> {
    let mut sim = Simulator::parallel(Border::default()).unwrap();
    sim.run_until(time).unwrap();
    sim
}

fn departed(sim: &mut Simulator<Border>, order: impl FnOnce(&mut BorderInputs)) -> Migrant<Ticker> {
    sim.inject(order).unwrap();
    sim.step().unwrap();
    sim.outputs().gone.iter().next().unwrap().clone()
}

/// A ticker that last fired at 3, and is due at 6.
fn migrant() -> Migrant<Ticker> {
    let mut members = Pool::new();
    let key = members.insert(ticker(3.0));
    let mut sim = Simulator::parallel(Border { members, exit: Outbox::new() }).unwrap();
    sim.run_until(4.0).unwrap();
    let migrant = departed(&mut sim, |x| x.leave.extend([key, key]));
    assert_eq!((sim.outputs().gone.len(), sim.next_time()), (1, f64::INFINITY));
    migrant
}

#[test]
fn a_migrant_shows_its_model() {
    assert_eq!(migrant().model().fired, 1);
    assert_eq!(migrant().into_model().period, 3.0);
    assert_eq!(format!("{:?}", migrant()), format!("Migrant({:?})", migrant().model()));
}

#[test]
fn a_member_may_come_and_go_within_one_step() {
    let mut sim = border_at(4.0);
    let passed = departed(&mut sim, |x| x.pass.send(migrant()));
    let unstarted = departed(&mut sim, |x| x.make.send(3.0));
    for (migrant, due) in [(passed, 6.0), (unstarted, 8.0)] {
        let mut sim = border_at(5.0);
        sim.inject(|x| x.arrive.send(migrant)).unwrap();
        assert_eq!(sim.next_time(), due);
    }
    // The timers of a migrant that is removed at once do not pass to the next in its place.
    sim.inject(|x| x.replace.send(migrant())).unwrap();
    assert_eq!(sim.next_time(), 104.0);
}

fn stored(timers: &[[f64; 2]]) -> serde_json::Value {
    let timers = Vec::from_iter(timers.iter().map(|times| times.map(|time| time.to_bits() as i64)));
    json!({ "model": { "period": 3.0, "fired": 1, "heard": 0, "state": "On" }, "timers": timers })
}

#[test]
fn the_stored_forms_are_fixed() {
    assert_eq!(serde_json::to_value(migrant()).unwrap(), stored(&[[3.0, 6.0]]));
    let mut outbox = Outbox::<Relay>::new();
    outbox.send(Relay::Empty);
    assert_eq!(serde_json::to_value(outbox).unwrap(), json!({ "messages": ["Empty"] }));
}

#[test]
fn timers_that_do_not_fit_are_an_error() {
    let cases: [(&[[f64; 2]], _, _); 6] = [
        (&[[1.0, 3.5]], ErrorKind::InvalidDeadline, "due at time 3.5, while it was on its way"),
        (&[[5.0, 6.0]], ErrorKind::InvalidElapsed, "at time 5, which this run has not reached"),
        (&[[3.0, f64::NAN]], ErrorKind::InvalidDeadline, "not those of any run"),
        (&[[3.0, 2.0]], ErrorKind::InvalidDeadline, "not those of any run"),
        (&[], ErrorKind::ShapeChanged, "left with 0 atomic models and arrives with 1"),
        (&[[3.0, 6.0]; 2], ErrorKind::ShapeChanged, "left with 2 atomic models and arrives with 1"),
    ];
    for (timers, kind, words) in cases {
        let migrant = serde_json::from_value(stored(timers)).unwrap();
        let error = border_at(4.0).inject(|x| x.arrive.send(migrant)).unwrap_err();
        assert_eq!(error.kind(), kind);
        let message = error.to_string();
        assert!(
            message.starts_with("<border.members[0]> at time 4") && message.contains(words),
            "{message}"
        );
    }
}

#[test]
fn a_block_that_is_inserted_too_late_for_two_jobs_fails() {
    coupled! {
        #[derive(Debug)]
        struct Shop { jobs: Replay<u32>, order: Shot<Key>, ovens: Pool<Oven> }
        couplings { jobs.out -> ovens[..].job; }
        structure { order.out(k) if let Some(oven) = self.ovens.remove(k) => self.ovens.insert(oven); }
    }
    let mut ovens = Pool::new();
    let order = shot(4.0, [ovens.insert(delay(10.0))]);
    let shop = Shop { jobs: Replay::new([(0.0, 1), (1.0, 2)]), order, ovens };
    let error = Simulator::parallel(shop).unwrap().run().unwrap_err();
    assert!(error.to_string().starts_with("<shop.ovens[1]> at time 13: ta is -2"), "{error}");
}
