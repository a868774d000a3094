//! The Solver Lab's view: an editor to set searches up in, and then their run.

mod board_editor;
mod boards;
mod editor;
mod lessons;
mod listing;
mod lists;
mod picture;
mod quiz;
mod reasons;
mod run;
mod story;
mod timeline;

use editor::LabEditor;
use kurbo::Vec2;
use picture::{Shot, TreeFile};
use quiz::{Answer, Question};
use run::Run;
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::{Board, Size};
use slidesaw_solver::Solution;
use slidesaw_solver::textbook::{Algorithm, Estimator, Formula};
use slint::{ComponentHandle, SharedString};
use story::{Scene, Story};

use super::command::{Command, Contestant, DialogKind, Export, LabBoard, LabCommand};
use super::connecting::{forward, wrapped};
use super::context::Context;
use super::models::Row;
use super::playback_bar;
use super::ui::{self, LabAction, Phrase};
use super::words::Words;
use crate::game::sliding::Walk;
use crate::game::{Control, Playback, Status, Tick};
use crate::render::diagram::tree::{Camera, Labels};
use crate::requests::RecordSearches;
use crate::store::lab_setup::{Diagram, LabSetup};

pub(super) enum Input {
    Act(LabAction),
    Edit(editor::Input),
    Answer(Answer),
    /// In pixels: the room for one lane's picture, and the size of the text.
    Resized(ui::Room, f32),
    /// Zooms a lane's tree about a point from its middle, and shifts it. A key moves them all.
    Look {
        lane: Option<usize>,
        factor: f64,
        about: Vec2,
        shift: Vec2,
    },
}

pub(super) struct LabView {
    editor: LabEditor,
    run: Option<Run>,
    /// The first search's solution, being played.
    path: Option<Playback<Walk>>,
    room: kurbo::Size,
    letter: f64,
    story: Story,
    /// To the last answer: the turn that it is shown at, and what a right or a wrong one is told.
    reply: Option<(usize, Result<SharedString, SharedString>)>,
    /// The boards of a run that has just begun.
    pub searched: Vec<Board>,
}

