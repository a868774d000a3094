//! A heuristic, checked against every position of a small board.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::{Board, Size};

use super::positions::Positions;
use super::tally::Tally;
use super::{Algorithm, Conventions, Estimator, Node, Observer, Search, State};
use crate::{Limits, Solver};

/// Of a board whose positions can all be visited in a moment.
pub const MOST_CELLS: usize = 9;
/// Less than this is the noise of arithmetic.
const NOISE: f64 = 2e-9;
/// For all the searches that look for a start where the heuristic costs moves.
const MOST_EXPANSIONS: u64 = 500_000;

/// Every position that can reach a goal.
pub struct Space {
    goal: Board,
    positions: Positions,
}

/// Why there is no audit.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum AuditError {
    /// The board has this size.
    #[error("a {0} board has too many positions to audit: the limit is nine cells")]
    TooLarge(Size),
    /// So many positions have no value, this one among them.
    #[error("{1} has no value, and {0} positions in all have none")]
    Missing(usize, Board),
}

/// What an audit has found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Audit {
    /// How many there are.
    pub positions: usize,
    /// For how many *h* is the true distance.
    pub exact: usize,
    /// For how many it is more.
    pub too_high: usize,
    /// Over all positions.
    pub mean_h: f64,
    /// Likewise.
    pub mean_distance: f64,
    /// The nearest case that shows it is not admissible.
    pub overestimates: Option<Case>,
    /// The nearest that shows it is not consistent: a move from the first to the second lowers *h*
    /// by more than one.
    pub drops: Option<[Case; 2]>,
    /// What it does to the paths of A*.
    pub cost: Cost,
    /// The positions by their true distance, as *g*, and by *h*.
    pub tally: Tally,
}

/// One position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// Its board.
    pub position: Board,
    /// Its estimate.
    pub h: f64,
    /// Its true distance from the goal.
    pub distance: u32,
}

/// Whether a heuristic makes A* miss a shortest path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cost {
    /// From no start, as is proven.
    Never,
    /// From this one, it finds a path of so many moves.
    From(Case, usize),
    /// From none of so many that were tried.
    NotFound(usize),
}

impl Space {
    /// Visits them all.
    pub fn around(goal: &Board) -> Result<Self, AuditError> {
        let is_small = goal.size().cells() <= MOST_CELLS;
        let positions = is_small.then(|| Positions::around(goal, u32::MAX, usize::MAX).ok());
        let positions = positions.flatten().ok_or(AuditError::TooLarge(goal.size()))?;
        Ok(Self { goal: goal.clone(), positions })
    }

    /// In the order of their tiles, which tells nothing of their distances.
    pub fn boards(&self) -> Vec<Board> {
        let boards = self.positions.all.iter().map(|(state, _)| state.unpack(self.goal.size()));
        let mut boards: Vec<_> = boards.collect();
        boards.sort_unstable_by(|a, b| a.tiles().cmp(b.tiles()));
        boards
    }

    /// The heuristic that has these values. Those of positions that cannot be solved do no harm.
    pub fn estimator(&self, values: FxHashMap<State, f64>) -> Result<Estimator, AuditError> {
        let mut missing = self.positions.all.iter().filter(|it| !values.contains_key(&it.0));
        match missing.next() {
            Some((state, _)) => {
                Err(AuditError::Missing(1 + missing.count(), state.unpack(self.goal.size())))
            }
            None => Ok(Estimator::listed(values, &self.goal)),
        }
    }

    /// The conventions are those by which A* is run.
    pub fn audit(&self, estimator: &Estimator, conventions: Conventions) -> Audit {
        let all = &self.positions.all;
        let values: Vec<_> = all.iter().map(|it| estimator.of(it.0)).collect();
        let excess: Vec<_> = all.iter().zip(&values).map(|(it, h)| h - f64::from(it.1)).collect();
        let case = |place: usize| Case {
            position: all[place].0.unpack(self.goal.size()),
            h: values[place],
            distance: all[place].1,
        };
        let steep = (0..all.len()).find_map(|place| {
            let is_steep = |&other: &usize| (values[place] - values[other]).abs() > 1.0 + NOISE;
            let other = self.positions.nearer(place).find(is_steep)?;
            Some(if values[place] > values[other] { [place, other] } else { [other, place] })
        });
        let mut tally = Tally::default();
        all.iter().zip(&values).for_each(|(it, &h)| tally.add(it.1, h, 1));
        let cost = self.cost(&excess, estimator, conventions, case);
        Audit {
            positions: all.len(),
            exact: excess.iter().filter(|it| it.abs() <= NOISE).count(),
            too_high: excess.iter().filter(|&&it| it > NOISE).count(),
            mean_h: values.iter().sum::<f64>() / all.len() as f64,
            mean_distance: all.iter().map(|it| f64::from(it.1)).sum::<f64>() / all.len() as f64,
            overestimates: excess.iter().position(|&it| it > NOISE).map(case),
            drops: steep.map(|pair| pair.map(case)),
            cost,
            tally,
        }
    }

    /// A longer path is at least two moves longer. So A* takes one only if on every shortest path
    /// some *h* is too high by two more than the goal's. Only such starts are tried.
    fn cost(
        &self,
        excess: &[f64],
        estimator: &Estimator,
        conventions: Conventions,
        case: impl Fn(usize) -> Case,
    ) -> Cost {
        // The frontier rounds its scores.
        let is_high = |place: usize| excess[place] > excess[0] + 1.9;
        let mut is_barred = vec![false; excess.len()];
        for place in 1..excess.len() {
            is_barred[place] = self.positions.nearer(place).all(|it| is_high(it) || is_barred[it]);
        }
        let starts: Vec<_> = (0..excess.len()).filter(|&place| is_barred[place]).collect();
        let (solver, limits) = (Solver::in_memory(), &Limits::shortest());
        let (mut budget, mut tried, mut next) = (Budget(MOST_EXPANSIONS), 0, 0);
        while let Some(start) = starts.get(next).map(|&place| case(place)) {
            let (goal, algorithm) = (&self.goal, Algorithm::Astar);
            let search =
                Search { start: &start.position, goal, algorithm, estimator, conventions, limits };
            match search.explore(&solver, Some(&mut budget)).result.map(|it| it.moves.len()) {
                Ok(length) if length > start.distance as usize => return Cost::From(start, length),
                Ok(_) => tried += 1,
                Err(_) => break,
            }
            // A slight excess tells only far from the goal, so the strides grow.
            next += 1 + ((MOST_EXPANSIONS - budget.0).pow(2) / 200_000_000) as usize;
        }
        if tried == starts.len() { Cost::Never } else { Cost::NotFound(tried) }
    }
}

/// Ends a search once so many expansions are used up.
struct Budget(u64);

impl Observer for Budget {
    fn expand(&mut self, _: Node, _: usize) -> ControlFlow<()> {
        self.0 = self.0.saturating_sub(1);
        if self.0 == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
