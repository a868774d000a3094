//! What a kind of game supplies.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::history::History;
use super::{Category, Played, Race, Script, StartId};
use crate::jobs::Request;
use crate::time::Now;

/// The state of one kind of game, with its moves and its solver.
pub(crate) trait Rules: Clone + Send + 'static {
    /// What the player asks for.
    type Move: Clone;
    /// What one Undo takes back.
    type Step: Clone + Send + Serialize + DeserializeOwned;
    /// What is saved beside the steps.
    type Stored: Serialize + DeserializeOwned;
    /// What the solver is asked. That can take a second, so whoever holds the game has it run.
    type Search: Request<Answer = Option<Self::Solution>>;
    /// What the solver finds.
    type Solution: Send + 'static;
    /// A solution or a finished game, to be played back.
    type Script: Script + Send + 'static;
    /// What a hint points at.
    type Hint: Copy;

    /// Makes a move, unless it is illegal or changes nothing.
    fn make(&mut self, wanted: Self::Move) -> Option<Self::Step>;

    /// Makes the part of a solution that has been played, as one step.
    fn make_played(&mut self, solution: &Self::Script) -> Option<Self::Step>;

    /// Takes back a step, and leaves it fit for [`Self::redo`].
    fn undo(&mut self, step: &mut Self::Step);

    /// Makes a step again, and leaves it fit for [`Self::undo`].
    fn redo(&mut self, step: &mut Self::Step);

    /// Notes what the clock shows after a move, an undo or a redo.
    fn note_time(&mut self, _milliseconds: u64, _now: Now) {}

    /// The speed-solver's attempt that it is.
    fn race(&self) -> Option<&Race> {
        None
    }

    fn race_mut(&mut self) -> Option<&mut Race> {
        None
    }

    /// Drops the oldest steps, if the history would otherwise grow too large.
    fn trim(_history: &mut History<Self::Step>) {}

    fn is_solved(&self) -> bool;

    fn is_solvable(&self) -> bool {
        true
    }

    /// Whether the player worked to set it up, so that it is worth keeping before any move.
    fn took_work(&self) -> bool {
        false
    }

    /// Whether others have had a hand in it.
    fn is_shared(&self) -> bool {
        false
    }

    /// See [`Summary::known_as`](super::Summary::known_as).
    fn known_as(&self) -> Option<u64> {
        None
    }

    /// The state before any move.
    fn at_start(&self, now: Now) -> Self;

    /// Another puzzle of the same size.
    fn dealt_anew(&self, seed: u64) -> Self;

    /// Equal for all games that begin alike.
    fn start_id(&self) -> StartId;

    fn category(&self) -> Category;

    /// The date of a daily puzzle, as YYYYMMDD.
    fn daily(&self) -> Option<u32>;

    /// How far the game has come, in the kind's own measure: moves made, or percent joined.
    fn progress(&self) -> usize;

    /// What its record keeps, when the clock shows so many milliseconds.
    fn played(&self, clock: u64) -> Played;

    /// The finished game from its start.
    fn replay(&self, history: &History<Self::Step>) -> Self::Script;

    /// Prepares a search from the present state.
    fn search(&mut self) -> Self::Search;

    /// What the last search found, to be played back.
    fn script_of(&self, solution: Self::Solution) -> Self::Script;

    /// The next thing to do, if that is known without a search.
    fn hint(&self) -> Option<Self::Hint>;

    /// Whether a hint has yet to be followed, and still can be.
    fn is_open(&self, hint: Self::Hint) -> bool;

    /// Bases hints on the answer to the last search. There may have been moves since it began.
    fn learn(&mut self, _solution: &Self::Script) {}

    fn store(&self) -> Self::Stored;

    /// The state as it was stored, or why the stored parts cannot belong together.
    fn restore(stored: Self::Stored, history: &History<Self::Step>) -> Result<Self, &'static str>;
}
