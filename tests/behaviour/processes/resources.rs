//! Resources: lines, pre-emption, breakdowns and shifts.

use devs_core::prelude::*;
use devs_core::process::{Preemption, Processes, Reason, Resource, ShiftEnd, processes};

use super::story::{Story, played};

/// A customer, who asks for `units` of the desk at `at`, and holds them for `work`.
#[derive(Clone, Copy, Debug)]
struct Visit {
    name: char,
    at: f64,
    work: f64,
    units: usize,
    priority: i32,
    patience: f64,
    preempts: bool,
    preemption: Preemption,
}

const fn visit(name: char, at: f64, work: f64) -> Visit {
    Visit {
        name,
        at,
        work,
        units: 1,
        priority: 0,
        patience: f64::INFINITY,
        preempts: false,
        preemption: Preemption::Resume,
    }
}

const fn urgent(name: char, at: f64, work: f64) -> Visit {
    Visit { priority: -1, preempts: true, ..visit(name, at, work) }
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Capacity(usize),
    Break(usize),
    Repair(usize),
    BreakAll,
    RepairAll,
}

#[derive(Clone, Debug)]
struct Office {
    desk: Resource,
    visits: Vec<Visit>,
    changes: Vec<(f64, Change)>,
    story: Story,
}

#[processes]
impl Office {
    #[initial]
    async fn manage(&mut self) {
        for visit in self.visits.clone() {
            start(self.customer(visit));
        }
        for next in 0..self.changes.len() {
            hold(self.changes[next].0 - now()).await;
            match self.changes[next].1 {
                Change::Capacity(units) => set_capacity(self.desk, units),
                Change::Break(units) => break_down(self.desk, units),
                Change::Repair(units) => repair(self.desk, units),
                Change::BreakAll => break_down(self.desk),
                Change::RepairAll => repair(self.desk),
            }
        }
    }

    async fn customer(&mut self, visit: Visit) {
        hold(visit.at).await;
        let seized = seize(self.desk, visit.units)
            .priority(visit.priority)
            .preempt_if(visit.preempts)
            .if_preempted(visit.preemption)
            .within(visit.patience)
            .await;
        if let Err(unfinished) = seized {
            assert_eq!(unfinished.reason(), Reason::TimedOut);
            return self.story.tell(now(), format!("{} left", visit.name));
        }
        match hold(visit.work).interruptible().await {
            Ok(()) => self.story.tell(now(), visit.name),
            Err(cut) => self
                .story
                .tell(now(), format!("{} {:?} {}", visit.name, cut.reason(), cut.remaining())),
        }
    }
}

fn office(desk: Resource, visits: &[Visit], changes: &[(f64, Change)]) -> Office {
    Office { desk, visits: visits.to_vec(), changes: changes.to_vec(), story: Story::default() }
}

fn story(desk: Resource, visits: &[Visit], changes: &[(f64, Change)]) -> Story {
    played(office(desk, visits, changes)).story.clone()
}

#[test]
fn lower_priorities_go_first_and_equals_in_order() {
    let high = Visit { priority: -3, ..visit('d', 3.0, 1.0) };
    let visits = [visit('a', 0.0, 5.0), visit('b', 1.0, 1.0), visit('c', 1.0, 1.0), high];
    assert_eq!(story(Resource::new(1), &visits, &[]), "5 a, 6 d, 7 b, 8 c");
}

#[test]
fn a_unit_that_comes_free_at_the_last_moment_is_taken() {
    let patient = |name, patience| Visit { patience, ..visit(name, 1.0, 1.0) };
    let visits = [visit('a', 0.0, 5.0), patient('b', 0.0), patient('c', 4.0), patient('d', 4.0)];
    assert_eq!(story(Resource::new(1), &visits, &[]), "1 b left, 5 a, 5 d left, 6 c");
}

#[test]
fn a_large_request_is_not_overtaken_until_it_gives_up() {
    let large = Visit { units: 3, ..visit('b', 1.0, 1.0) };
    let visits = |large| [visit('a', 0.0, 5.0), large, visit('c', 2.0, 1.0)];
    assert_eq!(story(Resource::new(3), &visits(large), &[]), "5 a, 6 b, 7 c");
    assert_eq!(
        story(Resource::new(3), &visits(Visit { patience: 2.0, ..large }), &[]),
        "3 b left, 4 c, 5 a"
    );
}

#[test]
fn a_preempted_holder_does_what_it_said() {
    let with = |preemption| {
        let visits = [Visit { preemption, ..visit('a', 0.0, 10.0) }, urgent('u', 4.0, 2.0)];
        story(Resource::new(1), &visits, &[])
    };
    assert_eq!(with(Preemption::Resume), "6 u, 12 a");
    assert_eq!(with(Preemption::Restart), "6 u, 16 a");
    assert_eq!(with(Preemption::Interrupt), "4 a Preempted 6, 6 u");
    assert_eq!(with(Preemption::Cancel), "6 u");
}

#[test]
fn the_least_urgent_and_latest_holder_is_preempted_and_asks_anew() {
    let low = |name, at| Visit { priority: 2, ..visit(name, at, 10.0) };
    let visits =
        [low('a', 0.0), low('b', 1.0), visit('c', 2.0, 20.0), low('d', 3.0), urgent('u', 4.0, 1.0)];
    assert_eq!(story(Resource::new(3), &visits, &[]), "5 u, 10 a, 15 d, 17 b, 22 c");
}

