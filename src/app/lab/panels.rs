//! The lab's three boards, and the figures of its search.

use slint::ToSharedString;

use super::editor::Editor;
use super::live::Live;
use crate::app::command::LabBoard;
use crate::app::models::Rows;
use crate::app::ui;
use crate::app::words::{self, Words};
use crate::sliding::{Board, Moves};
use crate::solver::Solution;
use crate::solver::textbook::Expansion;

/// The dialog shows no more of a path than this.
const PATH_SHOWN: usize = 200;

#[derive(Default)]
pub(super) struct Panels {
    start: Panel,
    destination: Panel,
    search: Panel,
}

#[derive(Default)]
struct Panel {
    tiles: Rows<i32>,
    cells: Rows<i32>,
}

impl Panels {
    /// `walked` is where the path that is being played has led.
    pub(super) fn present(
        &self,
        editor: &Editor,
        live: Option<&Live>,
        walked: Option<&Board>,
        words: &Words,
        view: &ui::Lab,
    ) {
        let edited = |panel: &Panel, which| panel.show(&editor.tiles(which), editor.picked(which));
        let expansion = live.and_then(|live| live.latest.as_ref());
        let current =
            walked.or(expansion.map(|expansion| &expansion.board)).unwrap_or(&editor.start);
        view.set_columns(current.size().width() as i32);
        view.set_rows(current.size().height() as i32);
        view.set_start(edited(&self.start, LabBoard::Start));
        view.set_destination(edited(&self.destination, LabBoard::Destination));
        view.set_current(self.search.show(current.tiles(), None));
        view.set_running(live.is_some_and(Live::is_running));
        view.set_searching(walked.is_none());

        let mut reading =
            ui::Reading { nodes: words::count(0), frontier: words::count(0), ..Default::default() };
        if let Some(Expansion { g, h, frontier, effort, .. }) = expansion {
            reading.nodes = words::count(effort.nodes);
            reading.frontier = words::count(*frontier as u64);
            if walked.is_none() {
                reading.g = g.to_shared_string();
                reading.h = h.to_shared_string();
                reading.f = (g + h).to_shared_string();
            }
        }
        if let Some(outcome) = live.and_then(|live| live.outcome.as_ref()) {
            reading.nodes = words::count(outcome.effort.nodes);
            reading.seconds = words.duration(outcome.effort.time);
        }
        view.set_reading(reading);

        let solution = live.and_then(Live::solution);
        let beginning: Moves = solution
            .iter()
            .flat_map(|solution| solution.moves.iter())
            .take(PATH_SHOWN)
            .copied()
            .collect();
        view.set_path(beginning.to_shared_string());
        view.set_path_length(solution.map_or(0, |solution| solution.moves.len() as i32));
        view.set_path_is_shortest(solution.is_some_and(Solution::is_shortest));
    }
}

impl Panel {
    fn show(&self, tiles: &[u16], picked: Option<usize>) -> ui::Position {
        let or_none = |cell: Option<usize>| cell.map_or(-1, |cell| cell as i32);
        let cell_of = |tile| or_none(tiles.iter().position(|&there| there == tile));
        ui::Position {
            tiles: self.tiles.show(tiles.iter().map(|&tile| tile.into())),
            cells: self.cells.show((0..tiles.len() as u16).map(cell_of)),
            picked: or_none(picked),
        }
    }
}
