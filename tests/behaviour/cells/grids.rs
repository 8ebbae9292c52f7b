//! Grids, and the cells on them.

use std::sync::atomic::{AtomicU64, Ordering};

use devs_core::ErrorKind;
use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::testing::Trial;
use devs_examples::fire::{Forest, Patch};
use devs_examples::life::{Life, glider, picture};
use proptest::prelude::*;

use crate::support::{finished, seeded, under_both};

fn around<const D: usize>(grid: &Grid<D>, position: [usize; D]) -> Vec<[usize; D]> {
    grid.neighbours(grid.index(position).unwrap()).map(|index| grid.position(index)).collect()
}

#[test]
fn each_neighbourhood_has_its_cells() {
    assert_eq!(around(&Grid::von_neumann([3, 3]), [1, 1]), [[1, 0], [0, 1], [2, 1], [1, 2]]);
    assert_eq!(
        around(&Grid::hexagonal([3, 3]), [1, 1]),
        [[1, 0], [2, 0], [0, 1], [2, 1], [0, 2], [1, 2]]
    );
    assert_eq!(around(&Grid::moore([4, 3]), [0, 0]), [[1, 0], [0, 1], [1, 1]]);
    assert_eq!(
        around(&Grid::von_neumann([4, 3]).wrapped(), [0, 0]),
        [[0, 2], [3, 0], [1, 0], [0, 1]]
    );
    assert_eq!(around(&Grid::moore([5]).radius(2), [1]), [[0], [2], [3]]);
    assert_eq!(around(&Grid::moore([2, 1]).wrapped(), [0, 0]).len(), 6);
    assert_eq!(around(&Grid::moore([3; 4]), [1; 4]).len(), 80);
    assert_eq!(around(&Grid::von_neumann([5; 3]).radius(2), [2; 3]).len(), 24);
    assert_eq!(around(&Grid::hexagonal([7, 7]).radius(3), [3, 3]).len(), 36);
    assert_eq!(Grid::moore([4, 3]).index([4, 0]), None);
}

#[test]
#[should_panic(expected = "past the limits")]
fn a_grid_past_the_limit_is_refused() {
    Grid::moore([1 << 16, 1 << 15]);
}

#[test]
fn a_glider_returns_home_on_a_torus() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(glider(6), formalism).unwrap();
        sim.run_until(4.0).unwrap();
        assert_eq!(picture(sim.model()), "......\n..#...\n...#..\n.###..\n......\n......\n");
        sim.run_until(24.0).unwrap();
        assert_eq!(picture(sim.model()), picture(&glider(6)));
    });
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn life_is_the_synchronous_automaton(first in prop::collection::vec(any::<bool>(), 35)) {
        let generation = |board: &Vec<bool>| {
            let next = (0..35).map(|cell| {
                let block = [6, 0, 1].map(|x| [4, 0, 1].map(|y| board[(cell / 7 + y) % 5 * 7 + (cell + x) % 7]));
                let living = block.as_flattened().iter().filter(|&&lives| lives).count();
                living == 3 || living == 4 && board[cell]
            });
            Some(next.collect())
        };
        under_both!(|formalism| {
            let space = Space::new(Grid::moore([7, 5]).wrapped(), |[x, y]| (Life, first[7 * y + x]));
            let mut sim = Simulator::new(space, formalism).unwrap();
            for (time, board) in (0..8).zip(std::iter::successors(Some(first.clone()), generation)) {
                sim.run_until(time.into()).unwrap();
                prop_assert_eq!(Vec::from_iter(sim.model().cells().iter().map(|cell| *cell.state())), board);
            }
        });
    }
}

/// Shows what the cell on its left does.
struct Wire<T>(fn(bool, T) -> Change<bool, T>, T);

impl<T: Time> Rule<1, T> for Wire<T> {
    type State = bool;

    fn next(&mut self, own: &bool, around: Neighbours<'_, bool, 1>) -> Change<bool, T> {
        self.0(*around.at([-1]).unwrap_or(own), self.1)
    }
}

