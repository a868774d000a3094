//! The way people solve: finish the top row or left column, never touch it again, and repeat.
//! Its solutions are long, but it always finishes, and in milliseconds.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::limits::Deadline;
use super::task::Task;
use crate::sliding::{Direction, Moves, Size};

/// A row or column of the part of the board that is still unsolved.
pub(super) struct Line {
    pub cells: Vec<usize>,
    /// Added to a cell, this steps into the unsolved part.
    inward: usize,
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

/// Solves a solvable task whose gap belongs in the last cell. Only a cancel stops it.
pub(super) fn solve(task: &Task, deadline: &Deadline) -> Option<Moves> {
    let mut solver = LineSolver::new(task);
    for line in lines(task.size) {
        if deadline.is_cancelled() {
            return None;
        }
        solver.finish_line(&line);
    }
    solver.finish_corner();
    Some(solver.moves)
}

/// The moves that finish the first line, and the position after them.
pub(super) fn finish_first_line(task: &Task) -> (Moves, Task) {
    let mut solver = LineSolver::new(task);
    if let Some(line) = lines(task.size).first() {
        solver.finish_line(line);
    }
    (solver.moves, solver.task)
}

struct LineSolver {
    task: Task,
    /// The cell of each tile, by its home.
    cells: Vec<usize>,
    locked: Vec<bool>,
    moves: Moves,
}

impl LineSolver {
    fn new(task: &Task) -> Self {
        let mut cells = vec![0; task.homes.len()];
        task.tiles().for_each(|(cell, home)| cells[home] = cell);
        Self {
            task: task.clone(),
            locked: vec![false; cells.len()],
            cells,
            moves: Moves::default(),
        }
    }

    fn step(&mut self, direction: Direction) {
        let source =
            self.task.size.source(self.task.gap, direction).expect("routes stay on the board");
        self.cells[usize::from(self.task.homes[source])] = self.task.gap;
        self.task.pull(source);
        self.moves.push_or_cancel(direction);
    }

    fn finish_line(&mut self, line: &Line) {
        let (&last, others) = line.cells.split_last().expect("a line has two cells or more");
        for &home in others {
            self.carry(home, home, |cell| cell == home);
            self.locked[home] = true;
        }
        // The last tile cannot enter without moving its neighbour, so the two are arranged
        // together in a 2×3 window.
        if self.cells[last] != last {
            let neighbour = others[others.len() - 1];
            let window: Vec<_> = (0..3)
                .flat_map(|depth| [neighbour, last].map(|cell| cell + depth * line.inward))
                .collect();
            self.carry(last, window[5], |cell| window.contains(&cell));
            self.search_gap_route(self.cells[last], |cell| window.contains(&cell));
            self.arrange(&window, [neighbour, last]);
        }
        self.locked[last] = true;
    }

    fn finish_corner(&mut self) {
        let (last, width) = (self.cells.len() - 1, self.task.size.width());
        let window = [last - width - 1, last - width, last - 1, last];
        self.arrange(&window, [window[0], window[1], window[2]]);
    }

    /// Moves a tile toward `target` until `has_arrived`, in a staircase where it can: a turn
    /// costs three moves a step and a straight line five.
    fn carry(&mut self, tile: usize, target: usize, has_arrived: impl Fn(usize) -> bool) {
        let size = self.task.size;
        while !has_arrived(self.cells[tile]) {
            let from = self.cells[tile];
            let (direction, ahead) = size
                .moves_into(from)
                .filter(|&(_, cell)| !self.locked[cell])
                .min_by_key(|&(_, cell)| {
                    (size.distance(cell, target), size.distance(cell, self.task.gap))
                })
                .expect("an unlocked tile has an unlocked neighbour");
            self.route_gap(ahead, from);
            self.step(direction.opposite());
        }
    }

    /// Walks the gap straight to `target`, and searches only once something is in the way.
    fn route_gap(&mut self, target: usize, avoid: usize) {
        let size = self.task.size;
        while self.task.gap != target {
            let distance = size.distance(self.task.gap, target);
            let closer = size.moves_into(self.task.gap).find(|&(_, cell)| {
                cell != avoid && !self.locked[cell] && size.distance(cell, target) < distance
            });
            match closer {
                Some((direction, _)) => self.step(direction),
                None => self.search_gap_route(avoid, |cell| cell == target),
            }
        }
    }

    fn search_gap_route(&mut self, avoid: usize, has_arrived: impl Fn(usize) -> bool) {
        let route = shortest_route(self.task.gap, has_arrived, |gap, direction| {
            self.task
                .size
                .source(gap, direction)
                .filter(|&cell| cell != avoid && !self.locked[cell])
        });
        route.into_iter().for_each(|direction| self.step(direction));
    }

    /// Brings `tiles` home by moves inside `window`, which holds them and the gap.
    fn arrange<const N: usize>(&mut self, window: &[usize], tiles: [usize; N]) {
        let start = (self.task.gap, tiles.map(|tile| self.cells[tile]));
        let route = shortest_route(
            start,
            |(_, cells)| cells == tiles,
            |(gap, cells), direction| {
                let source =
                    self.task.size.source(gap, direction).filter(|cell| window.contains(cell))?;
                Some((source, cells.map(|cell| if cell == source { gap } else { cell })))
            },
        );
        route.into_iter().for_each(|direction| self.step(direction));
    }
}

/// Breadth-first search over a handful of states.
fn shortest_route<S: Copy + Eq + std::hash::Hash>(
    start: S,
    is_goal: impl Fn(S) -> bool,
    after: impl Fn(S, Direction) -> Option<S>,
) -> Vec<Direction> {
    let mut came_from = FxHashMap::with_capacity_and_hasher(28, Default::default());
    let mut queue = VecDeque::from([start]);
    let mut state = loop {
        let state = queue.pop_front().expect("a solvable board always leaves a route");
        if is_goal(state) {
            break state;
        }
        for direction in Direction::ALL {
            if let Some(next) = after(state, direction) {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    (state, direction)
                });
            }
        }
    };
    let mut route = Vec::new();
    while state != start {
        let (previous, direction) = came_from[&state];
        route.push(direction);
        state = previous;
    }
    route.reverse();
    route
}
