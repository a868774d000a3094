//! What the window's commands do to the views and their games.

use super::Views;
use crate::app::command::{Command, DialogKind, LabBoard, TableCommand};
use crate::app::context::Context;
use crate::app::sliding;
use crate::app::ui::{self, Phrase};
use crate::game::sliding::{Walk, start_id};
use crate::game::{Help, Kind, Rules};
use crate::picture::Crop;
use crate::play::{AnySeat, GameCommand, Setup};
use crate::sliding::puzzle::Puzzle;
use crate::sliding::solve::Solve;
use crate::sliding::{Board, Size};
use crate::store::GameId;
use crate::store::settings::View;

impl Views {
    pub(in crate::app) fn run(&mut self, command: GameCommand, context: &mut Context) {
        match context.settings.view {
            View::Sliding if command == GameCommand::Hint => {
                self.sliding.give_hint(&mut self.seats.sliding.open.game, &context.settings)
            }
            View::Sliding if command == GameCommand::NewGame && context.settings.speed_solving => {
                self.resize(self.sliding_state().puzzle().size(), context)
            }
            View::Sliding => {
                let game = &self.seats.sliding.open.game;
                // A speed-solver's second go at a scramble is practice.
                if command == GameCommand::Restart
                    && context.settings.speed_solving
                    && game.summary().touched
                {
                    context.workers.store.spend(game.state().start_id());
                }
                self.seats.sliding.run(command);
                self.sliding.meet(&self.seats.sliding.open, true);
            }
            View::Jigsaw if command == GameCommand::Hint => {
                self.jigsaw.give_hint(&mut self.seats.jigsaw.open, context)
            }
            View::Jigsaw => {
                if !matches!(command, GameCommand::Control(_)) {
                    self.jigsaw.let_go();
                }
                self.seats.jigsaw.run(command);
                if command == GameCommand::Undo {
                    self.jigsaw.close_in(&self.seats.jigsaw.open.game);
                }
            }
            View::Lab => self.lab.run(command),
            View::Shelf => self.shelf.run(command, context),
            View::Records if command == GameCommand::Undo => self.restore_record(context),
            View::Records if command == GameCommand::NewGame => {
                context.request(Command::Open(DialogKind::NewPuzzle))
            }
            View::Records => {}
        }
    }

    pub(in crate::app) fn run_on_table(&mut self, command: TableCommand, context: &mut Context) {
        if context.settings.view == View::Jigsaw {
            self.jigsaw.run(command, &mut self.seats.jigsaw.open, context);
        }
    }

    pub(in crate::app) fn start(&mut self, setup: Setup, context: &mut Context) {
        let kind = setup.kind();
        let has_new_picture = setup.picture().is_some();
        let is_daily = matches!(setup, Setup::Daily(..));
        if self.seats.start(setup).is_err() {
            return context.remark(Phrase::BadCount);
        }
        self.show(View::of(kind), context);
        if has_new_picture {
            self.seats.look_for_same_picture(kind);
        }
        if kind == Kind::Sliding {
            context.settings.numbers_only &= !has_new_picture;
            context.settings.speed_solving &= !has_new_picture;
            if has_new_picture || is_daily {
                self.sliding.introduce_picture();
            }
            sliding::introduce(self.sliding_state(), context);
        }
        let shows_picture = kind == Kind::Jigsaw
            || !sliding::is_plain(self.sliding_state().puzzle(), &context.settings);
        self.is_trimmed = shows_picture && self.seats.trims_picture(kind);
    }

    pub(in crate::app) fn crop(&mut self, crop: Crop, context: &mut Context) {
        if self.seats.crop(self.kind, crop).is_err() {
            context.remark(Phrase::BadCount);
        }
    }

    pub(in crate::app) fn resize(&mut self, size: Size, context: &mut Context) {
        if context.settings.view == View::Lab {
            self.lab.resize(size);
        } else {
            context.request_next(Command::Start(Setup::sliding(Puzzle::shuffled(
                size,
                rand::random(),
            ))));
        }
    }

    pub(in crate::app) fn set_position(
        &mut self,
        board: Board,
        lab_board: Option<LabBoard>,
        context: &mut Context,
    ) {
        match lab_board.or((context.settings.view == View::Lab).then_some(LabBoard::Start)) {
            Some(which) => self.give_to_lab(which, board),
            None => context.request_next(Command::Start(Setup::sliding(Puzzle::entered(board)))),
        }
    }

    pub(in crate::app) fn copy_position(&self, context: &mut Context) {
        if context.settings.view == View::Records {
            return self.records.use_solve(ui::SolveAction::Copy, context);
        }
        let board = if context.settings.view == View::Lab {
            self.lab.board(LabBoard::Start)
        } else {
            self.sliding_board()
        };
        context.copy(board.to_string());
    }

    pub(in crate::app) fn take_game_to_lab(&mut self, which: LabBoard) {
        self.give_to_lab(which, self.sliding_state().board().clone());
    }

    /// The lab can solve what it is given, so the game's own position counts as a hint.
    fn give_to_lab(&mut self, which: LabBoard, board: Board) {
        let game = &mut self.seats.sliding.open.game;
        let is_of_game = [game.state().board(), &game.state().puzzle().start].contains(&&board);
        if self.lab.set_board(which, board) && is_of_game && !game.is_won() {
            game.accept_help(Help::Hints);
        }
    }

    /// Shows the solver's way from the start of the sliding puzzle that has just been won.
    pub(in crate::app) fn replay_par(&mut self) {
        let open = &mut self.seats.sliding.open;
        if let Some(par) = open.win().and_then(|win| win.par.clone()) {
            open.game.show(Walk::solving(open.game.state().puzzle().clone(), par));
        }
    }

    /// A start whose solution has been watched sets no record.
    pub(in crate::app) fn watch(&mut self, solve: Solve, context: &mut Context) {
        self.seats.forget_chosen_picture();
        self.show(View::Sliding, context);
        context.workers.store.spend(start_id(&solve.puzzle));
        self.seats.sliding.open.game.show(Walk::replaying(solve));
    }

    pub(in crate::app) fn learn(&mut self, context: &mut Context) {
        context.settings.speed_solving = false;
        self.show(View::Sliding, context);
        let seat = &mut self.seats.sliding;
        if seat.open.game.is_won() {
            seat.run(GameCommand::NewGame);
        } else if seat.open.game.is_paused() {
            seat.run(GameCommand::Pause);
        }
        seat.run(GameCommand::Stop);
        self.sliding.learn(&seat.open);
    }

    pub(in crate::app) fn restore_record(&mut self, context: &Context) {
        self.records.undo(&mut self.ledger, context);
    }

    pub(in crate::app) fn delete(&mut self, id: GameId, context: &mut Context) {
        Kind::ALL.into_iter().for_each(|kind| self.seats.of_mut(kind).give_up(id));
        self.shelf.delete(id, context);
    }

    pub(in crate::app) fn restore(&mut self, id: GameId, context: &mut Context) {
        self.show(View::Shelf, context);
        self.shelf.restore(id, context);
    }
}
