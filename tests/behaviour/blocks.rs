//! The building blocks, under both formalisms and in both time bases.

use devs_core::blocks::*;
use devs_core::prelude::*;
use devs_core::random::rand::RngExt;
use devs_core::random::rand_distr::{Distribution, Exp, Normal};
use devs_core::random::{Fixed, Stream, Streams};
use devs_core::testing::Trial;
use devs_core::{Classic, Error, ErrorKind, Formalism, Parallel};
use proptest::prelude::*;

use crate::support::{finished, seeded, under_both};

fn stream() -> Stream {
    Streams::new(1, 0).named("test")
}

/// The job is its own duration.
const OWN: ByJob<u32> = ByJob(|&job, _| job.into());

coupled! {
    #[time(T)]
    #[derive(Debug)]
    struct Shop<T: Time> {
        source: Source<Job, Fixed, T>,
        router: Router<Job, RoundRobin, T>,
        stations: [Station<Job, Fixed, Fifo, T>; 2],
        queue: Queue<Job, Fifo, T>,
        delay: Delay<Job, Fixed, T>,
        sink: Sink<Job, T>,
    }
    couplings {
        source.out -> router.job;
        router.out((k, job)) -> stations[k].job(job);
        stations[_].out -> queue.job;
        queue.out -> delay.job;
        delay.out -> sink.job;
        delay.out(_) -> queue.ready(1);
    }
}

fn shop<T: Time>() -> Shop<T> {
    Shop {
        source: Source::new(Fixed(1.0), stream()).limit(4),
        router: Router::new(RoundRobin::new(2)),
        stations: [(); 2].map(|()| Station::new(1, Fixed(3.0), stream())),
        queue: Queue::new(Fifo).ready(1),
        delay: Delay::new(Fixed(2.0), stream()),
        sink: Sink::new(),
    }
}

#[test]
fn a_shop_of_every_block_runs_alike_under_both_formalisms_and_time_bases() {
    // Jobs come at 1 to 4, leave the stations at 4, 5, 7 and 8, and the delay at 6, 8, 10 and 12.
    fn check<T: Time>(formalism: impl Formalism) {
        let Shop { source, stations, queue, sink, .. } = finished(shop::<T>(), formalism);
        assert_eq!((source.sent(), sink.times().count(), sink.times().mean()), (4, 4, 6.5));
        assert_eq!(
            (stations[0].waits().mean(), stations[0].utilization(T::from_f64(12.0))),
            (0.5, 0.5)
        );
        assert_eq!((queue.waits().mean(), queue.length().mean(12.0)), (1.0, 4.0 / 12.0));
    }
    under_both!(|formalism| (check::<f64>(formalism), check::<Ticks>(formalism)));
}

#[test]
fn one_call_discards_the_warm_up_of_every_block_even_when_flattened() {
    let mut sim =
        Simulator::parallel(Some(Box::new(devs_core::flatten(shop::<f64>(), Classic).unwrap())))
            .unwrap();
    sim.run_until(6.5).unwrap();
    sim.discard_warm_up().unwrap();
    sim.run().unwrap();
    let Shop { stations, queue, sink, .. } = sim.model().as_ref().unwrap().inner();
    assert_eq!((sink.times().count(), sink.times().mean(), queue.waits().count()), (3, 7.0, 2));
    assert_eq!((stations[1].waits().count(), stations[1].utilization(12.0)), (0, 1.5 / 5.5));
}

#[test]
fn a_queue_sends_in_its_order_what_is_asked_for_and_refuses_the_rest() {
    fn sent(order: impl Order<u32>, formalism: impl Formalism) -> [Vec<u32>; 2] {
        let trial = Trial::new(Queue::<_, _>::new(order).capacity(4), formalism);
        let trial = trial.input(1.0, |x| x.job.extend([21, 10, 20, 11, 99]));
        let response = trial.input(2.0, |x| x.ready.send(3)).run().unwrap();
        assert_eq!((response.model().waiting(), response.model().overflowed()), (1, 1));
        [response.on(|y| &y.out), response.on(|y| &y.overflow)]
            .map(|jobs| jobs.iter().map(|job| job.1).collect())
    }
    under_both!(|formalism| {
        assert_eq!(sent(Fifo, formalism), [vec![21, 10, 20], vec![99]]);
        assert_eq!(sent(Lifo, formalism), [vec![11, 20, 10], vec![99]]);
        assert_eq!(sent(|job: &u32| f64::from(job / 10), formalism), [vec![10, 11, 21], vec![99]]);
    });
}

