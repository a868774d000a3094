//! Estimates of the moves left.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::{Board, Size};

use super::patterns::Patterns;
use super::{Formula, MOST_CELLS, State};
use crate::bounds::detours;

/// None of these ever overestimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heuristic {
    /// The number of tiles out of place.
    Misplaced,
    /// The sum of the tiles' distances from home.
    Manhattan,
    /// Manhattan, plus two for each tile that must leave its line.
    LinearConflict,
    /// The sum of the moves that groups of four tiles need to get home.
    PatternDatabase,
}

impl Heuristic {
    /// From the plainest on.
    pub const ALL: [Self; 4] =
        [Self::Misplaced, Self::Manhattan, Self::LinearConflict, Self::PatternDatabase];

    /// As a formula has it.
    pub fn name(self) -> &'static str {
        ["misplaced", "manhattan", "linear-conflict", "pattern-database"][self as usize]
    }
}

/// A heuristic toward one goal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Estimator {
    source: Source,
    size: Size,
    /// The column and row where each tile belongs.
    homes: Vec<(usize, usize)>,
    patterns: Option<Arc<Patterns>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Source {
    Formula(Formula),
    Listed(Arc<FxHashMap<State, f64>>),
}

/// What the tile in one cell adds to an estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub distance: usize,
    /// For leaving its row or column so that others can pass.
    pub detour: usize,
    /// The pattern that it is counted in.
    pub pattern: Option<usize>,
}

impl Estimator {
    /// Prepares a formula for one goal. A 4×4's pattern database takes a moment.
    pub fn new(formula: &Formula, goal: &Board) -> Self {
        let has_patterns =
            formula.uses(Heuristic::PatternDatabase) && goal.size().cells() <= MOST_CELLS;
        let patterns = has_patterns.then(|| Patterns::toward(goal));
        Self { patterns, ..Self::toward(Source::Formula(formula.clone()), goal) }
    }

    /// From another program's values, which every position that can reach the goal has.
    pub(super) fn listed(values: FxHashMap<State, f64>, goal: &Board) -> Self {
        Self::toward(Source::Listed(values.into()), goal)
    }

    fn toward(source: Source, goal: &Board) -> Self {
        let size = goal.size();
        let homes = goal.cells_by_tile().into_iter().map(|cell| size.column_and_row(cell));
        Self { source, size, homes: homes.collect(), patterns: None }
    }

    /// Of the boards that it estimates.
    pub fn size(&self) -> Size {
        self.size
    }

    /// `None` for another program's values.
    pub fn formula(&self) -> Option<&Formula> {
        if let Source::Formula(formula) = &self.source { Some(formula) } else { None }
    }

    /// The estimate of the moves from a state to the goal, *h*.
    pub fn of(&self, state: State) -> f64 {
        match &self.source {
            Source::Formula(formula) => formula.value(&|heuristic| self.named(heuristic, state)),
            Source::Listed(values) => values.get(&state).copied().unwrap_or(0.0),
        }
    }

    /// The value of a heuristic that the formula names.
    pub fn named(&self, heuristic: Heuristic, state: State) -> usize {
        if heuristic == Heuristic::PatternDatabase {
            return self.pattern_parts(state).sum();
        }
        let mut sum = 0;
        for row in 0..self.size.height() {
            for column in 0..self.size.width() {
                sum += self.distance(heuristic, state, column, row);
            }
        }
        if heuristic == Heuristic::LinearConflict {
            let rows = (0..self.size.height())
                .map(|row| detours(self.in_row(state, row).map(|(_, home)| home)));
            let columns = (0..self.size.width())
                .map(|column| detours(self.in_column(state, column).map(|(_, home)| home)));
            sum += 2 * rows.chain(columns).sum::<usize>();
        }
        sum
    }

    /// What each pattern adds, if the formula names the pattern database.
    pub fn pattern_parts(&self, state: State) -> impl Iterator<Item = usize> {
        self.patterns.iter().flat_map(move |patterns| patterns.parts(state))
    }

    /// The least plain heuristic in the formula, cell by cell. Where either of two tiles could make
    /// way, the first does.
    pub fn shares(&self, state: State) -> Vec<Share> {
        let is_used = |&it: &Heuristic| self.formula().is_some_and(|formula| formula.uses(it));
        let Some(heuristic) = Heuristic::ALL.into_iter().rfind(is_used) else { return Vec::new() };
        let share = |cell: usize| match &self.patterns {
            Some(patterns) => {
                let tile = state.tile(cell);
                let pattern = patterns.all.iter().position(|it| it.tiles.contains(&tile));
                Share { pattern, ..Share::default() }
            }
            None => {
                let (column, row) = self.size.column_and_row(cell);
                Share { distance: self.distance(heuristic, state, column, row), ..Share::default() }
            }
        };
        let mut shares: Vec<_> = (0..self.size.cells()).map(share).collect();
        let rows = (0..self.size.height()).map(|row| self.in_row(state, row).collect::<Vec<_>>());
        let columns = (0..self.size.width()).map(|column| self.in_column(state, column).collect());
        for mut line in rows.chain(columns).filter(|_| heuristic == Heuristic::LinearConflict) {
            let count = |line: &[(usize, u16)]| detours(line.iter().map(|&(_, home)| home));
            for (cell, _) in line.clone() {
                let without: Vec<_> =
                    line.iter().copied().filter(|&(other, _)| other != cell).collect();
                if count(&without) < count(&line) {
                    shares[cell].detour += 2;
                    line = without;
                }
            }
        }
        shares
    }

    fn distance(&self, heuristic: Heuristic, state: State, column: usize, row: usize) -> usize {
        let steps = self
            .home_at(state, column, row)
            .map_or(0, |(x, y)| x.abs_diff(column) + y.abs_diff(row));
        if heuristic == Heuristic::Misplaced { steps.min(1) } else { steps }
    }

    /// The cells of a row whose tiles belong in it, each with its tile's home along the row.
    fn in_row(&self, state: State, row: usize) -> impl Iterator<Item = (usize, u16)> {
        (0..self.size.width()).filter_map(move |column| {
            let (x, y) = self.home_at(state, column, row)?;
            (y == row).then_some((row * self.size.width() + column, x as u16))
        })
    }

    fn in_column(&self, state: State, column: usize) -> impl Iterator<Item = (usize, u16)> {
        (0..self.size.height()).filter_map(move |row| {
            let (x, y) = self.home_at(state, column, row)?;
            (x == column).then_some((row * self.size.width() + column, y as u16))
        })
    }

    /// Where the tile in a cell belongs. The gap is no tile.
    fn home_at(&self, state: State, column: usize, row: usize) -> Option<(usize, usize)> {
        let tile = state.tile(row * self.size.width() + column);
        (tile != 0).then(|| self.homes[tile])
    }
}
