//! Keeps the beam at work on the far side of what is unfinished.
//!
//! Left to itself it would take the easy gains and leave strays behind, and the gap would have to
//! go back for them across placed tiles. So the tiles that belong *deepest*, farthest from the gap's
//! home through unfinished cells, are the most urgent, and they draw the gap.

use super::grid::{Grid, Way};
use super::score::{POINT, Score};

/// A step onto a placed tile counts as this many among unfinished ones.
const CROSSING: f32 = 3.0;
/// The network is left to itself once nothing lies deeper than this many steps.
const SIGHT: f32 = 24.0;
/// The steering is twice as strong once the front has stood for so many steps…
const WAIT: f32 = 300.0;
/// …and gets a point stronger in the first so many that bring no tile nearer.
const PATIENCE: f32 = 140.0;
/// The gap may be this many steps from its errand for free.
const SLACK: f32 = 6.5;
/// The cost of each step beyond that, and of their square.
const PULL: f32 = 0.027;
const TETHER: f32 = 0.001;
/// The extra cost of each step from the deepest tiles to their homes…
const URGENCY: f32 = 0.125;
/// …which is half as much for those that belong this many steps less deep.
const BAND: f32 = 1.2;

/// Distances are counted in parts of a step.
const STEP: i32 = 16;
const FAR: i32 = i32::MAX / 4;

/// How deep the deepest misplaced tile has been at the least, and since which step.
pub(super) struct Front {
    depth: i32,
    since: usize,
}

impl Front {
    pub(super) fn new() -> Self {
        Self { depth: FAR, since: 0 }
    }

    /// Sets the score's urgencies and its field for positions like this one. The last `stalled`
    /// steps have gained nothing.
    #[inline(always)]
    pub(super) fn steer(
        &mut self,
        score: &mut Score,
        position: &[Way],
        step: usize,
        stalled: usize,
    ) {
        let grid = score.grid;
        let toll = |way: Way| match way {
            Way::WALL => FAR,
            Way::HOME => (CROSSING * STEP as f32) as i32,
            _ => STEP,
        };
        let tolls: Vec<_> = position.iter().copied().map(toll).collect();
        let mut depths = vec![FAR; grid.len];
        depths[grid.gap_home] = 0;
        spread(grid, &tolls, &mut depths);
        let cells = position.iter().zip(&depths).map(|(way, &depth)| (way.is_misplaced(), depth));
        let deepest = cells.clone().map(|(is, depth)| depth * i32::from(is)).fold(0, i32::max);
        if deepest < self.depth {
            *self = Self { depth: deepest, since: step };
        }
        let need = ((deepest / STEP) as f32 / SIGHT - 1.0).max(0.0).sqrt().sqrt();
        let wait = ((step - self.since) as f32 / WAIT).min(4.0);
        let strength = (need * (1.0 + wait) + (stalled as f32 / PATIENCE).powi(2)) * POINT as f32;

        // The gap goes a step out of its way for a tile that is a step deeper.
        let mut errands: Vec<_> =
            cells.map(|(is, depth)| if is { deepest - depth } else { FAR }).collect();
        spread(grid, &tolls, &mut errands);
        for (field, errand) in score.field.iter_mut().zip(errands) {
            let steps = (errand.min(1000 * STEP) as f32 / STEP as f32 - SLACK).max(0.0);
            *field = (strength * (PULL + TETHER * steps.min(60.0)) * steps) as i32;
        }
        for (urgency, depth) in score.urgency.iter_mut().zip(depths) {
            let behind = (deepest - depth).max(0) as f32 / (STEP as f32 * BAND);
            *urgency = (strength * URGENCY / (1.0 + behind * behind)) as i32;
        }
    }
}

/// Lowers each cell's number to a neighbour's plus its own toll, until none can be lowered.
#[inline(always)]
fn spread(grid: Grid, tolls: &[i32], numbers: &mut [i32]) {
    let width = grid.size.width();
    let firsts = (0..grid.size.height()).map(|row| grid.at(0, row));
    let mut sum = i64::MAX;
    loop {
        for first in firsts.clone() {
            let (above, own) = numbers.split_at_mut(first);
            let line = own[..width].iter_mut().zip(&above[first - grid.row..]).zip(&tolls[first..]);
            sweep(line);
        }
        for first in firsts.clone().rev() {
            let (own, below) = numbers[first..].split_at_mut(grid.row);
            sweep(own[..width].iter_mut().zip(&*below).zip(&tolls[first..]).rev());
        }
        let new = numbers.iter().map(|&number| i64::from(number)).sum();
        if std::mem::replace(&mut sum, new) == new {
            return;
        }
    }
}

/// Along a row of cells, each with its neighbour in the row before and its toll.
#[inline(always)]
fn sweep<'a>(line: impl Iterator<Item = ((&'a mut i32, &'a i32), &'a i32)>) {
    let mut last = FAR;
    for ((own, beside), toll) in line {
        last = (*own).min(beside + toll).min(last + toll);
        *own = last;
    }
}
