//! Lower bounds on a solution's length that need no tables.

use super::task::Task;

/// The sum of the tiles' distances from home. A move changes it by exactly one.
pub(super) fn manhattan(task: &Task) -> usize {
    task.tiles().map(|(cell, home)| task.size.distance(cell, home)).sum()
}

/// [`manhattan`] plus two moves for each tile that must leave its line to let others pass.
pub(super) fn linear_conflict(task: &Task) -> usize {
    let rows: usize = (0..task.size.height()).map(|row| row_detours(task, row)).sum();
    let columns: usize = (0..task.size.width()).map(|column| column_detours(task, column)).sum();
    manhattan(task) + 2 * (rows + columns)
}

pub(super) fn row_detours(task: &Task, row: usize) -> usize {
    let cells = row * task.size.width()..(row + 1) * task.size.width();
    let homes = cells.clone().filter(|&cell| cell != task.gap).map(|cell| task.homes[cell]);
    detours(homes.filter(|&home| cells.contains(&home.into())))
}

pub(super) fn column_detours(task: &Task, column: usize) -> usize {
    let width = task.size.width();
    let cells = (column..task.homes.len()).step_by(width).filter(|&cell| cell != task.gap);
    detours(cells.map(|cell| task.homes[cell]).filter(|&home| usize::from(home) % width == column))
}

/// Of tiles that are in their home line, how many must leave it: all but a longest run of
/// increasing homes. Counting reversed pairs instead would overestimate.
pub(super) fn detours(homes: impl Iterator<Item = u16>) -> usize {
    let mut lowest_end_by_length = [0; 50];
    let (mut longest, mut count) = (0, 0);
    for home in homes {
        let length = lowest_end_by_length[..longest].partition_point(|&end| end < home);
        lowest_end_by_length[length] = home;
        longest = longest.max(length + 1);
        count += 1;
    }
    count - longest
}
