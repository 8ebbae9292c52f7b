//! Pools, enums of models, threads, blocks, processes and cells, in a search.

use std::collections::BTreeSet;
use std::sync::Mutex;

use devs_core::blocks::{
    Arrivals, Batcher, Delay, Dispatcher, Fifo, Job, Lifo, Queue, Records, Replay, RoundRobin,
    Router, Sink, Source, Splitter, Station, Workstation,
};
use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
use devs_core::explore::{Cutoff, Explorable, ExplorableModel, Explore, Verdict, When};
use devs_core::prelude::*;
use devs_core::process::{
    EventList, Level, Preemption, ProcessId, Processes, Resource, Store, processes,
};
use devs_core::random::rand_distr::Exp;
use devs_core::random::{Between, Fixed, Stream};
use devs_core::{Key, Migrant, Outbox};

use super::models::{Worker, stream};

#[interface]
#[time(Ticks)]
#[outputs(leave: ())]
struct Vehicle;

#[derive(Clone, Debug, Explorable)]
struct Car {
    random: Stream,
    state: Driving,
}

#[atomic(impl Car)]
#[implements(Vehicle)]
#[derive(Clone, Debug, Explorable)]
enum Driving {
    #[ta(0)]
    #[internal(Away(self.random.choose(Ticks(1)..=Ticks(5))))]
    Starting,
    #[ta(_0)]
    #[output(leave(()))]
    #[internal(Parked)]
    Away(Ticks),
    Parked,
}

#[one_of(Vehicle)]
#[derive(Clone, Debug, Explorable)]
enum AnyVehicle {
    Car(Car),
}

