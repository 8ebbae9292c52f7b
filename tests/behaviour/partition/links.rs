//! Arrows that take time, in a `Simulator`.

use devs_core::explore::{Explorable, Explore, Verdict};
use devs_core::prelude::*;
use devs_core::random::rand::RngExt;
use devs_core::random::{Stream, Streams};
use devs_core::{ErrorKind, Key, Link, Parallel, flatten};

use crate::support::{snapshot, trace_of, under_both};

coupled! {
    #[inputs(send: (f64, u32))]
    #[outputs(arrive: u32)]
    #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
    struct Pipe { wire: Link<u32> }
    couplings { self.send((delay, number)) -> self.arrive(number) via wire(delay); }
}

fn pipe(least: f64) -> Pipe {
    Pipe { wire: Link::new(least) }
}

#[test]
fn messages_arrive_in_the_order_of_their_times_and_then_of_their_sending() {
    type Law = fn(&mut Stream, f64) -> f64;
    let laws: [Law; 7] = [
        |stream, _| stream.random(),
        |stream, _| f64::from(stream.random_range(0..4)),
        |_, _| 5.0,
        |_, now| (now + 0.5).ceil() - now,
        |stream, _| 10_f64.powi(stream.random_range(-9..9)) * stream.random::<f64>(),
        |stream, _| if stream.random_ratio(1, 50) { 1e300 } else { 1e-3 * stream.random::<f64>() },
        |stream, now| stream.random::<f64>() / (1.0 + now * now),
    ];
    for (number, law) in laws.into_iter().enumerate() {
        let mut stream = Streams::new(1, 0).named(number);
        let [mut sent, mut arrived] = <[Vec<(f64, u32)>; 2]>::default();
        let mut sim = Simulator::parallel(pipe(0.0))
            .unwrap()
            .observe(|now, _, y| arrived.extend(y.arrive.iter().map(|&number| (now, number))));
        for round in 0..400 {
            // The link swells and drains several times.
            let count = if round % 100 < 10 {
                stream.random_range(0..300)
            } else {
                stream.random_range(0..4)
            };
            let now = sim.now();
            let delays = Vec::from_iter((0..count).map(|_| law(&mut stream, now)));
            let first = sent.len() as u32;
            sent.extend(delays.iter().map(|delay| now + delay).zip(first..));
            sim.inject(|x| x.send.extend(delays.into_iter().zip(first..))).unwrap();
            sim.run_until(now + 0.1 * stream.random::<f64>()).unwrap();
            let now = sim.now();
            assert_eq!(
                sim.model().wire.in_flight().len(),
                sent.iter().filter(|(time, _)| *time > now).count()
            );
        }
        sim.run().unwrap();
        drop(sim);
        sent.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(arrived == sent, "law {number}");
    }
}

#[atomic]
#[time(Ticks)]
#[inputs(hear: char)]
#[outputs(say: char)]
#[derive(Clone, Debug, Explorable)]
enum Talker {
    #[ta(_0)]
    #[output(say(*letter) for letter in _1)]
    #[internal(Listening(Vec::new()))]
    Saying(Ticks, Vec<char>),
    #[external(hear[bag] => { _0.push((clock.now().0, bag.collect())); continue })]
    Listening(Vec<(i64, String)>),
}

fn saying(time: i64, text: &str) -> Talker {
    Talker::Saying(Ticks(time), text.chars().collect())
}

fn heard(talker: &Talker) -> Vec<(i64, &str)> {
    let Talker::Listening(heard) = talker else { panic!("it has yet to speak") };
    heard.iter().map(|(time, text)| (*time, text.as_str())).collect()
}

coupled! {
    #[time(Ticks)]
    #[inputs(say: char)]
    #[derive(Clone, Debug)]
    struct Room { first: Talker, many: Vec<Talker>, wire: Link<char, Ticks> }
    couplings {
        self.say -> many[..].hear via wire(10);
        many[i].say -> many[..].hear via wire(Ticks(7 + i as i64));
        first.say -> many[1].hear via wire;
    }
}

fn room() -> Room {
    Room {
        first: saying(5, "ab"),
        many: vec![saying(3, "cd"), saying(2, "e")],
        wire: Link::new(Ticks(5)),
    }
}

#[test]
fn a_bag_goes_by_sender_whoever_sent_first_and_a_member_can_reach_itself() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(room(), formalism).unwrap();
        sim.inject(|x| x.say.send('f')).unwrap();
        sim.run_until(Ticks(9)).unwrap();
        let in_flight = Vec::from_iter(sim.model().wire.in_flight().take(2));
        assert_eq!(in_flight, [(Ticks(10), 0, &'c'), (Ticks(10), 0, &'d')]);
        sim.run().unwrap();
        assert_eq!(heard(&sim.model().many[0]), [(10, "cdef")]);
        assert_eq!(heard(&sim.model().many[1]), [(10, "abcdef")]);
    });
}