#[test]
fn a_job_that_is_asked_for_needs_no_room_and_the_best_of_a_bag_goes() {
    let queue = Queue::<u32, fn(&u32) -> f64>::new(|&job| job.into()).capacity(1).ready(1);
    let response = Trial::parallel(queue).input(1.0, |x| x.job.extend([7, 3, 1])).run().unwrap();
    assert_eq!(response.to_string(), "1 out 3\n1 overflow 1\n");
}

#[test]
fn a_station_serves_waits_and_overflows() {
    under_both!(|formalism| {
        let station = Station::<_, _, _>::with_order(2, OWN, stream(), Lifo).capacity(2);
        let trial = Trial::new(station, formalism).input(0.0, |x| x.job.extend([5, 5]));
        let response = trial.input(1.0, |x| x.job.extend([3, 0, 9])).run().unwrap();
        assert_eq!(response.to_string(), "1 overflow 9\n5 out 5\n5 out 5\n5 out 0\n8 out 3\n");
        assert_eq!((response.model().waits().max(), response.model().length().max()), (4.0, 2.0));
    });
}

#[test]
fn a_router_goes_by_chance_or_by_content() {
    let random = Router::<u32, _>::new(Random::new([1.0, 0.0, 3.0], stream()));
    let routed =
        Trial::parallel(random).input(0.0, |x| x.job.extend(0..4000)).run().unwrap().on(|y| &y.out);
    let counts = [0, 1, 2].map(|k| routed.iter().filter(|(_, (to, _))| *to == k).count());
    assert!(
        counts[0].abs_diff(1000) < 100 && counts[1] == 0 && counts[0] + counts[2] == 4000,
        "{counts:?}"
    );

    let by_parity = Router::<u32, fn(&u32) -> usize>::new(|job| *job as usize % 2);
    let response = Trial::classic(by_parity).input(2.0, |x| x.job.extend([5, 8])).run().unwrap();
    assert_eq!(response.on(|y| &y.out), [(2.0, (1, 5)), (2.0, (0, 8))]);
}

#[test]
fn what_a_job_draws_leaves_the_arrivals_alone() {
    #[derive(Clone, Debug)]
    struct Parcel(f64, u64);
    impl Generate for Parcel {
        fn generate(_: u64, created: f64, stream: &mut Stream) -> Self {
            Self(created, stream.random())
        }
    }
    fn sent<J: Generate + devs_core::Message>() -> Vec<(f64, J)> {
        Trial::parallel(Source::new(Exp::new(1.0).unwrap(), stream()).limit(9))
            .run()
            .unwrap()
            .on(|y| &y.out)
    }
    let (jobs, parcels) = (sent::<Job>(), sent::<Parcel>());
    assert!(jobs.iter().zip(0..).all(|((time, job), id)| *job == Job::new(id, *time)));
    assert!(jobs.iter().map(|(time, _)| *time).eq(parcels.iter().map(|(_, parcel)| parcel.0)));
    assert!(parcels.len() == 9 && parcels.windows(2).all(|pair| pair[0].1.1 != pair[1].1.1));
}

#[test]
fn a_duration_that_is_negative_or_nan_ends_the_run() {
    fn kind<T: Time>(duration: f64) -> ErrorKind {
        let trial = Trial::parallel(Delay::<u32, _, T>::new(Fixed(duration), stream()));
        trial.input(T::from_f64(5.0), |x| x.job.extend([1, 2])).run().unwrap_err().kind()
    }
    for duration in [-1.0, f64::NAN] {
        assert_eq!(
            [kind::<f64>(duration), kind::<Ticks>(duration)],
            [ErrorKind::InvalidTimeAdvance; 2]
        );
    }
}

