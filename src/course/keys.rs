//! The keys to a set of exercises as CSV. They hold all that marking needs.

use clap::ValueEnum;
use rustc_hash::FxHashMap;
use slidesaw_rules::sliding::Board;
use slidesaw_solver::textbook::exercises::{Exercise, Plan};
use slidesaw_solver::textbook::{MOST_CELLS, Mover, flag};

use super::answers;
use crate::spreadsheet;

/// What a set's own are called.
pub(crate) const FILE: &str = "keys.csv";
const COLUMNS: [&str; 7] =
    ["exercise", "start", "goal", "moves_of", "shortest", "moves", "expansions"];

pub(super) struct Key {
    pub start: Board,
    pub goal: Board,
    pub mover: Mover,
    pub shortest: usize,
    pub expanded: Vec<Board>,
}

pub(crate) fn write(plan: &Plan, exercises: &[Exercise]) -> String {
    let mover = plan.conventions.mover;
    let row = |(number, Exercise { start, moves, expanded }): (usize, &Exercise)| {
        [
            number.to_string(),
            start.to_string(),
            plan.goal.to_string(),
            flag(mover),
            plan.depth.to_string(),
            mover.name(moves).to_string(),
            expanded.iter().map(Board::to_string).collect::<Vec<_>>().join(" | "),
        ]
    };
    spreadsheet::table(COLUMNS, (1..).zip(exercises).map(row))
}

/// By the exercise's number.
pub(super) fn read(text: &str) -> Option<FxHashMap<usize, Key>> {
    let mut rows = spreadsheet::rows(text).map(|(_, row)| row);
    rows.next().filter(|header| header.iter().take(COLUMNS.len()).eq(COLUMNS))?;
    let key = |row: csv::StringRecord| {
        let start: Board = row.get(1)?.parse().ok()?;
        let size = Some(start.size()).filter(|size| size.cells() <= MOST_CELLS)?;
        let key = Key {
            goal: Board::parse(row.get(2)?, Some(size)).ok()?,
            mover: Mover::from_str(row.get(3)?, true).ok()?,
            shortest: row.get(4)?.parse().ok()?,
            expanded: answers::positions(row.get(6)?, size).filter(|all| !all.is_empty())?,
            start,
        };
        Some((row[0].parse().ok()?, key))
    };
    rows.map(key).collect()
}
