//! The splits of a solve by rows or fringes. A line counts as finished from when it was last touched.

use slidesaw_rules::sliding::phase::{Aim, Area};
use slidesaw_rules::sliding::{Board, Direction, Size};

use super::Split;

/// With so many splits, a first one of over three quarters shows that no line was finished first.
const TELLING_COUNT: usize = 4;

pub(super) fn splits(start: &Board, moves: &[Direction]) -> Vec<Split> {
    let whole = Area::whole(start.size());
    let mut finished_after = vec![0; whole.size.cells()];
    let mut board = start.clone();
    for (index, &direction) in moves.iter().enumerate() {
        finished_after[board.gap()] = index + 1;
        board.follow([direction]);
    }
    let mut splits: Vec<Split> = Vec::new();
    let mut area = whole;
    while area.size.height() > 2 {
        let (width, height) = (area.size.width(), area.size.height());
        let ends = || area.cells().map(|cell| finished_after[cell]);
        let (row_end, column_end) = (ends().take(width).max(), ends().step_by(width).max());
        let is_column = column_end < row_end && width > 2;
        let (aim, end) = if is_column { (Aim::Column, column_end) } else { (Aim::Row, row_end) };
        let begin = splits.last().map_or(0, |last| last.moves.end);
        let end = end.unwrap_or(0).max(begin);
        match splits.last_mut() {
            Some(last)
                if matches!((last.aim, aim), (Aim::Row, Aim::Column) | (Aim::Column, Aim::Row)) =>
            {
                (last.aim, last.moves.end) = (Aim::Fringe, end)
            }
            _ => splits.push(Split { aim, area, moves: begin..end }),
        }
        let rest = Size::new(width - usize::from(is_column), height - usize::from(!is_column));
        area =
            rest.ok().and_then(|rest| Area::corner(whole.size, rest)).expect("two lines are left");
    }
    let begin = splits.last().map_or(0, |last| last.moves.end);
    splits.push(Split { aim: Aim::Rest, area, moves: begin..moves.len() });
    if splits.len() >= TELLING_COUNT && 4 * splits[0].moves.len() > 3 * moves.len() {
        return vec![Split { aim: Aim::Rest, area: whole, moves: 0..moves.len() }];
    }
    splits
}
