//! What the window's commands do to the views and their games.

use slidesaw_picture::Crop;
use slidesaw_rules::sliding::puzzle::Puzzle;
use slidesaw_rules::sliding::{Board, Size};

use super::Views;
use crate::app::command::{Command, LabBoard, LabCommand, TableCommand};
use crate::app::context::Context;
use crate::app::sliding;
use crate::app::ui::{self, Phrase};
use crate::game::Kind;
use crate::game::sliding::{Positions, Walk};
use crate::play::{AnySlot, Setup};
use crate::store::GameId;
use crate::store::settings::View;

impl Views {
    pub(in crate::app) fn run_on_table(&mut self, command: TableCommand, context: &mut Context) {
        if context.settings.view == View::Jigsaw {
            self.jigsaw.run(command, &mut self.slots.jigsaw.open, context);
        }
    }

    pub(in crate::app) fn start(&mut self, setup: Setup, context: &mut Context) {
        if self.race_on(&setup, context) {
            return;
        }
        let kind = setup.kind();
        let has_new_picture = setup.picture().is_some();
        let is_daily = matches!(setup, Setup::Daily(..));
        if self.slots.start(setup).is_err() {
            return context.remark(Phrase::BadCount);
        }
        self.show(View::of(kind), context);
        if has_new_picture || is_daily {
            self.slots.look_for_same_picture(kind);
        }
        if kind == Kind::Sliding {
            context.settings.numbers_only &= !has_new_picture;
            if has_new_picture || is_daily {
                self.sliding.introduce_picture();
            }
            sliding::introduce(self.sliding_state(), context);
        }
        self.may_be_trimmed = kind == Kind::Jigsaw
            || !sliding::is_plain(self.sliding_state().puzzle(), &context.settings);
    }

    pub(in crate::app) fn crop(&mut self, crop: Crop, context: &mut Context) {
        if self.slots.crop(self.kind, crop).is_err() {
            context.remark(Phrase::BadCount);
        }
    }

    pub(in crate::app) fn resize(&mut self, size: Size, context: &mut Context) {
        if context.settings.view == View::Lab {
            self.lab.resize(size);
        } else if context.settings.speed_solving {
            context.settings.speed_size = Some(size);
            self.show(View::Sliding, context);
            self.scramble(context);
        } else {
            context.request_next(Command::Start(Setup::sliding(Puzzle::shuffled(
                size,
                rand::random(),
            ))));
        }
    }

    pub(in crate::app) fn set_position(
        &mut self,
        puzzle: Puzzle,
        lab_board: Option<LabBoard>,
        context: &mut Context,
    ) {
        match lab_board.or((context.settings.view == View::Lab).then_some(LabBoard::Start)) {
            Some(which) => self.give_to_lab(which, &puzzle, context),
            None => context.request_next(Command::Start(Setup::sliding(puzzle))),
        }
    }

    pub(in crate::app) fn copy_position(&mut self, context: &mut Context) {
        if context.settings.view == View::Records {
            return self.records.use_solve(ui::SolveAction::Copy, context);
        }
        let puzzle = if context.settings.view == View::Lab {
            Puzzle::entered(self.lab.board(LabBoard::Start).clone())
        } else {
            self.sliding_position()
        };
        let copy = (puzzle.start.clone(), context.machine.copy(puzzle.to_string()));
        self.copied_boards.push(copy);
    }

    /// A position is given away once the clipboard has taken it. Returns what to say of that.
    pub(super) fn take_copied_boards(&mut self, context: &Context) -> Option<Phrase> {
        let mut remark = None;
        for (board, mut copying) in std::mem::take(&mut self.copied_boards) {
            match copying.take_outcome() {
                None => self.copied_boards.push((board, copying)),
                Some(Ok(false)) => remark = Some(Phrase::NoClipboard),
                Some(_) if self.give_away(&board, context) => {
                    remark = Some(Phrase::CopyCostsRecord)
                }
                Some(_) => remark = Some(Phrase::Copied),
            }
        }
        remark
    }

