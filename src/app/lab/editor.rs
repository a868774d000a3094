//! Setting the lab up: the two boards, the searches, and the lessons.

use slidesaw_rules::sliding::{Board, Size};
use slidesaw_solver::textbook::{Estimator, State, audit};
use slint::{ComponentHandle, SharedString};

use super::board_editor::BoardEditor;
use super::boards::{BoardPanel, working};
use super::lessons::{LESSONS, Lesson};
use super::lists::{Heuristics, Lists};
use crate::app::command::{Command, Contestant, DialogKind, LabBoard};
use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::models::Row;
use crate::app::names;
use crate::app::searches::{about_formula, describe_algorithm};
use crate::app::ui::{self, BoardAction, LabChoice, Phrase};
use crate::app::words::Words;
use crate::game::{MESSAGE_LETTERS, NAME_LETTERS};
use crate::jobs::Latest;
use crate::requests::PrepareHeuristic;
use crate::store::lab_setup::{LabSetup, SearchChoice};

pub(in crate::app) enum Input {
    Edit(LabBoard, BoardAction),
    ChooseCell(LabBoard, usize),
    Choose(LabChoice, Row),
    Write { title: SharedString, question: SharedString },
}

pub(super) struct LabEditor {
    pub boards: BoardEditor,
    /// Its own boards are those that it was given, and not as they have been edited.
    pub rest: LabSetup,
    /// Whether the last board that was offered did not fit, and whether the last text did not.
    has_refused: bool,
    is_too_wordy: bool,
    estimator: Option<Estimator>,
    preparing: Latest<PrepareHeuristic, Estimator>,
    lists: Lists,
    start: BoardPanel,
    destination: BoardPanel,
}

impl LabEditor {
    pub(super) fn new(Context { words, settings, .. }: &Context) -> Self {
        let boards = BoardEditor::new(Size::EIGHT);
        let mut editor = Self {
            rest: LabSetup::between(boards.start.clone(), boards.destination.clone()),
            boards,
            has_refused: false,
            is_too_wordy: false,
            estimator: None,
            preparing: Latest::default(),
            lists: Lists::new(words),
            start: BoardPanel::default(),
            destination: BoardPanel::default(),
        };
        settings.lab.clone().into_iter().for_each(|setup| editor.set_up(setup));
        editor
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        let which = |board| match board {
            ui::LabBoard::Start => LabBoard::Start,
            ui::LabBoard::Destination => LabBoard::Destination,
        };
        forward!(window.global::<ui::Lab>(), send, {
            on_edit(board, action) => Input::Edit(which(board), action);
            on_choose_cell(board, cell) => Input::ChooseCell(which(board), cell.max(0) as usize);
            on_choose(choice, row) => Input::Choose(choice, Row(row));
            on_write(title, question) => Input::Write { title, question };
        });
    }

    pub(super) fn reword(&mut self, words: &Words) {
        self.lists = Lists::new(words);
    }

    pub(super) fn setup(&self) -> LabSetup {
        let BoardEditor { start, destination, .. } = &self.boards;
        LabSetup { start: start.clone(), destination: destination.clone(), ..self.rest.clone() }
    }

    /// Boards that the lab cannot take, as a settings file may have, are left out.
    pub(super) fn set_up(&mut self, setup: LabSetup) {
        if LabSetup::takes(setup.start.size()) && setup.start.size() == setup.destination.size() {
            self.boards = BoardEditor::with(setup.start.clone(), setup.destination.clone());
        }
        (self.rest, self.is_too_wordy) = (setup, false);
    }

    pub(super) fn search(&mut self, which: Contestant) -> &mut SearchChoice {
        let rival = self.rest.rival.as_mut().filter(|_| which == Contestant::Rival);
        rival.unwrap_or(&mut self.rest.first)
    }

