//! `#[threads]` changes nothing but where the work is done.

use std::thread::{self, ThreadId};

use devs_core::prelude::*;

use crate::support::{Relay, Sink, finished, trace_of, under_both};

/// Mixes what it hears into its value, in the order of hearing.
#[derive(Clone, Debug, PartialEq)]
struct Mixer {
    period: f64,
    value: u32,
    state: Mixing,
}

#[atomic(impl Mixer)]
#[inputs(input: u32)]
#[outputs(out: u32)]
#[derive(Clone, Debug, PartialEq)]
enum Mixing {
    #[ta(self.period)]
    #[output(out(self.value), out(7))]
    #[internal({ self.value += 1; if self.value == u32::MAX { self.period = -1.0 } On })]
    #[external(input(heard) => { self.value = (self.value * 31 + heard) % 65_521; if heard % 5 == 0 { On } else { continue } })]
    On,
}

macro_rules! crowd {
    ($name:ident $(, $threads:meta)?) => {
        coupled! {
            #[inputs(all: u32)]
            #[outputs(out: u32)]
            #[derive(Clone, Debug)]
            struct $name { $(#[$threads])? members: Vec<Mixer>, #[param] stride: usize }
            couplings {
                self.all -> members[..].input;
                members[i].out(v) -> members[(i + k * self.stride) % self.members.len()].input(v) for k in 1..3 if v < 70_000;
                members[_].out -> self.out;
            }
        }
    };
}

crowd!(Serial);
crowd!(Shared, threads);

fn mixers() -> Vec<Mixer> {
    let period = |i| if i % 50 == 0 { 0.3 } else { f64::from(1 + i % 3) };
    (0..300).map(|i| Mixer { period: period(i), value: i, state: Mixing::On }).collect()
}

#[test]
fn results_and_traces_are_those_of_one_thread() {
    macro_rules! outcome {
        ($crowd:ident, $formalism:expr) => {{
            let mut sent = Vec::new();
            let sim = Simulator::new($crowd { members: mixers(), stride: 70 }, $formalism);
            let mut sim = sim.unwrap().named("crowd");
            let trace = trace_of(Ok(sim.clone()), |sim| sim.run_until(1.0));
            sim.inject(|x| x.all.send(3)).unwrap();
            let mut sim =
                sim.observe(|now, _, y| sent.push((now, Vec::from_iter(y.out.iter().copied()))));
            sim.run_until(12.0).unwrap();
            (sim.into_model().members, sent, trace)
        }};
    }
    under_both!(|formalism| assert!(outcome!(Shared, formalism) == outcome!(Serial, formalism)));
}

#[test]
fn the_error_is_the_lowest_indexs() {
    let mut members = vec![Mixer { period: 1.0, value: 0, state: Mixing::On }; 300];
    for faulty in [290, 41, 160] {
        members[faulty].value = u32::MAX - 1;
    }
    coupled! {
        #[derive(Debug)]
        struct Apart { #[threads] members: Vec<Mixer> }
    }
    let error = Simulator::parallel(Apart { members }).unwrap().run().unwrap_err();
    assert!(error.to_string().starts_with("<apart.members[41]> at time 1: ta is -1"), "{error}");
}

#[test]
fn a_fault_in_an_earlier_arrow_comes_before_one_in_a_later_output() {
    coupled! {
        #[outputs(out: u32)]
        #[derive(Debug)]
        struct Inner { relays: Vec<Relay> }
        couplings { relays[0].out -> relays[1].input; relays[_].out -> self.out; }
    }
    coupled! {
        #[derive(Debug)]
        struct Outer { #[threads] inners: Vec<Inner>, none: Vec<Relay>, #[param] stray: usize }
        couplings { inners[i].out -> none[0].input if i == self.stray; }
    }
    let path = |stray| {
        let inner = |i| Inner { relays: vec![Relay::Holding(0); if i % 30 == 29 { 1 } else { 2 }] };
        let outer = Outer { inners: (0..100).map(inner).collect(), none: Vec::new(), stray };
        Simulator::parallel(outer).unwrap().run().unwrap_err().path().to_string()
    };
    assert_eq!([28, 30].map(path), ["outer", "outer.inners[29]"]);
}

#[test]
fn only_a_step_with_many_members_leaves_the_callers_thread() {
    #[atomic]
    #[outputs(place: ThreadId)]
    #[derive(Debug)]
    enum Witness {
        #[ta(_0)]
        #[output(place(thread::current().id()))]
        #[internal(Saw(thread::current().id()))]
        Waiting(f64),
        Saw(ThreadId),
    }
    coupled! {
        #[derive(Debug)]
        struct Court { #[threads] witnesses: [Witness; 100], clerk: Sink<ThreadId> }
        couplings { witnesses[_].place -> clerk.input; }
    }
    // Enough members for threads at time 2 lie in one group, and at time 3 in two.
    let time = |i| 1.0 + f64::from(i >= 15) + f64::from(i >= 31);
    let witnesses = std::array::from_fn(|i| Witness::Waiting(time(i)));
    let court = finished(Court { witnesses, clerk: Sink::default() }, devs_core::Parallel);
    let caller = thread::current().id();
    let outputs = court.clerk.messages();
    for (i, witness) in court.witnesses.iter().enumerate() {
        assert_eq!(outputs[i] == caller, i < 15);
        assert_eq!(matches!(witness, Witness::Saw(id) if *id == caller), i < 15);
    }
}

#[test]
fn threads_nest_in_a_recursive_model() {
    coupled! {
        #[outputs(out: u32)]
        #[derive(Debug)]
        struct Tree { relay: Relay, #[threads] children: Vec<Self> }
        couplings { relay.out -> self.out; children[_].out -> self.out; }
    }
    fn tree(height: u32) -> Tree {
        Tree {
            relay: Relay::Holding(height),
            children: (0..20 * height.min(1)).map(|_| tree(height - 1)).collect(),
        }
    }
    let mut sim = Simulator::parallel(tree(2)).unwrap();
    sim.run().unwrap();
    assert_eq!(sim.outputs().out.iter().sum::<u32>(), 3 + 20 * 2 + 400);
}
