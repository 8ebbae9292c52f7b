//! The blocks for shifts, breakdowns, patience, blocking and batches.

use devs_core::Parallel;
use devs_core::blocks::{
    Arrivals, Batcher, Breakdowns, ByJob, Job, Lifo, Order, Outcome, Record, Records, Replay, Sink,
    Splitter, Station, Timing, Workstation,
};
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource};
use devs_core::random::rand_distr::Exp;
use devs_core::random::{Fixed, Stream, Streams};
use devs_core::testing::Trial;

use crate::support::{finished, under_both};

type Desk<P = Fixed, O = devs_core::blocks::Fifo> = Workstation<u32, ByJob<u32>, P, O>;

fn stream(name: &str) -> Stream {
    Streams::new(1, 0).named(name)
}

/// A job is its service time.
fn desk(servers: Resource) -> Desk {
    Workstation::new(servers, ByJob(|&job, _| job.into()), stream("service"))
}

fn shown(Record { job, arrival, start, end, outcome, .. }: &Record<u32>) -> String {
    format!(
        "{job}: {arrival} {} {end} {outcome}",
        start.map_or("-".into(), |start| start.to_string())
    )
}

#[derive(Clone, Copy)]
enum Input {
    Job(u32),
    Servers(usize),
    Fail,
    Repair,
}

/// The records of these inputs, which are the same under both formalisms.
fn records<P: Timing<u32> + Clone, O: Order<u32> + Clone>(
    desk: Desk<P, O>,
    inputs: &[(f64, Input)],
) -> String {
    let mut stories = Vec::new();
    under_both!(|formalism| {
        let mut story = Vec::new();
        let sim = Simulator::new(Processes::new(desk.clone()), formalism).unwrap();
        let mut sim = sim.observe(|_, _, y| {
            assert_eq!(y.freed.len(), y.out.len() + y.gave_up.len() + y.overflow.len());
            story.extend(y.record.iter().map(shown));
        });
        for &(time, input) in inputs {
            sim.run_until(time).unwrap();
            let send = |x: &mut <Processes<Desk<P, O>> as Model>::Inputs| match input {
                Input::Job(job) => x.job.send(job),
                Input::Servers(count) => x.servers.send(count),
                Input::Fail => x.fail.send(()),
                Input::Repair => x.repair.send(()),
            };
            sim.inject(send).unwrap();
        }
        sim.run().unwrap();
        drop(sim);
        stories.push(story.join(", "));
    });
    assert_eq!(stories[0], stories[1]);
    stories.remove(0)
}

#[test]
fn jobs_give_up_or_overflow() {
    let desk = desk(Resource::new(1)).patience(Fixed(3.0), stream("patience")).capacity(1);
    let inputs =
        [(0.0, 5), (1.0, 6), (2.0, 7), (4.5, 8)].map(|(time, job)| (time, Input::Job(job)));
    assert_eq!(
        records(desk, &inputs),
        "7: 2 - 2 overflowed, 6: 1 - 4 gave up, 5: 0 0 5 served, 8: 4.5 5 13 served"
    );
}

#[test]
fn the_service_level_counts_every_job_that_came() {
    let desk = desk(Resource::new(1))
        .patience(Fixed(7.0), stream("patience"))
        .capacity(3)
        .service_target(2.0);
    let mut sim = Simulator::parallel(Processes::new(desk)).unwrap();
    sim.inject(|x| x.job.extend([2, 9, 1, 1, 1])).unwrap();
    for (time, on_time) in [(1.0, 1.0), (3.0, 2.0), (50.0, 2.0)] {
        sim.run_until(time).unwrap();
        assert_eq!(sim.model().service_level(), on_time / 5.0);
    }
}

#[test]
fn servers_follow_a_roster_or_a_message() {
    let jobs = [(0.0, Input::Job(4)), (0.0, Input::Job(5))];
    let rostered = desk(Resource::roster([(2.0, 0), (10.0, 1)]));
    assert_eq!(records(rostered, &jobs), "4: 0 2 6 served, 5: 0 6 11 served");
    let opened = [jobs[0], jobs[1], (1.0, Input::Servers(2))];
    assert_eq!(records(desk(Resource::new(0)), &opened), "4: 0 1 5 served, 5: 0 1 6 served");
}

#[test]
fn a_job_goes_on_after_a_repair_and_keeps_its_place() {
    let inputs = [
        (0.0, Input::Job(4)),
        (1.0, Input::Job(1)),
        (2.0, Input::Job(2)),
        (3.0, Input::Fail),
        (10.0, Input::Repair),
    ];
    assert_eq!(
        records(desk(Resource::new(1)), &inputs),
        "4: 0 0 11 served, 1: 1 11 12 served, 2: 2 12 14 served"
    );
    let shortest_first = desk(Resource::new(1)).order(|&job: &u32| f64::from(job));
    assert_eq!(
        records(shortest_first, &inputs),
        "1: 1 10 11 served, 2: 2 11 13 served, 4: 0 0 14 served"
    );
    let latest_first = desk(Resource::new(1)).order(Lifo);
    assert_eq!(
        records(latest_first, &inputs),
        "2: 2 10 12 served, 1: 1 12 13 served, 4: 0 0 14 served"
    );
}

