//! Closure under coupling. `oracle` checks it on random networks.

use devs_core::prelude::*;
use devs_core::testing::Trial;
use devs_core::{Classic, ErrorKind, Flat, Parallel, flatten};
use devs_examples::traffic::Signal;
use devs_examples::traffic::classic::{Light, System, SystemOutputs};

use crate::support::{Relay, Ring, Shot, Sink, Ticker, chain, ring, shot, ticker, trace_of};

fn at_deadline(model: &impl Atomic<Time = f64>) -> Clock {
    Clock::new(0.0, model.ta(), 0.0)
}

#[test]
fn the_functions_can_be_called_directly() {
    // The light is 0 into 57, and the policeman 280 into 300.
    let mut flat = flatten(System::default(), Classic).unwrap();
    assert_eq!((flat.initial_elapsed(), flat.ta()), (0.0, 20.0));
    flat.internal(at_deadline(&flat));
    assert_eq!((&flat.inner().light, flat.ta()), (&Light::GoingManual, 0.0));
    for _ in 0..2 {
        let mut y = SystemOutputs::new();
        flat.output(&mut y, at_deadline(&flat));
        assert!(y.signal.drain().eq([Signal::TurnOff]));
    }
    flat.internal(at_deadline(&flat));
    assert_eq!((flat.ta(), flat.into_inner().light), (3600.0, Light::Manual));
}

coupled! {
    #[inputs(input: u32)]
    #[outputs(out: u32)]
    #[derive(Clone, Debug)]
    struct Pair { first: Relay, second: Relay }
    couplings { self.input -> first.input; first.out -> second.input; second.out -> self.out; }
}

fn holding() -> Pair {
    Pair { first: Relay::Holding(1), second: Relay::Empty }
}

fn input(value: u32) -> PairInputs {
    let mut x = PairInputs::new();
    x.input.send(value);
    x
}

#[test]
fn output_leaves_no_message_behind() {
    let mut flat = flatten(holding(), Parallel).unwrap();
    flat.output(&mut PairOutputs::new(), at_deadline(&flat));
    // At the deadline δext wins, so what λ sent to `second` must not arrive.
    assert_eq!(flat.external(&mut input(5), at_deadline(&flat)), Deadline::Restart);
    assert_eq!([&flat.inner().first, &flat.inner().second], [&Relay::Holding(5), &Relay::Empty]);
}

#[test]
fn external_goes_by_the_elapsed_time_whatever_the_clock_reads() {
    for now in [0.25, 0.0, 1000.0] {
        let mut flat =
            flatten(Pair { first: Relay::Empty, second: Relay::Holding(0) }, Classic).unwrap();
        flat.external(&mut input(5), Clock::new(now, 0.25, 0.75));
        assert_eq!(flat.ta(), 0.75);
        flat.external(&mut PairInputs::new(), Clock::new(now, 0.5, 0.25));
        assert_eq!((flat.initial_elapsed(), flat.ta()), (0.0, 0.25));
    }
}

#[test]
fn confluent_is_the_inner_formalisms() {
    let mut flat = flatten(holding(), Parallel).unwrap();
    flat.confluent(&mut input(5), at_deadline(&flat));
    assert_eq!(
        [&flat.inner().first, &flat.inner().second],
        [&Relay::Holding(5), &Relay::Holding(2)]
    );
}

#[test]
fn a_classic_subsystem_keeps_its_select_inside_a_parallel_one() {
    coupled! {
        #[derive(Debug)]
        struct City { crossing: Flat<System, Classic>, sink: Sink<Signal> }
        couplings { crossing.signal -> sink.input; }
    }
    let city =
        City { crossing: flatten(System::default(), Classic).unwrap(), sink: Sink::default() };
    let inside = Trial::parallel(city).run_until(4000.0).unwrap();
    let alone = Trial::classic(System::default()).run_until(4000.0).unwrap().on(|y| &y.signal);
    assert_eq!(
        inside.model().sink.bags,
        Vec::from_iter(alone.iter().map(|&(time, signal)| (time, vec![signal])))
    );
    assert_ne!(
        Trial::parallel(System::default()).run_until(4000.0).unwrap().on(|y| &y.signal),
        alone
    );
}

