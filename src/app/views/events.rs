//! What the games have to tell, and what the player hears of it.

use super::Views;
use crate::app::command::{Command, DialogKind};
use crate::app::context::Context;
use crate::app::ui::Phrase;
use crate::app::{shelf, sliding};
use crate::game::{Help, Kind, Tick};
use crate::play::{GameEvent, Intent, SeatEvent, Setup};
use crate::store::settings::View;

impl Views {
    /// Lets time pass in the games and acts on their news. Says whether one has just been won.
    pub(in crate::app) fn update_games(
        &mut self,
        tick: Tick,
        is_covered: bool,
        context: &mut Context,
    ) -> bool {
        if is_covered {
            self.sliding.let_go();
        }
        let mut is_won = false;
        for kind in Kind::ALL {
            for event in self.seats.of_mut(kind).update(tick, is_covered) {
                is_won |= matches!(event, SeatEvent::Game(GameEvent::Won)) && kind == self.kind;
                self.report(event, kind, context);
            }
        }
        is_won
    }

    fn report(&mut self, event: SeatEvent, kind: Kind, context: &mut Context) {
        match event {
            SeatEvent::Game(GameEvent::Helped(Help::Hints))
                if context.settings.view == View::Lab =>
            {
                context.remark(Phrase::LabCostsRecord)
            }
            SeatEvent::Game(GameEvent::Helped(Help::Hints))
                if kind == Kind::Sliding && !self.sliding_state().puzzle().origin.is_random() => {}
            SeatEvent::Game(GameEvent::Helped(Help::Hints)) => {
                context.remark(Phrase::HintCostsRecord)
            }
            SeatEvent::Game(GameEvent::Helped(Help::None | Help::AutoSolve)) => {}
            SeatEvent::Game(GameEvent::Won) => {
                self.ledger.note_win(&context.workers);
                context.settings.is_newcomer &= kind != Kind::Sliding;
            }
            SeatEvent::Game(GameEvent::Unsolvable) => {
                sliding::explain_unsolvable(self.sliding_state(), context)
            }
            SeatEvent::Game(GameEvent::PictureLost(trouble)) => {
                let text = context
                    .words
                    .fill(Phrase::PictureStandIn, &[&context.words.explain_trouble(&trouble)]);
                context.feedback.tell(context.words.say(Phrase::Storage), text);
            }
            SeatEvent::Arrived => {
                self.seats.forget_chosen_picture();
                self.show(View::of(kind), context);
            }
            SeatEvent::Left(_)
                if context.settings.is_racing()
                    || self.sliding.is_learning() && kind == Kind::Sliding => {}
            SeatEvent::Left(id) => context.offer(
                Phrase::GameKept,
                Phrase::GoBack,
                Command::TakeFromShelf { id, kind, intent: Intent::Continue },
            ),
            SeatEvent::Refused { id, refusal } => {
                shelf::explain_refusal(id, refusal, Phrase::CannotOpenGame, context)
            }
            SeatEvent::NothingToResume if kind == Kind::Jigsaw => self.seats.cut_first_jigsaw(),
            SeatEvent::NothingToResume => self.sliding.introduce_picture(),
            SeatEvent::NoPreviousGame => context.remark(Phrase::NoPreviousGame),
        }
    }

    /// Offers another part of the picture, the picture that was chosen for the other kind, and a
    /// game that has this one. A later offer takes the place of an earlier.
    pub(super) fn make_offers(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_trimmed) {
            context.offer(Phrase::Trimmed, Phrase::ChoosePart, Command::Open(DialogKind::Crop));
        }
        if let Some(picture) = self.seats.hand_over_picture(self.kind) {
            let start = Command::Start(Setup::on_picture(self.kind, picture));
            match self.kind {
                Kind::Sliding => context.offer(Phrase::SlidingKept, Phrase::UseNewPicture, start),
                Kind::Jigsaw => context.offer(Phrase::JigsawKept, Phrase::CutNewPicture, start),
            }
        }
        if let Some((id, kind)) = self.seats.game_on_same_picture() {
            context.offer(
                Phrase::SamePicture,
                Phrase::ContinueIt,
                Command::TakeFromShelf { id, kind, intent: Intent::Continue },
            );
        }
    }
}