    pub(in crate::app) fn take_game_to_lab(&mut self, which: LabBoard, context: &Context) {
        let puzzle = self.sliding_state().starting_here();
        self.give_to_lab(which, &puzzle, context);
        // It may be that of another game, whose gap belonged elsewhere.
        let destination = self.lab.board(LabBoard::Destination);
        if matches!(which, LabBoard::Start)
            && *destination != puzzle.goal()
            && *destination == Board::in_order(puzzle.size(), destination.gap())
        {
            self.lab.set_board(LabBoard::Destination, puzzle.goal());
        }
    }

    pub(in crate::app) fn run_in_lab(&mut self, command: LabCommand, context: &mut Context) {
        self.show(View::Lab, context);
        self.lab.obey(command, context);
        self.give_away_searched(context);
    }

    /// A board whose solution the lab has shown sets no record.
    pub(super) fn give_away_searched(&mut self, context: &Context) {
        for board in std::mem::take(&mut self.lab.searched) {
            self.give_away(&board, context);
        }
    }

    fn give_to_lab(&mut self, which: LabBoard, puzzle: &Puzzle, context: &Context) {
        if self.lab.set_board(which, puzzle.start.clone()) {
            self.give_away(&puzzle.start, context);
            if matches!(which, LabBoard::Start) && !puzzle.has_usual_goal() {
                self.lab.set_board(LabBoard::Destination, puzzle.goal());
            }
        }
    }

    /// The one on show, with its goal.
    fn sliding_position(&self) -> Puzzle {
        let (puzzle, board) = sliding::shown(&self.slots.sliding.open.game);
        puzzle.starting_at(board)
    }

    /// Notes that a board has gone where it can be solved, and says whether that has cost the open
    /// game its record.
    pub(in crate::app) fn give_away(&mut self, board: &Board, context: &Context) -> bool {
        self.give_all_away(Positions::of(board), context)
    }

    pub(super) fn give_all_away(&mut self, positions: Positions, context: &Context) -> bool {
        let has_cost = self.slots.sliding.open.game.note_given_away(&positions);
        context.workers.store.give_away(positions);
        has_cost
    }

    /// What Enter Position starts with. Text in a field can be copied unseen, so a game that can
    /// still set a record shows only the form.
    pub(in crate::app) fn position_to_edit(&self) -> Puzzle {
        let game = self.slots.sliding.open.game.saved();
        let shown = self.sliding_position();
        if game.can_count() && game.has_had(&Positions::of(&shown.start)) {
            Puzzle::entered(Board::solved(shown.size()))
        } else {
            shown
        }
    }

    /// Shows the solver's way from the start of the sliding puzzle that has just been won.
    pub(in crate::app) fn replay_par(&mut self) {
        let open = &mut self.slots.sliding.open;
        if let Some(par) = open.win().and_then(|win| win.par.clone()) {
            open.game.show(Walk::solving(open.game.state().puzzle().clone(), par));
        }
    }

    pub(in crate::app) fn learn(&mut self, context: &mut Context) {
        context.settings.speed_solving = false;
        self.show(View::Sliding, context);
        self.follow_speed_solving(context);
        let slot = &mut self.slots.sliding;
        if slot.open.game.is_won() {
            slot.end_practice();
        }
        if slot.open.game.is_won() {
            slot.deal_anew();
        } else if slot.open.game.is_paused() {
            slot.open.game.toggle_pause();
        }
        slot.open.game.stop();
        self.sliding.learn(&slot.open);
    }

    pub(in crate::app) fn restore_record(&mut self, context: &Context) {
        self.records.undo(&mut self.records_cache, context);
    }

    pub(in crate::app) fn delete(&mut self, id: GameId, context: &mut Context) {
        Kind::ALL.into_iter().for_each(|kind| self.slots.of_mut(kind).give_up(id));
        self.shelf.delete(id, context);
    }

    pub(in crate::app) fn restore(&mut self, id: GameId, context: &mut Context) {
        self.show(View::Shelf, context);
        self.shelf.restore(id, context);
    }
}
