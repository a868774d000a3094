//! The start and the destination, and the ways to change them.

use crate::sliding::{Board, Shuffles, Size};

/// Two boards of one size: the start, then the destination.
pub(super) struct Editor {
    pub boards: [Board; 2],
    mode: Mode,
}

enum Mode {
    Idle,
    /// One cell of a swap has been chosen.
    Swapping {
        board: usize,
        cell: usize,
    },
    /// The cells chosen so far for tiles 1, 2, 3 …
    Filling {
        board: usize,
        cells: Vec<usize>,
    },
}

impl Default for Editor {
    fn default() -> Self {
        Self::new(Size::EIGHT)
    }
}

impl Editor {
    pub(super) fn new(size: Size) -> Self {
        Self {
            boards: [Shuffles::new(size, rand::random()).draw(), Board::solved(size)],
            mode: Mode::Idle,
        }
    }

    /// Whether a search can run.
    pub(super) fn is_ready(&self) -> bool {
        self.next_to_fill().is_none() && self.boards[0].can_reach(&self.boards[1])
    }

    pub(super) fn next_to_fill(&self) -> Option<usize> {
        if let Mode::Filling { cells, .. } = &self.mode { Some(cells.len() + 1) } else { None }
    }

    /// A board of another size makes the other one start again from solved.
    pub(super) fn set(&mut self, index: usize, board: Board) {
        if board.size() != self.boards[index].size() {
            self.boards[1 - index] = Board::solved(board.size());
        }
        self.boards[index] = board;
        self.mode = Mode::Idle;
    }

    /// The shuffled board can always reach the other.
    pub(super) fn shuffle(&mut self, index: usize) {
        self.set(index, Shuffles::toward(self.boards[1 - index].clone(), rand::random()).draw());
    }

    pub(super) fn start_filling(&mut self, board: usize) {
        self.mode = Mode::Filling { board, cells: Vec::new() };
    }

    pub(super) fn stop_editing(&mut self) {
        self.mode = Mode::Idle;
    }

    pub(super) fn choose(&mut self, index: usize, chosen: usize) {
        let size = self.boards[index].size();
        match &mut self.mode {
            _ if chosen >= size.cells() => {}
            Mode::Filling { board, cells } if *board == index => {
                // Choosing the last cell again takes its tile back.
                if cells.pop_if(|last| *last == chosen).is_none() && !cells.contains(&chosen) {
                    cells.push(chosen);
                }
                if cells.len() + 1 == size.cells() {
                    self.set(index, Board::from_permutation(size, self.shown(index).0));
                }
            }
            &mut Mode::Swapping { board, cell } if board == index => {
                self.set(index, self.boards[index].swapped(cell, chosen))
            }
            _ => self.mode = Mode::Swapping { board: index, cell: chosen },
        }
    }

    /// The tile in each cell, with 0 where there is none yet, and the cell chosen for a swap.
    pub(super) fn shown(&self, index: usize) -> (Vec<u16>, Option<usize>) {
        let tiles = self.boards[index].tiles();
        match &self.mode {
            Mode::Filling { board, cells } if *board == index => {
                let tile = |cell| {
                    cells
                        .iter()
                        .position(|&chosen| chosen == cell)
                        .map_or(0, |before| before as u16 + 1)
                };
                ((0..tiles.len()).map(tile).collect(), None)
            }
            &Mode::Swapping { board, cell } if board == index => (tiles.to_vec(), Some(cell)),
            _ => (tiles.to_vec(), None),
        }
    }
}
