//! The moves that a person made on one board.

use serde::{Deserialize, Serialize};

use super::puzzle::Puzzle;
use super::{Board, Moves, Size};

/// Moves on a puzzle. Those from elsewhere may be illegal, and those of a DNF stop short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solve {
    /// What was to be solved.
    pub puzzle: Puzzle,
    /// From its start.
    pub moves: Moves,
    /// The clock at each move, in milliseconds. Empty if that is not known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<u64>,
    /// How long it took, if that is known.
    pub milliseconds: Option<u64>,
}

impl Solve {
    /// Times that do not fit the moves are left out. With no `milliseconds`, the last move ends it.
    pub fn new(
        puzzle: Puzzle,
        moves: Moves,
        mut times: Vec<u64>,
        milliseconds: Option<u64>,
    ) -> Self {
        if times.len() != moves.len() || !times.is_sorted() {
            times.clear();
        }
        Self { milliseconds: milliseconds.or(times.last().copied()), puzzle, moves, times }
    }

    /// The board that `moves` solve. With no `size`, it is the smallest on which they can be made.
    pub fn start_of(moves: &Moves, size: Option<Size>) -> Option<Puzzle> {
        let undoing = moves.inverse();
        let reach = || {
            let (mut gap, mut farthest) = ((0, 0), (1, 1));
            for (right, down) in undoing.iter().map(|direction| direction.offset()) {
                gap = (gap.0 + right, gap.1 + down);
                farthest = (gap.0.max(farthest.0), gap.1.max(farthest.1));
            }
            Size::new(farthest.0 as usize + 1, farthest.1 as usize + 1).ok()
        };
        let mut board = Board::solved(size.or_else(reach)?);
        board.apply(&undoing).ok().map(|()| Puzzle::entered(board))
    }

    /// Where the moves lead, or else which of them has no tile to slide, counted from 1.
    pub fn end(&self) -> Result<Board, usize> {
        let mut board = self.puzzle.start.clone();
        board.walk(&self.moves).map_or(Ok(board), Err)
    }

    /// Whether the moves are legal, and end at the goal.
    pub fn solves(&self) -> bool {
        self.end().is_ok_and(|board| self.puzzle.is_solved_by(&board))
    }

    /// The start, numbered so that the moves put it in order. With twin letters they need not.
    pub fn scramble(&self) -> Puzzle {
        let renumbered = || Self::start_of(&self.moves, Some(self.puzzle.size()));
        let has_twins = self.puzzle.is_lettered() && self.solves();
        has_twins.then(renumbered).flatten().unwrap_or_else(|| self.puzzle.clone())
    }
}
