//! The meaning of each kind of rule.

use std::collections::VecDeque;
use std::fmt::Debug;

use devs_core::prelude::*;

/// The state after a bag that arrives at `now`, and the time of the next event.
fn after<M: Model<Time = f64>>(model: M, now: f64, send: impl FnOnce(&mut M::Inputs)) -> (M, f64) {
    let mut sim = Simulator::parallel(model).unwrap();
    sim.run_before(now).unwrap();
    sim.inject(send).unwrap();
    let next = sim.next_time();
    (sim.into_model(), next)
}

#[derive(Debug)]
struct Server<J> {
    waiting: VecDeque<J>,
    state: Phase<J>,
}

#[atomic(impl<J: Clone + Debug> Server<J>)]
#[inputs(job: J)]
#[outputs(done: J)]
#[derive(Debug)]
enum Phase<J> {
    #[initial]
    #[external(job(job) => Busy { job })]
    Idle,
    #[ta(2)]
    #[output(done(job.clone()))]
    #[internal(self.waiting.pop_front().map_or(Idle, |job| Busy { job }))]
    #[external(job(next) => { self.waiting.push_back(next); continue })]
    Busy { job: J },
}

#[test]
fn a_bag_is_folded_message_by_message() {
    let mut done = Vec::new();
    let server = Server { waiting: VecDeque::new(), state: Phase::default() };
    let sim = Simulator::classic(server).unwrap();
    let mut sim = sim.observe(|now, _, y| done.extend(y.done.iter().map(|&job| (now, job))));
    sim.inject(|x| x.job.extend(['a', 'b'])).unwrap();
    sim.run_before(1.0).unwrap();
    sim.inject(|x| x.job.send('c')).unwrap();
    sim.run().unwrap();
    drop(sim);
    assert_eq!(done, [(2.0, 'a'), (4.0, 'b'), (6.0, 'c')]);
}

#[test]
fn ports_go_in_declaration_order_and_the_first_matching_rule_wins() {
    #[derive(Debug, Default)]
    struct Log {
        lines: Vec<&'static str>,
        state: Only,
    }
    #[atomic(impl Log)]
    #[inputs(first: u32, second: u32)]
    #[external(first(_) => { self.lines.push("any state"); continue })]
    #[derive(Debug)]
    enum Only {
        #[initial]
        #[external(second(_) => { self.lines.push("second"); continue })]
        #[external(first(n) if n > 5 => { self.lines.push("guarded"); continue })]
        #[external(first(1 | 9) => { self.lines.push("pattern"); continue })]
        State,
    }
    let (log, _) = after(Log::default(), 0.0, |x| {
        x.second.send(0);
        x.first.extend([9, 1, 2]);
    });
    assert_eq!(log.lines, ["guarded", "pattern", "any state", "second"]);
}

#[derive(Clone, Copy, Debug)]
enum Do {
    Restart(f64),
    Continue,
    Nothing,
}

/// Notes `(elapsed, remaining)` at each matched message and at δint.
#[derive(Debug)]
struct Probe {
    seen: Vec<(f64, f64)>,
    state: Probing,
}

#[atomic(impl Probe)]
#[inputs(order: Do)]
#[derive(Debug)]
enum Probing {
    #[ta(delay)]
    #[internal({ self.note(clock); For { delay: 100.0 } })]
    #[external(order(Do::Restart(next)) => { self.note(clock); For { delay: next } })]
    #[external(order(Do::Continue) => { *delay = -1.0; self.note(clock); continue })]
    For { delay: f64 },
}

impl Probe {
    fn new() -> Self {
        Self { seen: Vec::new(), state: Probing::For { delay: 10.0 } }
    }

    fn note(&mut self, clock: Clock) {
        self.seen.push((clock.elapsed(), clock.remaining()));
    }
}

fn probe(now: f64, orders: &[Do]) -> (Vec<(f64, f64)>, f64) {
    let (probe, next) = after(Probe::new(), now, |x| x.order.extend(orders.iter().copied()));
    (probe.seen, next)
}

#[test]
fn a_state_restarts_the_timer_for_the_rest_of_the_bag() {
    let seen = vec![(4.0, 6.0), (0.0, 3.0)];
    assert_eq!(probe(4.0, &[Do::Restart(3.0), Do::Restart(1.0)]), (seen.clone(), 5.0));
    assert_eq!(probe(4.0, &[Do::Restart(3.0), Do::Continue]), (seen, 7.0));
}

#[test]
fn continue_keeps_the_deadline_and_restarts_elapsed() {
    assert_eq!(probe(4.0, &[Do::Continue; 2]), (vec![(4.0, 6.0), (0.0, 6.0)], 10.0));
}

#[test]
fn only_an_unmatched_message_leaves_elapsed_alone() {
    for (order, elapsed) in [(Do::Nothing, 10.0), (Do::Continue, 6.0)] {
        let mut sim = Simulator::classic(Probe::new()).unwrap();
        sim.run_before(4.0).unwrap();
        sim.inject(|x| x.order.send(order)).unwrap();
        assert_eq!(sim.step().unwrap(), Some(10.0));
        assert_eq!(sim.model().seen.last(), Some(&(elapsed, 0.0)));
    }
}

#[test]
fn the_default_confluent_is_internal_then_external_at_zero() {
    assert_eq!(probe(10.0, &[Do::Continue]), (vec![(10.0, 0.0), (0.0, 100.0)], 110.0));
    assert_eq!(probe(10.0, &[Do::Nothing]), (vec![(10.0, 0.0)], 110.0));
}