/// What the second cell of a wire with a delay of 5 shows of a pulse from time 10.
fn echo(
    delay: fn(bool, Ticks) -> Change<bool, Ticks>,
    width: i64,
    formalism: impl devs_core::Formalism,
) -> Vec<(i64, bool)> {
    let trial =
        Trial::new(Space::new(Grid::moore([2]), |_| (Wire(delay, Ticks(5)), false)), formalism);
    let trial = trial
        .input(Ticks(10), |x| x.set.send(([0], true)))
        .input(Ticks(10 + width), |x| x.set.send(([0], false)));
    let changes = trial.run().unwrap().on(|y| &y.changed).into_iter();
    changes
        .filter_map(|(time, (position, state))| (position == [1]).then_some((time.0, state)))
        .collect()
}

#[test]
fn a_short_pulse_passes_a_transport_delay_and_not_an_inertial_one() {
    under_both!(|formalism| {
        assert_eq!(echo(Change::transport, 2, formalism), [(15, true), (17, false)]);
        assert_eq!(echo(Change::inertial, 4, formalism), []);
        assert_eq!(echo(Change::inertial, 5, formalism), [(15, true), (20, false)]);
        assert_eq!(echo(Change::inertial, 6, formalism), [(15, true), (21, false)]);
    });
}

#[test]
fn a_bad_delay_or_position_is_an_error() {
    let wire = |delay| Space::new(Grid::moore([2]), |_| (Wire(Change::transport, delay), false));
    for delay in [-1.0, f64::NAN] {
        let error = Simulator::parallel(wire(delay)).unwrap().run().unwrap_err();
        assert_eq!(
            (error.kind(), error.path().to_string()),
            (ErrorKind::InvalidTimeAdvance, "space.cells[0]".into())
        );
        assert!(error.to_string().contains(&format!("rule gave a delay of {delay},")), "{error}");
    }
    let error =
        Simulator::parallel(wire(1.0)).unwrap().inject(|x| x.set.send(([2], true))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::IndexOutOfRange);
}

#[test]
fn a_fire_spreads_fastest_downwind_spares_some_trees_and_dies() {
    let forest = || Forest::new(40, &Streams::new(1, 0));
    let response = devs_core::testing::Trial::parallel(forest()).run().unwrap();
    let (burnt, caught) = (response.model(), response.on(|y| &y.caught));
    assert!(burnt.land.cells().iter().all(|cell| *cell.state() != Patch::Burning));
    // Nine patches burn from the start.
    assert_eq!(burnt.burnt(), caught.len() + 9);
    let first_in_column = |column| {
        caught.iter().find(|(_, [x, _])| *x == column).map_or(f64::INFINITY, |(time, _)| *time)
    };
    assert!(first_in_column(20) < first_in_column(0));
    assert!((800..1600).contains(&burnt.burnt()));
    assert_eq!(
        devs_core::testing::Trial::classic(forest()).run().unwrap().on(|y| &y.caught),
        caught
    );
}

#[test]
fn a_delay_past_the_end_of_time_is_an_overflow() {
    let wire =
        Space::new(Grid::moore([2]), |_| (Wire(Change::transport, Ticks(i64::MAX - 1)), false));
    let error =
        Trial::parallel(wire).input(Ticks(5), |x| x.set.send(([0], true))).run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimeOverflow);
}

/// Each cell shows its position, and asks for a change if it finds a wrong one at any offset.
struct Surveyor<const D: usize>(Vec<[isize; D]>);

impl<const D: usize> Rule<D> for Surveyor<D> {
    type State = Option<[isize; D]>;

    fn next(
        &mut self,
        &own: &Self::State,
        around: Neighbours<'_, Self::State, D>,
    ) -> Change<Self::State> {
        let Some(centre) = own else { return Change::transport(None, 1.0) };
        let is_right = self.0.iter().all(|position| {
            let found = around.at(std::array::from_fn(|axis| position[axis] - centre[axis]));
            found == around.iter().find(|state| **state == Some(*position))
        });
        Change::transport(own.filter(|_| is_right), 1.0)
    }
}

