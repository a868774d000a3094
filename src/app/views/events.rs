//! What the games have to tell, and what the player hears of it.

use super::Views;
use crate::app::command::{Command, DialogKind};
use crate::app::context::Context;
use crate::app::ui::Phrase;
use crate::app::{shelf, sliding};
use crate::game::{Game, Help, Kind, Sight, Tick};
use crate::play::{GameEvent, Intent, Setup, SlotEvent};
use crate::store::settings::View;

impl Views {
    /// Lets time pass in the games and acts on their news. Says whether one has just been won.
    pub(in crate::app) fn update_games(
        &mut self,
        tick: Tick,
        sight: Sight,
        context: &mut Context,
    ) -> bool {
        if sight != Sight::Clear {
            self.sliding.let_go();
        }
        self.follow_speed_solving(context);
        self.slots.take_cut();
        let of_copying = self.take_copied_boards(context);
        let mut is_won = false;
        for kind in Kind::ALL {
            let sight =
                if context.settings.view.kind() == Some(kind) { sight } else { Sight::Hidden };
            for event in self.slots.of_mut(kind).update(tick, sight) {
                is_won |= matches!(event, SlotEvent::Game(GameEvent::Won)) && kind == self.kind;
                self.report(event, kind, context);
            }
        }
        of_copying.into_iter().for_each(|remark| context.remark(remark));
        is_won
    }

    fn report(&mut self, event: SlotEvent, kind: Kind, context: &mut Context) {
        match event {
            SlotEvent::Game(GameEvent::Advised) => {
                let game = (kind == Kind::Sliding).then_some(&self.slots.sliding.open.game);
                if let Some(positions) = game.and_then(Game::helped_positions) {
                    context.workers.store.give_away(positions);
                }
            }
            SlotEvent::Game(GameEvent::Helped(_)) if context.settings.is_racing() => {}
            SlotEvent::Game(GameEvent::Helped(Help::Hints))
                if context.settings.view == View::Lab =>
            {
                context.remark(Phrase::LabCostsRecord)
            }
            SlotEvent::Game(GameEvent::Helped(Help::Hints))
                if kind == Kind::Sliding
                    && (self.sliding.is_learning()
                        || !self.sliding_state().puzzle().origin.is_random()) => {}
            SlotEvent::Game(GameEvent::Helped(Help::Hints)) => {
                context.remark(Phrase::HintCostsRecord)
            }
            SlotEvent::Game(GameEvent::Helped(Help::None | Help::AutoSolve)) => {}
            SlotEvent::Game(GameEvent::Won) => {
                self.records_cache.outdate();
                if self.slots.of(kind).win().is_some_and(|win| !win.by_computer) {
                    context.settings.is_newcomer &= kind != Kind::Sliding;
                    context.settings.is_new_to_jigsaws &= kind != Kind::Jigsaw;
                }
            }
            SlotEvent::Game(GameEvent::ParFound | GameEvent::GivenUp) => {
                self.records_cache.outdate()
            }
            SlotEvent::Game(GameEvent::Unsolvable) => {
                sliding::explain_unsolvable(self.sliding_state(), context)
            }
            SlotEvent::Game(GameEvent::PictureLost(trouble)) => {
                let text = context
                    .words
                    .fill(Phrase::PictureStandIn, &[&context.words.explain_unusable(&trouble)]);
                context.feedback.tell(context.words.say(Phrase::Storage), text);
            }
            SlotEvent::Arrived => {
                self.slots.forget_chosen_picture();
                self.show(View::of(kind), context);
                self.greet(kind, context);
            }
            SlotEvent::Left(_)
                if context.settings.is_racing()
                    || self.slots.of(kind).gift().is_some()
                    || self.sliding.is_learning() && kind == Kind::Sliding => {}
            SlotEvent::Left(id) => context.offer(
                Phrase::GameKept,
                Phrase::GoBack,
                Command::TakeFromShelf { id, kind, intent: Intent::Continue },
            ),
            SlotEvent::Refused { id, refusal } => {
                shelf::explain_refusal(id, refusal, Phrase::CannotOpenGame, context)
            }
            SlotEvent::NothingToResume if kind == Kind::Jigsaw => self.slots.cut_first_jigsaw(),
            SlotEvent::NothingToResume => self.sliding.introduce_picture(),
            SlotEvent::NoPreviousGame => context.remark(Phrase::NoPreviousGame),
        }
    }

    /// Offers another part of the picture, the picture that was chosen for the other kind, and a
    /// game that has this one. A later offer takes the place of an earlier.
    pub(super) fn make_offers(&mut self, context: &mut Context) {
        if context.settings.is_racing() {
            return;
        }
        if std::mem::take(&mut self.may_be_trimmed) && self.slots.trims_picture(self.kind) {
            context.offer(Phrase::Trimmed, Phrase::ChoosePart, Command::Open(DialogKind::Crop));
        }
        if let Some(picture) = self.slots.hand_over_picture(self.kind) {
            let start = Command::Start(Setup::on_picture(self.kind, picture));
            match self.kind {
                Kind::Sliding => context.offer(Phrase::SlidingKept, Phrase::UseNewPicture, start),
                Kind::Jigsaw => context.offer(Phrase::JigsawKept, Phrase::CutNewPicture, start),
            }
        }
        if let Some((id, kind)) = self.slots.game_on_same_picture() {
            context.offer(
                Phrase::SamePicture,
                Phrase::ContinueIt,
                Command::TakeFromShelf { id, kind, intent: Intent::Continue },
            );
        }
    }
}
