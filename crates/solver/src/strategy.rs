//! Which method is tried on which board, and for how long.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::{Board, Metric, Size};

use super::attempt::Attempt;
use super::limits::Deadline;
use super::shortest::{Cache, Lender, Library};
use super::task::Task;
use super::{Limits, Solution, SolveError, beam, bounds, nearby, nearby_slides};

/// Solves boards of any size. Clones share the tables that it builds on first need.
///
/// A solver with a cache builds missing tables on a thread of its own. Dropping the last clone
/// stops that thread.
#[derive(Clone)]
pub struct Solver {
    library: Arc<Library>,
    metric: Metric,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that keeps its 4×4 tables in the user's cache directory.
    pub fn with_user_cache() -> Self {
        match directories::ProjectDirs::from("", "", "Slidesaw") {
            Some(folders) => Self::with_cache(folders.cache_dir()),
            None => Self::in_memory(),
        }
    }

    /// A solver that keeps its 4×4 tables in `folder`.
    pub fn with_cache(folder: impl Into<PathBuf>) -> Self {
        Self::with(Cache::Folder(folder.into()))
    }

    /// A solver that touches no files and uses only tables that take a moment to build. It
    /// proves the same boards, but takes longer on hard 4×4 positions.
    pub fn in_memory() -> Self {
        Self::with(Cache::Nowhere)
    }

    /// A solver that asks for the large tables when it could use them, and never builds them.
    #[doc(hidden)]
    pub fn borrowing_tables(lender: Lender) -> Self {
        Self::with(Cache::Lent(lender))
    }

    /// Builds the large tables that such a solver asks for.
    #[doc(hidden)]
    pub fn write_tables(metric: Metric, output: impl io::Write) -> io::Result<()> {
        Library::write_tables(metric, output)
    }

    fn with(cache: Cache) -> Self {
        Self { library: Arc::new(Library::new(cache)), metric: Metric::default() }
    }

    /// A clone whose solutions are short by `metric`. At first a solver counts single tiles.
    ///
    /// ```
    /// use slidesaw_rules::sliding::{Board, Metric};
    /// use slidesaw_solver::{Limits, Solver};
    ///
    /// let start: Board = "0 1 2/4 5 3/7 8 6".parse()?;
    /// let solver = Solver::in_memory().counting(Metric::MultiTile);
    /// let solution = solver.solve(&start, &Board::solved(start.size()), &Limits::shortest())?;
    /// assert_eq!(solution.moves.to_string(), "L2U2");
    /// assert_eq!(solution.length(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn counting(&self, metric: Metric) -> Self {
        Self { library: self.library.clone(), metric }
    }

    /// Whether a search had to do without the large 4×4 tables, and they are not built yet.
    #[doc(hidden)]
    pub fn lacks_tables(&self) -> bool {
        self.library.lacks(self.metric)
    }

    /// Makes the cache's folder. Fails if that is unwritable, or another process is filling it.
    #[doc(hidden)]
    pub fn open_cache(&self) -> io::Result<()> {
        self.library.open_cache(self.metric)
    }

    /// Builds the large 4×4 tables into the open cache, unless they are there.
    #[doc(hidden)]
    pub fn fill_cache(&self) -> io::Result<()> {
        self.library.fill_cache(self.metric)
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
            self.solve_large(&task, &deadline)
        };
        let Attempt { moves, lower_bound, nodes } = attempt;
        match moves {
            _ if deadline.is_cancelled() => Err(SolveError::Cancelled),
            Some(moves) => Ok(Solution {
                moves: symmetry.restore(&moves),
                metric: self.metric,
                lower_bound,
                nodes,
            }),
            None => Err(SolveError::TooLargeToProve(start.size())),
        }
    }

    /// The best solution from `board` over all the arrangements that solve `puzzle`.
    #[doc(hidden)]
    pub fn solve_puzzle(
        &self,
        puzzle: &Puzzle,
        board: &Board,
        limits: &Limits,
    ) -> Result<Solution, SolveError> {
        let mut goals = puzzle.goals();
        goals.retain(|goal| board.can_reach(goal));
        let Some(first) = goals.pop() else {
            return Err(SolveError::Unsolvable(board.parity(&puzzle.goal())));
        };
        let time = limits.time.map(|time| time / (goals.len() as u32 + 1));
        let limits = Limits { time, ..limits.clone() };
        goals.iter().try_fold(self.solve(board, &first, &limits)?, |best, goal| {
            let other = self.solve(board, goal, &limits)?;
            Ok(Solution {
                lower_bound: best.lower_bound.min(other.lower_bound),
                nodes: best.nodes + other.nodes,
                moves: std::cmp::min_by_key(best.moves, other.moves, |moves| {
                    self.metric.count(moves)
                }),
                metric: self.metric,
            })
        })
    }

    fn solve_small(&self, task: &Task, deadline: &Deadline) -> Attempt {
        /// So near the goal, the answer takes less time than fetching any table.
        const NEAR: usize = 16;
        let mut best =
            Attempt { lower_bound: bounds::best(task, self.metric), ..Attempt::default() };
        if best.lower_bound < NEAR {
            best.absorb(
                self.nearby(task, &deadline.at_most(Duration::from_millis(2))),
                self.metric,
            );
        }
        if best.is_proven(self.metric) {
            return best;
        }
        best.absorb(self.library.search(task, self.metric, &deadline.share(0.85)), self.metric);
        if deadline.is_cancelled() {
            return best;
        }
        if !best.is_proven(self.metric) {
            best.absorb(beam::search(task, self.metric, deadline), self.metric);
        }
        self.library.prepare_for_next_time();
        best
    }

    fn solve_large(&self, task: &Task, deadline: &Deadline) -> Attempt {
        /// A proof is likely only when the tiles are this near home. Otherwise the beam needs the time.
        const NEAR: usize = 45;
        let is_near = bounds::manhattan(task) < NEAR.max(task.homes.len());
        let mut best = self.nearby(task, &deadline.share(if is_near { 0.1 } else { 0.003 }));
        if !best.is_proven(self.metric) && !deadline.is_open_ended() {
            best.absorb(beam::search(task, self.metric, deadline), self.metric);
        }
        best.moves = best.moves.take().filter(|moves| {
            !deadline.is_open_ended() || self.metric.count(moves) == best.lower_bound
        });
        best
    }

    /// The shortest way, if the goal is near.
    fn nearby(&self, task: &Task, deadline: &Deadline) -> Attempt {
        if self.metric == Metric::SingleTile {
            return nearby::search(task, deadline);
        }
        let mut best = nearby_slides::search(task, &deadline.share(0.5));
        if best.moves.is_none() {
            // The way with the fewest single tiles is found from farther away, and is short in slides too.
            best.absorb(Attempt { lower_bound: 0, ..nearby::search(task, deadline) }, self.metric);
        }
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
