//! Short solutions on boards of any size: a beam search, guided by learned scores.
//!
//! At each depth only the best-scoring positions are kept, as many as the time allows. A
//! [network] judges them, and a [run] steers it on large boards.

mod candidates;
mod front;
pub(super) mod grid;
pub(super) mod layer;
pub(super) mod network;
pub(super) mod pace;
mod pressure;
pub(super) mod run;
pub(super) mod score;
mod shake;
#[cfg(test)]
mod tests;
mod trail;
mod weights;

use pace::Pace;
use run::Run;
use slidesaw_rules::sliding::Metric;
use web_time::Instant;

use super::attempt::Attempt;
use super::limits::Deadline;
use super::task::Task;
use super::{on_each_thread, thread_count};

/// The best that the time allows.
pub(super) fn search(task: &Task, metric: Metric, deadline: &Deadline) -> Attempt {
    let task = &task.cropped();
    on_each_side(task, metric, |task, first_variant| {
        let mut best = Attempt::default();
        for variant in (first_variant..).step_by(thread_count()) {
            let started = Instant::now();
            let mut run = run(task, metric, variant, Pace::timed(deadline, task.size));
            let moves = run.solve(task);
            best.absorb(Attempt { moves, lower_bound: 0, nodes: run.pace.nodes }, metric);
            // A much narrower beam would not do better.
            if deadline.has_passed() || deadline.remaining() < started.elapsed() / 3 {
                break;
            }
        }
        best
    })
}

/// The best of one run on each thread, at a fixed width.
pub(super) fn search_narrowly(task: &Task, width: usize, deadline: &Deadline) -> Attempt {
    on_each_side(task, Metric::SingleTile, |task, variant| {
        let mut run = run(task, Metric::SingleTile, variant, Pace::fixed(width, deadline));
        Attempt { moves: run.solve(task), lower_bound: 0, nodes: run.pace.nodes }
    })
}

fn run(task: &Task, metric: Metric, variant: usize, pace: Pace) -> Run<'static> {
    Run { network: weights::network(task.size, metric), metric, variant, pace }
}

/// Gives each thread another view of the task, or another variant. Runs that differ are worth as
/// much as one run that is wider, and need not wait for each other.
fn on_each_side(
    task: &Task,
    metric: Metric,
    runs: impl Fn(&Task, usize) -> Attempt + Sync,
) -> Attempt {
    let attempts = on_each_thread(|thread| {
        if thread % 2 == 0 {
            return runs(task, thread / 2);
        }
        let attempt = runs(&task.reversed(), thread / 2);
        Attempt { moves: attempt.moves.map(|moves| moves.inverse()), ..attempt }
    });
    let mut best = Attempt::default();
    attempts.into_iter().for_each(|attempt| best.absorb(attempt, metric));
    best
}
