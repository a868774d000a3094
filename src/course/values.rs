//! A student's own heuristic: the list of all positions, and the file of its values for them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::{Board, Size};
use slidesaw_solver::textbook::audit::{AuditError, Space};
use slidesaw_solver::textbook::{Estimator, Formula, State};

use super::answers;
use crate::spreadsheet;

#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum ValuesError {
    #[error("row {0} does not end in a value, which is a number of up to a million")]
    NoValue(usize),
    #[error("row {0} has no {1} position before its value")]
    NoPosition(usize, Size),
    #[error("row {0} gives a position a second, different value")]
    Twice(usize),
    #[error("there are {0} values for the {1} positions of the list")]
    Count(usize, usize),
    #[error(transparent)]
    Audit(#[from] AuditError),
}

/// A position a line.
pub(crate) fn list(space: &Space) -> String {
    space.boards().iter().map(|board| format!("{board}\n")).collect()
}

/// Each row has a position and then its value, or else only the values, in the order of the list.
pub(crate) fn read(text: &str, space: &Space, size: Size) -> Result<Estimator, ValuesError> {
    let (mut by_position, mut in_order) = (FxHashMap::default(), Vec::new());
    for (number, row) in spreadsheet::rows(text) {
        let line = row.iter().collect::<Vec<_>>().join(",");
        let is_heading = by_position.is_empty()
            && in_order.is_empty()
            && line.starts_with(char::is_alphabetic)
            && !line.contains('/');
        if is_heading || line.starts_with('#') {
            continue;
        }
        let last = row.iter().rfind(|field| !field.is_empty()).unwrap_or_default();
        // A short row is a value alone, perhaps with a decimal comma.
        let is_alone =
            row.len() <= 2 && !row[0].contains([' ', '/']) && row[0].len() < size.cells() - 1;
        let line = line.trim_end_matches(',');
        let value = if is_alone { line } else { last.rsplit([' ', ':']).next().unwrap_or(last) };
        let position = line.strip_suffix(value).ok_or(ValuesError::NoValue(number))?;
        let value = value.replace(',', ".").parse::<f64>().ok();
        let value = value.filter(|it| it.abs() <= Formula::LARGEST);
        let value = value.ok_or(ValuesError::NoValue(number))?;
        if position.is_empty() && by_position.is_empty() {
            in_order.push(value);
            continue;
        }
        let boards = answers::positions(position, size).filter(|_| in_order.is_empty());
        let Some([board]) = boards.and_then(|it| <[Board; 1]>::try_from(it).ok()) else {
            return Err(ValuesError::NoPosition(number, size));
        };
        if by_position.insert(State::pack(&board), value).is_some_and(|first| first != value) {
            return Err(ValuesError::Twice(number));
        }
    }
    if by_position.is_empty() {
        let boards = space.boards();
        if in_order.len() != boards.len() {
            return Err(ValuesError::Count(in_order.len(), boards.len()));
        }
        by_position = boards.iter().map(State::pack).zip(in_order).collect();
    }
    Ok(space.estimator(by_position)?)
}
