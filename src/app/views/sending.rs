//! The game on show as a puzzle to send, and a puzzle that was sent as the game on show.

use slidesaw_picture::Picture;
use slidesaw_rules::sliding::Board;
use slidesaw_rules::sliding::puzzle::Origin;

use super::Views;
use crate::app::command::Command;
use crate::app::context::Context;
use crate::app::receiving::{Received, State};
use crate::app::ui::Phrase;
use crate::app::{names, sliding};
use crate::game::{Game, Kind, Rules, Score};
use crate::play::Intent;
use crate::sent::{Portion, Start};
use crate::store::settings::View;

/// What can be sent of a game.
pub(in crate::app) struct Sendable {
    pub fresh: Start,
    /// If it is under way.
    pub as_it_stands: Option<Start>,
    /// If the player has finished it alone.
    pub score: Option<Score>,
    pub picture: Portion,
    /// The start of an unfinished sliding puzzle, and whether giving that away costs a record.
    pub gives_away: Option<(Board, bool)>,
}

impl Views {
    /// `None` until its picture has been read.
    pub(in crate::app) fn sendable(&self, context: &Context) -> Option<Sendable> {
        Some(match context.settings.view.kind()? {
            Kind::Sliding => {
                let open = &self.slots.sliding.open;
                let (game, state) = (&open.game, open.game.state());
                let (puzzle, size) = (state.puzzle(), state.puzzle().size());
                // A photo that is out of sight is not sent.
                let is_plain = sliding::is_plain(puzzle, &context.settings);
                let picture = if is_plain { Picture::default() } else { open.drawable_picture()? };
                let aspect = picture.aspect_on_grid(size.width(), size.height());
                let is_under_way = !game.is_won() && *state.board() != puzzle.start;
                let saved = game.saved();
                Sendable {
                    fresh: match puzzle.origin {
                        Origin::Classic(classic) => Start::Classic(classic),
                        _ => Start::of_sliding(puzzle.clone()),
                    },
                    as_it_stands: is_under_way.then(|| Start::of_sliding(state.starting_here())),
                    score: score(game, Some(state.progress())),
                    picture: Portion::of(&picture, aspect, size.cells()),
                    gives_away: (!game.is_won()).then(|| (puzzle.start.clone(), saved.can_count())),
                }
            }
            Kind::Jigsaw => {
                let open = &self.slots.jigsaw.open;
                let (game, state) = (&open.game, open.game.state());
                let is_under_way = !game.is_won() && game.summary().touched;
                let aspect = state.table().cut().aspect();
                Sendable {
                    fresh: Start::Jigsaw(state.outline(), None),
                    as_it_stands: is_under_way
                        .then(|| Start::Jigsaw(state.outline(), Some(state.table().as_change()))),
                    score: score(game, None),
                    picture: Portion::of(&open.drawable_picture()?, aspect, state.piece_count()),
                    gives_away: None,
                }
            }
        })
    }

    /// Goes on with the game that was begun from it, if there is one.
    pub(in crate::app) fn receive(&mut self, received: &Received, context: &mut Context) {
        let (Received { state, picture, gift, on_shelf }, kind) = (received, received.kind());
        let is_open = self.slots.of(kind).gift().is_some_and(|open| open.id == gift.id);
        if let Some(id) = is_open.then(|| self.slots.of(kind).id()).or(*on_shelf) {
            return context.request_next(Command::TakeFromShelf {
                id,
                kind,
                intent: Intent::Continue,
            });
        }
        match state {
            State::Sliding(state) => {
                self.slots
                    .receive_sliding(Game::received(state.clone(), gift.clone()), picture.clone());
                (context.settings.numbers_only, context.settings.speed_solving) = (false, false);
                self.sliding.introduce_picture();
            }
            State::Jigsaw(state) => self
                .slots
                .receive_jigsaw(Game::received(state.clone(), gift.clone()), picture.clone()),
        }
        self.show(View::of(kind), context);
        self.greet(kind, context);
    }

    /// Says who has sent the game, if anyone has. Once it is finished, that is their message.
    pub(super) fn greet(&self, kind: Kind, context: &mut Context) {
        let (slot, words) = (self.slots.of(kind), &context.words);
        let Some(gift) = slot.gift() else { return };
        let title = match gift.title.as_str() {
            "" => words.say(Phrase::SentPuzzle),
            title => names::one_line(title),
        };
        if slot.status().is_in_play {
            let facts = [
                Some(title),
                (!gift.from.is_empty())
                    .then(|| words.fill(Phrase::SentBy, &[&names::one_line(&gift.from)])),
                gift.to_beat.map(|score| words.fill(Phrase::ToBeat, &[&words.score(score)])),
                (!gift.message.text.is_empty()).then(|| words.say(Phrase::MessageWaits)),
            ];
            context.feedback.remark(
                words.list(facts.into_iter().flatten()),
                None,
                context.screen.now,
            );
        } else if let Some(message) = words.message(gift) {
            context.feedback.tell(title, message);
        }
    }
}

fn score<R: Rules>(game: &Game<R>, moves: Option<usize>) -> Option<Score> {
    game.is_won_unaided().then(|| Score { milliseconds: game.milliseconds(), moves })
}
