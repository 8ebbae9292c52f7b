//! The simulator's methods.

use devs_core::prelude::*;
use proptest::prelude::*;

use crate::support::{Relay, Ring, ring, seeded, ticker, trace_of, under_both};

#[test]
fn run_before_leaves_the_limit_pending_and_run_until_does_not() {
    let mut sim = Simulator::classic(ticker(5.0)).unwrap();
    sim.run_before(10.0).unwrap();
    assert_eq!((sim.now(), sim.next_time(), sim.model().fired), (10.0, 10.0, 1));
    sim.run_until(10.0).unwrap();
    assert_eq!((sim.now(), sim.next_time(), sim.model().fired), (10.0, 15.0, 2));
    sim.run_until(12.0).unwrap();
    assert_eq!(sim.now(), 12.0);

    let mut sim = Simulator::parallel(ticker(Ticks(5))).unwrap();
    sim.run_before(Ticks(10)).unwrap();
    assert_eq!((sim.now(), sim.next_time()), (Ticks(10), Ticks(10)));
}

#[test]
fn a_limit_that_has_passed_does_nothing() {
    let mut sim = Simulator::classic(ticker(5.0)).unwrap();
    sim.run_before(10.0).unwrap();
    for limit in [9.0, -1.0, f64::NEG_INFINITY] {
        sim.run_until(limit).unwrap();
        sim.run_before(limit).unwrap();
    }
    assert_eq!((sim.now(), sim.model().fired), (10.0, 1));
}

#[test]
fn run_ends_at_the_last_event() {
    let mut sim = Simulator::parallel(Relay::Holding(1)).unwrap();
    sim.run().unwrap();
    assert_eq!((sim.now(), sim.step().unwrap(), sim.into_model()), (1.0, None, Relay::Empty));
}

#[test]
fn run_while_asks_before_each_step() {
    let mut sim = Simulator::classic(ticker(2.0)).unwrap();
    sim.run_while(|_, model| model.fired < 3).unwrap();
    assert_eq!(sim.now(), 6.0);
    sim.run_while(|now, _| now < 6.0).unwrap();
    assert_eq!(sim.model().fired, 3);
}

#[test]
fn an_input_at_a_pending_event_wins_under_classic_and_meets_it_under_parallel() {
    fn sent(formalism: impl devs_core::Formalism) -> Vec<u32> {
        let mut sent = Vec::new();
        let sim = Simulator::new(Relay::Holding(0), formalism).unwrap();
        let mut sim = sim.observe(|_, _, y| sent.extend(&y.out));
        sim.run_before(1.0).unwrap();
        sim.inject(|x| x.input.send(10)).unwrap();
        sim.run().unwrap();
        drop(sim);
        sent
    }
    assert_eq!((sent(devs_core::Classic), sent(devs_core::Parallel)), (vec![11], vec![1, 11]));
}

#[test]
fn outputs_are_the_latest_steps() {
    let mut sim = Simulator::classic(ticker(1.0)).unwrap();
    sim.run_until(3.5).unwrap();
    sim.inject(|_| {}).unwrap();
    assert_eq!(Vec::from_iter(&sim.outputs().out), [&2]);
    sim.inject(|x| x.input.send(0)).unwrap();
    assert!(sim.outputs().out.is_empty());
}

#[test]
fn an_edit_leaves_deadlines_alone() {
    let mut sim = Simulator::classic(ticker(5.0)).unwrap();
    assert_eq!(sim.edit(|model| std::mem::replace(&mut model.period, 1.0)).unwrap(), 5.0);
    assert_eq!([(); 2].map(|()| sim.step().unwrap()), [Some(5.0), Some(6.0)]);
}

#[test]
fn a_clone_runs_on_by_itself() {
    let mut sim = Simulator::parallel(ring(100)).unwrap();
    sim.run_until(3.0).unwrap();
    let copy = sim.clone();
    let rest = |sim| trace_of(Ok(sim), |sim| sim.run_until(6.0));
    assert_eq!(rest(sim), rest(copy));
}

#[test]
fn a_simulator_can_move_to_another_thread() {
    let mut sim = Simulator::parallel(ring(3)).unwrap();
    let next = sim.next_time();
    assert_eq!(std::thread::spawn(move || sim.step()).join().unwrap().unwrap(), Some(next));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn stepping_and_running_in_pieces_give_one_trace(
        pieces in prop::collection::vec((0..=24_u8, any::<bool>()), 0..8)
    ) {
        let model = || Ring { nodes: [0.5, 1.0, 1.5, 0.75].map(ticker).into() };
        under_both!(|formalism| {
            let whole = trace_of(Simulator::new(model(), formalism), |sim| sim.run_until(6.0));
            let stepped = trace_of(Simulator::new(model(), formalism), |sim| {
                while sim.next_time() <= 6.0 {
                    sim.step()?;
                }
                Ok(())
            });
            let pieced = trace_of(Simulator::new(model(), formalism), |sim| {
                for &(quarters, inclusive) in &pieces {
                    let limit = f64::from(quarters) / 4.0;
                    if inclusive { sim.run_until(limit) } else { sim.run_before(limit) }?;
                }
                sim.run_until(6.0)
            });
            assert_eq!([&stepped, &pieced], [&whole; 2]);
        });
    }
}

#[test]
fn a_component_that_an_edit_assigns_loses_its_state_and_keeps_its_deadline() {
    use devs_core::blocks::Station;
    use devs_core::random::{Fixed, Streams};

    coupled! {
        #[inputs(job: u32)]
        #[outputs(out: u32)]
        #[derive(Debug)]
        struct Shop { station: Station<u32, Fixed> }
        couplings { self.job -> station.job; station.out -> self.out; }
    }
    let station = |service| Station::new(1, Fixed(service), Streams::new(1, 0).named("till"));
    let mut sim = Simulator::parallel(Shop { station: station(10.0) }).unwrap();
    sim.inject(|x| x.job.extend([1, 2])).unwrap();
    sim.edit(|shop| shop.station = station(3.0)).unwrap();
    assert_eq!(sim.step().unwrap(), Some(10.0));
    assert!(sim.outputs().out.is_empty() && sim.next_time() == f64::INFINITY);
    sim.inject(|x| x.job.send(3)).unwrap();
    assert_eq!(sim.step().unwrap(), Some(13.0));
}
