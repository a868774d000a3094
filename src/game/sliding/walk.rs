//! Sliding moves on show.

use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slidesaw_rules::sliding::solve::Solve;
use slidesaw_rules::sliding::{Board, Direction, Metric, Moves, Slide};
use slidesaw_solver::Solution;

use crate::game::Script;

/// Moves from a puzzle's start, and the board that they have led to so far.
#[derive(Clone)]
pub(crate) struct Walk {
    puzzle: Puzzle,
    moves: Moves,
    /// If a step is a whole slide: how many moves are made after each number of steps.
    stops: Option<Vec<usize>>,
    /// When each move is shown, in milliseconds. Empty if the pace is the player's to set.
    times: Vec<u64>,
    has_own_times: bool,
    /// Whether a person made the moves, to the goal.
    is_solve: bool,
    is_shortest: bool,
    is_stepped: bool,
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
            stops: None,
            times: Vec::new(),
            has_own_times: false,
            is_solve: false,
            is_shortest: false,
            is_stepped: false,
            made: 0,
        }
    }

    /// One whose time alone is known takes that long, at an even pace.
    pub(crate) fn replaying(solve: Solve) -> Self {
        let is_solve = solve.solves();
        let Solve { puzzle, moves, mut times, milliseconds } = solve;
        let has_own_times = !times.is_empty();
        if let Some(whole) = milliseconds.filter(|_| !has_own_times) {
            let count = moves.len() as u128;
            times = (1..=count).map(|made| (u128::from(whole) * made / count) as u64).collect();
        }
        Self { times, has_own_times, is_solve, ..Self::new(puzzle, moves) }
    }

    /// See [`Solve::times`].
    pub(crate) fn own_times(&self) -> &[u64] {
        if self.has_own_times { &self.times } else { &[] }
    }

    pub(crate) fn solving(puzzle: Puzzle, solution: Solution) -> Self {
        let ends = solution.moves.slides().scan(0, |made, slide| {
            *made += slide.tiles;
            Some(*made)
        });
        // The player copies each slide to the puzzle that was photographed.
        let is_stepped = puzzle.origin == Origin::Unscrambled;
        let stops = (is_stepped || solution.metric == Metric::MultiTile)
            .then(|| [0].into_iter().chain(ends).collect());
        Self {
            stops,
            is_stepped,
            is_shortest: solution.is_shortest(),
            ..Self::new(puzzle, solution.moves)
        }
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

    pub(crate) fn made(&self) -> &[Direction] {
        &self.moves[..self.made]
    }

    /// The next step, and the cell of the last tile that it pushes.
    pub(crate) fn next_slide(&self) -> Option<(usize, Slide)> {
        let direction = *self.moves.get(self.made)?;
        let stop = self
            .stops
            .as_ref()
            .and_then(|stops| stops.get(stops.partition_point(|&stop| stop <= self.made)));
        let slide = Slide { direction, tiles: stop.map_or(1, |stop| stop - self.made) };
        let size = self.board.size();
        Some((slide.steps().try_fold(self.board.gap(), |gap, step| size.source(gap, step))?, slide))
    }
}

impl Script for Walk {
    const EASY_PACE: f64 = 6.0;
    const MOST_SECONDS: f64 = 25.0;

    fn length(&self) -> usize {
        self.stops.as_ref().map_or(self.moves.len(), |stops| stops.len() - 1)
    }

    fn times(&self) -> &[u64] {
        &self.times
    }

    fn is_stepped(&self) -> bool {
        self.is_stepped
    }

    fn seek(&mut self, steps: usize) {
        let made = self.stops.as_ref().map_or(steps, |stops| stops[steps]);
        if made >= self.made {
            self.board.follow(self.moves[self.made..made].iter().copied());
        } else {
            self.board.follow(self.moves[made..self.made].iter().rev().map(|step| step.opposite()));
        }
        self.made = made;
    }
}