#[test]
fn a_link_is_traced_and_drawn() {
    let room = Room { many: vec![saying(3, "c"), saying(2, "")], ..room() };
    snapshot!("link_trace", trace_of(Simulator::parallel(room), |sim| sim.run()));
    snapshot!("link_diagram", devs_core::diagram::Diagram::of(Room::info()).mermaid());
}

#[test]
fn messages_in_flight_are_cloned_flattened_and_saved() {
    fn rest<M: Model<Time = f64, Outputs = <Pipe as Model>::Outputs>>(
        sim: Simulator<M>,
    ) -> Vec<(f64, u32)> {
        let mut arrived = Vec::new();
        sim.observe(|now, _, y| arrived.extend(y.arrive.iter().map(|&number| (now, number))))
            .run()
            .unwrap();
        arrived
    }
    let expected = [(1.0, 2), (2.5, 1), (2.5, 3)];
    let sends = [(2.5, 1), (1.0, 2), (2.5, 3)];
    let mut sim = Simulator::parallel(pipe(1.0)).unwrap();
    sim.inject(|x| x.send.extend(sends)).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    sim.save(&file).unwrap();
    assert_eq!(rest(Simulator::<Pipe>::restore(&file, Parallel).unwrap()), expected);
    assert_eq!(rest(sim.clone()), expected);

    // In a new run each message keeps the time that it had left.
    sim.run_until(1.0).unwrap();
    assert_eq!(rest(Simulator::parallel(sim.into_model()).unwrap()), [(1.5, 1), (1.5, 3)]);

    let mut flat = Simulator::parallel(flatten(pipe(1.0), Parallel).unwrap()).unwrap();
    flat.inject(|x| x.send.extend(sends)).unwrap();
    assert_eq!(rest(flat), expected);
}

#[test]
fn a_search_ends_although_messages_go_round_for_ever() {
    #[atomic]
    #[time(Ticks)]
    #[inputs(ball: ())]
    #[outputs(ball: ())]
    #[derive(Clone, Debug, Explorable)]
    enum Player {
        #[ta(1)]
        #[output(ball(()))]
        #[internal(Waiting)]
        Holding,
        #[external(ball => Holding)]
        Waiting,
    }
    coupled! {
        #[time(Ticks)]
        #[derive(Clone, Debug, Explorable)]
        struct Wall { player: Player, air: Link<(), Ticks> }
        couplings { player.ball -> player.ball via air; }
    }
    let findings = Explore::classic(Wall { player: Player::Holding, air: Link::new(Ticks(3)) })
        .always("one ball", |wall| {
            wall.air.in_flight().len() + usize::from(matches!(wall.player, Player::Holding)) == 1
        })
        .run()
        .unwrap();
    assert_eq!((findings.verdict(), findings.states()), (Verdict::Proved, 2));
}

#[test]
fn a_message_to_a_member_that_has_left_its_pool_is_dropped() {
    coupled! {
        #[time(Ticks)]
        #[inputs(say: char, dismiss: Key)]
        #[derive(Debug)]
        struct Club { members: Pool<Talker>, post: Link<char, Ticks, Key> }
        couplings { self.say -> members[..].hear via post; }
        structure { self.dismiss(key) => self.members.remove(key); }
    }
    let mut members = Pool::new();
    let [leaver, stayer] = [(); 2].map(|()| members.insert(Talker::Listening(Vec::new())));
    let mut sim = Simulator::parallel(Club { members, post: Link::new(Ticks(2)) }).unwrap();
    sim.inject(|x| x.say.send('a')).unwrap();
    sim.inject(|x| x.dismiss.send(leaver)).unwrap();
    sim.run().unwrap();
    assert_eq!(heard(&sim.model().members[stayer]), [(2, "a")]);
}

#[test]
fn a_delay_that_the_link_does_not_allow_names_the_link() {
    for (least, now, delay, reason) in [
        (1.0, 0.0, 0.5, "a delay of 0.5, which is below the link's least delay of 1"),
        (0.0, 5.0, -1.0, "a delay of -1, but a delay is finite and not negative"),
        (0.0, 0.0, f64::NAN, "a delay of NaN, but a delay is finite"),
        (1.0, 0.0, f64::INFINITY, "a delay of inf, but a delay is finite"),
        (1.0, 1e308, 1e308, "past the largest finite time"),
        (1.0, 1e20, 1.0, "too small to move an `f64` clock"),
    ] {
        let mut sim = Simulator::parallel(pipe(least)).unwrap();
        sim.run_until(now).unwrap();
        let error = sim.inject(|x| x.send.send((delay, 0))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidDelay);
        assert!(
            error.to_string().contains("on the link `wire`") && error.to_string().contains(reason),
            "{error}"
        );
    }
}

#[test]
fn a_wrong_delay_is_blamed_on_its_sender() {
    let mut sim = Simulator::parallel(Room { wire: Link::new(Ticks(8)), ..room() }).unwrap();
    assert_eq!(sim.run().unwrap_err().path().to_string(), "room.many[0]");
}

#[test]
#[should_panic = "the least delay of a link is finite and not negative, and not -1"]
fn a_link_with_no_least_delay_is_refused_at_once() {
    pipe(-1.0);
}
