//! What passes between a game and whoever holds it.

use super::{Help, Record, Rules, StartId};

/// What a game asks of, or tells, whoever holds it.
pub(crate) enum Event<R: Rules> {
    /// [`Game::saved`](super::Game::saved) has changed in more than its clock.
    Changed,
    /// The game has had help with the position that it is in.
    Advised,
    /// The game had its first help.
    Helped(Help),
    /// No game from this start can set a record from now on.
    Disqualified(StartId),
    /// Help was asked for, and there is no solution.
    Unsolvable,
    /// Run this, in place of any earlier one, and pass its answer to [`Game::take_answer`](super::Game::take_answer).
    Search(R::Search),
    /// An attempt has begun, and stands as this DNF until it has a result.
    Begun(Record),
    GivenUp(Record),
    Won {
        record: Record,
        by_computer: bool,
    },
}

/// Why a script is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The game takes the moves that were shown, once the playback ends.
    AutoSolve,
    /// Likewise, but as the player's own: they have asked to see one step.
    Demonstration,
    Replay,
}

/// How much the player sees of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    /// Another view is on show, or the window is minimised.
    Hidden,
    /// Around a dialog. A playback waits, but the clock does not.
    Covered,
    Clear,
}