coupled! {
    #[time(Ticks)]
    #[inputs(enter: ())]
    #[derive(Clone, Debug, Default, Explorable)]
    struct Road { cars: Pool<AnyVehicle>, #[param] order: Vec<Key>, #[param] has_overtaken: bool }
    structure {
        self.enter => {
            let key = self.cars.insert(AnyVehicle::Car(Car { random: stream(), state: Driving::Starting }));
            self.order.push(key);
        };
        cars[key].leave => {
            self.has_overtaken |= self.order.iter().any(|other| *other < key);
            self.order.retain(|other| *other != key);
            self.cars.remove(key);
        };
    }
}

#[test]
fn a_pool_whose_members_come_and_go_for_ever_has_an_end_of_states() {
    let road = |gap| {
        let explore = Explore::classic(Road::default()).input(
            "enter",
            When::every(Ticks(gap)..=Ticks(9)),
            |x| x.enter.send(()),
        );
        explore
            .always("in order", |road| !road.has_overtaken)
            .always("two at most", |road| road.cars.len() <= 2)
            .keep_going()
            .run()
            .unwrap()
    };
    road(5).assert_proved();
    // Only a tie lets the second car pass.
    assert_eq!(
        ["in order", "two at most"].map(|name| road(4).verdict_of(name)),
        [Verdict::Refuted, Verdict::Proved]
    );
}

#[test]
fn members_on_threads_make_their_choices_in_the_search() {
    coupled! {
        #[time(Ticks)]
        #[derive(Clone, Debug, Explorable)]
        struct Crew { #[threads] workers: Vec<Worker> }
    }
    let mut workers = vec![Worker { state: super::models::Shift::Paid, ..Worker::new(1.0) }; 40];
    workers[39].quits = 0.5;
    let findings = Explore::parallel(Crew { workers })
        .reachable("one stays", |crew| !crew.workers[39].is_gone() && crew.workers[0].is_gone());
    findings.run().unwrap().assert_proved();
}

coupled! {
    /// Two parts that go round between a machine and a belt.
    #[time(Ticks)]
    #[inputs(load: u8)]
    #[derive(Clone, Debug, Explorable)]
    struct Circuit { machine: Station<u8, Between, Fifo, Ticks>, belt: Delay<u8, Between, Ticks> }
    couplings { self.load -> machine.job; machine.out -> belt.job; belt.out -> machine.job; }
}

#[test]
fn a_closed_network_of_blocks_is_proved_without_its_statistics() {
    let circuit = || {
        let model = Circuit {
            machine: Station::new(1, Between::new(1..=3), stream()),
            belt: Delay::new(Between::new(2..=4), stream()),
        };
        Explore::classic(model)
            .input("load", When::every(Ticks(1)..=Ticks(2)).limit(2), |x| x.load.send(0))
            .state_limit(3000)
    };
    let waits = |ticks| {
        let explore = circuit().without_statistics();
        explore
            .responds(
                "served",
                |it| it.machine.waiting() > 0,
                |it| it.machine.waiting() == 0,
                Ticks(ticks),
            )
            .run()
            .unwrap()
            .verdict()
    };
    assert_eq!([waits(2), waits(3)], [Verdict::Refuted, Verdict::Proved]);
    let reading =
        circuit().without_statistics().always("few", |it| it.machine.waits().count() < 1000);
    assert!(reading.run().unwrap_err().to_string().starts_with("\"few\" reads a statistic"));
    assert_eq!(circuit().run().unwrap().verdict(), Verdict::Incomplete(Cutoff::States));
}

#[test]
fn the_statistics_of_blocks_are_state_unless_they_are_left_out() {
    coupled! {
        #[time(Ticks)]
        #[derive(Clone, Debug, Explorable)]
        struct Shop { door: Arrivals<Job, Between, devs_core::blocks::Generated, Ticks>, till: Station<Job, Between, Fifo, Ticks>, exit: Sink<Job, Ticks> }
        couplings { door.out -> till.job; till.out -> exit.job; }
    }
    let stays = |most| {
        let door = Arrivals::new(Between::new(1..=2), stream()).limit(3);
        let explore = Explore::classic(Shop {
            door,
            till: Station::new(1, Between::new(1..=3), stream()),
            exit: Sink::new(),
        });
        let explore = explore
            .always("quick", |it| it.exit.times().count() == 0 || it.exit.times().max() <= most);
        explore.time_to("all out", |it| it.exit.times().count() == 3).run().unwrap()
    };
    // The third comes at 3, and leaves at 1 + 3 + 3 + 3.
    assert_eq!([stays(6.0).verdict(), stays(7.0).verdict()], [Verdict::Refuted, Verdict::Proved]);
    assert_eq!(stays(7.0).time_to("all out"), Some(Ticks(4)..=Ticks(11)));
}

#[test]
fn a_block_that_draws_is_never_proved() {
    let verdict = |findings: devs_core::explore::Findings<f64>| findings.verdict();
    let random = Source::<Job, _>::new(Exp::new(1.0).unwrap(), stream()).limit(3);
    // Its first gap is drawn before the search begins.
    let bounded = Source::<Job, _>::new(Between::new(1..=2), stream()).limit(3);
    assert_eq!(
        verdict(Explore::classic(random).run().unwrap()),
        Verdict::Incomplete(Cutoff::Draws)
    );
    assert_eq!(
        verdict(Explore::classic(bounded).run().unwrap()),
        Verdict::Incomplete(Cutoff::Draws)
    );
    Explore::classic(Source::<Job, _>::new(Fixed(1.0), stream()).limit(3))
        .run()
        .unwrap()
        .assert_proved();
}

#[test]
fn every_model_and_container_of_the_library_can_be_searched() {
    fn model<M: ExplorableModel>() -> &'static str {
        M::info().name
    }
    fn part<V: Explorable>() {}
    part::<(EventList<u8, Ticks>, Migrant<Worker>, Level, Store<u8>, devs_core::fit::Fitted)>();
    let names = [
        model::<Queue<Job, Lifo>>(),
        model::<Dispatcher<Job, fn(&Job) -> f64>>(),
        model::<Router<Job, RoundRobin>>(),
        model::<Batcher<Job>>(),
        model::<Splitter<Job>>(),
        model::<Records<Job>>(),
        model::<Replay<Job>>(),
        model::<Outbox<u8>>(),
        model::<Processes<Workstation<Job, Between>>>(),
    ];
    assert_eq!(BTreeSet::from(names).len(), names.len());
}

/// Two diners, who each take a fork and then the other.
#[derive(Clone, Debug, Explorable)]
struct Table {
    forks: [Resource<Ticks>; 2],
    is_ordered: bool,
    random: Stream,
}

#[processes]
#[time(Ticks)]
impl Table {
    #[initial]
    async fn host(&mut self) {
        start(self.diner(0));
        start(self.diner(usize::from(!self.is_ordered)));
    }

    async fn diner(&mut self, first: usize) {
        loop {
            hold(self.random.choose(Ticks(1)..=Ticks(3))).await;
            seize(self.forks[first]).await;
            hold(Ticks(1)).await;
            seize(self.forks[1 - first]).await;
            hold(Ticks(2)).await;
            release(self.forks[0]);
            release(self.forks[1]);
        }
    }
}

#[test]
fn diners_deadlock_unless_they_take_their_forks_in_one_order() {
    let dinner = |is_ordered| {
        let table =
            Table { forks: [Resource::new(1), Resource::new(1)], is_ordered, random: stream() };
        Explore::classic(Processes::new(table))
            .no_deadlock()
            .without_statistics()
            .state_limit(5000)
            .run()
            .unwrap()
    };
    assert_eq!(dinner(false).counterexample().unwrap().end(), Ticks(2));
    dinner(true).assert_proved();
}

/// Jobs that come for ever, and wait, give up, pre-empt and are interrupted.
#[derive(Clone, Debug, Explorable)]
struct Garage {
    lift: Resource<Ticks>,
    shelf: Store<u8>,
    latest: Option<ProcessId>,
    /// What happened last.
    news: [u8; 3],
    /// Every choice so far. Where they are kept, no two runs meet in one state.
    choices: Option<Vec<i64>>,
    random: Stream,
}

#[processes]
#[time(Ticks)]
impl Garage {
    #[initial]
    async fn door(&mut self) {
        loop {
            let urgency = self.choose(0, 1);
            if let Some(latest) = self.latest.filter(|_| urgency == 0) {
                _ = interrupt(latest);
            }
            self.latest = Some(start(self.job(urgency)));
            hold(Ticks(self.choose(1, 2))).await;
        }
    }

    #[initial]
    async fn porter(&mut self) {
        loop {
            let part: u8 = get(self.shelf).await;
            hold(Ticks(3)).await;
            self.tell(6 + part);
        }
    }

    async fn job(&mut self, urgency: i64) {
        if seize(self.lift)
            .priority(urgency)
            .preempt()
            .if_preempted(Preemption::Resume)
            .within(Ticks(2))
            .await
            .is_err()
        {
            return self.tell(1);
        }
        let work = self.choose(1, 2);
        let is_done = hold(Ticks(work)).interruptible().await.is_ok();
        self.tell(2 + u8::from(is_done));
        let is_stored = put(self.shelf, urgency as u8).within(Ticks(1)).await.is_ok();
        self.tell(4 + u8::from(is_stored));
    }

    fn choose(&mut self, least: i64, most: i64) -> i64 {
        let chosen = self.random.choose(least..=most);
        self.choices.iter_mut().for_each(|choices| choices.push(chosen));
        chosen
    }

    fn tell(&mut self, news: u8) {
        self.news = [news, self.news[0], self.news[1]];
    }
}

#[test]
fn merging_the_states_of_processes_loses_nothing_that_an_unmerged_search_sees() {
    let search = |choices| {
        let garage = Garage {
            lift: Resource::new(1),
            shelf: Store::new(1),
            latest: None,
            news: [0; 3],
            choices,
            random: stream(),
        };
        let seen = Mutex::new(BTreeSet::new());
        let note = |it: &Processes<Garage>| {
            let queues = [
                it.lift.line().waiting(),
                it.shelf.putters().waiting(),
                it.shelf.len(),
                it.alive(),
            ];
            seen.lock().unwrap().insert((it.news, queues, it.ta()));
            true
        };
        let findings = Explore::classic(Processes::new(garage))
            .always("noted", note)
            .without_statistics()
            .step_limit(7)
            .run()
            .unwrap();
        assert_eq!(findings.verdict(), Verdict::Incomplete(Cutoff::Steps));
        (findings.states(), seen.into_inner().unwrap())
    };
    let (merged, seen) = search(None);
    let (unmerged, expected) = search(Some(Vec::new()));
    assert!(
        2 * merged < unmerged && expected.len() > 100,
        "{merged} of {unmerged} states, and {} sights",
        expected.len()
    );
    assert_eq!(seen, expected);
}

#[test]
fn a_blinker_in_a_cell_space_comes_round() {
    #[derive(Clone, Debug, Explorable)]
    struct Life;

    impl Rule<2, Ticks> for Life {
        type State = bool;

        fn next(&mut self, &alive: &bool, around: Neighbours<'_, bool>) -> Change<bool, Ticks> {
            let living = around.iter().filter(|&&alive| alive).count();
            Change::transport(living == 3 || alive && living == 2, Ticks(1))
        }
    }
    let space = Space::new(Grid::moore([3, 3]), |[_, y]| (Life, y == 1));
    let explore = Explore::parallel(space)
        .always("the middle lives", |space| *space[[1, 1]].state())
        .state_limit(100);
    explore.reachable("upright", |space| *space[[1, 0]].state()).run().unwrap().assert_proved();
}
