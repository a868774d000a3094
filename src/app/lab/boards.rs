//! The lab's boards as the window takes them.

use slidesaw_rules::sliding::Board;
use slidesaw_solver::textbook::{Estimator, Heuristic, State};
use slint::SharedString;

use crate::app::models::Rows;
use crate::app::ui;
use crate::app::words::Words;
use crate::render::diagram::short;

#[derive(Default)]
pub(super) struct BoardPanel {
    tiles: Rows<i32>,
    cells: Rows<i32>,
    shares: Rows<ui::Share>,
}

impl BoardPanel {
    /// `tiles` has 0 where there is none yet, and `picked` is the cell chosen for a swap.
    pub(super) fn show(&self, tiles: &[u16], picked: Option<usize>) -> ui::Position {
        let or_none = |cell: Option<usize>| cell.map_or(-1, |cell| cell as i32);
        let cell_of = |tile| or_none(tiles.iter().position(|&there| there == tile));
        ui::Position {
            tiles: self.tiles.show_in_struct(tiles.iter().map(|&tile| tile.into())),
            cells: self.cells.show_in_struct((0..tiles.len() as u16).map(cell_of)),
            picked: or_none(picked),
            shares: Default::default(),
        }
    }

    /// With what each tile adds to an estimate.
    pub(super) fn explain(
        &self,
        board: &Board,
        picked: Option<usize>,
        estimator: Option<&Estimator>,
    ) -> ui::Position {
        let shares =
            estimator.into_iter().flat_map(|estimator| estimator.shares(State::pack(board)));
        let shares = shares.map(|share| ui::Share {
            distance: share.distance as i32,
            detour: share.detour as i32,
            pattern: share.pattern.map_or(0, |index| index as i32 + 1),
        });
        ui::Position {
            shares: self.shares.show_in_struct(shares),
            ..self.show(board.tiles(), picked)
        }
    }
}

/// A board's *h*, after the formula with its values put in, unless that adds nothing.
pub(super) fn working(estimator: &Estimator, state: State, words: &Words) -> SharedString {
    let h = words.decimal(short(estimator.of(state)));
    let Some(formula) = estimator.formula() else { return h };
    let value = |heuristic| match heuristic {
        Heuristic::PatternDatabase => {
            let parts = ('A'..).zip(estimator.pattern_parts(state));
            let sum =
                parts.map(|(name, it)| format!("{name} {it}")).collect::<Vec<_>>().join(" + ");
            if formula.as_name().is_some() { sum } else { format!("({sum})") }
        }
        _ => estimator.named(heuristic, state).to_string(),
    };
    let text = Heuristic::ALL.into_iter().fold(formula.to_string(), |text, heuristic| {
        text.replace(heuristic.name(), &value(heuristic))
    });
    if text.parse::<f64>().is_ok() { h } else { slint::format!("{text} = {h}") }
}