#[test]
fn nobody_is_preempted_by_an_equal_or_in_vain() {
    assert_eq!(
        story(Resource::new(1), &[urgent('a', 0.0, 5.0), urgent('b', 1.0, 1.0)], &[]),
        "5 a, 6 b"
    );
    let visits =
        [urgent('a', 0.0, 5.0), visit('b', 0.0, 10.0), Visit { units: 2, ..urgent('c', 1.0, 1.0) }];
    assert_eq!(story(Resource::new(2), &visits, &[]), "5 a, 6 c, 11 b");
}

#[test]
fn idle_units_break_first_and_a_holder_keeps_its_place() {
    let visits = [visit('a', 0.0, 10.0), visit('b', 3.0, 1.0)];
    let changes = [(1.0, Change::Break(1)), (2.0, Change::Break(1)), (5.0, Change::Repair(1))];
    assert_eq!(story(Resource::new(2), &visits, &changes), "13 a, 14 b");
}

#[test]
fn breakdowns_that_overlap_each_need_their_repair() {
    let changes = [
        (1.0, Change::BreakAll),
        (2.0, Change::BreakAll),
        (3.0, Change::RepairAll),
        (4.0, Change::RepairAll),
    ];
    let office = played(office(Resource::new(2), &[visit('a', 0.0, 5.0)], &changes));
    assert_eq!(office.story, "8 a");
    assert_eq!(office.desk.broken().mean(8.0), 2.0 * 3.0 / 8.0);
}

#[test]
fn the_busy_do_at_the_end_of_a_shift_what_the_resource_says() {
    let visits = [visit('a', 0.0, 8.0), visit('b', 1.0, 8.0), visit('c', 2.0, 1.0)];
    let expected = [
        (ShiftEnd::Finish, "8 a, 9 b, 10 c"),
        (ShiftEnd::Overtime, "6 c, 8 a, 9 b"),
        (ShiftEnd::Preempt, "8 a, 12 b, 13 c"),
    ];
    for (shift_end, expected) in expected {
        let rostered = Resource::roster([(5.0, 2), (100.0, 1)]).at_shift_end(shift_end);
        assert_eq!(story(rostered, &visits, &[]), expected);
        let managed = Resource::new(2).at_shift_end(shift_end);
        assert_eq!(story(managed, &visits, &[(5.0, Change::Capacity(1))]), expected);
    }
}

#[test]
fn a_roster_repeats_and_does_not_keep_the_run_going() {
    let desk = Resource::roster([(3.0, 0), (1.0, 2)]);
    let mut sim =
        Simulator::parallel(Processes::new(office(desk, &[visit('a', 8.5, 0.5)], &[]))).unwrap();
    sim.run().unwrap();
    assert_eq!(sim.model().story, "11.5 a");
    assert_eq!((sim.now(), sim.model().desk.capacity_over_time(40.0).mean(40.0)), (11.5, 0.5));
}

#[test]
fn the_statistics_obey_the_warm_up() {
    let hasty = |name, at| Visit { patience: 1.0, ..visit(name, at, 1.0) };
    let visits = [visit('a', 0.0, 4.0), hasty('b', 0.0), visit('c', 1.0, 2.0), hasty('d', 4.5)];
    let measures = |warm_up: f64| {
        let mut sim =
            Simulator::parallel(Processes::new(office(Resource::new(1), &visits, &[]))).unwrap();
        if warm_up > 0.0 {
            sim.run_until(warm_up).unwrap();
            sim.discard_warm_up().unwrap();
        }
        sim.run_until(10.0).unwrap();
        let desk = &sim.model().desk;
        let line = desk.line();
        (line.waits().mean(), line.length().mean(10.0), line.gave_up(), desk.utilization(10.0))
    };
    assert_eq!(measures(0.0), (1.5, 0.5, 2, 0.6));
    assert_eq!(measures(2.0), (3.0, 3.0 / 8.0, 1, 0.5));
}

#[test]
fn several_resources_are_taken_all_or_nothing() {
    #[derive(Clone, Debug)]
    struct Table {
        forks: Vec<Resource>,
        story: Story,
    }

    #[processes]
    impl Table {
        #[initial]
        async fn seat(&mut self) {
            for seat in 0..5 {
                start(self.dine(seat));
            }
        }

        async fn dine(&mut self, seat: usize) {
            seize(self.forks[seat]).and(self.forks[(seat + 1) % 5]).await;
            hold(1).await;
            self.story.tell(now(), seat);
        }
    }
    let table = played(Table { forks: vec![Resource::new(1); 5], story: Story::default() });
    assert_eq!(table.story, "1 0, 1 2, 2 4, 2 1, 3 3");
    assert_eq!(table.forks[4].busy().mean(3.0), 2.0 / 3.0);
}

#[test]
fn some_units_can_be_given_back_before_the_rest() {
    #[derive(Clone, Debug)]
    struct Dock {
        cranes: Resource,
    }

    #[processes]
    impl Dock {
        #[initial]
        async fn ship(&mut self) {
            seize(self.cranes, 2).await;
            seize(self.cranes).await;
            hold(1).await;
            release(self.cranes, 2);
            hold(3).await;
        }
    }
    let dock = played(Dock { cranes: Resource::new(3) });
    assert_eq!((dock.cranes.busy().mean(4.0), dock.cranes.free()), (1.5, 3));
}
