//! What the player is told of a puzzle: where it is from, and why it cannot be solved.

use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slint::SharedString;

use crate::app::command::Command;
use crate::app::context::Context;
use crate::app::ui::Phrase;
use crate::app::words;
use crate::dates;
use crate::game::sliding::Sliding;

/// Tells the story of a classic that has been started, or why a typed position has no solution.
/// One that was read from a picture is wanted for its moves.
pub(in crate::app) fn introduce(state: &Sliding, context: &mut Context) {
    match state.puzzle().origin {
        Origin::Classic(classic) => {
            let (name, story) = words::classic(classic);
            context.feedback.tell(context.words.say(name), context.words.say(story));
        }
        Origin::Entered if !state.puzzle().is_solvable() => explain_unsolvable(state, context),
        Origin::Unscrambled => context.request(Command::AutoSolve),
        Origin::Entered
        | Origin::Shuffled
        | Origin::Daily(_)
        | Origin::Easy
        | Origin::Lesson(_) => {}
    }
}

pub(in crate::app) fn explain_unsolvable(state: &Sliding, context: &mut Context) {
    let board = state.board();
    let parity = context.words.explain_parity(board.parity(&state.puzzle().goal()));
    let mut reason = context.words.fill(Phrase::OneSwapAway, &[&parity]);
    if matches!(state.puzzle().origin, Origin::Classic(_)) {
        reason = context.words.fill(Phrase::LoydPrize, &[&reason]);
    }
    context.feedback.tell(context.words.say(Phrase::Unsolvable), reason);
}

/// What is special about a puzzle.
pub(super) fn caption(puzzle: &Puzzle, Context { words, .. }: &Context) -> SharedString {
    match puzzle.origin {
        Origin::Daily(date) => words.fill(Phrase::Daily, &[&dates::text(date)]),
        Origin::Classic(classic) => words.say(words::classic(classic).0),
        Origin::Easy => words.say(Phrase::Easy),
        Origin::Lesson(_) => words.say(Phrase::Lesson),
        Origin::Shuffled | Origin::Entered | Origin::Unscrambled => SharedString::new(),
    }
}
