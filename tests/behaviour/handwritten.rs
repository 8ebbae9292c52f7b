//! Atomic models whose functions are written by hand.

use devs_core::prelude::*;

#[atomic(manual)]
#[inputs(answer: Deadline)]
#[outputs(elapsed: f64)]
#[derive(Debug)]
enum Obedient {
    Waiting,
}

impl Atomic for Obedient {
    fn ta(&self) -> f64 {
        10.0
    }

    fn output(&self, y: &mut Self::Outputs, clock: Clock) {
        y.elapsed.send(clock.elapsed());
    }

    fn external(&mut self, x: &mut Self::Inputs, _: Clock) -> Deadline {
        x.answer.drain().next().unwrap()
    }

    fn confluent(&mut self, x: &mut Self::Inputs, clock: Clock) -> Deadline {
        self.external(x, clock)
    }
}

/// The time of the next event after `answer` at `now`, and the elapsed time then.
fn obey(now: f64, answer: Deadline) -> (f64, f64) {
    let mut sim = Simulator::parallel(Obedient::Waiting).unwrap();
    sim.run_before(now).unwrap();
    sim.inject(|x| x.answer.extend([answer, Deadline::At(99.0)])).unwrap();
    (sim.step().unwrap().unwrap(), *sim.outputs().elapsed.iter().next().unwrap())
}

#[test]
fn external_decides_the_deadline() {
    assert_eq!(obey(4.0, Deadline::Restart), (14.0, 10.0));
    assert_eq!(obey(4.0, Deadline::Keep), (10.0, 6.0));
    assert_eq!(obey(4.0, Deadline::Ignore), (10.0, 10.0));
    assert_eq!(obey(4.0, Deadline::At(4.0)), (4.0, 0.0));
}

#[test]
fn from_confluent_keep_and_ignore_mean_restart() {
    for answer in [Deadline::Restart, Deadline::Keep, Deadline::Ignore] {
        assert_eq!(obey(10.0, answer), (20.0, 10.0));
    }
    assert_eq!(obey(10.0, Deadline::At(11.0)), (11.0, 1.0));
}

#[test]
fn every_function_has_a_default() {
    #[atomic]
    #[inputs(input: u32)]
    #[derive(Debug)]
    struct Inert;
    impl Atomic for Inert {}

    let mut sim = Simulator::classic(Inert).unwrap();
    sim.inject(|x| x.input.send(1)).unwrap();
    assert_eq!(sim.step().unwrap(), None);
}

#[test]
fn one_function_can_be_tested_alone() {
    use devs_examples::traffic::classic::{Light, LightInputs, LightOutputs};
    use devs_examples::traffic::{Command, Signal};

    let mut light = Light::Green;
    let clock = Clock::new(7.0, 7.0, 50.0);
    let mut x = LightInputs::new();
    x.interrupt.send(Command::ToManual);
    assert_eq!(light.external(&mut x, clock), Deadline::Restart);
    let mut y = LightOutputs::new();
    light.output(&mut y, clock.restarted(light.ta()));
    assert!(y.observer.drain().eq([Signal::TurnOff]));
    assert_eq!(clock.restarted(2.0), Clock::new(7.0, 0.0, 2.0));
}
