//! Learn to Solve: the method's steps beside the player's own board, and the lessons.

use slidesaw_rules::sliding::lesson::{Idea, Lesson};
use slidesaw_rules::sliding::puzzle::{Origin, Puzzle};
use slidesaw_solver::method::Stage;
use slint::{ComponentHandle, SharedString};

use super::marks;
use crate::app::command::Command;
use crate::app::connecting::forward;
use crate::app::context::Context;
use crate::app::ui::{self, CoachAction, Phrase};
use crate::app::words::Words;
use crate::game::sliding::Sliding;
use crate::game::{Control, Game, Help};
use crate::play::Setup;

/// A player is stuck who has got no more tiles home in so many moves for each row and column.
const PATIENCE: usize = 10;
const MANY_HINTS: usize = 4;

pub(in crate::app) enum Input {
    Act(CoachAction),
    Start(Lesson),
}

#[derive(Default)]
pub(super) struct Coach {
    pub is_on: bool,
    /// The most tiles that have been home in this game, and the move at which they first were.
    most_home: usize,
    most_home_since: Option<usize>,
    has_been_offered: bool,
    /// How often a hint has been asked for in this game.
    pub hints: usize,
}

impl Coach {
    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        let idea_of = |idea| match idea {
            ui::Idea::OneTile => Idea::OneTile,
            ui::Idea::RowEnd => Idea::RowEnd,
            ui::Idea::LastRows => Idea::LastRows,
        };
        forward!(window.global::<ui::Coach>(), send, {
            on_act(action) => Input::Act(action);
            on_start_lesson(idea, is_large) => Input::Start(Lesson { idea: idea_of(idea), is_large });
        });
    }

    /// The steps cost a game its record, so they come along only to more practice.
    pub(super) fn meet(&mut self, puzzle: &Puzzle, is_practice: bool) {
        self.is_on = self.is_on && is_practice || matches!(puzzle.origin, Origin::Lesson(_));
        self.most_home_since = None;
        self.hints = 0;
    }

    pub(super) fn handle(&mut self, input: Input, game: &mut Game<Sliding>, context: &mut Context) {
        let mut start =
            |lesson| context.request(Command::Start(Setup::sliding(Puzzle::lesson(lesson))));
        let finish = Control::Seek { step: usize::MAX };
        match input {
            Input::Start(lesson) => start(lesson),
            Input::Act(CoachAction::NextLesson) => {
                lesson_of(game).and_then(Lesson::next).into_iter().for_each(start)
            }
            Input::Act(CoachAction::Show | CoachAction::Skip) if game.is_demonstrating() => {
                game.control(finish)
            }
            Input::Act(CoachAction::Show) => game.demonstrate(Sliding::method_walk),
            Input::Act(CoachAction::Skip) => {
                game.demonstrate(Sliding::method_walk);
                game.control(finish);
            }
            Input::Act(CoachAction::Close) => {
                self.is_on = false;
                game.stop();
                context.request(Command::EndLesson);
            }
        }
    }

    pub(super) fn update(&mut self, game: &mut Game<Sliding>, context: &mut Context) {
        if context.settings.speed_solving && std::mem::take(&mut self.is_on) {
            context.request(Command::EndLesson);
        }
        self.has_been_offered |= self.is_on;
        if !game.takes_moves() {
            return;
        }
        if self.is_on {
            game.adjust(Sliding::start_guide);
            if game.state().guide().is_some() {
                game.accept_help(Help::Hints);
            }
        } else if !self.has_been_offered
            && !context.settings.speed_solving
            && (self.hints >= MANY_HINTS || self.is_stuck(game.state()))
        {
            self.has_been_offered = true;
            context.offer(Phrase::Stuck, Phrase::LearnToSolve, Command::Learn);
        }
    }

    pub(super) fn present(&self, game: &Game<Sliding>, words: &Words, window: &ui::MainWindow) {
        let view = window.global::<ui::Coach>();
        view.set_shown(self.is_on);
        if !self.is_on {
            return;
        }
        let step = game.state().guide().and_then(|guide| guide.step()).filter(|_| !game.is_won());
        let lesson = lesson_of(game);
        let is_learnt = lesson.is_some_and(|lesson| match step.map(|step| step.stage) {
            Some(Stage::Tile { row }) => lesson.idea == Idea::OneTile && row > 0,
            Some(Stage::RowEnd { .. }) => lesson.idea == Idea::OneTile,
            Some(Stage::Column { .. } | Stage::Corner) => lesson.idea != Idea::LastRows,
            None => true,
        });
        let has_next = is_learnt && lesson.and_then(Lesson::next).is_some();
        view.set_has_step(step.is_some());
        view.set_stage(step.map(|step| stage(step.stage, words)).unwrap_or_default());
        view.set_aim(words.say(match step {
            Some(step) => marks::aim(step),
            None if !game.is_won() => Phrase::Unsolvable,
            None if has_next => Phrase::LessonSolved,
            None if lesson.is_some() => Phrase::LessonsDone,
            None => Phrase::MethodDone,
        }));
        let idea = lesson.filter(|_| step.is_some()).map(|lesson| match lesson.idea {
            _ if is_learnt => Phrase::LessonDone,
            Idea::OneTile => Phrase::IdeaOneTile,
            Idea::RowEnd => Phrase::IdeaRowEnd,
            Idea::LastRows => Phrase::IdeaLastRows,
        });
        view.set_idea(idea.map(|idea| words.say(idea)).unwrap_or_default());
        view.set_offers_next_lesson(has_next);
    }

    fn is_stuck(&mut self, state: &Sliding) -> bool {
        let size = state.puzzle().size();
        let home = state.puzzle().home_cells(state.board()).count();
        if home > self.most_home || self.most_home_since.is_none() {
            self.most_home = home;
            self.most_home_since = Some(state.move_count());
        }
        let patience = PATIENCE * (size.width() + size.height());
        self.most_home_since.is_some_and(|since| state.move_count() >= since + patience)
            && state.puzzle().is_solvable()
    }
}

fn lesson_of(game: &Game<Sliding>) -> Option<Lesson> {
    if let Origin::Lesson(lesson) = game.state().puzzle().origin { Some(lesson) } else { None }
}

fn stage(stage: Stage, words: &Words) -> SharedString {
    match stage {
        Stage::Tile { row } => words.fill(Phrase::Row, &[&(row + 1)]),
        Stage::RowEnd { row } => words.fill(Phrase::RowEnd, &[&(row + 1)]),
        Stage::Column { column } => words.fill(Phrase::LastRowsColumn, &[&(column + 1)]),
        Stage::Corner => words.say(Phrase::LastCorner),
    }
}