#[test]
fn a_served_job_keeps_its_server_until_there_is_room_ahead() {
    coupled! {
        #[derive(Clone, Debug)]
        struct Line {
            jobs: Replay<u32>,
            first: Processes<Workstation<u32, Fixed>>,
            second: Processes<Workstation<u32, Fixed>>,
            records: Records<u32>,
        }
        couplings {
            jobs.out -> first.job;
            first.out -> second.job;
            second.freed -> first.ready;
            first.record -> records.record;
        }
    }
    let line = Line {
        jobs: Replay::new((1..=4).map(|job| (0.0, job))),
        first: Processes::new(
            Workstation::new(Resource::new(1), Fixed(1.0), stream("first")).blocking(2),
        ),
        second: Processes::new(
            Workstation::new(Resource::new(1), Fixed(5.0), stream("second")).capacity(1),
        ),
        records: Records::new(),
    };
    under_both!(|formalism| {
        let line = finished(line.clone(), formalism);
        let story = Vec::from_iter(line.records.all().iter().map(shown));
        assert_eq!(
            story,
            ["1: 0 0 1 served", "2: 0 1 2 served", "3: 0 2 6 served", "4: 0 6 11 served"]
        );
        assert_eq!((line.first.blocked().waits().max(), line.second.overflowed()), (4.0, 0));
        assert_eq!(line.records.all()[3].wait(), Some(6.0));
    });
}

#[test]
fn without_its_options_it_is_a_station() {
    coupled! {
        #[derive(Debug)]
        #[time(Ticks)]
        struct Twins {
            door: Arrivals<Job, Exp<f64>, devs_core::blocks::Generated, Ticks>,
            station: Station<Job, Exp<f64>, devs_core::blocks::Fifo, Ticks>,
            workstation: Processes<Workstation<Job, Exp<f64>, Fixed, devs_core::blocks::Fifo, Ticks>>,
        }
        couplings { door.out -> station.job; door.out -> workstation.job; }
    }
    let service = Exp::new(0.1).unwrap();
    let twins = Twins {
        door: Arrivals::new(Exp::new(0.25).unwrap(), stream("door")).limit(3000),
        station: Station::new(3, service, stream("service")),
        workstation: Processes::new(Workstation::new(Resource::new(3), service, stream("service"))),
    };
    let Twins { station, workstation, .. } = finished(twins, Parallel);
    let waits = workstation.servers().line().waits();
    assert!(waits.mean() > 5.0);
    assert_eq!((waits.count(), waits.mean()), (3000, station.waits().mean()));
}

#[test]
fn breakdowns_take_their_share_of_the_time() {
    coupled! {
        #[derive(Debug)]
        struct Shop { wear: Breakdowns<Exp<f64>, Fixed>, lathe: Processes<Workstation<Job, Fixed>> }
        couplings { wear.fail -> lathe.fail; wear.repair -> lathe.repair; }
    }
    let wear = Breakdowns::new(Exp::new(1.0 / 8.0).unwrap(), Fixed(2.0), stream("wear"));
    let lathe = Processes::new(Workstation::new(Resource::new(1), Fixed(1.0), stream("lathe")));
    let mut sim = Simulator::classic(Shop { wear, lathe }).unwrap();
    sim.run_until(30_000.0).unwrap();
    assert!((sim.model().lathe.servers().broken().mean(sim.now()) - 0.2).abs() < 0.01);
}

#[test]
fn a_batch_leaves_when_it_is_full_or_has_waited() {
    let trial = Trial::classic(Batcher::<u32>::new(2).within(5.0))
        .input(1.0, |x| x.job.extend([1, 2, 3]))
        .input(7.0, |x| x.job.send(4))
        .input(9.0, |x| x.job.send(5));
    assert_eq!(
        trial.run().unwrap().on(|y| &y.out),
        [(1.0, vec![1, 2]), (6.0, vec![3]), (9.0, vec![4, 5])]
    );
}

#[test]
fn a_split_batch_gives_its_jobs_back() {
    coupled! {
        #[derive(Debug)]
        struct Oven { jobs: Replay<Job>, batcher: Batcher<Job>, splitter: Splitter<Job>, trays: Sink<Vec<Job>>, exit: Sink<Job> }
        couplings { jobs.out -> batcher.job; batcher.out -> splitter.batch; batcher.out -> trays.job; splitter.out -> exit.job; }
    }
    let jobs = Replay::new((0..7).map(|id| (id as f64, Job::new(id, id as f64))));
    let oven = Oven {
        jobs,
        batcher: Batcher::new(3),
        splitter: Splitter::new(),
        trays: Sink::new(),
        exit: Sink::new(),
    };
    let Oven { batcher, trays, exit, .. } = finished(oven, Parallel);
    assert_eq!(
        (exit.times().count(), exit.times().mean(), trays.times().mean(), batcher.waiting()),
        (6, 1.0, 2.0, 1)
    );
}

#[test]
fn records_are_written_as_csv_whose_text_stays_text() {
    let mut sim = Simulator::parallel(Records::<&str>::new()).unwrap();
    sim.inject(|x| x.record.send(Record::new("warm-up", 0.0, None, 0.0, Outcome::Overflowed)))
        .unwrap();
    sim.discard_warm_up().unwrap();
    let served = Record::new("=1+1", 0.5, Some(1.0), 3.0, Outcome::Served);
    sim.inject(|x| x.record.extend([served, Record::new("a,b", 2.0, None, 4.0, Outcome::GaveUp)]))
        .unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    sim.model().write_csv(&file, ["class"], |job| [job.to_string()]).unwrap();
    let expected = "class,arrival,start,end,outcome\n'=1+1,0.5,1,3,served\n\"a,b\",2,,4,gave up\n";
    assert_eq!(std::fs::read_to_string(&file).unwrap(), expected);
}