#[test]
fn an_offset_finds_the_neighbour_that_is_there() {
    fn check<const D: usize>(grid: Grid<D>) {
        let signed = |position: [usize; D]| position.map(|coordinate| coordinate as isize);
        let all = Vec::from_iter((0..grid.len()).map(|index| signed(grid.position(index))));
        let space = Space::new(grid, |position| (Surveyor(all.clone()), Some(signed(position))));
        assert!(
            finished(space, devs_core::Parallel).cells().iter().all(|cell| cell.state().is_some())
        );
    }
    for radius in 0..4 {
        check(Grid::moore([6]).radius(radius));
        check(Grid::moore([5, 5]).radius(radius));
        check(Grid::hexagonal([5, 5]).radius(radius));
        check(Grid::von_neumann([4, 4, 3]).radius(radius));
    }
}

#[test]
fn a_step_costs_no_more_with_many_changes_on_their_way() {
    static COPIES: AtomicU64 = AtomicU64::new(0);

    #[derive(Debug, PartialEq)]
    struct Counted(u32);

    impl Clone for Counted {
        fn clone(&self) -> Self {
            COPIES.fetch_add(1, Ordering::Relaxed);
            Self(self.0)
        }
    }

    struct Cable;

    impl Rule<1> for Cable {
        type State = Counted;

        fn next(&mut self, own: &Counted, around: Neighbours<'_, Counted, 1>) -> Change<Counted> {
            Change::transport(around.at([-1]).unwrap_or(own).clone(), 2000.0)
        }
    }

    under_both!(|formalism| {
        let space = Space::new(Grid::moore([2]), |_| (Cable, Counted(0)));
        let trial = (1..=4000).fold(Trial::new(space, formalism), |trial, time| {
            trial.input(time.into(), move |x| x.set.send(([0], Counted(time))))
        });
        let changes = trial.run().unwrap().on(|y| &y.changed);
        let echoes = changes.iter().filter(|(_, (position, _))| *position == [1]);
        let expected = (1..=4000).map(|sent| (f64::from(sent + 2000), sent));
        assert!(echoes.map(|(time, (_, state))| (*time, state.0)).eq(expected));
        let copies = COPIES.swap(0, Ordering::Relaxed);
        assert!(copies < 40 * 4000, "{copies}");
    });
}

#[test]
fn a_rule_reads_offsets_and_the_time_and_a_narrow_torus_repeats_a_neighbour() {
    type Seen = Vec<([isize; 2], usize)>;

    /// Notes what it sees, and changes once.
    struct Diary(Vec<(f64, Seen)>);

    impl Rule for Diary {
        type State = usize;

        fn next(&mut self, own: &usize, around: Neighbours<'_, usize>) -> Change<usize> {
            self.0.push((
                around.now(),
                around.with_offsets().map(|(offset, &state)| (offset, state)).collect(),
            ));
            Change::transport(own | 8, 1.5)
        }
    }

    let space = Space::new(Grid::von_neumann([2, 1]).wrapped(), |[x, _]| (Diary(Vec::new()), x));
    let mut space = finished(space, devs_core::Parallel);
    assert!(space.rule_mut([2, 0]).is_none());
    assert_eq!(
        space.rule_mut([0, 0]).unwrap().0,
        [(0.0, vec![([-1, 0], 1), ([1, 0], 1)]), (1.5, vec![([-1, 0], 9), ([1, 0], 9)])]
    );
}

#[test]
fn cells_run_without_allocating() {
    under_both!(|formalism| {
        let mut sim = Simulator::new(glider(40), formalism).unwrap();
        sim.run_until(4.0).unwrap();
        // The glider goes on to cells that have never changed.
        assert_eq!(allocation_counter::measure(|| sim.run_until(100.0).unwrap()).count_total, 0);
    });
}
