//! Features where they meet.

use std::panic::AssertUnwindSafe;

use devs_core::continuous::{Integrator, Method, Quantum, equations};
use devs_core::explore::{Explorable, Explore, Verdict};
use devs_core::partition::{Distributed, Partitioned, Workers};
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource, processes};
use devs_core::random::rand::RngExt;
use devs_core::random::{Stream, Streams};
use devs_core::report::Report;
use devs_core::study::Study;
use devs_core::{Classic, ErrorKind, Flat, Key, Link, Parallel, flatten};
use serde::{Deserialize, Serialize};

use crate::report::{data, points};

/// Starts with one parcel. It takes 1 or 2 ticks over each, and passes it on until it has no hops left.
#[derive(Clone, Debug, Serialize, Deserialize, Explorable)]
struct Depot {
    dock: Resource<Ticks>,
    random: Stream,
    hops: u8,
    delivered: u8,
}

#[processes]
#[time(Ticks)]
#[inputs(parcel: u8)]
#[outputs(onward: u8)]
impl Depot {
    #[initial]
    async fn open(&mut self) {
        start(self.handle(self.hops));
    }

    #[on(parcel)]
    async fn handle(&mut self, hops: u8) {
        seize(self.dock).await;
        hold(self.random.choose(Ticks(1)..=Ticks(2))).await;
        if hops == 0 {
            self.delivered += 1;
        } else {
            send(onward(hops - 1));
        }
    }
}

coupled! {
    #[time(Ticks)]
    #[derive(Clone, Debug, Serialize, Deserialize, Explorable)]
    struct Post { depots: Distributed<Processes<Depot>>, road: Link<u8, Ticks> }
    couplings { depots[i].onward -> depots[(i + 1) % self.depots.len()].parcel via road; }
    partition { depots }
}

fn post(depots: usize, hops: u8) -> Post {
    let depot = move |index| {
        let random = Streams::new(1, 0).named(index);
        Processes::new(Depot { dock: Resource::new(1), random, hops, delivered: 0 })
    };
    Post { depots: Distributed::new(depots, depot), road: Link::new(Ticks(3)) }
}

fn delivered(post: &Post) -> u8 {
    post.depots.iter().map(|depot| depot.delivered).sum()
}

#[test]
fn processes_are_searched_and_the_counterexample_is_reported() {
    let explore = Explore::parallel(post(2, 1))
        .without_statistics()
        .time_to("done", |post| delivered(post) == 2);
    // A dock, the road and a dock.
    assert_eq!(explore.run().unwrap().time_to("done"), Some(Ticks(5)..=Ticks(7)));

    let explore = Explore::parallel(post(2, 1)).always("none arrives", |post| delivered(post) == 0);
    let findings = explore.run().unwrap();
    assert_eq!(findings.verdict(), Verdict::Refuted);
    let mut sim = Simulator::parallel(post(2, 1)).unwrap().trace(Report::new());
    explore.replay(findings.counterexample().unwrap(), &mut sim).unwrap();
    assert!(
        delivered(sim.model()) > 0 && data(sim.tracer(), "run")["end"] == sim.now().to_string()
    );
}

#[test]
fn processes_are_saved_split_and_reported_as_in_one_simulator() {
    let mut whole = Simulator::parallel(post(7, 20)).unwrap();
    whole.run_until(Ticks(31)).unwrap();
    let mut checkpoint = Vec::new();
    whole.save_to(&mut checkpoint).unwrap();
    let mut whole = whole.trace(Report::new());
    whole.run().unwrap();
    assert_eq!(delivered(whole.model()), 7);
    assert!(points(whole.tracer(), "dock.busy").len() > 5);

    let mut report = Report::new();
    let restored = Simulator::<Post, _>::restore_from(&checkpoint[..], Parallel).unwrap();
    let mut split =
        Partitioned::split(restored, Workers::threads(3)).unwrap().trace(&mut report).unwrap();
    split.run().unwrap();
    assert_eq!(
        format!("{:?}", split.assemble().unwrap().unwrap().model()),
        format!("{:?}", whole.model())
    );
    drop(split);
    let [page, expected] = [&report, whole.tracer()].map(|report| {
        let mut page = Vec::new();
        report.write(&mut page).unwrap();
        page
    });
    assert!(page == expected);
}

#[test]
fn a_split_run_keeps_the_zero_delay_limit() {
    let run = |steps| {
        let sim = Simulator::parallel(post(2, 1)).unwrap().zero_delay_limit(steps);
        Partitioned::split(sim, Workers::threads(2)).unwrap().run().map_err(|error| error.kind())
    };
    assert_eq!([run(0), run(10)], [Err(ErrorKind::ZeroDelayLoop), Ok(())]);
}

