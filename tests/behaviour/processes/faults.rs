//! What a process must not do ends the run, with its name and the time.

use devs_core::ErrorKind;
use devs_core::prelude::*;
use devs_core::process::{Level, Preemption, Processes, Resource, processes};

#[derive(Clone, Copy, Debug)]
enum Misdeed {
    Hold(f64),
    Within(f64),
    Priority(f64),
    Seize(usize),
    SeizeTwice,
    Release,
    ReleaseMore,
    Repair,
    Draw(f64),
    Fill(f64),
    BePreempted,
    Spin,
    Yield,
}

#[derive(Debug)]
struct Yard {
    cranes: [Resource; 2],
    tank: Level,
    misdeed: Misdeed,
}

#[processes]
impl Yard {
    #[initial]
    async fn open(&mut self) {
        start(self.ship());
        hold(3).await;
        seize(self.cranes[1], 2).priority(-1).preempt().await;
    }

    async fn ship(&mut self) {
        hold(2.5).await;
        match self.misdeed {
            Misdeed::Hold(time) => hold(time).await,
            Misdeed::Within(time) => _ = seize(self.cranes[1]).within(time).await,
            Misdeed::Priority(priority) => seize(self.cranes[1]).priority(priority).await,
            Misdeed::Seize(units) => seize(self.cranes[1], units).await,
            Misdeed::SeizeTwice => seize(self.cranes[1]).and(self.cranes[1]).await,
            Misdeed::Release => release(self.cranes[0]),
            Misdeed::ReleaseMore => {
                seize(self.cranes[0]).await;
                release(self.cranes[0], 2);
            }
            Misdeed::Repair => repair(self.cranes[0]),
            Misdeed::Draw(amount) => get(self.tank, amount).await,
            Misdeed::Fill(amount) => put(self.tank, amount).await,
            Misdeed::BePreempted => {
                seize(self.cranes[1]).if_preempted(Preemption::Interrupt).await;
                hold(1).await;
            }
            Misdeed::Spin => loop {
                until(true).await;
            },
            Misdeed::Yield => loop {
                hold(0).await;
            },
        }
    }
}

fn fault(misdeed: Misdeed) -> devs_core::Error {
    let yard =
        Yard { cranes: [Resource::new(2), Resource::new(2)], tank: Level::new(10.0), misdeed };
    Simulator::parallel(Processes::new(yard)).unwrap().zero_delay_limit(100).run().unwrap_err()
}

#[test]
fn each_fault_names_the_process_and_the_time() {
    use ErrorKind::{InvalidRequest, InvalidTimeAdvance, ZeroDelayLoop};
    let cases = [
        (Misdeed::Hold(-1.0), InvalidTimeAdvance, "asks for `hold(-1)`"),
        (Misdeed::Hold(f64::NAN), InvalidTimeAdvance, "asks for `hold(NaN)`"),
        (Misdeed::Within(-0.5), InvalidTimeAdvance, "asks for `within(-0.5)`"),
        (Misdeed::Priority(f64::NAN), InvalidRequest, "asks with a priority of NaN"),
        (
            Misdeed::Seize(3),
            InvalidRequest,
            "asks for 3 of `cranes[1]`, which never has more than 2",
        ),
        (Misdeed::Seize(0), InvalidRequest, "asks for no unit of `cranes[1]`"),
        (Misdeed::SeizeTwice, InvalidRequest, "names `cranes[1]` twice"),
        (Misdeed::Release, InvalidRequest, "releases `cranes[0]`, but holds none of it"),
        (Misdeed::ReleaseMore, InvalidRequest, "releases 2 of `cranes[0]`, but holds 1"),
        (Misdeed::Repair, InvalidRequest, "repairs `cranes[0]`, but no `break_down`"),
        (
            Misdeed::Draw(11.0),
            InvalidRequest,
            "asks to get 11 at `tank`, which never holds more than 10",
        ),
        (Misdeed::Fill(-1.0), InvalidRequest, "asks to put -1 at `tank`"),
        (Misdeed::Spin, ZeroDelayLoop, "is one of those that pass wait after wait"),
    ];
    for (misdeed, kind, does) in cases {
        let error = fault(misdeed);
        let start = format!("<yard> at time 2.5: the process `ship#1` {does}");
        assert!(error.to_string().starts_with(&start), "{error}");
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn a_preemption_that_a_wait_cannot_report_is_a_fault() {
    assert_eq!(
        fault(Misdeed::BePreempted).to_string(),
        "<yard> at time 3: the process `ship#1` is pre-empted with `Preemption::Interrupt` at `hold(1)`, \
         which is not `.interruptible()`"
    );
}

#[test]
fn holds_of_zero_count_towards_the_simulators_limit() {
    assert_eq!(fault(Misdeed::Yield).kind(), ErrorKind::ZeroDelayLoop);
}

#[test]
fn an_edit_cannot_replace_what_processes_use() {
    let edited = |change: fn(&mut Yard)| {
        let cranes = [Resource::new(2), Resource::new(2)];
        let yard = Yard { cranes, tank: Level::new(10.0), misdeed: Misdeed::Draw(1.0) };
        let mut sim = Simulator::parallel(Processes::new(yard)).unwrap();
        sim.run_until(4.0).unwrap();
        sim.edit(|yard| change(yard)).map_err(|error| error.kind())
    };
    assert_eq!(edited(|yard| yard.cranes[1] = Resource::new(3)), Err(ErrorKind::ShapeChanged));
    assert_eq!(edited(|yard| yard.tank = Level::new(5.0)), Err(ErrorKind::ShapeChanged));
    assert_eq!(edited(|yard| yard.misdeed = Misdeed::Release), Ok(()));
}
