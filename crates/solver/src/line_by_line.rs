//! Finishes the top row or left column, never touches it again, and repeats. Its solutions are
//! long, but it always finishes, and in milliseconds.

use slidesaw_rules::sliding::{Moves, Size};

use super::limits::Deadline;
use super::mover::Mover;
use super::task::Task;

/// A row or column of the part of the board that is still unsolved.
pub(super) struct Line {
    pub cells: Vec<usize>,
    /// Added to a cell, this steps into the unsolved part.
    pub inward: usize,
}

/// The lines in the order they are finished, down to the last 2×2. Taking the shorter line each
/// time keeps the rest near square, and leaves at least three cells of depth to work in.
pub(super) fn lines(size: Size) -> Vec<Line> {
    let (width, height) = (size.width(), size.height());
    let (mut left, mut top) = (0, 0);
    let mut lines = Vec::new();
    while (width - left, height - top) != (2, 2) {
        if height - top >= width - left {
            let cells = (left..width).map(|column| top * width + column).collect();
            lines.push(Line { cells, inward: width });
            top += 1;
        } else {
            let cells = (top..height).map(|row| row * width + left).collect();
            lines.push(Line { cells, inward: 1 });
            left += 1;
        }
    }
    lines
}

/// Solves a solvable task. Only a cancel stops it.
pub(super) fn solve(task: &Task, deadline: &Deadline) -> Option<Moves> {
    let (task, ending) = task.with_gap_home_last();
    let mut mover = Mover::new(&task);
    for line in lines(task.size) {
        if deadline.is_cancelled() {
            return None;
        }
        finish_line(&mut mover, &line);
    }
    let last = task.homes.len() - 1;
    let corner = [last - task.size.width() - 1, last - task.size.width(), last - 1];
    mover.follow(mover.arrangement(|cell| !mover.locked[cell], corner, corner));
    Some(mover.moves.then(&ending))
}

/// Finishes the top row of a standardised task that has at least three rows.
pub(super) fn top_row(task: &Task) -> Moves {
    let (task, _) = task.with_gap_home_last();
    let mut mover = Mover::new(&task);
    finish_line(&mut mover, &lines(task.size)[0]);
    mover.moves
}

pub(super) fn finish_line(mover: &mut Mover, line: &Line) {
    (0..line.cells.len()).for_each(|index| place(mover, line, index));
}

/// Takes a tile of the line home and locks it. Those before it must be locked.
fn place(mover: &mut Mover, line: &Line, index: usize) {
    let home = line.cells[index];
    if index + 1 < line.cells.len() {
        mover.carry(home, home, |cell| cell == home);
    } else if mover.cells[home] != home {
        // The last tile cannot enter without moving its neighbour, so the two are arranged together
        // in a 2×3 window.
        let pair = [line.cells[index - 1], home];
        let window: Vec<_> =
            (0..3).flat_map(|depth| pair.map(|cell| cell + depth * line.inward)).collect();
        let is_inside = |cell| window.contains(&cell);
        mover.carry(home, window[5], is_inside);
        mover.route_gap(mover.cells[home], is_inside);
        mover.follow(mover.arrangement(is_inside, pair, pair));
    }
    mover.locked[home] = true;
}
