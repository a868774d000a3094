//! One beam search from a position to the goal.
//!
//! While the tiles are far from home, they are only *stirred* toward it, by a score that is quick.
//! Then a network takes over.

use fearless_simd::{Level, dispatch};
use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::{Metric, Moves};

use super::front::Front;
use super::grid::{Grid, Way};
use super::layer::Layer;
use super::network::Network;
use super::pace::{Pace, Work};
use super::pressure::Pressure;
use super::score::{POINT, Score};
use super::shake::shake;
use crate::task::Task;
use crate::{bounds, line_by_line};

/// A board is stirred until its mean tile is so many steps from home…
const STIRRED: f32 = 3.5;
/// …and all are so many more, since on a smaller board the network has time for more…
const NETWORKS_SHARE: f32 = 900.0;
/// …but never more than this for a tile, which is as far as the network sees.
const FARTHEST: f32 = 7.5;
/// A stir that has stalled for so many steps pays a point for each step from the farthest tile.
const STIR_PATIENCE: f32 = 3.0;
/// The most times that a board is shaken, when the stir is stuck far from its end.
const SHAKES: usize = 20;
/// Fewer misplaced tiles than this are strays.
const FEW: usize = 50;
/// The weight of the pressure beside a network, and the distance within which that sees it itself.
const PRESSURE: f32 = 0.1;
const BLUR: f32 = 1.3;
/// A beam gives up after so many steps that bring it no nearer, and more for each row and column.
const GIVING_UP: usize = 100;
const GIVING_UP_PER_LINE: usize = 2;
/// The most steps between two plans of the steering and the pace.
const LONGEST_LEG: usize = 64;

pub(crate) struct Run<'a> {
    pub network: &'a Network,
    pub metric: Metric,
    /// Runs of different variants take different ways.
    pub variant: usize,
    pub pace: Pace,
}