#[test]
fn a_tie_with_a_model_outside_stays_exact() {
    coupled! {
        #[outputs(out: u32)]
        #[derive(Debug)]
        struct Clocks { fast: Ticker, slow: Ticker }
        couplings { slow.out -> self.out; }
    }
    coupled! {
        #[derive(Debug)]
        struct Race { flat: Flat<Clocks, Parallel>, twin: Ticker, sink: Sink }
        couplings { flat.out -> sink.input; twin.out -> sink.input; }
    }
    let flat = flatten(Clocks { fast: ticker(0.07), slow: ticker(0.9) }, Parallel).unwrap();
    let race = Trial::parallel(Race { flat, twin: ticker(0.9), sink: Sink::default() })
        .run_until(900.5)
        .unwrap();
    let bags = &race.model().sink.bags;
    assert!(bags.len() == 1000 && bags.iter().all(|(_, bag)| bag.len() == 2));
}

#[test]
fn a_model_that_was_stepped_by_hand_goes_on_from_there() {
    let mut flat = flatten(holding(), Classic).unwrap();
    flat.internal(at_deadline(&flat));
    let response = Trial::parallel(flat.clone()).input(0.5, |x| x.input.send(10)).run().unwrap();
    assert_eq!(response.on(|y| &y.out), [(1.0, 3), (2.5, 12)]);
}

coupled! {
    #[derive(Debug)]
    struct Around { before: Shot, flat: Flat<Ring, Classic> }
}

fn fault(ring: Ring) -> devs_core::Error {
    let around = Around { before: shot(0.5, []), flat: flatten(ring, Classic).unwrap() };
    Simulator::parallel(around).unwrap().run().unwrap_err()
}

#[test]
fn a_fault_inside_keeps_its_full_path() {
    let error = fault(ring(1));
    assert!(
        error.to_string().starts_with("<around.flat.nodes[0]> at time 1: the arrow"),
        "{error}"
    );

    let error = fault(Ring { nodes: vec![ticker(1.0), ticker(0.0)] });
    assert_eq!(
        (error.kind(), error.path().to_string().as_str()),
        (ErrorKind::ZeroDelayLoop, "around.flat.nodes[1]")
    );

    let error = flatten(Ring { nodes: vec![ticker(-1.0)] }, Parallel).unwrap_err();
    assert_eq!(error.path().to_string(), "ring.nodes[0]");
}

#[test]
#[should_panic = "<ring.nodes[0]> at time 1: the arrow"]
fn a_direct_call_panics_on_a_fault() {
    let mut flat = flatten(ring(1), Classic).unwrap();
    flat.internal(at_deadline(&flat));
}

#[test]
fn the_levels_inside_count_towards_the_limit_of_depth() {
    coupled! {
        #[derive(Debug)]
        struct Lid { flat: Flat<crate::support::Chain, Classic> }
    }
    let lidded =
        |levels| flatten(Lid { flat: flatten(chain(levels), Classic).unwrap() }, Classic).map(drop);
    assert!(lidded(499).is_ok());
    assert_eq!(lidded(500).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_tracer_sees_one_atomic_model() {
    let trace = trace_of(Simulator::parallel(flatten(holding(), Classic).unwrap()), |sim| {
        sim.inject(|x| x.input.send(5))?;
        sim.run_before(1.0)?;
        sim.inject(|x| x.input.send(7))?;
        sim.step().map(drop)
    });
    let headings = trace.lines().filter(|line| line.contains(" in model ")).map(str::trim);
    let expected = [
        "INITIAL CONDITIONS",
        "EXTERNAL TRANSITION",
        "CONFLUENT TRANSITION",
        "INTERNAL TRANSITION",
    ];
    assert_eq!(
        Vec::from_iter(headings),
        expected.map(|heading| format!("{heading} in model <pair>"))
    );
    assert!(trace.contains("New State: Pair { first: Holding(7), second: Holding(6) }"));
}

#[test]
fn an_edit_can_change_states_inside_but_neither_timers_nor_shape() {
    let started = || {
        let mut sim = Simulator::classic(
            flatten(Ring { nodes: vec![ticker(2.0), ticker(9.0)] }, Classic).unwrap(),
        )
        .unwrap();
        let first = sim.model().clone();
        sim.step().unwrap();
        (sim, first)
    };
    let (mut sim, first) = started();
    sim.edit(|flat| flat.edit(|ring| ring.nodes[0].period = 1.0)).unwrap().unwrap();
    assert_eq!([(); 2].map(|()| sim.step().unwrap()), [Some(4.0), Some(5.0)]);
    assert_eq!(sim.edit(|flat| *flat = first).unwrap_err().kind(), ErrorKind::ShapeChanged);

    let error = started().0.edit(|flat| flat.edit(|ring| ring.nodes.clear()).is_err()).unwrap_err();
    assert_eq!(
        (error.kind(), error.path().to_string().as_str()),
        (ErrorKind::ShapeChanged, "ring.nodes")
    );
}
