//! The phases that a solve goes through, and fresh boards on which to practise one.

use std::fmt;
use std::str::FromStr;

use super::{Board, Shuffles, Size};

/// A rectangle of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The size of the whole board.
    pub board: Size,
    /// Its first column.
    pub left: usize,
    /// Its first row.
    pub top: usize,
    /// Its own size.
    pub size: Size,
}

/// How an area is parted in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cut {
    /// Below so many rows.
    Rows(usize),
    /// After so many columns.
    Columns(usize),
}

/// What a phase is to achieve in the area that is still unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aim {
    /// Its top row.
    Row,
    /// Its left column.
    Column,
    /// Both of those.
    Fringe,
    /// Every tile on its own side of a cut, as in grids.
    Sort(Cut),
    /// All of an area that was sorted.
    Part,
    /// All that is left after the rows or fringes.
    Rest,
}

/// An aim, in an area of a size. Solves that share a phase can be compared in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Phase {
    /// What is to be done.
    pub aim: Aim,
    /// Of the area.
    pub size: Size,
}

impl Area {
    /// All of a board.
    pub fn whole(board: Size) -> Self {
        Self { board, left: 0, top: 0, size: board }
    }

    /// The bottom right corner of a board, if that is large enough.
    pub fn corner(board: Size, size: Size) -> Option<Self> {
        let left = board.width().checked_sub(size.width())?;
        Some(Self { board, left, top: board.height().checked_sub(size.height())?, size })
    }

    /// A cell's column and row within the area.
    pub fn place_of(self, cell: usize) -> Option<(usize, usize)> {
        let (column, row) = self.board.column_and_row(cell);
        let (column, row) = (column.checked_sub(self.left)?, row.checked_sub(self.top)?);
        (column < self.size.width() && row < self.size.height()).then_some((column, row))
    }

    /// Whether a cell of the board lies in it.
    pub fn contains(self, cell: usize) -> bool {
        self.place_of(cell).is_some()
    }

    /// The board's cells that lie in it, in reading order.
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.size.cells()).map(move |own| {
            let (column, row) = self.size.column_and_row(own);
            (self.top + row) * self.board.width() + self.left + column
        })
    }

    /// The upper or left part, and then the other. `None` if one would be under two cells wide.
    pub fn parts(self, cut: Cut) -> Option<[Self; 2]> {
        let (width, height) = (self.size.width(), self.size.height());
        let part = |left, top, width, height| {
            Some(Self { left, top, size: Size::new(width, height).ok()?, ..self })
        };
        Some(match cut {
            Cut::Rows(rows) => [
                part(self.left, self.top, width, rows)?,
                part(self.left, self.top + rows, width, height.checked_sub(rows)?)?,
            ],
            Cut::Columns(columns) => [
                part(self.left, self.top, columns, height)?,
                part(self.left + columns, self.top, width.checked_sub(columns)?, height)?,
            ],
        })
    }

    /// How many of its cells hold their own tile.
    pub fn count_home(self, board: &Board) -> usize {
        self.cells().filter(|&cell| home_of_tile_in(board, cell) == Some(cell)).count()
    }

    /// How many tiles lie in it that belong in `other`.
    pub fn count_strays(self, other: Self, board: &Board) -> usize {
        let homes = self.cells().filter_map(|cell| home_of_tile_in(board, cell));
        homes.filter(|&home| other.contains(home)).count()
    }
}

/// With the usual goal. `None` for the gap.
fn home_of_tile_in(board: &Board, cell: usize) -> Option<usize> {
    usize::from(board.tiles()[cell]).checked_sub(1)
}

impl Phase {
    /// The last two rows of a board.
    pub fn last_rows(board: Size) -> Self {
        Self { aim: Aim::Rest, size: Size::new(board.width(), 2).unwrap_or(board) }
    }

    /// Whether a board of this size can have it.
    pub fn fits(self, board: Size) -> bool {
        Area::corner(board, self.size).is_some_and(|area| match self.aim {
            Aim::Sort(cut) => area.parts(cut).is_some(),
            Aim::Row => self.size.height() > 2,
            Aim::Column => self.size.width() > 2,
            Aim::Fringe => self.size.width().min(self.size.height()) > 2,
            Aim::Part | Aim::Rest => true,
        })
    }

