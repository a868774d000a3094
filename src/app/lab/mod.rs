//! The Solver Lab's view.

mod compare;
mod editor;
mod live;

use std::rc::Rc;

use slint::SharedString;

use super::context::{Context, model};
use super::playback::{Playback, Walk};
use super::screen::{Report, Screen};
use super::ui::{self, Command, LabAction, Phrase};
use super::words;
use crate::sliding::{Board, Size};
use crate::solver::textbook::{Algorithm, Heuristic};
use compare::Comparison;
use editor::Editor;
use live::Live;

/// In the order of the window's lists.
const ALGORITHMS: [Algorithm; 7] = [
    Algorithm::Dfs,
    Algorithm::Iddfs,
    Algorithm::Bfs,
    Algorithm::Greedy,
    Algorithm::Astar,
    Algorithm::Idastar,
    Algorithm::Auto,
];
const HEURISTICS: [Heuristic; 3] =
    [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
/// The usual ones come first, since the list shows only six at a time.
const SIZES: [(usize, usize); 9] =
    [(2, 2), (3, 3), (4, 4), (3, 2), (4, 2), (4, 3), (2, 3), (2, 4), (3, 4)];
/// Nodes a second. The last is flat out.
const RATES: [u32; 8] = [1, 3, 10, 30, 100, 1000, 10_000, 0];

pub(super) struct LabView {
    context: Rc<Context>,
    editor: Editor,
    rate: usize,
    live: Option<Live>,
    path: Option<Walk>,
    comparison: Comparison,
    /// Why the last action was refused.
    problem: SharedString,
    /// What the three boards show, so that they are sent only when they change.
    drawn: [(Vec<u16>, Option<usize>); 3],
}

impl LabView {
    pub(super) fn new(context: Rc<Context>) -> Self {
        let view = context.ui::<ui::Lab>();
        view.set_sizes(model(sizes().map(words::dimensions)));
        view.set_algorithm(index_of(&ALGORITHMS, Algorithm::Astar));
        view.set_heuristic(index_of(&HEURISTICS, Heuristic::LinearConflict));

        let (editor, comparison, problem, drawn) = Default::default();
        Self { context, editor, rate: 4, live: None, path: None, comparison, problem, drawn }
    }

    pub(super) fn board(&self, index: usize) -> &Board {
        &self.editor.boards[index]
    }

    pub(super) fn set_board(&mut self, index: usize, board: Board) -> Result<(), Phrase> {
        if !sizes().any(|size| size == board.size()) {
            return Err(Phrase::LabSize);
        }
        self.edit(|editor| editor.set(index, board));
        Ok(())
    }

    /// Takes the position of the sliding game.
    pub(super) fn take(&mut self, index: usize, board: Board) {
        if let Err(phrase) = self.set_board(index, board) {
            self.problem = self.context.say(phrase, &[]);
        }
    }

    pub(super) fn choose(&mut self, index: usize, cell: usize) {
        self.edit(|editor| editor.choose(index, cell));
    }

    /// A search belongs to the boards that it started with.
    fn edit(&mut self, edit: impl FnOnce(&mut Editor)) {
        (self.live, self.path, self.problem) = Default::default();
        edit(&mut self.editor);
    }

    fn resize(&mut self, size: Option<Size>) {
        if let Some(size) = size {
            self.edit(|editor| *editor = Editor::new(size));
        }
    }

    fn algorithm(&self) -> (Algorithm, Heuristic) {
        let view = self.context.ui::<ui::Lab>();
        (
            ALGORITHMS[view.get_algorithm() as usize % ALGORITHMS.len()],
            HEURISTICS[view.get_heuristic() as usize % HEURISTICS.len()],
        )
    }

    pub(super) fn act(&mut self, action: LabAction, argument: i32) {
        let index = argument as usize;
        match action {
            LabAction::Run | LabAction::Step | LabAction::Compare if !self.editor.is_ready() => {}
            LabAction::Run => self.run_or_pause(),
            LabAction::Step => self.step(),
            LabAction::Compare => self.compare(),
            LabAction::Speed => {
                self.rate = self.rate.saturating_add_signed(argument as isize).min(RATES.len() - 1)
            }
            LabAction::Reset | LabAction::Algorithm | LabAction::Heuristic => {
                self.edit(Editor::stop_editing)
            }
            LabAction::Size => self.resize(sizes().nth(index)),
            LabAction::Fill => self.edit(|editor| editor.start_filling(index)),
            LabAction::Shuffle => self.edit(|editor| editor.shuffle(index)),
            LabAction::PlayPath => {
                self.path = self
                    .solution()
                    .map(|solution| Walk::new(self.board(0).clone(), solution.moves.clone()))
            }
            LabAction::CopyPath => {
                if let Some(solution) = self.solution() {
                    self.context.copy(&solution.moves.to_string());
                }
            }
            LabAction::CopyTable => self.context.copy(&self.comparison.csv),
            // These reach beyond the lab, so the wiring answers them.
            LabAction::Type | LabAction::TakeGame => {}
        }
    }

    fn draw_boards(&mut self) {
        let view = self.context.ui::<ui::Lab>();
        let size = self.board(0).size();
        view.set_columns(size.width() as i32);
        view.set_rows(size.height() as i32);
        view.set_size(sizes().position(|listed| listed == size).unwrap_or(0) as i32);
        let expanded = self.live.as_ref().and_then(Live::board);
        let current =
            self.path.as_ref().map(Walk::board).or(expanded.as_ref()).unwrap_or(self.board(0));
        let boards = [self.editor.shown(0), self.editor.shown(1), (current.tiles().to_vec(), None)];
        let setters = [ui::Lab::set_start, ui::Lab::set_destination, ui::Lab::set_current];
        for ((board, drawn), set) in boards.iter().zip(&self.drawn).zip(setters) {
            if board != drawn {
                let (tiles, picked) = board;
                let index = |cell: Option<usize>| cell.map_or(-1, |cell| cell as i32);
                let cells = (0..tiles.len() as u16)
                    .map(|tile| index(tiles.iter().position(|&there| there == tile)));
                set(
                    &view,
                    ui::Position {
                        tiles: model(tiles.iter().map(|&tile| tile.into())),
                        cells: model(cells),
                        picked: index(*picked),
                    },
                );
            }
        }
        self.drawn = boards;
    }
}

impl Screen for LabView {
    fn run(&mut self, command: Command, argument: i32) {
        match command {
            Command::NewGame => self.act(LabAction::Shuffle, 0),
            Command::Compare => self.act(LabAction::Compare, 0),
            Command::Restart => self.act(LabAction::Reset, 0),
            Command::Size => {
                let square = Size::new(argument as usize, argument as usize).ok();
                self.resize(sizes().find(|&size| Some(size) == square));
            }
            Command::CopyPosition => self.context.copy(&self.board(0).to_string()),
            _ => {}
        }
    }

    fn draw(&mut self) -> Report {
        let context = self.context.clone();
        if let Some(walk) = &mut self.path {
            walk.catch_up();
            walk.playback.draw(&context, Phrase::Replay);
        }
        self.draw_boards();
        let is_searching = self.draw_search();
        let (view, [start, destination]) = (context.ui::<ui::Lab>(), &self.editor.boards);
        let remark = match self.editor.next_to_fill() {
            Some(tile) => context.say(Phrase::Fill, &[&tile]),
            None if self.editor.is_ready() => self.problem.clone(),
            None => context
                .say(Phrase::Unreachable, &[&context.explain_parity(start.parity(destination))]),
        };
        view.set_remark(remark);
        view.set_remark_is_problem(self.editor.next_to_fill().is_none());
        view.set_can_run(self.editor.is_ready());
        view.set_uses_heuristic(self.algorithm().0.uses_heuristic());
        view.set_rate(RATES[self.rate] as i32);
        view.set_comparing(self.comparison.job.is_pending());

        let size = start.size();
        let status = ui::Status {
            size: if size == size.transposed() { size.width() as i32 } else { 0 },
            ..Default::default()
        };
        let is_animating =
            is_searching || self.path.as_ref().is_some_and(|walk| walk.playback.is_playing());
        Report { status, is_animating, ..Report::default() }
    }

    fn advance(&mut self, seconds: f64) {
        if let Some(playback) = self.playback() {
            playback.advance(seconds);
        }
        if let Some(live) = &mut self.live {
            live.advance(seconds, RATES[self.rate]);
        }
    }

    fn playback(&mut self) -> Option<&mut Playback> {
        self.path.as_mut().map(|walk| &mut walk.playback)
    }

    fn stop_playback(&mut self) {
        self.path = None;
    }

    fn leave(&mut self) {
        self.path = None;
        self.live.take_if(|live| live.solution.is_none());
        self.stop_comparing();
    }
}

fn sizes() -> impl Iterator<Item = Size> {
    SIZES.into_iter().filter_map(|(width, height)| Size::new(width, height).ok())
}

fn index_of<T: PartialEq>(list: &[T], item: T) -> i32 {
    list.iter().position(|listed| *listed == item).unwrap_or(0) as i32
}