#[test]
fn an_invalid_draw_is_named_with_its_value_and_a_remedy() {
    fn errors<T: Time>(drawn: f64, formalism: impl Formalism) -> [(&'static str, Error); 3] {
        let source = Source::<Job, _, T>::new(Fixed(drawn), stream());
        let station = Station::<u32, _, _, T>::new(1, Fixed(drawn), stream()).capacity(0);
        let station =
            Trial::new(station, formalism).input(T::from_f64(5.0), |x| x.job.extend([1, 2]));
        let delay = Delay::<u32, _, T>::new(Fixed(drawn), stream());
        let delay = Trial::new(delay, formalism).input(T::from_f64(5.0), |x| x.job.send(1));
        [
            ("time between arrivals", Simulator::new(source, formalism).unwrap_err()),
            ("service time", station.run().unwrap_err()),
            ("delay", delay.run().unwrap_err()),
        ]
    }
    under_both!(|formalism| for drawn in [-0.7, f64::NAN, f64::NEG_INFINITY] {
        for (what, error) in
            errors::<f64>(drawn, formalism).into_iter().chain(errors::<Ticks>(drawn, formalism))
        {
            let text = error.to_string();
            assert_eq!(error.kind(), ErrorKind::InvalidTimeAdvance);
            assert!(
                text.contains(&format!("the {what} that was drawn is {drawn},"))
                    && text.contains("never negative"),
                "{text}"
            );
        }
    });
}

#[test]
fn a_late_negative_draw_is_named_and_the_remedy_works() {
    fn serve(service: impl Distribution<f64> + 'static) -> Result<u64, Error> {
        let trial = Trial::parallel(Station::<u32, _>::new(3, service, stream()));
        Ok(trial.input(0.0, |x| x.job.extend(0..20_000)).run()?.model().waits().count())
    }
    let normal = Normal::new(10.0, 3.0).unwrap();
    let error = serve(normal).unwrap_err();
    assert!(error.to_string().contains("the service time that was drawn is -"), "{error}");
    assert_eq!(serve(normal.map(|time: f64| time.max(0.0))).unwrap(), 20_000);

    let error = Trial::parallel(Source::<Job, _>::new(normal, stream())).run().unwrap_err();
    assert!(error.to_string().contains("the time between arrivals that was drawn is -"), "{error}");
}

#[test]
fn a_replay_that_joins_too_late_names_its_job() {
    coupled! {
        #[inputs(join: ())]
        #[derive(Debug)]
        struct Tapes { tapes: Pool<Replay<u32>> }
        structure { self.join(()) => { self.tapes.insert(Replay::new([(2.0, 0)])); } }
    }
    let trial = Trial::parallel(Tapes { tapes: Pool::new() }).input(3.0, |x| x.join.send(()));
    let error = trial.run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidTimeAdvance);
    assert!(error.to_string().contains("after its job of time 2;"), "{error}");
}

#[test]
fn a_sink_measures_a_late_stay_rightly_or_not_at_all() {
    let stay = |created: i64, stay: i64| {
        let job = Job::new(0, created as f64);
        let trial = Trial::parallel(Sink::<Job, Ticks>::new())
            .input(Ticks(created + stay), |x| x.job.send(job));
        trial.run().map(|response| response.model().times().mean()).map_err(|error| error.kind())
    };
    assert_eq!(stay((1 << 53) - 1, 2), Ok(2.0));
    for created in [1 << 53, 100_000_000_000_000_000, 100_000_000_000_000_007, 1 << 62] {
        assert_eq!(
            [0, 2, 1001].map(|ticks| stay(created, ticks)),
            [Err(ErrorKind::InexactTime); 3]
        );
        assert!((stay(created, 1_000_000_001).unwrap() - 1_000_000_001.0).abs() <= 7.0);
    }
}

#[test]
fn a_station_measures_single_ticks_after_a_late_warm_up() {
    for start in [7, 100_000_000_000_000_003, i64::MAX - 99] {
        let mut sim =
            Simulator::parallel(Station::<u32, _, _, Ticks>::new(1, OWN, stream())).unwrap();
        sim.run_until(Ticks(start)).unwrap();
        sim.discard_warm_up().unwrap();
        sim.run_until(Ticks(start + 1)).unwrap();
        sim.inject(|x| x.job.extend([2, 3])).unwrap();
        sim.run_until(Ticks(start + 10)).unwrap();
        let station = sim.model();
        let found = [
            station.utilization(sim.now()),
            station.length().mean(sim.now()),
            station.waits().mean(),
        ];
        assert_eq!(found, [0.5, 0.2, 1.0], "{start}");
    }
}

