//! A second board of numbers beside the first. Books and solvers show the goal so.

use super::board::{Attempt, Board, is_in_order};
use super::digits::WINDOWS;

use crate::finding::{Candidate, Pyramid};

/// Of the two, the one that is not in order is the puzzle, and the other tells where its gap belongs.
/// If neither is in order, nobody can tell which is meant.
pub(super) fn settle(
    first: (Board, Attempt),
    candidates: &[Candidate],
    pyramid: &Pyramid,
) -> (Board, Attempt) {
    let is_apart =
        |it: &&Candidate| it.size == first.0.size() && !first.0.quad.has_middle_of(it.quad);
    let read = |&candidate: &Candidate| {
        let board = Board::new(candidate, 1.0, pyramid).ok()?;
        let attempt = board.read_numbers(&WINDOWS[..3])?;
        (attempt.is_puzzle && attempt.reading.position() != first.1.reading.position())
            .then_some((board, attempt))
    };
    let Some(second) = candidates.iter().filter(is_apart).take(3).find_map(read) else {
        return first;
    };
    let mut both = [first, second];
    both.sort_by_key(|(board, attempt)| {
        (is_in_order(&attempt.reading), (1e3 * board.quad.at(0.5, 0.5).iter().sum::<f32>()) as i32)
    });
    let [(board, mut attempt), (_, goal)] = both;
    if is_in_order(&goal.reading) && !is_in_order(&attempt.reading) {
        attempt.reading.move_gap_home(goal.reading.position().gap());
    } else {
        attempt.is_sure = false;
    }
    (board, attempt)
}