#[test]
fn external_first_takes_internal_only_if_the_deadline_stayed() {
    #[atomic]
    #[inputs(order: Do)]
    #[confluent(external_first)]
    #[derive(Debug, PartialEq)]
    enum Race {
        #[ta(5)]
        #[internal(TimedOut { elapsed: clock.elapsed() })]
        #[external(order(Do::Restart(_)) => Answered, order(Do::Continue) => continue)]
        Waiting,
        Answered,
        TimedOut {
            elapsed: f64,
        },
    }
    let race = |order| after(Race::Waiting, 5.0, |x| x.order.send(order)).0;
    assert_eq!(race(Do::Restart(0.0)), Race::Answered);
    assert_eq!(race(Do::Continue), Race::TimedOut { elapsed: 0.0 });
    assert_eq!(race(Do::Nothing), Race::TimedOut { elapsed: 5.0 });
}

#[test]
fn confluent_can_be_the_modellers_function() {
    #[atomic]
    #[inputs(order: Do)]
    #[confluent(with = Self::tie)]
    #[derive(Debug, PartialEq)]
    enum Own {
        #[ta(5)]
        #[internal(Waiting)]
        Waiting,
        #[ta(1)]
        #[internal(Waiting)]
        Tied(usize),
    }
    impl Own {
        fn tie(&mut self, x: &mut OwnInputs, _: Clock) -> Deadline {
            *self = Self::Tied(x.order.len());
            Deadline::Keep
        }
    }
    assert_eq!(after(Own::Waiting, 5.0, |x| x.order.extend([Do::Nothing; 2])), (Own::Tied(2), 6.0));
}

#[test]
fn a_rule_can_take_the_whole_bag_or_what_is_left_of_it() {
    #[atomic]
    #[inputs(word: String)]
    #[derive(Debug, PartialEq)]
    enum Batch {
        #[external(word(word) if word == "go" => Open)]
        Closed,
        #[external(word[bag] if bag.len() > 1 => Full { words: bag.collect() })]
        Open,
        Full {
            words: Vec<String>,
        },
    }
    let batch = |from: Batch, text: &str| {
        after(from, 0.0, |x| x.word.extend(text.split(' ').map(String::from))).0
    };
    let full = Batch::Full { words: vec!["a".to_owned(), "b".to_owned()] };
    assert_eq!(batch(Batch::Open, "a b"), full);
    assert_eq!(batch(Batch::Closed, "x go a b"), full);
    assert_eq!(batch(Batch::Open, "a"), Batch::Open);
}

#[test]
fn move_takes_the_fields_and_frees_self() {
    /// Not `Clone`, so that only a move compiles.
    #[derive(Debug, PartialEq)]
    struct Token(u32);
    #[derive(Debug)]
    struct Keeper {
        kept: Vec<Token>,
        state: Holding,
    }
    impl Keeper {
        fn keep(&mut self, token: Token) -> Holding {
            self.kept.push(token);
            Holding::Empty
        }
    }
    #[atomic(impl Keeper)]
    #[inputs(swap: u32)]
    #[derive(Debug)]
    enum Holding {
        Empty,
        #[ta(1)]
        #[internal(move self.keep(token))]
        #[external(swap(new) => move { self.keep(token); One { token: Token(new) } })]
        One {
            token: Token,
        },
    }
    let keeper = Keeper { kept: Vec::new(), state: Holding::One { token: Token(1) } };
    let (keeper, _) = after(keeper, 0.5, |x| x.swap.send(2));
    assert_eq!(crate::support::finished(keeper, devs_core::Classic).kept, [Token(1), Token(2)]);
}

#[test]
fn output_clauses_nest_from_left_to_right() {
    #[atomic]
    #[outputs(even: u32, first: u32, time: f64)]
    #[derive(Debug)]
    enum Sender {
        #[ta(1.5)]
        #[output(even(*n) for n in held if n % 2 == 0)]
        #[output(first(*n) if let Some(n) = held.first(), time(clock.now()))]
        #[internal(Holding { held: Vec::new() })]
        Holding { held: Vec<u32> },
    }
    let mut sim = Simulator::classic(Sender::Holding { held: vec![1, 2, 3, 4] }).unwrap();
    let sent = [(); 2].map(|()| sim.step().map(|_| format!("{:?}", sim.outputs())).unwrap());
    assert_eq!(sent[0], "SenderOutputs { even: [2, 4], first: [1], time: [1.5] }");
    assert_eq!(sent[1], "SenderOutputs { even: [], first: [], time: [3.0] }");
}

#[test]
fn the_modellers_own_loops_keep_their_continue_and_break() {
    #[atomic]
    #[inputs(limit: u32)]
    #[derive(Debug, PartialEq)]
    enum Odd {
        #[external(limit(limit) => {
            for n in 0.. {
                if n > limit { break }
                if n % 2 == 0 { continue }
                *sum += n;
            }
            if *sum > 100 { Overflowed } else { continue }
        })]
        Summing {
            sum: u32,
        },
        Overflowed,
    }
    let odd = |limit| after(Odd::Summing { sum: 0 }, 0.0, |x| x.limit.send(limit)).0;
    assert_eq!([odd(5), odd(50)], [Odd::Summing { sum: 9 }, Odd::Overflowed]);
}

#[test]
fn a_field_that_was_moved_out_can_be_changed() {
    #[atomic]
    #[inputs(item: u32, fuse: ())]
    #[derive(Debug, PartialEq)]
    enum Stack {
        #[external(fuse => panic!("never sent"))]
        Empty,
        #[external(item(top) => move { items.push(top); Holding { items } })]
        Holding { items: Vec<u32> },
    }
    let (stack, _) = after(Stack::Holding { items: vec![1] }, 0.0, |x| x.item.extend([2, 3]));
    assert_eq!(stack, Stack::Holding { items: vec![1, 2, 3] });
}
