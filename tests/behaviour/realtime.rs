//! Pacing, against a clock that the test moves.

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::Duration;

use devs_core::prelude::*;
use devs_core::realtime::{Ending, PaceError, Pacer, Signal, SystemClock, WallClock};

use crate::support::{Relay, RelayInputs, Sink, Ticker, ticker, under_both};

/// A clock that jumps to whatever is waited for. Its unit is the millisecond.
struct Fake<'a, X> {
    now: &'a Cell<u64>,
    script: VecDeque<(u64, Signal<X>)>,
}

impl<X> WallClock for Fake<'_, X> {
    type Inputs = X;

    fn now(&mut self) -> Duration {
        Duration::from_millis(self.now.get())
    }

    fn wait(&mut self, deadline: Option<Duration>) -> Option<(Duration, Signal<X>)> {
        let deadline = deadline.map(|deadline| deadline.as_nanos().div_ceil(1_000_000) as u64);
        let is_in_time =
            |at: u64| deadline.is_none_or(|deadline| at <= deadline.max(self.now.get()));
        let signal = self.script.pop_front_if(|(at, _)| is_in_time(*at));
        self.now.set(self.now.get().max(signal.as_ref().map(|(at, _)| *at).or(deadline)?));
        signal.map(|(at, signal)| (Duration::from_millis(at), signal))
    }
}

fn fake<X>(now: &Cell<u64>, script: impl Into<VecDeque<(u64, Signal<X>)>>) -> Fake<'_, X> {
    Fake { now, script: script.into() }
}

type SinkInputs = <Sink as Model>::Inputs;

fn input(value: u32) -> Signal<SinkInputs> {
    let mut x = SinkInputs::default();
    x.input.send(value);
    Signal::Input(x)
}

#[test]
fn slow_steps_and_several_calls_cause_no_drift() {
    under_both!(|formalism| {
        let now = Cell::new(7000);
        let mut begun = Vec::new();
        let mut work = [30, 250, 30, 30, 30].into_iter();
        let sim = Simulator::new(ticker(1.0), formalism).unwrap();
        let mut sim =
            sim.observe(|_, _, _| begun.push(now.replace(now.get() + work.next().unwrap())));
        let mut pacer = Pacer::new(fake(&now, []), 10.0);
        for limit in [2.5, 5.5] {
            assert_eq!(pacer.run_until(&mut sim, limit).unwrap(), Ending::Finished);
        }
        assert_eq!((sim.now(), now.get()), (5.5, 7550));
        assert_eq!(begun, [7100, 7200, 7450, 7480, 7510]);
        let lateness = pacer.lateness();
        assert_eq!(
            (lateness.steps, lateness.worst.as_millis(), lateness.mean().as_millis()),
            (5, 150, 48)
        );
    });
}

#[test]
fn an_input_is_stamped_in_simulated_time_and_a_pause_makes_no_jump() {
    let now = Cell::new(0);
    let script = [
        (250, input(1)),
        (500, Signal::Pause),
        (600, Signal::Pause),
        (900, input(2)),
        (9500, Signal::Resume),
        (9600, Signal::Resume),
        (9750, input(3)),
    ];
    let mut sim = Simulator::classic(Sink::default()).unwrap();
    assert_eq!(Pacer::new(fake(&now, script), 4.0).run(&mut sim).unwrap(), Ending::Finished);
    assert_eq!(sim.model().bags, [(1.0, vec![1]), (2.0, vec![2]), (3.0, vec![3])]);
}

#[test]
fn no_event_happens_in_a_pause_and_a_stop_returns_at_once() {
    let now = Cell::new(0);
    let mut begun = Vec::new();
    let script = [(1500, Signal::Pause), (11_500, Signal::Resume), (13_250, Signal::Stop)];
    let mut sim =
        Simulator::parallel(ticker(Ticks(4))).unwrap().observe(|_, _, _| begun.push(now.get()));
    assert_eq!(Pacer::new(fake(&now, script), 4.0).run(&mut sim).unwrap(), Ending::Stopped);
    assert_eq!((sim.now(), now.get()), (Ticks(13), 13_250));
    assert_eq!(begun, [1000, 12_000, 13_000]);
}

#[test]
fn a_run_that_is_behind_takes_an_input_in_its_turn() {
    let now = Cell::new(0);
    let mut steps = Vec::new();
    let mut x = <Ticker as Model>::Inputs::default();
    x.input.send(0);
    let mut sim = Simulator::parallel(ticker(1.0)).unwrap().observe(|time, model, _| {
        now.set(now.get() + 5000);
        steps.push((time, model.heard));
    });
    Pacer::new(fake(&now, [(2500, Signal::Input(x))]), 1.0).run_until(&mut sim, 3.0).unwrap();
    assert_eq!(steps, [(1.0, 0), (2.0, 0), (2.5, 1), (3.0, 1)]);
}

#[test]
fn lateness_past_the_tolerance_is_an_error_that_loses_no_event() {
    let now = Cell::new(0);
    let mut sim =
        Simulator::parallel(ticker(1.0)).unwrap().observe(|_, _, _| now.set(now.get() + 1040));
    let mut pacer = Pacer::new(fake(&now, []), 1.0).tolerance(Duration::from_millis(80));
    let error = pacer.run(&mut sim).unwrap_err();
    assert!(matches!(error, PaceError::Late { .. }));
    assert!(error.to_string().starts_with("the event at time 4 is 120ms late"), "{error}");
    assert_eq!((sim.model().fired, sim.next_time()), (3, 4.0));
}

#[test]
fn a_fault_or_a_bad_limit_ends_a_paced_run() {
    let now = Cell::new(0);
    let mut sim = Simulator::parallel(ticker(1.0)).unwrap();
    let mut pacer = Pacer::new(fake(&now, []), 1.0);
    assert!(matches!(pacer.run_until(&mut sim, f64::NAN), Err(PaceError::Simulator(_))));
    assert!(matches!(pacer.run(&mut sim), Err(PaceError::Simulator(_))));
}

#[test]
fn a_handle_wakes_a_run_whose_next_event_is_years_away() {
    let (clock, handle) = SystemClock::<RelayInputs>::new();
    let (heard, answer) = std::sync::mpsc::channel();
    let other = std::thread::spawn(move || {
        handle.send(|x| x.input.send(7)).unwrap();
        answer.recv().unwrap();
        handle.stop().unwrap();
        handle
    });
    let mut sim =
        Simulator::parallel(Relay::Holding(0)).unwrap().observe(|_, _, _| heard.send(()).unwrap());
    assert_eq!(Pacer::new(clock, 1e-9).run(&mut sim).unwrap(), Ending::Stopped);
    assert_eq!(*sim.model(), Relay::Holding(7));
    assert!(other.join().unwrap().pause().is_err());
}

#[test]
fn an_input_within_a_tick_fires_nothing_early() {
    let now = Cell::new(0);
    let mut x = <Ticker<Ticks> as Model>::Inputs::default();
    x.input.send(0);
    let mut sim = Simulator::parallel(ticker(Ticks(1))).unwrap();
    Pacer::new(fake(&now, [(900, Signal::Input(x))]), 1.0).run_before(&mut sim, Ticks(1)).unwrap();
    assert_eq!((sim.model().heard, sim.model().fired), (1, 0));
}
