//! Which method is tried on which board, and for how long.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use super::limits::Deadline;
use super::shortest::{self, Library};
use super::task::Task;
use super::{Limits, Solution, SolveError, beam, bounds, line_by_line, nearby};
use crate::sliding::puzzle::Puzzle;
use crate::sliding::{Board, Moves, Size};

/// Solves boards of any size. Clones share the tables that it builds on first need.
#[derive(Clone)]
pub struct Solver {
    library: Library,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

/// What one or more methods have achieved.
#[derive(Default)]
pub(super) struct Attempt {
    pub moves: Option<Moves>,
    pub lower_bound: usize,
    pub nodes: u64,
}

impl Attempt {
    pub(super) fn absorb(&mut self, other: Self) {
        self.moves =
            [self.moves.take(), other.moves].into_iter().flatten().min_by_key(|moves| moves.len());
        self.lower_bound = self.lower_bound.max(other.lower_bound);
        self.nodes += other.nodes;
    }

    fn is_proven(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| moves.len() == self.lower_bound)
    }
}

impl Solver {
    /// A solver that keeps its 4×4 tables in the user's cache directory.
    pub fn with_user_cache() -> Self {
        match crate::folders::project() {
            Some(folders) => Self::with_cache(folders.cache_dir()),
            None => Self::in_memory(),
        }
    }

    /// A solver that keeps its 4×4 tables in `folder`.
    pub fn with_cache(folder: impl Into<PathBuf>) -> Self {
        Self { library: Library::new(Some(folder.into())) }
    }

    /// A solver that touches no files and uses only tables that take a moment to build. It
    /// proves the same boards, but takes longer on hard 4×4 positions.
    pub fn in_memory() -> Self {
        Self { library: Library::new(None) }
    }

    /// Whether a shortest solution can be proven for every position of this size.
    pub fn can_prove(size: Size) -> bool {
        size.cells() <= 12 || size == Size::FIFTEEN
    }

    /// Finds a way from `start` to `goal`. A time limit never makes it fail: it only makes the
    /// solution longer.
    pub fn solve(
        &self,
        start: &Board,
        goal: &Board,
        limits: &Limits,
    ) -> Result<Solution, SolveError> {
        let deadline = limits.start();
        check_reachable(start, goal)?;
        let (task, symmetry) = Task::new(start, goal).standardised();
        let attempt = if Self::can_prove(task.size) {
            self.solve_small(&task, &deadline)
        } else {
            solve_large(&task, &deadline)
        };
        let Attempt { moves, lower_bound, nodes } = attempt;
        match moves {
            _ if deadline.is_cancelled() => Err(SolveError::Cancelled),
            Some(moves) => Ok(Solution { moves: symmetry.restore(&moves), lower_bound, nodes }),
            None => Err(SolveError::TooLargeToProve(start.size())),
        }
    }

    /// The best solution from `board` over all the arrangements that solve `puzzle`.
    pub(crate) fn solve_puzzle(
        &self,
        puzzle: &Puzzle,
        board: &Board,
        limits: &Limits,
    ) -> Result<Solution, SolveError> {
        let mut goals = puzzle.goals();
        goals.retain(|goal| board.can_reach(goal));
        let Some(first) = goals.pop() else {
            return Err(SolveError::Unsolvable(board.parity(&Board::solved(board.size()))));
        };
        let time = limits.time.map(|time| time / (goals.len() as u32 + 1));
        let limits = Limits { time, ..limits.clone() };
        goals.iter().try_fold(self.solve(board, &first, &limits)?, |best, goal| {
            let other = self.solve(board, goal, &limits)?;
            Ok(Solution {
                lower_bound: best.lower_bound.min(other.lower_bound),
                nodes: best.nodes + other.nodes,
                moves: std::cmp::min_by_key(best.moves, other.moves, |moves| moves.len()),
            })
        })
    }

    fn solve_small(&self, task: &Task, deadline: &Deadline) -> Attempt {
        let mut best = Attempt { lower_bound: bounds::linear_conflict(task), ..Attempt::default() };
        // A few moves from the goal, the answer takes less time than fetching any table.
        if best.lower_bound < 16 {
            best.absorb(nearby::search(task, &deadline.at_most(Duration::from_millis(2))));
        }
        if best.is_proven() {
            return best;
        }
        let for_proof = deadline.share(0.85);
        if let Some(tables) = self.library.best_available(task, &for_proof) {
            best.absorb(shortest::search(&tables, task, &for_proof));
        }
        if !best.is_proven() && !deadline.is_cancelled() {
            best.absorb(approximate(task, deadline));
        }
        self.library.prepare_for_next_time(task, deadline);
        best
    }
}

pub(super) fn check_reachable(start: &Board, goal: &Board) -> Result<(), SolveError> {
    if start.size() != goal.size() {
        Err(SolveError::SizesDiffer(start.size(), goal.size()))
    } else if start.can_reach(goal) {
        Ok(())
    } else {
        Err(SolveError::Unsolvable(start.parity(goal)))
    }
}

fn solve_large(task: &Task, deadline: &Deadline) -> Attempt {
    // A proof is likely only when the tiles are near home; otherwise the beam needs the time.
    let distance = bounds::manhattan(task);
    let share = if distance < 45 || distance < task.homes.len() { 0.3 } else { 0.01 };
    let mut best = nearby::search(task, &deadline.share(share));
    if !best.is_proven() && !deadline.is_open_ended() {
        best.absorb(approximate(task, deadline));
    }
    best
}

/// A short solution with no proof: the beam's, with line-by-line behind it.
fn approximate(task: &Task, deadline: &Deadline) -> Attempt {
    let (task, ending) = task.with_gap_home_last();
    let mut best = Attempt { moves: line_by_line::solve(&task, deadline), ..Attempt::default() };
    if !deadline.has_passed() {
        best.absorb(beam::search(&task, deadline));
    }
    best.moves = best.moves.map(|moves| moves.then(&ending));
    best
}