    /// A board that is solved but for the corner in which the phase is to be done, if it fits.
    pub fn deal(self, board: Size, seed: u64) -> Option<Board> {
        let cells: Vec<_> =
            Area::corner(board, self.size).filter(|_| self.fits(board))?.cells().collect();
        let set_in = |corner: Board| {
            let mut tiles = Board::solved(board).tiles().to_vec();
            for (&cell, &tile) in cells.iter().zip(corner.tiles()) {
                tiles[cell] =
                    tile.checked_sub(1).map_or(0, |home| cells[usize::from(home)] as u16 + 1);
            }
            Board::from_permutation(board, tiles)
        };
        Shuffles::new(self.size, seed).map(set_in).find(|board| !self.is_done(board))
    }

    /// Whether a board that [`Self::deal`] gave has been brought to the aim.
    pub fn is_done(self, board: &Board) -> bool {
        let Some(area) = Area::corner(board.size(), self.size) else { return false };
        let may_be_away = |(column, row): (usize, usize)| match self.aim {
            Aim::Row => row > 0,
            Aim::Column => column > 0,
            Aim::Fringe => row > 0 && column > 0,
            Aim::Sort(_) => true,
            Aim::Part | Aim::Rest => false,
        };
        let last = board.size().cells() - 1;
        let is_settled = |cell| {
            home_of_tile_in(board, cell).unwrap_or(last) == cell
                || area.place_of(cell).is_some_and(may_be_away)
        };
        let parts = if let Aim::Sort(cut) = self.aim { area.parts(cut) } else { None };
        (0..=last).all(is_settled)
            && parts.is_none_or(|[first, second]| first.count_strays(second, board) == 0)
    }
}

/// Such as `row-4x3` or `top-5-10x10`.
impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.aim {
            Aim::Row => write!(f, "row"),
            Aim::Column => write!(f, "column"),
            Aim::Fringe => write!(f, "fringe"),
            Aim::Sort(Cut::Rows(rows)) => write!(f, "top-{rows}"),
            Aim::Sort(Cut::Columns(columns)) => write!(f, "left-{columns}"),
            Aim::Part => write!(f, "part"),
            Aim::Rest => write!(f, "rest"),
        }?;
        write!(f, "-{}", self.size)
    }
}

impl FromStr for Phase {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let phase = text.rsplit_once('-').and_then(|(aim, size)| {
            let aim = match aim.split_once('-').unwrap_or((aim, "")) {
                ("row", "") => Aim::Row,
                ("column", "") => Aim::Column,
                ("fringe", "") => Aim::Fringe,
                ("top", rows) => Aim::Sort(Cut::Rows(rows.parse().ok()?)),
                ("left", columns) => Aim::Sort(Cut::Columns(columns.parse().ok()?)),
                ("part", "") => Aim::Part,
                ("rest", "") => Aim::Rest,
                _ => return None,
            };
            Some(Self { aim, size: size.parse().ok()? })
        });
        phase.ok_or("no phase has this name")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drill_is_solvable_undone_and_solved_outside_its_corner() {
        let size: Size = "6x5".parse().unwrap();
        for name in [
            "row-4x3",
            "column-3x5",
            "fringe-3x3",
            "top-2-6x5",
            "left-2-4x2",
            "part-2x2",
            "rest-6x2",
        ] {
            let phase: Phase = name.parse().unwrap();
            assert_eq!(phase.to_string(), name);
            let corner = Area::corner(size, phase.size).unwrap();
            for board in (0..50).map(|seed| phase.deal(size, seed).unwrap()) {
                let outside = Area::whole(size).count_home(&board) - corner.count_home(&board);
                assert_eq!(outside, size.cells() - phase.size.cells(), "{name}");
                assert!(board.can_reach(&Board::solved(size)) && !phase.is_done(&board), "{name}");
            }
            assert!(phase.is_done(&Board::solved(size)));
        }
        for name in ["row-7x3", "row-4x2", "top-4-6x5", "top-99-6x5"] {
            assert_eq!(name.parse::<Phase>().unwrap().deal(size, 0), None, "{name}");
        }
    }

    #[test]
    fn a_phase_is_done_as_soon_as_its_own_tiles_are_in_place() {
        let is_done = |name: &str, board: &str| {
            name.parse::<Phase>().unwrap().is_done(&board.parse().unwrap())
        };
        let board = "1 2 3 4/5 6 7 8/10 9 0 12/13 14 11 15";
        assert!(
            is_done("row-4x3", board)
                && !is_done("fringe-4x3", board)
                && !is_done("rest-4x2", board)
        );
        assert!(is_done("top-2-4x4", "8 7 6 5/4 3 2 1/10 9 0 12/13 14 11 15"));
        assert!(!is_done("top-2-4x4", "8 7 6 5/4 3 2 9/10 1 0 12/13 14 11 15"));
    }
}
