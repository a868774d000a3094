//! Gets a board out of a balance in which stirring gains nothing.
//!
//! If a board is mirrored or turned half round, the tiles' ways cancel out round every loop of the
//! gap. Once some large loops have been turned a little, turning them further gains more and more.

use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::{Direction, Moves};

use crate::task::Task;

const LAPS: usize = 10;
const MOVES_PER_CELL: usize = 3;

/// Takes the gap round random rectangles.
pub(super) fn shake(task: &Task, random: &mut SeededRandom) -> Moves {
    let (mut column, mut row) = task.size.column_and_row(task.gap);
    let mut moves = Vec::new();
    // The gap goes right when tiles go left.
    let side = |from: usize, to: usize, onward: Direction| {
        vec![if to > from { onward } else { onward.opposite() }; from.abs_diff(to)]
    };
    while moves.len() < MOVES_PER_CELL * task.size.cells() {
        let corner = (random.below(task.size.width()), random.below(task.size.height()));
        let there =
            [side(column, corner.0, Direction::Left), side(row, corner.1, Direction::Up)].concat();
        let back = there.iter().map(|direction| direction.opposite());
        let lap: Vec<_> = there.iter().copied().chain(back).collect();
        moves.extend(lap.repeat(LAPS).into_iter().chain(there));
        (column, row) = corner;
    }
    Moves::default().then(&moves)
}
