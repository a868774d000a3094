//! A win, and what becomes known of it afterwards.

use super::Workers;
use crate::Cancel;
use crate::game::{Record, Verdict};
use crate::jobs::Job;
use crate::sliding::puzzle::Puzzle;
use crate::sliding::{Metric, Moves};
use crate::solver::{Limits, Solution, Solver};

/// Longer games are plotted at this many of their positions.
const PLOTTED: usize = 250;

pub(crate) struct Win {
    pub record: Record,
    pub by_computer: bool,
    /// What counted as one move when the game was won.
    pub metric: Metric,
    pub verdict: Verdict,
    /// The solver's way from the same start, for a sliding puzzle.
    pub par: Option<Solution>,
    /// The length of the shortest solution from positions along the game, where that can be proven.
    pub distances: Vec<u64>,
    judging: Job<Verdict>,
    finding_par: Job<Option<Solution>>,
    measuring: Job<Option<Vec<u64>>>,
}

impl Win {
    /// Files the record and sets the solver to work on it.
    pub(super) fn new(
        record: Record,
        by_computer: bool,
        metric: Metric,
        workers: &Workers,
    ) -> Self {
        let mut win = Self {
            judging: workers.store.add_record(record.clone(), metric),
            record,
            by_computer,
            metric,
            verdict: Verdict::default(),
            par: None,
            distances: Vec::new(),
            finding_par: Job::default(),
            measuring: Job::default(),
        };
        win.review(workers);
        win
    }

    pub(super) fn update(&mut self) {
        self.verdict = self.judging.take().unwrap_or(self.verdict);
        if let Some(par) = self.finding_par.take() {
            self.par = par;
        }
        if let Some(distances) = self.measuring.take().flatten() {
            self.distances = distances;
        }
    }

    fn review(&mut self, workers: &Workers) {
        let record = self.record.clone();
        let store = workers.store.clone();
        let metric = self.metric;
        // The record gets its par even if the next game has started by then.
        self.finding_par = workers.reviewing.run_regardless(move |solver| {
            let par = |metric: Metric| {
                let (puzzle, moves) = record.solve()?;
                let solver = solver.counting(metric);
                let mut best =
                    solver.solve_puzzle(puzzle, &puzzle.start, &Limits::default()).ok()?;
                best.moves =
                    std::cmp::min_by_key(best.moves, moves.clone(), |moves| metric.count(moves));
                store.add_par(record.id(), metric, best.length());
                Some(best)
            };
            // A daily result and exported records give single tiles for everyone.
            if metric != Metric::SingleTile {
                par(Metric::SingleTile);
            }
            par(metric)
        });
        let record = self.record.clone();
        self.measuring = workers.reviewing.run(move |solver, cancel| {
            let (puzzle, moves) =
                record.solve().filter(|(puzzle, _)| Solver::can_prove(puzzle.size()))?;
            distances(&solver.counting(metric), puzzle, moves, cancel)
        });
    }
}

/// The game's start and end are among the positions.
fn distances(solver: &Solver, puzzle: &Puzzle, moves: &Moves, cancel: &Cancel) -> Option<Vec<u64>> {
    let limits = Limits::shortest().cancelled_by(cancel);
    let mut board = puzzle.start.clone();
    let stretches =
        std::iter::once(&[][..]).chain(moves.chunks(moves.len().div_ceil(PLOTTED).max(1)));
    stretches
        .map(|stretch| {
            board.follow(stretch.iter().copied());
            Some(solver.solve_puzzle(puzzle, &board, &limits).ok()?.length() as u64)
        })
        .collect()
}