    /// A destination that is out of reach can be sought where all positions can be visited.
    pub(super) fn can_run(&self) -> bool {
        let mut searches = [&self.rest.first].into_iter().chain(&self.rest.rival);
        let can_exhaust = self.boards.start.size().cells() <= audit::MOST_CELLS
            && searches.all(|choice| choice.algorithm.is_textbook());
        self.boards.is_ready() || can_exhaust && self.boards.next_to_fill().is_none()
    }

    /// Says whether the lab takes boards of that size.
    pub(super) fn set_board(&mut self, which: LabBoard, board: Board) -> bool {
        self.has_refused = !LabSetup::takes(board.size());
        if !self.has_refused {
            self.boards.set(which, board);
        }
        !self.has_refused
    }

    pub(super) fn resize(&mut self, size: Size) {
        if LabSetup::takes(size) {
            self.boards = BoardEditor::new(size);
        }
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        self.has_refused = false;
        match input {
            Input::Edit(which, BoardAction::Fill) => self.boards.start_filling(which),
            Input::Edit(which, BoardAction::Shuffle) => self.boards.shuffle(which),
            Input::Edit(which, BoardAction::Type) => {
                context.request(Command::Open(DialogKind::Position(Some(which))))
            }
            Input::Edit(which, BoardAction::TakeGame) => {
                context.request(Command::TakeGameToLab(which))
            }
            Input::ChooseCell(which, cell) => self.boards.choose(which, cell),
            Input::Choose(choice, row) => _ = self.choose(choice, row, context),
            Input::Write { title, question } => {
                let cut = |text: &str, most| text.trim().chars().take(most).collect();
                self.rest.title = cut(&title, NAME_LETTERS);
                self.rest.question = cut(&question, MESSAGE_LETTERS);
                self.is_too_wordy =
                    self.rest.title != title.trim() || self.rest.question != question.trim();
            }
        }
    }

    pub(super) fn update(&mut self, context: &Context) {
        let wanted =
            PrepareHeuristic(self.rest.first.heuristic.clone(), self.boards.destination.clone());
        let prepared = self.preparing.follow(wanted, |it| context.workers.drawing.ask(it));
        self.estimator = prepared.or(self.estimator.take());
    }

    pub(super) fn present(&self, words: &Words, window: &ui::MainWindow) {
        let view = window.global::<ui::Lab>();
        let (boards, first) = (&self.boards, &self.rest.first);
        let BoardEditor { start, destination, .. } = boards;
        let is_filling = boards.next_to_fill().is_some();
        let estimator = self.estimator.as_ref().filter(|estimator| {
            first.algorithm.uses_heuristic() && !is_filling && estimator.size() == start.size()
        });
        let edited =
            |panel: &BoardPanel, which| panel.show(&boards.tiles(which), boards.picked(which));
        view.set_columns(start.size().width() as i32);
        view.set_rows(start.size().height() as i32);
        view.set_start(match estimator {
            Some(_) => self.start.explain(start, boards.picked(LabBoard::Start), estimator),
            None => edited(&self.start, LabBoard::Start),
        });
        view.set_destination(edited(&self.destination, LabBoard::Destination));
        view.set_estimate(
            estimator.map(|it| working(it, State::pack(start), words)).unwrap_or_default(),
        );
        self.present_choices(words, &view);

        let number = Lesson::number_of(&self.setup());
        let lesson = number.map(|number| &LESSONS[number]);
        let [title, question] =
            [&self.rest.title, &self.rest.question].map(|it| names::one_line(it));
        view.set_lesson(number.map_or(-1, |number| number as i32));
        view.set_heading(lesson.map_or(title.clone(), |lesson| words.say(lesson.question)));
        view.set_about(match lesson {
            Some(lesson) => words.say(lesson.pointer),
            None if !question.is_empty() => question.clone(),
            None => {
                let heuristic =
                    first.algorithm.uses_heuristic().then(|| about_formula(&first.heuristic));
                let about =
                    [describe_algorithm(first.algorithm).about].into_iter().chain(heuristic);
                about.map(|phrase| words.say(phrase)).collect::<Vec<_>>().join(" ").into()
            }
        });
        view.set_title(title);
        view.set_question(question);
        let limits = || {
            words.fill(
                Phrase::QuestionTooLong,
                &[&NAME_LETTERS, &words.count(MESSAGE_LETTERS as u64)],
            )
        };
        view.set_text_fault(self.is_too_wordy.then(limits).unwrap_or_default());
        let parity = words.explain_parity(start.parity(destination));
        view.set_remark(match boards.next_to_fill() {
            Some(tile) => words.fill(Phrase::Fill, &[&tile]),
            None if self.has_refused => words.say(Phrase::LabSize),
            None if boards.is_ready() || lesson.is_some() => SharedString::new(),
            // A teacher's question may be just that.
            None if self.can_run() && !self.rest.question.is_empty() => SharedString::new(),
            None if self.can_run() => words.fill(Phrase::UnreachableSmall, &[&parity]),
            None => words.fill(Phrase::Unreachable, &[&parity]),
        });
        view.set_remark_is_problem(!is_filling);
        view.set_can_run(self.can_run());
        view.set_can_compare(boards.is_ready());
    }

