//! The sliding puzzle as a kind of game.

mod walk;

use serde::{Deserialize, Serialize};

use super::history::History;
use super::{Category, Played, Rules, Search, StartId};
use crate::sliding::plan::Plan;
use crate::sliding::puzzle::Puzzle;
use crate::sliding::{Board, Direction, Moves, Slide};
use crate::solver::Limits;
pub(crate) use walk::Walk;

/// A puzzle, and where its tiles are now.
#[derive(Clone, Debug)]
pub(crate) struct Sliding {
    puzzle: Puzzle,
    board: Board,
    move_count: usize,
    /// What hints come from.
    plan: Option<Plan>,
    /// A search goes on while the player moves, and its answer is adjusted by these.
    since_search: Moves,
}

/// The tile to move next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub cell: usize,
    pub direction: Direction,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    puzzle: Puzzle,
}

impl Sliding {
    pub(crate) fn new(puzzle: Puzzle) -> Self {
        let board = puzzle.start.clone();
        Self { puzzle, board, move_count: 0, plan: None, since_search: Moves::default() }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn move_count(&self) -> usize {
        self.move_count
    }

    fn follow(&mut self, moves: &[Direction]) {
        self.board.follow(moves.iter().copied());
        for &direction in moves {
            self.since_search.push_or_cancel(direction);
            if let Some(plan) = &mut self.plan {
                plan.observe(direction);
            }
        }
    }

    fn advance(&mut self, mut step: Moves) -> Option<Moves> {
        self.redo(&mut step);
        (!step.is_empty()).then_some(step)
    }
}

impl Rules for Sliding {
    type Move = Slide;
    type Step = Moves;
    type Stored = Stored;
    type Script = Walk;
    type Hint = Hint;

    fn make(&mut self, slide: Slide) -> Option<Moves> {
        let size = self.board.size();
        slide.steps().try_fold(self.board.gap(), |gap, step| size.source(gap, step))?;
        self.advance(slide.steps().collect())
    }

    fn make_played(&mut self, solution: &Walk) -> Option<Moves> {
        self.advance(solution.made().iter().copied().collect())
    }

    fn undo(&mut self, step: &mut Moves) {
        self.follow(&step.inverse());
        self.move_count -= step.len();
    }

    fn redo(&mut self, step: &mut Moves) {
        self.follow(step);
        self.move_count += step.len();
    }

    fn is_solved(&self) -> bool {
        self.puzzle.is_solved_by(&self.board)
    }

    fn is_solvable(&self) -> bool {
        self.puzzle.is_solvable()
    }

    fn at_start(&self) -> Self {
        Self::new(self.puzzle.clone())
    }

    fn dealt_anew(&self, seed: u64) -> Self {
        Self::new(Puzzle::shuffled(self.puzzle.size(), seed))
    }

    fn start_id(&self) -> StartId {
        start_id(&self.puzzle)
    }

    fn category(&self) -> Category {
        Category::Sliding(self.puzzle.size())
    }

    fn progress(&self) -> usize {
        self.move_count
    }

    fn played(&self, history: &History<Moves>) -> Played {
        Played::Sliding { puzzle: self.puzzle.clone(), moves: all_moves(history), par: None }
    }

    fn replay(&self, history: &History<Moves>) -> Walk {
        Walk::new(self.puzzle.clone(), all_moves(history))
    }

    fn search(&mut self) -> Search<Walk> {
        self.since_search = Moves::default();
        let puzzle = Puzzle { start: self.board.clone(), ..self.puzzle.clone() };
        Box::new(move |solver, cancel| {
            let limits = Limits::default().cancelled_by(cancel);
            let solution = solver.solve_puzzle(&puzzle, &puzzle.start, &limits).ok()?;
            Some(Walk::solving(puzzle, solution))
        })
    }

    fn hint(&self) -> Option<Hint> {
        let direction = self.plan.as_ref().filter(|plan| !plan.has_strayed())?.next_move()?;
        Some(Hint { cell: self.board.size().source(self.board.gap(), direction)?, direction })
    }

    fn is_open(&self, hint: Hint) -> bool {
        self.hint() == Some(hint)
    }

    fn learn(&mut self, solution: &Walk) {
        let from_here = self.since_search.inverse().then(solution.moves());
        self.plan = Some(Plan::improved(self.plan.take(), &from_here));
    }

    fn store(&self) -> Stored {
        Stored { puzzle: self.puzzle.clone() }
    }

    fn restore(stored: Stored, history: &History<Moves>) -> Result<Self, &'static str> {
        const IMPOSSIBLE: &str = "the moves do not fit the board";
        let mut state = Self::new(stored.puzzle);
        for step in &history.made {
            state.board.apply(step).map_err(|_| IMPOSSIBLE)?;
            state.move_count += step.len();
        }
        let mut redone = state.board.clone();
        history
            .undone
            .iter()
            .rev()
            .try_for_each(|step| redone.apply(step))
            .map_err(|_| IMPOSSIBLE)?;
        Ok(state)
    }
}

/// Equal for puzzles with one start, wherever they came from.
pub(crate) fn start_id(puzzle: &Puzzle) -> StartId {
    StartId::of(&puzzle.start.to_string())
}

fn all_moves(history: &History<Moves>) -> Moves {
    history.made.iter().flat_map(|step| step.iter().copied()).collect()
}
