//! A jigsaw in play.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::cut::{Cut, Recipe};
use super::geometry::{Point, Pose};
use super::table::{Change, Spot, Table, is_possible};
use crate::progress::{Help, Phase, Progress};

/// The undo history forgets its oldest steps once it holds this many pieces' spots.
const HISTORY_SPOTS: usize = 50_000;

/// A table, and the history of what was done on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "StoredGame", into = "StoredGame")]
pub(crate) struct Game {
    table: Table,
    made: VecDeque<Change>,
    /// The next to redo is last.
    undone: Vec<Change>,
    pub progress: Progress,
}

impl Game {
    pub(crate) fn new(cut: Cut, rotation: bool) -> Self {
        let table = Table::spread(cut, rotation);
        Self { table, made: VecDeque::new(), undone: Vec::new(), progress: Progress::default() }
    }

    pub(crate) fn restarted(&self) -> Self {
        let fresh = Self::new(Cut::clone(self.table.cut()), self.table.has_rotation());
        Self { progress: self.progress.restarted(), ..fresh }
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// How many joins have been made, of the one fewer than the pieces that finish the puzzle.
    pub(crate) fn joins(&self) -> usize {
        self.table.cut().pieces().len() - self.table.groups().len()
    }

    pub(crate) fn has_history(&self) -> bool {
        !self.made.is_empty() || !self.undone.is_empty()
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.progress.takes_moves() && !self.made.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.progress.takes_moves() && !self.undone.is_empty()
    }

    /// Moves the groups of these pieces together, as far as the table allows, and snaps them to
    /// neighbours within `snap`.
    pub(crate) fn shift(&mut self, pieces: &[usize], by: Point, snap: f32) {
        let by = self.table.limit_shift(pieces, by);
        let poses: Vec<_> =
            pieces.iter().map(|&piece| (piece, self.table.group(piece).pose.shifted(by))).collect();
        self.play(&poses, snap);
    }

    /// Gives the group of each piece a clockwise quarter turn about that piece.
    pub(crate) fn turn(&mut self, pieces: &[usize], snap: f32) {
        let table = &self.table;
        let turned = |piece| {
            Pose::placing(
                table.cut().centre(piece),
                table.place_of(piece),
                table.group(piece).pose.turns + 1,
            )
        };
        if table.has_rotation() {
            self.play(
                &pieces.iter().map(|&piece| (piece, turned(piece))).collect::<Vec<_>>(),
                snap,
            );
        }
    }

    /// Lays the loose pieces out around the work area again.
    pub(crate) fn gather(&mut self) {
        self.play(&self.table.gathered(), 0.0);
    }

    /// Ends an Auto Solve, keeping the moves that the computer has made as one step.
    pub(crate) fn keep_computer_moves(&mut self, moves: &[(usize, Pose)]) {
        self.settle(if self.made.is_empty() { Phase::Ready } else { Phase::Playing });
        if !moves.is_empty() {
            self.progress.accept_help(Help::AutoSolve);
            self.play(moves, 0.01 * self.table.cut().unit());
        }
    }

    pub(crate) fn undo(&mut self) {
        if let Some(mut change) = self.made.pop_back_if(|_| self.progress.takes_moves()) {
            self.table.exchange(&mut change);
            self.undone.push(change);
            self.settle(Phase::Playing);
        }
    }

    pub(crate) fn redo(&mut self) {
        if let Some(mut change) = self.undone.pop_if(|_| self.progress.takes_moves()) {
            self.table.exchange(&mut change);
            self.made.push_back(change);
            self.settle(Phase::Playing);
        }
    }

    fn play(&mut self, poses: &[(usize, Pose)], snap: f32) {
        if poses.is_empty() || !self.progress.takes_moves() {
            return;
        }
        self.made.push_back(self.table.put(poses, snap));
        self.undone.clear();
        let mut spots: usize = self.made.iter().map(Vec::len).sum();
        while let Some(oldest) = self.made.pop_front_if(|_| spots > HISTORY_SPOTS) {
            spots -= oldest.len();
        }
        self.settle(Phase::Playing);
    }

    fn settle(&mut self, unless_won: Phase) {
        self.progress.enter(if self.table.groups().len() == 1 { Phase::Won } else { unless_won });
    }
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    cut: Recipe,
    rotation: bool,
    spots: Vec<Spot>,
    made: VecDeque<Change>,
    undone: Vec<Change>,
    progress: Progress,
}

impl From<Game> for StoredGame {
    fn from(Game { table, made, undone, progress }: Game) -> Self {
        let (cut, spots) = (table.cut().recipe, table.spots().to_vec());
        Self { cut, rotation: table.has_rotation(), spots, made, undone, progress }
    }
}

impl TryFrom<StoredGame> for Game {
    type Error = &'static str;

    fn try_from(stored: StoredGame) -> Result<Self, Self::Error> {
        let StoredGame { cut, rotation, spots, made, undone, progress } = stored;
        let cut = cut.follow().ok_or("the game makes no such cut")?;
        let mut history = made.iter().chain(&undone).flatten();
        if !history.all(|&(piece, spot)| piece < spots.len() && is_possible(piece, spot)) {
            return Err("the undo history does not match the cut");
        }
        let table =
            Table::restore(cut, rotation, spots).ok_or("the pieces do not match the cut")?;
        let mut game = Self { table, made, undone, progress };
        game.settle(Phase::Ready);
        Ok(game)
    }
}

#[cfg(test)]
mod tests;