    fn present_choices(&self, words: &Words, view: &ui::Lab) {
        let (lists, LabSetup { first, rival, conventions, .. }) = (&self.lists, &self.rest);
        view.set_sizes(lists.sizes.show(self.boards.start.size()));
        view.set_algorithms(lists.algorithms.show(first.algorithm));
        view.set_heuristics(lists.heuristics[0].show(&first.heuristic, words));
        view.set_uses_heuristic(first.algorithm.uses_heuristic());
        let rival = rival.as_ref();
        view.set_rivals(lists.rivals.show(rival.map(|rival| rival.algorithm)));
        view.set_rival_heuristics(
            lists.heuristics[1].show(&rival.unwrap_or(first).heuristic, words),
        );
        view.set_rival_uses_heuristic(rival.is_some_and(|rival| rival.algorithm.uses_heuristic()));
        view.set_ties(lists.ties.show(conventions.ties));
        view.set_orders(lists.orders.show(conventions.order));
        view.set_movers(lists.movers.show(conventions.mover));
        view.set_questions(lists.questions.clone());
    }

    fn choose(&mut self, choice: LabChoice, row: Row, context: &mut Context) -> Option<()> {
        let Self { lists, rest, .. } = self;
        match choice {
            LabChoice::Size => {
                let size = lists.sizes.get(row)?;
                self.resize(size);
            }
            LabChoice::Algorithm => rest.first.algorithm = lists.algorithms.get(row)?,
            LabChoice::Rival => {
                let last = rest.rival.clone().unwrap_or_else(|| rest.first.clone());
                rest.rival =
                    lists.rivals.get(row)?.map(|algorithm| SearchChoice { algorithm, ..last });
            }
            LabChoice::Heuristic => self.choose_heuristic(Contestant::First, row, context),
            LabChoice::RivalHeuristic => self.choose_heuristic(Contestant::Rival, row, context),
            LabChoice::Ties => rest.conventions.ties = lists.ties.get(row)?,
            LabChoice::Order => rest.conventions.order = lists.orders.get(row)?,
            LabChoice::Mover => rest.conventions.mover = lists.movers.get(row)?,
            LabChoice::Lesson => self.set_up(LESSONS.get(row.index()?)?.setup()),
        }
        Some(())
    }

    fn choose_heuristic(&mut self, which: Contestant, row: Row, context: &mut Context) {
        let heuristic = &mut self.search(which).heuristic;
        match Heuristics::get(heuristic, row) {
            Some(chosen) => *heuristic = chosen,
            None => context.request(Command::Open(DialogKind::Formula(which))),
        }
    }
}
