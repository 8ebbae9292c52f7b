//! Pools, and the `structure` block that changes them.

mod keys;
mod migration;
mod outbox;
mod traces;

use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::{ErrorKind, Key, Parallel, flatten};
use devs_examples::road::Road;

use crate::support::{Relay, Shot, Sink, Ticker, finished, shot, ticker, under_both};

coupled! {
    /// Tickers that are made, removed and called from outside.
    #[inputs(admit: f64, evict: Key, call: Key, call_all: ())]
    #[derive(Clone, Debug, Default)]
    pub(crate) struct Club { members: Pool<Ticker>, log: Sink<u64> }
    couplings {
        self.call(k) -> members[k].input(0);
        self.call_all(_) -> members[..].input(0);
        members[k].out(_) -> log.input(k.number());
    }
    structure {
        self.evict(k) => self.members.remove(k);
        self.admit(period) => self.members.insert(ticker(period));
    }
}

fn club(periods: &[f64]) -> (Club, Vec<Key>) {
    let members = Pool::from_iter(periods.iter().map(|&period| ticker(period)));
    let keys = members.keys().collect();
    (Club { members, log: Sink::default() }, keys)
}

#[test]
fn a_new_member_starts_at_the_current_time() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(Club::default(), formalism).unwrap();
        sim.run_until(10.0).unwrap();
        sim.inject(|x| x.admit.extend([3.0, 4.0])).unwrap();
        sim.run_until(16.0).unwrap();
        assert_eq!(sim.model().log.bags, [(13.0, vec![0]), (14.0, vec![1]), (16.0, vec![0])]);
    });
}

#[test]
fn deadlines_survive_the_growth_of_a_pool() {
    let mut sim = Simulator::parallel(Club::default()).unwrap();
    for time in 0..300 {
        sim.run_until(time.into()).unwrap();
        sim.inject(|x| x.admit.send(1000.0)).unwrap();
    }
    sim.run_until(1299.0).unwrap();
    let expected = Vec::from_iter((0..300).map(|number| (1000.0 + number as f64, vec![number])));
    assert_eq!(sim.model().log.bags, expected);
}

#[test]
fn a_stale_key_is_an_error_and_never_reaches_the_next_owner_of_its_place() {
    under_both!(|formalism| {
        let (model, keys) = club(&[5.0]);
        let mut sim = Simulator::new(model, formalism).unwrap();
        sim.inject(|x| {
            x.admit.send(7.0);
            x.evict.send(keys[0]);
        })
        .unwrap();
        // To remove it again does no harm to the newcomer.
        sim.inject(|x| x.evict.send(keys[0])).unwrap();
        sim.inject(|x| x.call_all.send(())).unwrap();
        let error = sim.inject(|x| x.call.send(keys[0])).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::StaleKey);
        assert!(
            error.to_string().contains("leads to `members[0]`, which has been removed"),
            "{error}"
        );
        let members = sim.model().members.iter().map(|(key, member)| (key.number(), member.heard));
        assert_eq!(Vec::from_iter(members), [(1, 1)]);
    });
}

#[test]
fn a_stale_key_is_named_by_its_number() {
    let (model, keys) = club(&[5.0; 3]);
    let mut sim = Simulator::parallel(model).unwrap();
    sim.inject(|x| x.evict.send(keys[2])).unwrap();
    let error = sim.inject(|x| x.call.send(keys[2])).unwrap_err();
    assert!(error.to_string().contains("leads to `members[2]`"), "{error}");
}

#[test]
fn nothing_inside_a_removed_member_fires_even_if_it_was_due() {
    coupled! {
        #[outputs(out: u32)]
        #[derive(Debug)]
        struct Nest { shots: Vec<Shot> }
        couplings { shots[_].out -> self.out; }
    }
    coupled! {
        #[derive(Debug)]
        struct Tree { axe: Shot<Key>, nests: Pool<Nest>, ground: Sink }
        couplings { nests[_].out -> ground.input; }
        structure { axe.out(k) => self.nests.remove(k); }
    }
    let tree = || {
        let mut nests = Pool::new();
        let felled = nests.insert(Nest { shots: vec![shot(2.0, [1]), shot(3.0, [2])] });
        nests.insert(Nest { shots: vec![shot(2.0, [3])] });
        Tree { axe: shot(2.0, [felled]), nests, ground: Sink::default() }
    };
    assert_eq!(finished(tree(), devs_core::Classic).ground.messages(), [3]);
    // Here it acts in the very step whose end removes it.
    assert_eq!(finished(tree(), Parallel).ground.messages(), [1, 3]);
}