impl LabView {
    pub(super) fn new(context: &Context) -> Self {
        Self {
            editor: LabEditor::new(context),
            run: None,
            path: None,
            room: kurbo::Size::ZERO,
            letter: 0.0,
            story: Story::default(),
            reply: None,
            searched: Vec::new(),
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        let pixels = |x: f32, y: f32| Vec2::new(x.into(), y.into());
        forward!(window.global::<ui::Lab>(), send, {
            on_act(action) => Input::Act(action);
        });
        forward!(window.global::<ui::Search>(), send, {
            on_pick(place) => Input::Answer(Answer::Node(place.max(0) as usize));
            on_give(number) => Input::Answer(Answer::Number(number));
            on_resized(room, letter) => Input::Resized(room, letter);
            on_look(lane, factor, x, y, right, down) => Input::Look {
                lane: Row(lane).index(),
                factor: factor.into(),
                about: pixels(x, y),
                shift: pixels(right, down),
            };
        });
        LabEditor::connect(window, wrapped(&send, Input::Edit));
    }

    pub(super) fn board(&self, which: LabBoard) -> &Board {
        self.editor.boards.board(which)
    }

    pub(super) fn setup(&self) -> LabSetup {
        self.editor.setup()
    }

    pub(super) fn formula(&mut self, which: Contestant) -> &Formula {
        &self.editor.search(which).heuristic
    }

    pub(super) fn obey(&mut self, command: LabCommand, context: &Context) {
        match command {
            LabCommand::SetUp(setup) => self.edit().set_up(*setup),
            LabCommand::UseFormula(which, formula) => self.edit().search(which).heuristic = formula,
            LabCommand::RunFrom(start, values) => {
                let mut setup = LabSetup { start, rival: None, asks: false, ..self.setup() };
                setup.first.algorithm = Algorithm::Astar;
                self.edit().set_up(setup);
                self.begin(values.map(|it| *it), context);
            }
        }
    }

    /// Says whether the lab takes boards of that size.
    pub(super) fn set_board(&mut self, which: LabBoard, board: Board) -> bool {
        self.edit().set_board(which, board)
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.edit().resize(size);
    }

    /// The start and the destination, if a search can succeed. The lab's own run makes way.
    pub(super) fn boards_to_compare(&mut self) -> Option<(Board, Board)> {
        self.editor.boards.is_ready().then(|| {
            let boards = &mut self.edit().boards;
            boards.stop_editing();
            (boards.start.clone(), boards.destination.clone())
        })
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        match input {
            Input::Act(action) => self.act(action, context),
            Input::Edit(input) => self.edit().handle(input, context),
            Input::Answer(answer) => self.take_answer(&answer, context),
            Input::Resized(room, letter) => {
                self.room = kurbo::Size::new(room.width.into(), room.height.into()).floor();
                self.letter = letter.into();
            }
            Input::Look { lane, factor, about, shift } => {
                let lanes = self.run.iter_mut().flat_map(|run| &mut run.lanes).enumerate();
                for (_, lane) in
                    lanes.filter(|(index, _)| lane.is_none_or(|wanted| wanted == *index))
                {
                    lane.picture.look(factor, about, shift);
                }
            }
        }
    }

    pub(super) fn shuffle_start(&mut self) {
        self.edit().boards.shuffle(LabBoard::Start);
    }

    /// Ends the run, and any filling of a board.
    pub(super) fn reset(&mut self) {
        self.edit().boards.stop_editing();
    }

    /// Ends the playing of a path, or else the run.
    pub(super) fn stop(&mut self) {
        if self.path.take().is_none() {
            self.reset();
        }
    }

    pub(super) fn control_playback(&mut self, control: Control) {
        match (&mut self.path, &mut self.run) {
            (Some(path), _) => path.control(control),
            (None, Some(run)) => run.control(control),
            (None, None) => {}
        }
    }

    /// A run waits where it is, unless it is still being recorded and so holds a worker.
    pub(super) fn leave(&mut self) {
        self.path = None;
        self.run.take_if(|run| run.is_recording());
        if let Some(run) = self.run.as_mut().filter(|run| run.playback.is_playing()) {
            run.control(Control::PlayOrPause);
        }
    }

    pub(super) fn reword(&mut self, words: &Words) {
        self.editor.reword(words);
    }

    pub(super) fn status(&self) -> Status {
        let is_recording = self.run.as_ref().is_some_and(Run::is_recording);
        Status {
            has_playback: self.run.is_some() && !is_recording,
            is_searching: is_recording,
            is_moving: self.is_playing() || self.path.as_ref().is_some_and(Playback::is_moving),
            ..Status::default()
        }
    }

    pub(super) fn update(&mut self, tick: Tick, context: &mut Context) {
        context.settings.lab = Some(self.editor.setup());
        self.editor.update(context);
        if let Some(path) = &mut self.path {
            path.advance(tick);
        }
        if self.run.as_mut().is_some_and(|run| run.update(tick).is_err()) {
            return self.reset();
        }
        let is_asking = self.question().is_some();
        let Some(run) = &mut self.run else { return };
        for lane in &mut run.lanes {
            let labels = if is_asking { Labels::asking } else { Labels::of };
            let shot = Shot {
                diagram: self.editor.rest.diagram,
                reach: run.reach,
                labels: labels(lane.trace.algorithm),
                at: run.playback.script().moment(lane.trace.turns()),
                extent: run.extent,
                window: self.room,
                letter: self.letter,
                inks: context.screen.inks,
            };
            lane.draw(shot, &context.workers.drawing);
        }
    }

    pub(super) fn present(&self, words: &Words, window: &ui::MainWindow) {
        let view = window.global::<ui::Lab>();
        let walked = self.path.as_ref().map(|path| path.script().board());
        self.editor.present(words, window);
        let scene =
            Scene { goal: self.board(LabBoard::Destination), walked, question: self.question() };
        self.story.present(self.run.as_ref(), scene, words, window);
        let turn = self.run.as_ref().map(|run| run.playback.script().turn());
        let reply = self.reply.clone().filter(|it| Some(it.0) == turn && self.editor.rest.asks);
        let search = window.global::<ui::Search>();
        search.set_is_wrong(reply.as_ref().is_some_and(|it| it.1.is_err()));
        search.set_reply(reply.map(|(_, Ok(text) | Err(text))| text).unwrap_or_default());
        view.set_asks(self.editor.rest.asks);
        view.set_running(self.is_playing());
        view.set_shows_map(self.editor.rest.diagram == Diagram::Map);
        view.set_has_path(self.solution().is_some());
        if let Some(path) = &self.path {
            playback_bar::present(path, Phrase::Replay, path.counts(), words, window);
        } else if let Some(Run { playback, .. }) = &self.run {
            let [turn, turns] = [playback.script().turn(), playback.script().turns()]
                .map(|count| words.count(count as u64));
            playback_bar::present_as(
                playback,
                words.fill(Phrase::LabNode, &[&turn, &turns]),
                window,
            );
        }
    }

    fn act(&mut self, action: LabAction, context: &mut Context) {
        match action {
            LabAction::Run if self.run.is_none() && self.asks() => {
                self.act(LabAction::Step, context)
            }
            LabAction::Run if self.run.is_none() => drop(self.start(context)),
            LabAction::Run => self.control(Control::PlayOrPause, context),
            LabAction::Step => self.control(Control::StepForward, context),
            LabAction::NextLine | LabAction::PreviousLine => {
                let made = self.run.as_ref().map_or(0, |run| run.playback.made());
                let step =
                    if action == LabAction::NextLine { made + 1 } else { made.saturating_sub(1) };
                self.control(Control::Seek { step }, context);
            }
            LabAction::Reset => self.reset(),
            LabAction::Compare => context.request(Command::Open(DialogKind::Compare)),
            LabAction::More => context.request(Command::Open(DialogKind::LabChoices)),
            LabAction::Quiz => {
                self.editor.rest.asks ^= true;
                if self.run.is_some() && self.asks() && self.question().is_none() {
                    self.act(LabAction::Step, context);
                }
            }
            LabAction::ShowTree => self.editor.rest.diagram = Diagram::Tree,
            LabAction::ShowMap => self.editor.rest.diagram = Diagram::Map,
            LabAction::Fit => {
                for picture in
                    self.run.iter_mut().flat_map(|run| &mut run.lanes).map(|lane| &mut lane.picture)
                {
                    picture.camera = if picture.camera == Camera::Following {
                        Camera::Whole
                    } else {
                        Camera::Following
                    };
                }
            }
            LabAction::ExportTree => {
                context.commands.extend(self.export(context).map(Command::Export))
            }
            LabAction::PlayPath => {
                let start = Puzzle::entered(self.board(LabBoard::Start).clone());
                self.path = self
                    .solution()
                    .map(|solution| Playback::new(Walk::new(start, solution.moves.clone())));
            }
            LabAction::CopyPath => self.solution().into_iter().for_each(|it| {
                context.copy(self.editor.rest.conventions.mover.name(&it.moves).to_string())
            }),
        }
    }

    fn control(&mut self, control: Control, context: &Context) {
        self.path = None;
        self.start(context).into_iter().for_each(|run| run.control(control));
    }

    /// The run under way, or else a new one if the editor allows it.
    fn start(&mut self, context: &Context) -> Option<&mut Run> {
        if self.run.is_none() && self.editor.can_run() {
            self.begin(None, context);
        }
        self.run.as_mut()
    }

    fn begin(&mut self, values: Option<Estimator>, context: &Context) {
        let LabSetup { start, destination: goal, first, rival, conventions, .. } = self.setup();
        self.searched = vec![start.clone(), goal.clone()];
        let searches =
            [first].into_iter().chain(rival).map(|it| (it.algorithm, it.heuristic)).collect();
        let request = RecordSearches { start, goal, searches, conventions, values };
        self.run = Some(Run::new(request, &context.workers.solving));
    }

    /// Nobody is asked in a race.
    fn asks(&self) -> bool {
        self.editor.rest.asks && self.editor.rest.rival.is_none()
    }

    fn question(&self) -> Option<Question<'_>> {
        let run = self
            .run
            .as_ref()
            .filter(|_| self.asks() && !self.is_playing() && self.path.is_none())?;
        let lane = run.lanes.first()?;
        Question::after(&lane.trace, run.moment(lane))
    }

