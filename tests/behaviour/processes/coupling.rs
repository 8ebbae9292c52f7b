//! A model of processes is an atomic model like any other.

use std::fmt::Debug;

use devs_core::blocks::Replay;
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource, Which, processes};
use devs_core::testing::Trial;
use devs_core::{Classic, Formalism, Parallel, flatten};

use crate::support::{finished, under_both};

#[interface]
#[time(T)]
#[inputs(job: J)]
#[outputs(done: J)]
struct Stage<J, T>;

/// One server, for any job and either time base.
#[derive(Clone, Debug)]
struct Server<J, T: Time> {
    desk: Resource<T>,
    last: Option<J>,
}

#[processes]
#[implements(Stage<J, T>)]
#[time(T)]
#[inputs(job: J)]
#[outputs(done: J)]
impl<J: Clone + Debug, T: Time> Server<J, T> {
    #[on(job)]
    async fn serve(&mut self, job: J) {
        let arrived = now();
        seize(self.desk).await;
        hold(3).await;
        assert!(now() > arrived);
        self.last = Some(job.clone());
        send(done(job));
    }
}

fn server<J: Clone + Debug, T: Time>() -> Processes<Server<J, T>> {
    Processes::new(Server { desk: Resource::new(1), last: None })
}

coupled! {
    #[time(T)]
    #[outputs(done: char)]
    #[derive(Clone, Debug)]
    struct Tandem<T: Time, S: Implements<Stage<char, T>>> { jobs: Replay<char, T>, first: S, second: S }
    couplings {
        jobs.out -> first.job;
        first.done -> second.job;
        second.done -> self.done;
    }
}

fn departures<T: Time>(time: fn(i32) -> T, formalism: impl Formalism) {
    let jobs = Replay::new([(time(1), 'a'), (time(1), 'b'), (time(4), 'c')]);
    let tandem = Tandem { jobs, first: server(), second: server() };
    let expected = [(time(7), 'a'), (time(10), 'b'), (time(13), 'c')];
    assert_eq!(Trial::new(tandem.clone(), formalism).run().unwrap().on(|y| &y.done), expected);
    let flat = flatten(tandem, formalism).unwrap();
    assert_eq!(Trial::new(flat, formalism).run().unwrap().on(|y| &y.done), expected);
}

#[test]
fn it_couples_and_flattens_under_both_formalisms_and_time_bases() {
    departures(f64::from, Classic);
    departures(f64::from, Parallel);
    departures(|time| Ticks(time.into()), Classic);
    departures(|time| Ticks((1 << 60) + i64::from(time)), Parallel);
}

#[test]
fn a_clone_in_mid_wait_goes_on_by_itself() {
    let mut sim = Simulator::parallel(server::<char, f64>()).unwrap();
    sim.inject(|x| x.job.extend(['a', 'b'])).unwrap();
    sim.run_until(1.0).unwrap();
    let mut other = sim.clone();
    other.inject(|x| x.job.send('c')).unwrap();
    sim.run().unwrap();
    other.run().unwrap();
    assert_eq!(
        [(sim.now(), sim.model().last), (other.now(), other.model().last)],
        [(6.0, Some('b')), (9.0, Some('c'))]
    );
}

#[test]
fn messages_wait_on_their_port_until_they_are_received() {
    #[derive(Debug)]
    struct Pairer;

    #[processes]
    #[inputs(left: u8, right: u8, stop: ())]
    #[outputs(pair: (u8, u8), stopped: ())]
    impl Pairer {
        #[initial]
        async fn pair(&mut self) {
            while let Which::First(number) = first(receive(left), receive(stop)).await {
                let other = receive(right).matching(|other| *other > number).await;
                send(pair((number, other)));
            }
            send(stopped);
        }
    }
    under_both!(|formalism| {
        let response = Trial::new(Processes::new(Pairer), formalism)
            .input(1.0, |x| x.right.extend([2, 9, 4]))
            .input(2.0, |x| x.left.extend([5, 1, 7]))
            .input(3.0, |x| x.stop.send(()))
            .input(4.0, |x| x.right.send(8))
            .run()
            .unwrap();
        assert_eq!(response.on(|y| &y.pair), [(2.0, (5, 9)), (2.0, (1, 2)), (4.0, (7, 8))]);
        assert_eq!(response.on(|y| &y.stopped), [(4.0, ())]);
    });
}

#[test]
fn a_model_that_joins_a_pool_starts_its_processes_and_statistics_then() {
    #[derive(Debug)]
    struct Booth {
        clerk: Resource,
        opened: f64,
    }

    #[processes]
    impl Booth {
        #[initial]
        async fn work(&mut self) {
            self.opened = now();
            seize(self.clerk).await;
            hold(1).await;
        }
    }

    coupled! {
        #[derive(Debug)]
        struct Fair { orders: Replay<()>, booths: Pool<Processes<Booth>> }
        couplings {}
        structure {
            orders.out => { self.booths.insert(Processes::new(Booth { clerk: Resource::roster([(2.0, 0), (9.0, 1)]), opened: 0.0 })); }
        }
    }
    let fair = finished(Fair { orders: Replay::new([(10.0, ())]), booths: Pool::new() }, Parallel);
    let (_, booth) = fair.booths.iter().next().unwrap();
    assert_eq!(
        (booth.opened, booth.clerk.line().waits().mean(), booth.clerk.busy().mean(14.0)),
        (10.0, 2.0, 0.25)
    );
}
