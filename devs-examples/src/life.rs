//! Teaches a cell space: Conway's Life, in which only the cells near a change do any work.

use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
use serde::{Deserialize, Serialize};

/// A cell lives next if three of its neighbours do, or if it and two of them do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Life;

impl Rule for Life {
    type State = bool;

    fn next(&mut self, &lives: &bool, around: Neighbours<'_, bool>) -> Change<bool> {
        Change::transport(matches!((lives, around.count(&true)), (_, 3) | (true, 2)), 1.0)
    }
}

/// A glider on a square torus. It moves one cell diagonally in four generations, so it is home after
/// four times `side`.
pub fn glider(side: usize) -> Space<Life> {
    let living = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
    Space::new(Grid::moore([side, side]).wrapped(), |position| (Life, living.contains(&position)))
}

/// The board, a line for each row.
pub fn picture(board: &Space<Life>) -> String {
    let rows = board.cells().chunks(board.grid().sides()[0]);
    let marks = rows
        .flat_map(|row| row.iter().map(|cell| if *cell.state() { '#' } else { '.' }).chain(['\n']));
    marks.collect()
}