    /// A right one takes the search a node on.
    fn take_answer(&mut self, answer: &Answer, context: &Context) {
        let Some(reply) = self.question().map(|it| it.judge(answer, &context.words)) else {
            return;
        };
        if reply.is_ok() {
            self.control(Control::StepForward, context);
        }
        self.reply = self.run.as_ref().map(|run| (run.playback.script().turn(), reply));
    }

    fn is_playing(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.playback.is_playing())
    }

    /// Of the first search, once the run has shown it.
    fn solution(&self) -> Option<&Solution> {
        let run = self.run.as_ref().filter(|run| run.playback.is_over())?;
        run.lanes.first()?.outcome.as_ref()?.result.as_ref().ok()
    }

    /// The first search's tree as it stands.
    fn export(&self, context: &Context) -> Option<Export> {
        let run = self.run.as_ref()?;
        let lane = run.lanes.first().filter(|lane| lane.trace.turns() > 0)?;
        let trace = lane.trace.clone();
        let at = run.moment(lane);
        let inks = context.screen.inks;
        Some(Export::new("search-tree.svg".into(), TreeFile { trace, at, inks }))
    }

    /// The editor, to make a change. A run belongs to the set-up that it started with.
    fn edit(&mut self) -> &mut LabEditor {
        self.run = None;
        self.reply = None;
        self.path = None;
        &mut self.editor
    }
}
