//! The Solver Lab's view.

mod editor;
mod live;
mod panels;

use slint::{ComponentHandle, SharedString};

use super::command::{Command, DialogKind, LabBoard};
use super::context::Context;
use super::models::{Choices, Row, forward};
use super::playback_bar;
use super::searches::{self, ALGORITHMS, HEURISTICS, describe_algorithm, describe_heuristic};
use super::ui::{self, BoardAction, LabAction, Phrase};
use super::words::{self, Words};
use crate::game::sliding::Walk;
use crate::game::{Playback, Tick};
use crate::play::{GameCommand, Status};
use crate::sliding::puzzle::Puzzle;
use crate::sliding::{Board, Size};
use crate::solver::textbook::{Algorithm, Heuristic};
use crate::solver::{Solution, SolveError};
use editor::Editor;
use live::{Live, Rate, TIME_LIMIT};
use panels::Panels;

const RATES: [Rate; 8] = {
    use Rate::{FlatOut, NodesASecond as Nodes};
    [Nodes(1), Nodes(3), Nodes(10), Nodes(30), Nodes(100), Nodes(1000), Nodes(10_000), FlatOut]
};
const FIRST_RATE: Rate = Rate::NodesASecond(100);

pub(super) enum Input {
    Act(LabAction),
    Edit(LabBoard, BoardAction),
    ChooseCell(LabBoard, usize),
    ChooseSize(Row),
    ChooseAlgorithm(Row),
    ChooseHeuristic(Row),
}

pub(super) struct LabView {
    editor: Editor,
    algorithm: Algorithm,
    heuristic: Heuristic,
    rate: Rate,
    live: Option<Live>,
    path: Option<Playback<Walk>>,
    /// Why the last action was refused.
    problem: SharedString,
    algorithms: Choices<Algorithm>,
    heuristics: Choices<Heuristic>,
    sizes: Choices<Size>,
    panels: Panels,
}

