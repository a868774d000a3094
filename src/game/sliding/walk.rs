//! Sliding moves on show.

use crate::game::Script;
use crate::sliding::puzzle::Puzzle;
use crate::sliding::solve::Solve;
use crate::sliding::{Board, Direction, Moves};
use crate::solver::Solution;

/// Moves from a puzzle's start, and the board that they have led to so far.
#[derive(Clone)]
pub(crate) struct Walk {
    puzzle: Puzzle,
    moves: Moves,
    /// See [`Solve::times`].
    times: Vec<u64>,
    /// Whether a person made the moves, to the goal.
    is_solve: bool,
    is_shortest: bool,
    board: Board,
    /// How many of the moves `board` has had.
    made: usize,
}

impl Walk {
    /// The moves must be legal.
    pub(crate) fn new(puzzle: Puzzle, moves: Moves) -> Self {
        Self {
            board: puzzle.start.clone(),
            puzzle,
            moves,
            times: Vec::new(),
            is_solve: false,
            is_shortest: false,
            made: 0,
        }
    }

    pub(crate) fn replaying(Solve { puzzle, moves, times }: Solve) -> Self {
        Self { times, is_solve: true, ..Self::new(puzzle, moves) }
    }

    pub(crate) fn solving(puzzle: Puzzle, solution: Solution) -> Self {
        Self { is_shortest: solution.is_shortest(), ..Self::new(puzzle, solution.moves) }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn moves(&self) -> &Moves {
        &self.moves
    }

    pub(crate) fn is_solve(&self) -> bool {
        self.is_solve
    }

    /// Whether it is proven that no solution is shorter.
    pub(crate) fn is_shortest(&self) -> bool {
        self.is_shortest
    }

    pub(super) fn made(&self) -> &[Direction] {
        &self.moves[..self.made]
    }
}

impl Script for Walk {
    const EASY_PACE: f64 = 6.0;
    const MOST_SECONDS: f64 = 25.0;

    fn length(&self) -> usize {
        self.moves.len()
    }

    fn times(&self) -> &[u64] {
        &self.times
    }

    fn seek(&mut self, made: usize) {
        if made >= self.made {
            self.board.follow(self.moves[self.made..made].iter().copied());
        } else {
            self.board.follow(self.moves[made..self.made].iter().rev().map(|step| step.opposite()));
        }
        self.made = made;
    }
}
