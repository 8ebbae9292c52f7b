//! The scheduler's shortcuts for the usual case give what its general way gives.

use devs_core::prelude::*;
use devs_core::process::{Processes, Resource, ShiftEnd, processes};
use proptest::prelude::*;

use super::story::Story;
use crate::support::seeded;

#[derive(Clone, Copy, Debug)]
enum Step {
    Hold(u8),
    Seize { desk: usize, units: usize, priority: u8 },
    SeizeBoth,
    ReleaseLast,
}

#[derive(Debug)]
struct Office {
    desks: [Resource; 2],
    scripts: Vec<Vec<Step>>,
    has_time_limit: bool,
    story: Story,
}

#[processes]
impl Office {
    #[initial]
    async fn open(&mut self) {
        for script in 0..self.scripts.len() {
            start(self.follow(script));
        }
        if self.has_time_limit {
            _ = until(true).within(1).await;
        }
    }

    async fn follow(&mut self, script: usize) {
        let mut held: Vec<(usize, usize)> = Vec::new();
        for position in 0..self.scripts[script].len() {
            match self.scripts[script][position] {
                Step::Hold(time) => hold(f64::from(time)).await,
                Step::Seize { desk, units, priority } => {
                    seize(self.desks[desk], units).priority(priority).await;
                    held.push((desk, units));
                }
                Step::SeizeBoth => {
                    seize(self.desks[0]).and(self.desks[1]).await;
                    held.extend([(0, 1), (1, 1)]);
                }
                Step::ReleaseLast => {
                    if let Some((desk, units)) = held.pop() {
                        release(self.desks[desk], units);
                    }
                }
            }
            self.story.tell(now(), format_args!("{script}.{position}"));
        }
    }
}

fn scripts() -> impl Strategy<Value = Vec<Vec<Step>>> {
    let units = prop_oneof![4 => Just(1), 1 => Just(2)];
    let step = prop_oneof![
        4 => (0..3_u8).prop_map(Step::Hold),
        4 => (0..2_usize, units, 0..2_u8).prop_map(|(desk, units, priority)| Step::Seize { desk, units, priority }),
        1 => Just(Step::SeizeBoth),
        4 => Just(Step::ReleaseLast),
    ];
    prop::collection::vec(prop::collection::vec(step, 1..8), 1..10)
}

/// A time limit anywhere, and overtime at a resource, each rule a shortcut out and change nothing else.
fn outcome(scripts: Vec<Vec<Step>>, has_time_limit: bool, shift_end: ShiftEnd) -> String {
    let desks = [2, 3].map(|units| Resource::new(units).at_shift_end(shift_end));
    let office = Office { desks, scripts, has_time_limit, story: Story::default() };
    let mut sim = Simulator::parallel(Processes::new(office)).unwrap();
    sim.run().unwrap();
    let office = sim.model();
    let stuck = Vec::from_iter(office.stuck().iter().map(ToString::to_string));
    let figures = office.desks.each_ref().map(|desk| {
        (desk.busy().mean(100.0), desk.line().length().mean(100.0), desk.line().waits().mean())
    });
    format!("{:?} {stuck:?} {figures:?} {:?}", office.story, office.desks)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn they_change_nothing(scripts in scripts()) {
        let general = outcome(scripts.clone(), true, ShiftEnd::Overtime);
        prop_assert_eq!(outcome(scripts, false, ShiftEnd::Finish), general);
    }
}
