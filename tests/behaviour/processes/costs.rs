//! What processes allocate.

use devs_core::prelude::*;
use devs_core::process::{Level, Processes, Resource, Store, processes};

#[test]
fn a_steady_state_allocates_nothing() {
    #[derive(Debug)]
    struct Plant {
        press: Resource,
        bin: Store<u32>,
        oil: Level,
        made: u32,
    }

    #[processes]
    #[outputs(part: u32)]
    impl Plant {
        #[initial]
        async fn order(&mut self) {
            for number in 0.. {
                let job = start(self.job(number));
                put(self.oil, 1.0).await;
                _ = join(job).within(0.7).await;
            }
        }

        async fn job(&mut self, number: u32) {
            get(self.oil, 1.0).await;
            if seize(self.press).priority(number % 3).preempt().within(2).await.is_ok() {
                hold(1).await;
                put(self.bin, number).await;
            }
        }

        #[initial]
        async fn ship(&mut self) {
            loop {
                until(self.bin.len() > 1).await;
                let number = get(self.bin).await;
                self.made += 1;
                send(part(number));
            }
        }
    }
    let plant =
        Plant { press: Resource::new(1), bin: Store::new(3), oil: Level::new(5.0), made: 0 };
    let mut sim = Simulator::parallel(Processes::new(plant)).unwrap();
    sim.run_until(500.0).unwrap();
    assert_eq!(allocation_counter::measure(|| sim.run_until(5000.0).unwrap()).count_total, 0);
    let plant = sim.model();
    assert!(plant.made > 4000 && plant.press.preempted() > 0 && plant.press.line().gave_up() > 0);
}

#[test]
fn a_waiting_process_takes_at_most_100_bytes() {
    /// This leaves the vectors as full as a million does, which the benchmark has.
    const WAITING: usize = 1_000_000 / 64;

    #[derive(Debug)]
    struct Crowd {
        gate: Resource,
    }

    #[processes]
    impl Crowd {
        #[initial]
        async fn gather(&mut self) {
            seize(self.gate).await;
            for _ in 1..WAITING {
                start(self.wait());
            }
            hold(1).await;
        }

        async fn wait(&mut self) {
            _ = seize(self.gate).within(10).await;
        }
    }
    let mut sim = Simulator::parallel(Processes::new(Crowd { gate: Resource::new(1) })).unwrap();
    let bytes = allocation_counter::measure(|| sim.run_until(0.5).unwrap()).bytes_current;
    assert_eq!(sim.model().alive(), WAITING);
    assert!(bytes <= 100 * WAITING as i64, "{} each", bytes / WAITING as i64);
}
