//! The Solver Lab's searches.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Board;
use slidesaw_solver::Limits;
use slidesaw_solver::textbook::comparison::{self, Trial};
use slidesaw_solver::textbook::reach::Reach;
use slidesaw_solver::textbook::tally::Tally;
use slidesaw_solver::textbook::trace::Trace;
use slidesaw_solver::textbook::{
    Algorithm, Conventions, Estimator, Formula, Outcome, Search, audit,
};

use crate::jobs::{Request, Tools};

/// A heuristic toward a goal.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PrepareHeuristic(pub Formula, pub Board);

/// Each search runs twice: on record, as far as that goes, and then at full speed for its result.
#[derive(Serialize, Deserialize)]
pub(crate) struct RecordSearches {
    pub start: Board,
    pub goal: Board,
    pub searches: Vec<(Algorithm, Formula)>,
    pub conventions: Conventions,
    /// A student's own values, in place of the formulas.
    pub values: Option<Estimator>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum LabReport {
    /// This comes first, with all the searches.
    Recorded(Vec<Recording>),
    /// The search with this index has ended. One that outran its record has a tally of the whole.
    Ended(usize, Outcome, Option<Tally>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Recording {
    pub trace: Trace,
    /// These are of the trace.
    pub tally: Tally,
    pub reach: Reach,
    /// Of every position, on a small board.
    pub all: Option<Tally>,
}

/// Every algorithm with every heuristic, one reply each.
#[derive(Serialize, Deserialize)]
pub(crate) struct CompareSearches {
    pub start: Board,
    pub goal: Board,
    pub conventions: Conventions,
}

impl RecordSearches {
    /// For each search.
    pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(20);
}

impl Request for PrepareHeuristic {
    type Answer = Estimator;

    fn run(self, _: Tools, mut reply: impl FnMut(Estimator)) {
        reply(Estimator::new(&self.0, &self.1));
    }
}

impl Request for RecordSearches {
    type Answer = LabReport;

    fn run(self, Tools { solver, cancel }: Tools, mut reply: impl FnMut(LabReport)) {
        let Self { ref start, ref goal, ref searches, conventions, ref values } = self;
        let limits = &Limits::within(Self::TIME_LIMIT).cancelled_by(cancel);
        let prepare = |(algorithm, formula): &(Algorithm, Formula)| {
            (*algorithm, values.clone().unwrap_or_else(|| Estimator::new(formula, goal)))
        };
        let prepared: Vec<_> = searches.iter().map(prepare).collect();
        let searches = prepared.iter().map(|&(algorithm, ref estimator)| Search {
            start,
            goal,
            algorithm,
            estimator,
            conventions,
            limits,
        });
        let searches: Vec<_> = searches.collect();
        let is_small = start.size().cells() <= audit::MOST_CELLS;
        let record = |search| {
            let trace = Trace::of(search, solver);
            let all = is_small.then(|| Tally::of_all(search, solver));
            Recording {
                tally: Tally::of(&trace, trace.turns()),
                reach: Reach::of(&trace),
                trace,
                all,
            }
        };
        let recordings: Vec<_> = searches.iter().map(record).collect();
        let (quick, long): (Vec<_>, Vec<_>) =
            (0..searches.len()).partition(|&index| recordings[index].trace.is_whole);
        reply(LabReport::Recorded(recordings));
        // On a small board, a path that need not be shortest is set against one that is.
        let shortest = is_small.then(|| solver.solve(start, goal, limits).ok()).flatten();
        let judged = |mut outcome: Outcome| {
            if let (Ok(solution), Some(shortest)) = (&mut outcome.result, &shortest) {
                solution.lower_bound = solution.lower_bound.max(shortest.lower_bound);
            }
            outcome
        };
        for index in quick {
            reply(LabReport::Ended(index, judged(searches[index].explore(solver, None)), None));
        }
        for index in long {
            let (outcome, tally) = Tally::sampled(&searches[index], solver);
            reply(LabReport::Ended(index, judged(outcome), Some(tally)));
        }
    }
}

impl Request for CompareSearches {
    type Answer = Trial;

    fn run(self, Tools { solver, cancel }: Tools, reply: impl FnMut(Trial)) {
        let limits = Limits::within(comparison::TIME_LIMIT).cancelled_by(cancel);
        comparison::trials(&self.start, &self.goal, self.conventions, &limits, solver)
            .for_each(reply);
    }
}
