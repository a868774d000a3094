//! A solve in its phases, as it was made, and how few moves each could have taken.

mod grids;
mod lines;
mod par;

use std::ops::Range;

use slidesaw_rules::sliding::phase::{Aim, Area, Phase};
use slidesaw_rules::sliding::{Board, Direction, Size};

/// A stretch of a solve in which one aim was reached.
#[derive(Clone, Debug)]
pub struct Split {
    /// What was done.
    pub aim: Aim,
    /// The part of the board that was in hand.
    pub area: Area,
    /// Which of the solve's moves it took.
    pub moves: Range<usize>,
}

/// How a board was solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Row by row.
    Rows,
    /// Column by column.
    Columns,
    /// A row and a column in turn.
    Fringe,
    /// The tiles were first sorted into parts of the board.
    Grids,
    /// None of those, or the board is too small to tell.
    Other,
}

/// The splits of legal moves that end at the usual goal.
pub fn of(start: &Board, moves: &[Direction]) -> Vec<Split> {
    grids::splits(start, moves).unwrap_or_else(|| lines::splits(start, moves))
}

impl Split {
    /// The one split of a drill.
    pub fn of_drill(phase: Phase, board: Size, moves: usize) -> Option<Self> {
        let area = Area::corner(board, phase.size).filter(|_| phase.fits(board))?;
        Some(Self { aim: phase.aim, area, moves: 0..moves })
    }

    /// What it shares with the like splits of other solves.
    pub fn phase(&self) -> Phase {
        Phase { aim: self.aim, size: self.area.size }
    }
}

impl Method {
    /// The one that a solve's splits show.
    pub fn of(splits: &[Split]) -> Self {
        match splits.first().map(|split| split.aim) {
            Some(Aim::Sort(_) | Aim::Part) => Self::Grids,
            Some(Aim::Row) => Self::Rows,
            Some(Aim::Column) => Self::Columns,
            Some(Aim::Fringe) => Self::Fringe,
            Some(Aim::Rest) | None => Self::Other,
        }
    }
}

fn after(board: &Board, moves: &[Direction]) -> Board {
    let mut board = board.clone();
    board.follow(moves.iter().copied());
    board
}

#[cfg(test)]
mod tests;
