//! Teaches a score to rank first the position from which the beam went on to win.
//!
//! The pupil solves random boards with a narrow beam. At each depth, the solution's position and a
//! few rivals from the beam make an example. As the score gets better, so do its solutions, and
//! with them its examples.

use std::collections::VecDeque;

use fearless_simd::{Level, Simd, dispatch};
use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::Metric;

use super::boards::Boards;
use super::network::{Example, Pupil, Reasons};
use crate::beam::grid::Grid;
use crate::beam::network::Network;
use crate::beam::pace::Pace;
use crate::beam::run::Run;
use crate::task::Task;
use crate::{Limits, bounds};

const RIVALS: usize = 7;
const EXAMPLES_IN_BATCH: usize = 256;
/// The beam gets the new weights after this many batches.
const BATCHES_IN_ROUND: usize = 16;
/// Examples are drawn from the latest quarter, but from no more than this many.
const MOST_KEPT: usize = 200_000;
/// The rate falls to zero over this last share of the course.
const COOLING: f32 = 0.7;
/// The first boards are this many moves from the goal, and each success adds a few.
const FIRST_WALK: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Course {
    /// Each with its share.
    pub boards: &'static [(Boards, usize)],
    pub metric: Metric,
    /// The first and the last. A wide beam teaches better, but is wasted on a beginner.
    pub widths: [usize; 2],
    pub rate: f32,
    /// How often an example is studied, on average.
    pub reviews: usize,
    pub rounds: usize,
}

/// How the pupil has done since the last report.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    pub boards: usize,
    pub solved: usize,
    pub moves: usize,
    pub manhattan: usize,
    pub walk: usize,
}

impl Course {
    /// Trains `pupil`, and reports ten times on the way.
    pub(super) fn teach(
        &self,
        pupil: &mut Pupil,
        random: &mut SeededRandom,
        mut report: impl FnMut(Marks),
    ) {
        let mut examples = VecDeque::new();
        let mut made = 0;
        let mut marks = Marks { walk: FIRST_WALK, ..Marks::default() };
        let boards: Vec<_> =
            self.boards.iter().flat_map(|&(kind, share)| vec![kind; share]).collect();
        for round in 1..=self.rounds {
            let network = &Network::new(pupil.numbers());
            let [first, last] = self.widths.map(|width| width as f32);
            let width = first * (last / first).powf(round as f32 / self.rounds as f32);
            let pace = Pace::fixed(width as usize, &Limits::shortest().start());
            let mut run = Run { network, metric: self.metric, variant: 0, pace };
            while made < round * BATCHES_IN_ROUND * EXAMPLES_IN_BATCH / self.reviews {
                let task = boards[random.below(boards.len())].draw(marks.walk, random);
                let task = task.after(&run.stir(&task));
                let before = examples.len();
                attempt(&mut run, &task, random, &mut examples);
                made += examples.len() - before;
                marks.note(&task, examples.len() - before);
            }
            let kept = (made / 4).clamp(BATCHES_IN_ROUND * EXAMPLES_IN_BATCH, MOST_KEPT);
            examples.drain(..examples.len().saturating_sub(kept));
            let rate =
                self.rate * ((1.0 - (round - 1) as f32 / self.rounds as f32) / COOLING).min(1.0);
            dispatch!(Level::new(), simd => study(simd, pupil, &examples, rate, random));
            if round % self.rounds.div_ceil(10) == 0 {
                report(marks);
                marks = Marks { walk: marks.walk, ..Marks::default() };
            }
        }
    }
}

/// Adds an example for each move, if the beam solves the board.
fn attempt(
    run: &mut Run,
    task: &Task,
    random: &mut SeededRandom,
    examples: &mut VecDeque<Example>,
) {
    let mut rivals = Vec::new();
    let moves = run.finish(task, |layer| {
        rivals.push([(); RIVALS].map(|()| layer.position(random.below(layer.len()))).concat());
    });
    if !task.after(&moves).is_solved() {
        return;
    }
    let grid = Grid::of(task);
    let (mut winner, mut gap) = (grid.position(task), grid.cell(task.gap));
    let is_one_step = |one: &_, next: &_| run.metric == Metric::MultiTile && one == next;
    for (step, rivals) in moves.chunk_by(is_one_step).zip(rivals) {
        step.iter().for_each(|&direction| gap = grid.play(&mut winner, gap, direction));
        let positions = [&winner[..], &rivals].concat().into();
        examples.push_back(Example { row: grid.row, positions, count: 1 + RIVALS });
    }
}

impl Marks {
    /// A length of zero is a failure.
    fn note(&mut self, task: &Task, length: usize) {
        self.boards += 1;
        if length == 0 {
            self.walk = (self.walk - 3).max(FIRST_WALK);
            return;
        }
        self.solved += 1;
        self.moves += length;
        self.manhattan += bounds::manhattan(task);
        self.walk += 3;
    }
}

/// One round of batches, on the cross-entropy of the softmax of minus the scores.
#[inline(always)]
fn study(
    simd: impl Simd,
    pupil: &mut Pupil,
    examples: &VecDeque<Example>,
    rate: f32,
    random: &mut SeededRandom,
) {
    let mut reasons = Reasons::default();
    for _ in 0..BATCHES_IN_ROUND {
        for _ in 0..EXAMPLES_IN_BATCH {
            let example = &examples[random.below(examples.len())];
            pupil.judge(simd, example, &mut reasons);
            let lowest = reasons.scores.iter().copied().fold(f32::MAX, f32::min);
            let odds = reasons.scores.iter().map(|score| (lowest - score).max(-20.0).exp());
            let total: f32 = odds.clone().sum();
            for (index, odds) in odds.enumerate() {
                pupil.blame(simd, example, &reasons, index, f32::from(index == 0) - odds / total);
            }
        }
        pupil.step(rate);
    }
}