equations! {
    #[derive(Clone, Debug, Explorable)]
    struct Tank { leak: f64, first: f64 }

    var level = self.first;
    der(level) = -self.leak * level;
}

fn tank() -> Integrator<Tank> {
    Integrator::new(Tank { leak: 1.0, first: 1.0 }, Method::Qss2, Quantum::absolute(1e-3))
}

#[test]
fn a_condition_of_a_search_reads_a_variable() {
    let explore = Explore::parallel(tank())
        .until(2.0)
        .always("half full", |tank| tank.latest_values().level > 0.5);
    let end = explore.run().unwrap().counterexample().unwrap().end();
    assert!((0.0..0.1).contains(&(end - 2.0_f64.ln())), "{end}");
}

#[test]
fn an_integrator_gives_no_values_for_the_past_or_the_future() {
    let mut sim = Simulator::parallel(tank()).unwrap();
    sim.run_until(1.0).unwrap();
    let is_known =
        |time| std::panic::catch_unwind(AssertUnwindSafe(|| sim.model().values(time))).is_ok();
    assert_eq!([0.5, 1.0, 2.0, f64::NAN].map(is_known), [false, true, false, false]);
}

#[test]
fn a_plant_of_equations_is_studied() {
    let study = |threads| {
        let results =
            Study::new([0.5, 1.0]).replications(40).threads(threads).run(|&leak, streams| {
                let tank = Tank { leak, first: streams.named("filling").random_range(8.0..12.0) };
                let mut sim = Simulator::parallel(Integrator::new(
                    tank,
                    Method::Qss3,
                    Quantum::absolute(1e-6),
                ))?;
                sim.run_until(2.0)?;
                Ok([("level", sim.model().values(2.0).level)])
            });
        results.unwrap()
    };
    let results = study(2);
    assert!(results == study(1));
    let [slow, fast] = [0.5, 1.0].map(|leak| results.estimate(&leak, "level").unwrap());
    assert!((slow.low()..slow.high()).contains(&(10.0 / 1.0_f64.exp())));
    // Both scenarios have had the same fillings.
    assert!((slow.mean / fast.mean - 1.0_f64.exp()).abs() < 1e-5);
}

#[atomic]
#[inputs(job: u32)]
#[outputs(done: u32)]
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Stage {
    #[initial]
    #[external(job(number) => Busy(number + 1))]
    Idle,
    #[ta(1)]
    #[output(done(*_0))]
    #[internal(Idle)]
    Busy(u32),
}

coupled! {
    #[inputs(job: u32)]
    #[outputs(done: u32)]
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    struct Pair { first: Stage, second: Stage }
    couplings { self.job -> first.job; first.done -> second.job; second.done -> self.done; }
}

coupled! {
    #[inputs(hire: (), dismiss: (), job: u32)]
    #[outputs(done: u32)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Agency { pairs: Pool<Flat<Pair, Classic>>, there: Link<u32, f64, Key>, back: Link<u32> }
    couplings {
        self.job -> pairs[k].job via there for k in self.pairs.keys();
        pairs[_].done -> self.done via back;
    }
    structure {
        self.hire => self.pairs.insert(flatten(Pair::default(), Classic).unwrap());
        self.dismiss if let Some(k) = Vec::from_iter(self.pairs.keys()).pop() => self.pairs.remove(k);
    }
}

#[test]
fn a_pool_of_flattened_models_hears_over_links_and_is_saved_meanwhile() {
    let mut sim = Simulator::parallel(Agency {
        pairs: Pool::new(),
        there: Link::new(4.0),
        back: Link::new(0.5),
    })
    .unwrap();
    sim.inject(|x| x.hire.extend([(); 3])).unwrap();
    sim.inject(|x| x.job.send(10)).unwrap();
    sim.run_until(1.0).unwrap();
    sim.inject(|x| x.dismiss.send(())).unwrap();
    // The jobs are on their way, then in the first stages, then in the second, and then on their way back.
    for time in [2.0, 4.5, 5.5, 6.25] {
        sim.run_until(time).unwrap();
        let mut checkpoint = Vec::new();
        sim.save_to(&mut checkpoint).unwrap();
        let mut copy = Simulator::<Agency, _>::restore_from(&checkpoint[..], Parallel).unwrap();
        copy.run().unwrap();
        assert_eq!(
            (copy.now(), Vec::from_iter(copy.outputs().done.iter().copied())),
            (6.5, vec![12, 12])
        );
    }
}