impl Run<'_> {
    /// A solution, unless the run is cancelled. One that is out of time goes on with its narrowest
    /// beam: line by line would save little time, and take three times the moves.
    pub(crate) fn solve(&mut self, task: &Task) -> Option<Moves> {
        let random = &mut SeededRandom::new(self.variant as u64);
        let mut moves = self.stir(task);
        let mut rest = task.after(&moves);
        for _ in 0..SHAKES {
            if bounds::manhattan(&rest) <= 3 * stirred_distance(&rest) / 2 {
                break;
            }
            let shaken = shake(&rest, random);
            let more = shaken.clone().then(&self.stir(&rest.after(&shaken)));
            (rest, moves) = (rest.after(&more), moves.then(&more));
        }
        let rest = rest.cropped();
        // A few strays on a finished board are fetched by a long way that first makes all worse.
        let strays = rest.tiles().filter(|(cell, home)| cell != home).count();
        let way = 4 * bounds::manhattan(&rest) + 20 * (rest.size.width() + rest.size.height());
        let blind_steps = if 10 * strays < rest.size.cells() && strays < FEW { way } else { 0 };
        Some(moves.then(&self.solve_stirred(&rest, blind_steps)?))
    }

    fn solve_stirred(&mut self, task: &Task, blind_steps: usize) -> Option<Moves> {
        let moves = self.search(task, Some(self.network), 0, blind_steps, &mut |_| ());
        let stuck = task.after(&moves);
        let rest =
            if stuck.is_solved() { Moves::default() } else { self.rescue(&stuck.cropped())? };
        Some(moves.then(&rest))
    }

    /// Finishes the farthest unfinished line by rote, cuts it off, and lets the beam go on.
    fn rescue(&mut self, task: &Task) -> Option<Moves> {
        if task.size.cells() == 4 || self.pace.deadline.is_cancelled() {
            return line_by_line::solve(task, &self.pace.deadline);
        }
        let (task, symmetry) = task.standardised();
        let line = line_by_line::top_row(&task);
        let rest = task.after(&line).without_top_row();
        let rest = if line.is_empty() { self.rescue(&rest) } else { self.solve_stirred(&rest, 0) }?;
        Some(symmetry.restore(&line.then(&rest)))
    }

    /// The moves that bring the tiles of a large board near their homes.
    pub(crate) fn stir(&mut self, task: &Task) -> Moves {
        let aim = stirred_distance(task);
        if bounds::manhattan(task) <= aim {
            return Moves::default();
        }
        self.search(task, None, aim, 0, &mut |_| ())
    }

    /// The moves to the goal, or as near as the network comes. `watch` sees the beam at each step.
    #[cfg(any(test, feature = "training"))]
    pub(crate) fn finish(&mut self, task: &Task, mut watch: impl FnMut(&Layer)) -> Moves {
        self.search(task, Some(self.network), 0, 0, &mut watch)
    }

    /// The moves to a position with a Manhattan distance of `aim`, or as near as the beam comes. For
    /// its first `blind_steps` it never counts as stuck.
    fn search(
        &mut self,
        task: &Task,
        network: Option<&Network>,
        aim: usize,
        blind_steps: usize,
        watch: &mut dyn FnMut(&Layer),
    ) -> Moves {
        let grid = Grid::of(task);
        let (pressure, mut front) = (Pressure::new(grid), Front::new());
        let mut layer = Layer::new(Score::new(grid, network), self.metric, self.variant, task);
        let (mut nearest, mut stalled, mut next_plan) = (layer.distance(), 0, 0);
        let patience = GIVING_UP + GIVING_UP_PER_LINE * (grid.size.width() + grid.size.height());
        for step in 0.. {
            if layer.distance() <= aim || stalled > patience || self.pace.deadline.is_cancelled() {
                break;
            }
            if step == next_plan {
                // A plan reads the whole board, so a narrow beam on a large one plans seldom.
                next_plan += (layer.score.stride() / 2 / layer.len())
                    .clamp(4, LONGEST_LEG)
                    .min(1 + step / 2);
                let position = &layer.position(layer.best())[..grid.len].to_vec();
                let score = &mut layer.score;
                dispatch!(Level::new(), _ => if network.is_some() {
                    front.steer(score, position, step, stalled);
                    pressure.add_to(&mut score.field, position, PRESSURE, BLUR);
                } else {
                    draw_to_farthest(score, position, stalled as f32 / STIR_PATIENCE);
                    pressure.add_to(&mut score.field, position, 1.0, 0.0);
                });
                let misplaced = position.iter().filter(|way| way.is_misplaced()).count();
                let (size, metric, distance) = (grid.size, self.metric, layer.distance());
                self.pace.plan(&layer, Work { size, metric, distance, misplaced, aim });
            }
            self.pace.advance(&mut layer);
            watch(&layer);
            stalled =
                if layer.distance() < nearest || step < blind_steps { 0 } else { stalled + 1 };
            nearest = nearest.min(layer.distance());
        }
        if stalled == 0 { layer.moves() } else { up_to_nearest(task, &layer.moves()) }
    }
}

/// The Manhattan distance at which the network takes over.
fn stirred_distance(task: &Task) -> usize {
    let cells = task.size.cells() as f32;
    (STIRRED * cells + NETWORKS_SHARE).min(FARTHEST * cells) as usize
}

/// Makes each step from the gap to the tile that is farthest from home cost so many points.
#[inline(always)]
fn draw_to_farthest(score: &mut Score, position: &[Way], points: f32) {
    score.field.fill(0);
    if points == 0.0 {
        return;
    }
    let tiles = position.iter().enumerate().filter(|(_, way)| way.is_tile());
    let farthest = tiles.max_by_key(|(_, way)| way.length()).map_or(0, |(cell, _)| cell);
    let (row, cost) = (score.grid.row, (points * POINT as f32) as i32);
    for (y, line) in score.field.chunks_mut(row).enumerate() {
        for (x, field) in line.iter_mut().enumerate() {
            *field = cost * (y.abs_diff(farthest / row) + x.abs_diff(farthest % row)) as i32;
        }
    }
}

/// Cuts off the wandering of a beam that was stuck.
fn up_to_nearest(task: &Task, moves: &Moves) -> Moves {
    let grid = Grid::of(task);
    let (mut position, mut gap) = (grid.position(task), grid.cell(task.gap));
    let (mut distance, mut nearest) = (0, (0, 0));
    for (index, &direction) in moves.iter().enumerate() {
        let way = position[grid.source(gap, direction)];
        distance += way.after(direction).length() as i32 - way.length() as i32;
        gap = grid.play(&mut position, gap, direction);
        nearest = nearest.min((distance, index + 1));
    }
    moves[..nearest.1].iter().copied().collect()
}
