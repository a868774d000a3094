//! The commands that every game has, and what each does in the views that show none.

use super::Views;
use crate::app::command::{Command, DialogKind};
use crate::app::context::Context;
use crate::app::replays;
use crate::app::ui::{CardAction, SolveAction};
use crate::game::{AnyGame, Control};
use crate::play::{AnySlot, Intent};
use crate::store::settings::View;

impl Views {
    pub(in crate::app) fn new_game(&mut self, context: &mut Context) {
        match context.settings.view {
            View::Sliding if context.settings.speed_solving => self.scramble(context),
            View::Sliding => self.change_game(context, |slot| slot.deal_anew()),
            View::Jigsaw => {
                self.jigsaw.let_go();
                self.slots.cut_anew();
            }
            View::Lab => self.lab.shuffle_start(),
            View::Shelf | View::Records => {
                context.request(Command::Open(DialogKind::NewPuzzle(None)))
            }
        }
    }

    pub(in crate::app) fn restart(&mut self, context: &mut Context) {
        match context.settings.view {
            View::Sliding | View::Jigsaw => self.change_game(context, |slot| slot.restart()),
            View::Lab => self.lab.reset(),
            View::Shelf => self.shelf.act(CardAction::PlayAgain, context),
            View::Records => {}
        }
    }

    pub(in crate::app) fn undo(&mut self, context: &mut Context) {
        match context.settings.view {
            View::Sliding => self.slots.sliding.open.game.undo(),
            View::Jigsaw => self.jigsaw.undo(&mut self.slots.jigsaw.open.game),
            View::Lab => {}
            View::Shelf => self.shelf.undo(context),
            View::Records => self.restore_record(context),
        }
    }

    pub(in crate::app) fn give_hint(&mut self, context: &mut Context) {
        match context.settings.view {
            View::Sliding => self.sliding.give_hint(&mut self.slots.sliding.open.game, context),
            View::Jigsaw => self.jigsaw.give_hint(&mut self.slots.jigsaw.open, context),
            View::Lab | View::Shelf | View::Records => {}
        }
    }

    pub(in crate::app) fn replay(&mut self, context: &mut Context) {
        match context.settings.view {
            View::Shelf => self.shelf.act(CardAction::Replay, context),
            View::Sliding if context.settings.speed_solving => {
                let record = self.slots.sliding.win().map(|win| &win.record);
                replays::act_on_records(record, SolveAction::Replay, context)
            }
            _ => self.with_game(context, |game| game.replay()),
        }
    }

    pub(in crate::app) fn control_playback(&mut self, control: Control, context: &Context) {
        if context.settings.view == View::Lab {
            self.lab.control_playback(control);
        } else if let Some(kind) = context.settings.view.kind() {
            self.slots.of_mut(kind).game().control(control);
        }
    }

    /// Once the new jigsaw has taken the last one's place, that comes back from the shelf.
    pub(in crate::app) fn cancel_cutting(&mut self, context: &mut Context) {
        if !self.slots.stop_cutting() {
            self.jigsaw.drop_table();
            self.show(View::Shelf, context);
            if let Some(id) = self.slots.jigsaw.left() {
                self.slots.jigsaw.take_from_shelf(id, Intent::Continue);
            }
        }
    }

    pub(in crate::app) fn stop(&mut self, context: &Context) {
        match context.settings.view {
            View::Lab => self.lab.stop(),
            _ => self.with_game(context, |game| game.stop()),
        }
    }

    /// Acts on the game on show, if there is one.
    pub(in crate::app) fn with_game(&mut self, context: &Context, act: fn(&mut dyn AnyGame)) {
        self.change_game(context, |slot| act(slot.game()));
    }

    /// Acts on the slot on show, which may then hold another game.
    pub(in crate::app) fn change_game(
        &mut self,
        context: &Context,
        act: impl FnOnce(&mut dyn AnySlot),
    ) {
        let Some(kind) = context.settings.view.kind() else { return };
        self.jigsaw.let_go();
        act(self.slots.of_mut(kind));
        self.sliding.meet(&self.slots.sliding.open, true);
    }
}
