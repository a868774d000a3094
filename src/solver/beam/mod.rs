//! Short solutions on large boards: a beam search that finishes one line after another.
//!
//! At each depth only the best-scoring positions are kept. The [score](stage) favours the line
//! being finished; once it is, the line is cut off and the search goes on in the smaller board.
//! The beam is as wide as the remaining time allows.

mod layer;
mod pace;
mod stage;
mod trail;
mod tuning;

use std::time::Instant;

use layer::Layer;
use pace::Pace;
use stage::Stage;
use tuning::Tuning;

use super::limits::Deadline;
use super::strategy::Attempt;
use super::task::Task;
use super::{bounds, line_by_line, on_each_thread};
use crate::sliding::{Moves, Size};

/// With fewer positions than this for each cell of the line, a beam cannot work a tile into a
/// hole between placed ones, and must fill the line in order.
const WIDTH_FOR_ANY_ORDER: usize = 10;

/// The best of several runs. The task's gap must belong in the last cell.
pub(super) fn search(task: &Task, deadline: &Deadline) -> Attempt {
    let deadline = deadline.share(0.97);
    // Runs that differ are worth more than one run that is wider.
    let attempts = on_each_thread(|thread| {
        let runs = |task: &Task| best_run(task, thread as u64 / 2, &deadline);
        let (mut attempt, restore): (_, fn(Moves) -> Moves) = if thread % 2 == 0 {
            (runs(task), |moves| moves)
        } else if tuning::is_solved_at_once(task.size) {
            // With no line put first, the transposed board would give the same search.
            (runs(&task.reversed()), |moves| moves.inverse())
        } else {
            (runs(&task.transposed()), |moves| moves.iter().map(|step| step.transposed()).collect())
        };
        attempt.moves = attempt.moves.map(restore);
        attempt
    });
    let mut best = Attempt::default();
    attempts.into_iter().for_each(|attempt| best.absorb(attempt));
    best
}

/// Runs again, with another variant of the tuning, while there is time.
fn best_run(task: &Task, first_variant: u64, deadline: &Deadline) -> Attempt {
    let mut best = Attempt::default();
    if bounds::manhattan(task) < task.homes.len() {
        best.absorb(Run::new(task, 0, Style::AllAtOnce).finish(&deadline.share(0.2)));
    }
    for variant in (first_variant..).step_by(4) {
        let started = Instant::now();
        best.absorb(Run::new(task, variant, Style::AnyOrder).finish(deadline));
        if deadline.has_passed() || deadline.remaining() < started.elapsed() / 3 {
            break;
        }
    }
    best
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Line by line, and the nearest tile of the line next.
    AnyOrder,
    /// Line by line, and each line from one end to the other.
    InOrder,
    /// For lightly shuffled boards, where finishing lines in turn would scatter placed tiles.
    AllAtOnce,
}

/// One beam search from the start to the goal.
struct Run {
    variant: u64,
    style: Style,
    stage: Stage,
    layer: Layer,
    urgency: f32,
    lowest_score: f64,
    steps_without_gain: usize,
}

impl Run {
    fn new(task: &Task, variant: u64, style: Style) -> Self {
        let mut stage = Stage::new(task.size, Tuning::new(task.size, variant, style), 1.0);
        stage.gap_home = task.gap_home();
        let layer = Layer::new(&stage, task, Moves::default());
        Self {
            variant,
            style,
            stage,
            layer,
            urgency: 1.0,
            lowest_score: f64::MAX,
            steps_without_gain: 0,
        }
    }

    fn finish(mut self, deadline: &Deadline) -> Attempt {
        let mut pace = Pace::new();
        self.begin_line(self.stage.size, pace.width(&self.stage, &self.layer, deadline));
        while !deadline.has_passed() {
            if self.stage.is_last() && self.layer.finished() > 0 {
                self.layer.prefer_finished();
                break;
            }
            if self.line_is_done() {
                self.begin_line(
                    self.stage.size_after_line(),
                    pace.width(&self.stage, &self.layer, deadline),
                );
            } else if self.steps_without_gain as f32 <= self.stage.tuning.patience {
                self.step(pace.width(&self.stage, &self.layer, deadline), &mut pace);
            } else if self.urgency < self.stage.tuning.max_urgency {
                self.restage(self.urgency * self.stage.tuning.urgency_step);
            } else if self.stage.is_last() {
                break;
            } else if self.style == Style::AnyOrder {
                // In order is slower, but has no holes to get stuck at.
                self.begin_line(self.stage.size, 0);
            } else {
                self.force_line();
            }
        }
        Attempt { moves: self.completed(deadline), lower_bound: 0, nodes: pace.nodes }
    }

    /// The moves to the best position, and from there line by line if it is not the goal.
    fn completed(&self, deadline: &Deadline) -> Option<Moves> {
        let (moves, rest) = self.layer.best(&self.stage);
        if bounds::manhattan(&rest) == 0 {
            return Some(moves);
        }
        let (rest, ending) = rest.with_gap_home_last();
        Some(moves.then(&line_by_line::solve(&rest, deadline)?).then(&ending))
    }

    fn step(&mut self, width: usize, pace: &mut Pace) {
        pace.nodes += self.layer.len() as u64;
        self.layer.advance(&self.stage, width);
        let score = self.layer.best_score();
        self.steps_without_gain =
            if score < self.lowest_score - 0.01 { 0 } else { self.steps_without_gain + 1 };
        self.lowest_score = self.lowest_score.min(score);
    }

    /// Waits until a good part of the beam has finished the line, so as not to lose its variety.
    fn line_is_done(&self) -> bool {
        let finished = self.layer.finished();
        let quorum = self.layer.len() as f32 * self.stage.tuning.quorum;
        finished > 0 && (finished as f32 >= quorum || self.steps_without_gain > 4)
    }

    fn begin_line(&mut self, size: Size, width: usize) {
        if self.style != Style::AllAtOnce {
            let is_narrow = width < WIDTH_FOR_ANY_ORDER * size.width().min(size.height());
            self.style = if is_narrow { Style::InOrder } else { Style::AnyOrder };
        }
        self.urgency = 1.0;
        self.enter(Stage::new(size, Tuning::new(size, self.variant, self.style), 1.0));
    }

    fn restage(&mut self, urgency: f32) {
        self.urgency = urgency;
        self.enter(Stage::new(self.stage.size, self.stage.tuning, urgency));
    }

    fn enter(&mut self, mut stage: Stage) {
        if stage.size == self.stage.size {
            stage.gap_home = self.stage.gap_home;
        }
        self.layer.rescore(&self.stage, &stage);
        self.stage = stage;
        self.lowest_score = f64::MAX;
        self.steps_without_gain = 0;
    }

    fn force_line(&mut self) {
        let (moves, task) = self.layer.best(&self.stage);
        let (more, task) = line_by_line::finish_first_line(&task);
        self.layer = Layer::new(&self.stage, &task, moves.then(&more));
    }
}