#[test]
fn blocks_allocate_nothing_past_their_high_water_mark() {
    let source = Source::new(Fixed(3.0), stream());
    let mut sim = Simulator::parallel(Shop::<f64> { source, ..shop() }).unwrap();
    sim.run_until(100.0).unwrap();
    assert_eq!(allocation_counter::measure(|| sim.run_until(10_000.0).unwrap()).count_total, 0);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_delay_sends_each_job_at_its_time_and_ties_in_order(jobs in prop::collection::vec((0..9_u32, 0..9_u32), 0..40)) {
        let mut jobs = Vec::from_iter(jobs.into_iter().enumerate());
        jobs.sort_by_key(|(_, (arrival, _))| *arrival);
        let delay = Delay::<_, _>::new(ByJob(|(_, (_, delay)): &(usize, (u32, u32)), _| f64::from(*delay)), stream());
        let trial = jobs.iter().fold(Trial::new(delay, Classic), |trial, job| trial.input(job.1.0.into(), |x| x.job.send(*job)));
        jobs.sort_by_key(|(_, (arrival, delay))| arrival + delay);
        let expected = jobs.into_iter().map(|job| (f64::from(job.1.0 + job.1.1), job));
        prop_assert_eq!(trial.run().unwrap().on(|y| &y.out), Vec::from_iter(expected));
    }

    #[test]
    fn a_line_gives_the_lowest_rank_then_the_first_and_nan_last(rounds in prop::collection::vec((0..5_u32, any::<bool>()), 0..60)) {
        let rank = |&(class, _): &(u32, u32)| if class == 4 { f64::NAN } else { class.into() };
        let mut trial = Trial::new(Queue::<_, _>::new(rank), Parallel);
        let [mut waiting, mut expected] = [Vec::new(), Vec::new()];
        for (number, (class, is_asked)) in (0..).zip(rounds) {
            trial = trial.input(number.into(), |x| x.job.send((class, number)));
            waiting.push((class, number));
            if is_asked {
                trial = trial.input(f64::from(number) + 0.5, |x| x.ready.send(1));
                waiting.sort_unstable();
                expected.push(waiting.remove(0));
            }
        }
        let sent = trial.run().unwrap().on(|y| &y.out);
        prop_assert_eq!(Vec::from_iter(sent.into_iter().map(|(_, job)| job)), expected);
    }

    #[test]
    fn a_replay_keeps_each_time_to_the_bit(powers in prop::collection::vec(-9.0..9.0_f64, 0..30)) {
        let mut jobs = Vec::from_iter(powers.iter().map(|power| power.exp()).zip(0..));
        let sent = Trial::new(Replay::new(jobs.clone()), Parallel).run().unwrap().on(|y| &y.out);
        jobs.sort_by(|a, b| a.0.total_cmp(&b.0));
        prop_assert_eq!(sent, jobs);
    }
}

#[test]
fn a_dispatcher_before_single_servers_is_a_station() {
    coupled! {
        #[inputs(job: u32)]
        #[outputs(out: u32, overflow: u32)]
        #[derive(Debug)]
        struct Hall { line: Dispatcher<u32>, machines: [Delay<u32, ByJob<u32>>; 2] }
        couplings {
            self.job -> line.job;
            line.out((k, job)) -> machines[k].job(job);
            line.overflow -> self.overflow;
            machines[k].out(_) -> line.ready(k);
            machines[_].out -> self.out;
        }
    }
    under_both!(|formalism| {
        let hall = Hall {
            line: Dispatcher::new(2, Fifo).capacity(2),
            machines: [(); 2].map(|()| Delay::new(OWN, stream())),
        };
        let response = Trial::new(hall, formalism)
            .input(0.0, |x| x.job.extend([9, 2, 3, 1, 7]))
            .run()
            .unwrap();
        assert_eq!(response.on(|y| &y.out), [(2.0, 2), (5.0, 3), (6.0, 1), (9.0, 9)]);
        assert_eq!(response.on(|y| &y.overflow), [(0.0, 7)]);
        assert_eq!(response.model().line.waits().mean(), 1.75);
    });
}
