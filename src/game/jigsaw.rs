//! The jigsaw as a kind of game.

mod flights;

use serde::{Deserialize, Serialize};

use super::history::History;
use super::{Category, Played, Rules, Search, StartId};
use crate::jigsaw::geometry::{Point, Pose};
use crate::jigsaw::table::{Change, Spot, Table, is_possible};
use crate::jigsaw::{Cut, Recipe, plan};
pub(crate) use flights::{Flights, Stage};

/// The undo history forgets its oldest steps once it holds this many pieces' spots.
const HISTORY_SPOTS: usize = 50_000;
/// The solver lays pieces exactly, so this share of a piece only allows for rounding.
const SOLVER_SNAP: f32 = 0.01;

/// A table of pieces.
#[derive(Clone, Debug)]
pub(crate) struct Jigsaw {
    table: Table,
    /// The piece count that the player chose, which the cut only comes near.
    asked_for: usize,
}

/// What a player does on the table. Groups that come to lie within `snap` of fitting are joined.
#[derive(Clone, Debug)]
pub(crate) enum Move {
    /// Moves the groups of these pieces together, as far as the table allows.
    Shift { pieces: Vec<usize>, by: Point, snap: f32 },
    /// Gives the group of each piece a clockwise quarter turn about that piece.
    Turn { pieces: Vec<usize>, snap: f32 },
    /// Lays the loose pieces out around the work area again.
    Gather,
}

/// Two pieces that join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    /// In the largest group.
    pub anchor: usize,
    pub loose: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    cut: Recipe,
    rotation: bool,
    asked_for: usize,
    spots: Vec<Spot>,
}

impl Jigsaw {
    pub(crate) fn new(cut: Cut, rotation: bool, asked_for: usize) -> Self {
        Self { table: Table::spread(cut, rotation), asked_for }
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn asked_for(&self) -> usize {
        self.asked_for
    }

    pub(crate) fn piece_count(&self) -> usize {
        self.table.cut().pieces().len()
    }

    /// How many joins have been made, of the one fewer than the pieces that finish the puzzle.
    pub(crate) fn joins(&self) -> usize {
        self.piece_count() - self.table.groups().len()
    }

    fn put(&mut self, poses: &[(usize, Pose)], snap: f32) -> Option<Change> {
        (!poses.is_empty()).then(|| self.table.put(poses, snap))
    }

    /// Every piece, in the order in which each was first joined to another.
    fn joining_order(&self, history: &History<Change>) -> Vec<usize> {
        // Pieces whose joining the history has forgotten come first.
        let mut joined_at = vec![0; self.piece_count()];
        let mut spots = self.table.spots().to_vec();
        for (index, change) in history.made.iter().enumerate().rev() {
            for &(piece, before) in change {
                let after = std::mem::replace(&mut spots[piece], before);
                if let (Spot::Leads { .. }, Spot::Follows(leader)) = (before, after) {
                    joined_at[piece] = index + 1;
                    joined_at[leader] = index + 1;
                }
            }
        }
        let mut pieces: Vec<_> = (0..self.piece_count()).collect();
        pieces.sort_by_key(|&piece| joined_at[piece]);
        pieces
    }
}

impl Rules for Jigsaw {
    type Move = Move;
    type Step = Change;
    type Stored = Stored;
    type Script = Flights;
    type Hint = Hint;

    fn make(&mut self, wanted: Move) -> Option<Change> {
        let table = &self.table;
        match wanted {
            Move::Shift { pieces, by, snap } => {
                let by = table.limit_shift(&pieces, by);
                let shifted = |piece| (piece, table.group(piece).pose.shifted(by));
                self.put(&pieces.into_iter().map(shifted).collect::<Vec<_>>(), snap)
            }
            Move::Turn { .. } if !table.has_rotation() => None,
            Move::Turn { pieces, snap } => {
                let turned = |piece| {
                    let turns = table.group(piece).pose.turns + 1;
                    (piece, Pose::placing(table.cut().centre(piece), table.place_of(piece), turns))
                };
                self.put(&pieces.into_iter().map(turned).collect::<Vec<_>>(), snap)
            }
            Move::Gather => self.put(&table.gathered(), 0.0),
        }
    }

    fn make_played(&mut self, solution: &Flights) -> Option<Change> {
        self.put(solution.made(), SOLVER_SNAP * self.table.cut().unit())
    }

    fn undo(&mut self, step: &mut Change) {
        self.table.exchange(step);
    }

    fn redo(&mut self, step: &mut Change) {
        self.table.exchange(step);
    }

    fn trim(history: &mut History<Change>) {
        let mut spots: usize = history.made.iter().map(Vec::len).sum();
        while let Some(oldest) = history.made.pop_front_if(|_| spots > HISTORY_SPOTS) {
            spots -= oldest.len();
        }
    }

    fn is_solved(&self) -> bool {
        self.table.groups().len() == 1
    }

    fn at_start(&self) -> Self {
        Self::new(Cut::clone(self.table.cut()), self.table.has_rotation(), self.asked_for)
    }

    fn dealt_anew(&self, seed: u64) -> Self {
        Self::new(self.table.cut().with_seed(seed), self.table.has_rotation(), self.asked_for)
    }

    fn start_id(&self) -> StartId {
        let cut = self.table.cut();
        StartId::of(&format!("jigsaw {}x{} {}", cut.columns(), cut.rows(), cut.seed()))
    }

    fn category(&self) -> Category {
        Category::Jigsaw { pieces: self.piece_count(), rotation: self.table.has_rotation() }
    }

    fn progress(&self) -> usize {
        100 * self.joins() / (self.piece_count() - 1)
    }

    fn played(&self, _: &History<Change>) -> Played {
        Played::Jigsaw { pieces: self.piece_count(), rotation: self.table.has_rotation() }
    }

    fn replay(&self, history: &History<Change>) -> Flights {
        let home = |piece| (piece, Pose::default());
        Flights::new(
            self.at_start().table,
            self.joining_order(history).into_iter().map(home).collect(),
        )
    }

    fn search(&mut self) -> Search<Flights> {
        let table = self.table.clone();
        Box::new(move |_, _| plan::moves(&table).ok().map(|moves| Flights::new(table, moves)))
    }

    fn hint(&self) -> Option<Hint> {
        plan::hint(&self.table).map(|[anchor, loose]| Hint { anchor, loose })
    }

    fn is_open(&self, hint: Hint) -> bool {
        self.table.group(hint.anchor).leader() != self.table.group(hint.loose).leader()
    }

    fn store(&self) -> Stored {
        Stored {
            cut: self.table.cut().recipe(),
            rotation: self.table.has_rotation(),
            asked_for: self.asked_for,
            spots: self.table.spots().to_vec(),
        }
    }

    fn restore(stored: Stored, history: &History<Change>) -> Result<Self, &'static str> {
        let Stored { cut, rotation, asked_for, spots } = stored;
        let cut = cut.follow().ok_or("the game makes no such cut")?;
        let mut changes = history.made.iter().chain(&history.undone).flatten();
        if !changes.all(|&(piece, spot)| piece < spots.len() && is_possible(piece, spot)) {
            return Err("the undo history does not match the cut");
        }
        let table =
            Table::restore(cut, rotation, spots).ok_or("the pieces do not match the cut")?;
        Ok(Self { table, asked_for })
    }
}

#[cfg(test)]
mod tests;