impl LabView {
    pub(super) fn new(words: &Words) -> Self {
        Self {
            editor: Editor::new(Size::EIGHT),
            algorithm: Algorithm::Astar,
            heuristic: Heuristic::LinearConflict,
            rate: FIRST_RATE,
            live: None,
            path: None,
            problem: SharedString::new(),
            algorithms: Choices::new(ALGORITHMS, |algorithm| {
                words.say(describe_algorithm(algorithm).name)
            }),
            heuristics: Choices::new(HEURISTICS, |heuristic| {
                words.say(describe_heuristic(heuristic).name)
            }),
            sizes: Choices::new(searches::sizes(), words::dimensions),
            panels: Panels::default(),
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        let which = |board| match board {
            ui::LabBoard::Start => LabBoard::Start,
            ui::LabBoard::Destination => LabBoard::Destination,
        };
        forward!(window.global::<ui::Lab>(), send, {
            on_act(action) => Input::Act(action);
            on_edit(board, action) => Input::Edit(which(board), action);
            on_choose_cell(board, cell) => Input::ChooseCell(which(board), cell.max(0) as usize);
            on_choose_size(row) => Input::ChooseSize(Row(row));
            on_choose_algorithm(row) => Input::ChooseAlgorithm(Row(row));
            on_choose_heuristic(row) => Input::ChooseHeuristic(Row(row));
        });
    }

    pub(super) fn board(&self, which: LabBoard) -> &Board {
        self.editor.board(which)
    }

    /// Says whether the lab takes boards of that size.
    pub(super) fn set_board(&mut self, which: LabBoard, board: Board, context: &Context) -> bool {
        let fits = searches::sizes().any(|size| size == board.size());
        if fits {
            self.edit().set(which, board);
        } else {
            self.problem = context.words.say(Phrase::LabSize);
        }
        fits
    }

    pub(super) fn resize(&mut self, size: Size) {
        if searches::sizes().any(|listed| listed == size) {
            *self.edit() = Editor::new(size);
        }
    }

    /// The start and the destination, if a search can run. The lab's own search makes way.
    pub(super) fn boards_to_compare(&mut self) -> Option<(Board, Board)> {
        self.editor.is_ready().then(|| {
            let editor = self.edit();
            editor.stop_editing();
            (editor.start.clone(), editor.destination.clone())
        })
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        match input {
            Input::Act(action) => self.act(action, context),
            Input::Edit(which, BoardAction::Fill) => self.edit().start_filling(which),
            Input::Edit(which, BoardAction::Shuffle) => self.edit().shuffle(which),
            Input::Edit(which, BoardAction::Type) => {
                context.request(Command::Open(DialogKind::Position(Some(which))))
            }
            Input::Edit(which, BoardAction::TakeGame) => {
                context.request(Command::TakeGameToLab(which))
            }
            Input::ChooseCell(which, cell) => self.edit().choose(which, cell),
            Input::ChooseSize(row) => self.resize(self.sizes.get(row).unwrap_or(Size::EIGHT)),
            Input::ChooseAlgorithm(row) => {
                self.algorithm = self.algorithms.get(row).unwrap_or(self.algorithm);
                self.edit().stop_editing();
            }
            Input::ChooseHeuristic(row) => {
                self.heuristic = self.heuristics.get(row).unwrap_or(self.heuristic);
                self.edit().stop_editing();
            }
        }
    }

    pub(super) fn run(&mut self, command: GameCommand) {
        use GameCommand::{AutoSolve, Hint, Pause, PreviousGame, Redo, Replay, Undo};
        match command {
            GameCommand::NewGame => self.edit().shuffle(LabBoard::Start),
            GameCommand::Restart => self.edit().stop_editing(),
            GameCommand::Control(control) => {
                self.path.iter_mut().for_each(|path| path.control(control))
            }
            GameCommand::Stop => self.path = None,
            PreviousGame | Undo | Redo | Hint | AutoSolve | Pause | Replay => {}
        }
    }

    pub(super) fn leave(&mut self) {
        self.path = None;
        self.live.take_if(|live| live.outcome.is_none());
    }

    pub(super) fn status(&self) -> Status {
        let is_moving = self.live.as_ref().is_some_and(Live::is_moving)
            || self.path.as_ref().is_some_and(Playback::is_moving);
        Status { has_playback: self.path.is_some(), is_moving, ..Status::default() }
    }

    pub(super) fn update(&mut self, tick: Tick, context: &mut Context) {
        if let Some(path) = &mut self.path {
            path.advance(tick);
        }
        if let Some(live) = &mut self.live
            && live.update(tick.seconds, self.rate)
            && let Some(outcome) = &live.outcome
        {
            match outcome.result {
                Ok(_) => context.request(Command::Open(DialogKind::Reached)),
                Err(SolveError::OutOfMemory) => {
                    self.problem = context.words.say(Phrase::GaveUpMemory)
                }
                Err(_) => {
                    self.problem = context.words.fill(Phrase::GaveUpTime, &[&TIME_LIMIT.as_secs()])
                }
            }
        }
    }

    pub(super) fn present(&self, words: &Words, window: &ui::MainWindow) {
        let view = window.global::<ui::Lab>();
        let Editor { start, destination, .. } = &self.editor;
        let walked = self.path.as_ref().map(|path| path.script().board());
        self.panels.present(&self.editor, self.live.as_ref(), walked, words, &view);
        if let Some(path) = &self.path {
            playback_bar::present(path, Phrase::Replay, words, window);
        }
        view.set_algorithms(self.algorithms.show(self.algorithm));
        view.set_heuristics(self.heuristics.show(self.heuristic));
        view.set_sizes(self.sizes.show(start.size()));
        view.set_uses_heuristic(self.algorithm.uses_heuristic());
        let mut about = words.say(describe_algorithm(self.algorithm).about);
        if self.algorithm.uses_heuristic() {
            about =
                slint::format!("{about} {}", words.say(describe_heuristic(self.heuristic).about));
        }
        view.set_about(about);
        view.set_remark(match self.editor.next_to_fill() {
            Some(tile) => words.fill(Phrase::Fill, &[&tile]),
            None if self.editor.is_ready() => self.problem.clone(),
            None => {
                words.fill(Phrase::Unreachable, &[&words.explain_parity(start.parity(destination))])
            }
        });
        view.set_remark_is_problem(self.editor.next_to_fill().is_none());
        view.set_can_run(self.editor.is_ready());
        view.set_rate(match self.rate {
            Rate::NodesASecond(nodes) => nodes as i32,
            Rate::FlatOut => 0,
        });
    }

    fn act(&mut self, action: LabAction, context: &mut Context) {
        let next_rate = |rates: &mut dyn Iterator<Item = Rate>| {
            rates.skip_while(|&rate| rate != self.rate).nth(1).unwrap_or(self.rate)
        };
        match action {
            LabAction::Run | LabAction::Step if !self.editor.is_ready() => {}
            LabAction::Run => self.search(context).run_or_pause(),
            LabAction::Step => self.search(context).step(),
            LabAction::Reset => self.edit().stop_editing(),
            LabAction::Slower => self.rate = next_rate(&mut RATES.into_iter().rev()),
            LabAction::Faster => self.rate = next_rate(&mut RATES.into_iter()),
            LabAction::Compare => context.request(Command::Open(DialogKind::Compare)),
            LabAction::PlayPath => {
                let walk = |solution: &Solution| {
                    Walk::new(Puzzle::entered(self.editor.start.clone()), solution.moves.clone())
                };
                self.path = self.solution().map(walk).map(Playback::new);
            }
            LabAction::CopyPath => {
                if let Some(solution) = self.solution() {
                    context.copy(solution.moves.to_string());
                }
            }
        }
    }

    /// The search under way, or else a new one.
    fn search(&mut self, context: &Context) -> &mut Live {
        let under_way = self.live.take().filter(|live| live.outcome.is_none());
        self.reset_search();
        let Editor { start, destination, .. } = &self.editor;
        let new = || {
            Live::new(
                start.clone(),
                destination.clone(),
                self.algorithm,
                self.heuristic,
                &context.workers.solving,
            )
        };
        self.live.insert(under_way.unwrap_or_else(new))
    }

    fn solution(&self) -> Option<&Solution> {
        self.live.as_ref()?.solution()
    }

    /// The editor, to make a change. A search belongs to the boards that it started with.
    fn edit(&mut self) -> &mut Editor {
        self.reset_search();
        &mut self.editor
    }

    fn reset_search(&mut self) {
        self.live = None;
        self.path = None;
        self.problem = SharedString::new();
    }
}
