//! Looking back on a sliding solve.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::{Board, Metric, Moves};
use slidesaw_solver::Limits;
use slidesaw_solver::splits::{self, Method};

use crate::game::Record;
use crate::game::analysis::{self, PhaseMeans, SplitSolve};
use crate::jobs::{Request, Tools};

/// Longer games are measured at this many of their positions.
const MOST_POSITIONS: usize = 250;
/// Of a session's latest boards. Each split takes the solver up to half a second.
const MOST_ANALYSED: usize = 1000;
const MOST_COMPARED_SPLITS: usize = 48;

/// The length of the shortest solution from positions along a game, its start and end among them.
#[derive(Serialize, Deserialize)]
pub(crate) struct MeasureDistances {
    pub puzzle: Puzzle,
    pub moves: Moves,
    pub metric: Metric,
}

/// The solver's moves for each split of a solve, one reply each.
#[derive(Serialize, Deserialize)]
pub(crate) struct FindSplitPars {
    pub start: Board,
    pub moves: Moves,
}

/// The length of a shortest solution, however long the proof takes.
#[derive(Serialize, Deserialize)]
pub(crate) struct CountShortest(pub Puzzle);

/// Where the time went in these records, the latest first. Each reply has compared one more solve.
#[derive(Serialize, Deserialize)]
pub(crate) struct Analyse(pub Vec<Arc<Record>>);

#[derive(Serialize, Deserialize)]
pub(crate) struct Analysis {
    /// That of most solves. Only they are in the means.
    pub method: Method,
    pub solves: usize,
    pub phases: Vec<PhaseMeans>,
}

impl Request for CountShortest {
    type Answer = usize;

    fn run(self, Tools { solver, cancel }: Tools, reply: impl FnMut(usize)) {
        let found =
            solver.solve_puzzle(&self.0, &self.0.start, &Limits::shortest().cancelled_by(cancel));
        found.map(|solution| solution.length()).into_iter().for_each(reply);
    }
}

impl Request for Analyse {
    type Answer = Analysis;

    fn run(self, Tools { solver, cancel }: Tools, mut reply: impl FnMut(Analysis)) {
        let mut solves: Vec<_> =
            self.0.iter().flat_map(|it| SplitSolve::all_of(it)).take(MOST_ANALYSED).collect();
        let Some(method) = analysis::usual_method(&solves) else { return };
        solves.retain(|solve| solve.method() == method);
        let mut report = |solves: &[SplitSolve]| {
            // A phase that few solves have is a chance of their scrambles.
            let usual =
                analysis::means(solves).into_iter().filter(|(_, count)| 3 * count >= solves.len());
            reply(Analysis {
                method,
                solves: solves.len(),
                phases: usual.map(|(means, _)| means).collect(),
            })
        };
        report(&solves);
        let mut compared = 0;
        for index in 0..solves.len() {
            let SplitSolve { solve, splits, pars } = &mut solves[index];
            let start = solve.scramble().start;
            pars.extend(
                splits.iter().map_while(|split| split.par(&start, &solve.moves, solver, cancel)),
            );
            compared += splits.len();
            report(&solves);
            if compared >= MOST_COMPARED_SPLITS || cancel.is_cancelled() {
                break;
            }
        }
    }
}

impl Request for MeasureDistances {
    type Answer = Option<Vec<u64>>;

    fn run(self, Tools { solver, cancel }: Tools, mut reply: impl FnMut(Self::Answer)) {
        let Self { puzzle, moves, metric } = self;
        let solver = solver.counting(metric);
        let limits = Limits::shortest().cancelled_by(cancel);
        let mut board = puzzle.start.clone();
        let stretches = moves.chunks(moves.len().div_ceil(MOST_POSITIONS).max(1));
        let distances = std::iter::once(&[][..]).chain(stretches).map(|stretch| {
            board.follow(stretch.iter().copied());
            Some(solver.solve_puzzle(&puzzle, &board, &limits).ok()?.length() as u64)
        });
        reply(distances.collect());
    }
}

impl Request for FindSplitPars {
    type Answer = usize;

    fn run(self, Tools { solver, cancel }: Tools, reply: impl FnMut(usize)) {
        let Self { start, moves } = &self;
        let splits = splits::of(start, moves);
        splits.iter().map_while(|split| split.par(start, moves, solver, cancel)).for_each(reply);
    }
}