#[test]
fn a_member_that_a_step_has_made_due_and_then_removes_does_not_fire() {
    #[atomic]
    #[inputs(input: ())]
    #[outputs(out: u32)]
    #[derive(Debug)]
    enum Echo {
        #[external(input => Answering)]
        Quiet,
        #[ta(0)]
        #[output(out(1))]
        #[internal(Quiet)]
        Answering,
    }
    coupled! {
        #[derive(Debug)]
        struct Cave { voice: Shot<Key>, echoes: Pool<Echo>, ear: Sink }
        couplings { voice.out(_) -> echoes[..].input(()); echoes[_].out -> ear.input; }
        structure { voice.out(k) => self.echoes.remove(k); }
    }
    under_both!(|formalism| {
        let echoes = Pool::from_iter([Echo::Quiet, Echo::Quiet]);
        let cave = Cave {
            voice: shot(1.0, Vec::from_iter(echoes.keys().take(1))),
            echoes,
            ear: Sink::default(),
        };
        assert_eq!(finished(cave, formalism).ear.messages(), [1]);
    });
}

#[test]
fn a_changed_parameter_rewires_from_the_next_step_on() {
    coupled! {
        #[derive(Debug)]
        struct Points { control: Shot<usize>, trains: Ticker, tracks: [Sink; 2], #[param] route: usize }
        couplings { trains.out -> tracks[self.route].input; }
        structure { control.out(route) => self.route = route; }
    }
    let points = Points {
        control: shot(2.0, [1]),
        trains: ticker(1.0),
        tracks: Default::default(),
        route: 0,
    };
    let mut sim = Simulator::parallel(points).unwrap();
    sim.run_until(4.0).unwrap();
    assert_eq!(sim.into_model().tracks.map(|track| track.messages()), [[0, 1], [2, 3]]);
}

#[test]
fn statements_take_patterns_clauses_and_blocks_in_the_order_written() {
    coupled! {
        #[derive(Debug)]
        struct Hatchery { eggs: Shot<Option<u32>>, chicks: Pool<Relay>, #[param] seen: Vec<usize> }
        structure {
            eggs.out(None) => { self.seen.push(self.chicks.len()); }
            eggs.out(Some(count)) for _ in 0..count if self.chicks.len() < 4 => self.chicks.insert(Relay::Empty);
            eggs.out => self.seen.push(self.chicks.len());
        }
    }
    let model =
        Hatchery { eggs: shot(1.0, [Some(3), None, Some(3)]), chicks: Pool::new(), seen: vec![] };
    assert_eq!(finished(model, Parallel).seen, [0, 4, 4, 4]);
}

#[test]
fn select_names_members_by_their_keys() {
    coupled! {
        #[derive(Debug)]
        struct YoungestFirst { shots: Pool<Shot>, log: Sink }
        couplings { shots[_].out -> log.input; }
        select(|imminent| imminent.iter().max().unwrap())
    }
    let mut shots = Pool::from_iter([0, 1, 2].map(|number| shot(1.0, [number])));
    let oldest = shots.keys().next().unwrap();
    shots.remove(oldest);
    shots.insert(shot(1.0, [3]));
    assert_eq!(
        finished(YoungestFirst { shots, log: Sink::default() }, devs_core::Classic).log.messages(),
        [3, 2, 1]
    );
}

#[test]
fn a_fault_in_a_new_member_names_it() {
    let mut sim = Simulator::parallel(club(&[1.0, 1.0]).0).unwrap();
    sim.run_until(0.5).unwrap();
    let error = sim.inject(|x| x.admit.send(-1.0)).unwrap_err();
    assert!(error.to_string().starts_with("<club.members[2]> at time 0.5: ta is -1"), "{error}");
}

#[test]
fn an_edit_may_change_a_member_but_not_the_membership() {
    let changes: [fn(&mut Pool<Ticker>, Key); 3] = [
        |pool, key| _ = pool.remove(key),
        |pool, _| _ = pool.insert(ticker(1.0)),
        |pool, _| *pool = Pool::new(),
    ];
    for change in changes {
        let (model, keys) = club(&[1.0]);
        let mut sim = Simulator::parallel(model).unwrap();
        sim.edit(|club| club.members[keys[0]].period = 2.0).unwrap();
        let error = sim.edit(|club| change(&mut club.members, keys[0])).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::ShapeChanged);
        assert!(error.to_string().contains("only a `structure` block may"), "{error}");
    }
}

#[test]
fn the_zero_delay_limit_grows_with_a_pool() {
    coupled! {
        #[derive(Debug)]
        struct Crowd { door: Shot, people: Pool<Shot> }
        structure { door.out(count) for _ in 0..count => self.people.insert(shot(1.0, [])); }
    }
    let crowd =
        finished(Crowd { door: shot(1.0, [101_000]), people: Pool::new() }, devs_core::Classic);
    assert!(
        crowd.people.len() == 101_000
            && crowd.people.iter().all(|(_, shot)| matches!(shot, Shot::Spent))
    );
}

#[test]
fn arrivals_and_departures_allocate_nothing_after_the_high_water_mark() {
    #[atomic]
    #[outputs(leave: ())]
    #[derive(Debug)]
    enum Visitor {
        #[ta(1000)]
        #[output(leave(()))]
        #[internal(Gone)]
        Staying,
        Gone,
    }
    coupled! {
        #[derive(Debug)]
        struct Museum { door: Ticker, visitors: Pool<Visitor> }
        structure {
            door.out => self.visitors.insert(Visitor::Staying);
            visitors[k].leave => self.visitors.remove(k);
        }
    }
    let arrivals = std::env::var("ARRIVALS").map_or(50_000_u32, |count| count.parse().unwrap());
    under_both!(|formalism| {
        let mut sim =
            Simulator::new(Museum { door: ticker(1.0), visitors: Pool::new() }, formalism).unwrap();
        sim.run_until(1001.0).unwrap();
        assert_eq!(
            allocation_counter::measure(|| sim.run_until(arrivals.into()).unwrap()).count_total,
            0
        );
        assert_eq!((sim.model().door.fired, sim.model().visitors.len()), (arrivals, 1000));
    });
}

#[test]
fn the_road_loses_no_car_and_is_the_same_flattened() {
    let road = || Road::new(&Streams::new(1, 0));
    let mut sim = Simulator::parallel(road()).unwrap();
    let mut flat = Simulator::classic(flatten(road(), Parallel).unwrap()).unwrap();
    sim.run_until(5000.0).unwrap();
    flat.run_until(5000.0).unwrap();
    let Road { gate, cars, exit, .. } = sim.model();
    assert_eq!(gate.sent(), exit.times().count() + cars.len() as u64);
    // The fastest get away, and someone a little slower has had a ticket.
    assert!((exit.times().min() - 1000.0 / 32.0).abs() < 1e-9 && exit.times().max() > 150.0);
    assert_eq!(format!("{:?}", flat.model()), format!("{:?}", sim.model()));
}

#[test]
fn a_flattened_newcomer_reads_the_clock_of_the_run() {
    coupled! {
        #[derive(Debug)]
        struct Late { bell: Shot, sinks: Pool<devs_core::Flat<Sink, Parallel>>, caller: Shot }
        couplings { caller.out -> sinks[..].input; }
        structure { bell.out => self.sinks.insert(flatten(Sink::default(), Parallel).unwrap()); }
    }
    let late = finished(
        Late { bell: shot(5.0, [0]), sinks: Pool::new(), caller: shot(7.0, [1]) },
        Parallel,
    );
    assert_eq!(late.sinks.iter().next().unwrap().1.inner().bags, [(7.0, vec![1])]);
}

#[test]
fn a_block_that_joins_a_pool_knows_when() {
    use devs_core::blocks::{Replay, Station};
    use devs_core::random::Fixed;

    coupled! {
        #[derive(Debug)]
        struct Branch { opening: Shot, orders: Pool<Replay<u32>>, tills: Pool<Station<u32, Fixed>>, log: Sink }
        couplings { orders[_].out -> tills[..].job; orders[_].out -> log.input; }
        structure {
            opening.out(first) => self.orders.insert(Replay::new([(first.into(), 1), (120.0, 2)]));
            opening.out => self.tills.insert(Station::new(1, Fixed(20.0), Streams::new(1, 0).named("till")));
        }
    }
    let branch = |first| Branch {
        opening: shot(100.0, [first]),
        orders: Pool::new(),
        tills: Pool::new(),
        log: Sink::default(),
    };
    let closed = finished(branch(110), Parallel);
    assert_eq!(closed.log.bags, [(110.0, vec![1]), (120.0, vec![2])]);
    let (_, till) = closed.tills.iter().next().unwrap();
    assert_eq!((till.utilization(150.0), till.length().mean(150.0)), (0.8, 0.2));
    let too_late = Simulator::parallel(branch(90)).unwrap().run().unwrap_err();
    assert_eq!(too_late.kind(), ErrorKind::InvalidTimeAdvance);
}

#[test]
fn retain_removes_many() {
    coupled! {
        #[derive(Debug)]
        struct Purge { order: Shot, shots: Pool<Shot>, log: Sink }
        couplings { shots[_].out -> log.input; }
        structure { order.out => self.shots.retain(|key| key.number() % 2 == 0); }
    }
    let purge = Purge {
        order: shot(1.0, [0]),
        shots: (0..5).map(|number| shot(2.0, [number])).collect(),
        log: Sink::default(),
    };
    assert_eq!(finished(purge, Parallel).log.messages(), [0, 2, 4]);
}
