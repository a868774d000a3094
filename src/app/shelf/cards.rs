//! What a card says and shows of its game.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use slidesaw_picture::Picture;
use slint::{SharedString, ToSharedString};

use crate::app::bitmap::Bitmap;
use crate::app::context::Context;
use crate::app::screen::rgb;
use crate::app::ui::{self, Phrase};
use crate::app::words::{self, Words};
use crate::game::{Category, Help, Summary};
use crate::jobs::Job;
use crate::jobs::{Request, Tools};
use crate::play::Workers;
use crate::render::thumbnail::{self, ThumbnailStyle};
use crate::store::{GameId, Glimpse, Shelved, StoredPicture, Unusable};
use crate::time::Timestamp;

/// In logical pixels.
pub(super) const THUMBNAIL_HEIGHT: f32 = 150.0;
/// A card is this much wider than its thumbnail.
pub(super) const PADDING: f32 = 16.0;

/// All that a thumbnail depends on.
#[derive(PartialEq)]
pub(super) struct ThumbnailKey {
    id: GameId,
    last_played: Timestamp,
    stamp: u32,
    picture: Picture,
    style: ThumbnailStyle,
}

impl ThumbnailKey {
    pub(super) fn of(game: &Shelved, card_width: f32, context: &Context) -> Option<Self> {
        let screen = &context.screen;
        let card = game.card.as_ref().ok()?;
        let style = ThumbnailStyle {
            width: screen.pixels(card_width - PADDING),
            height: screen.pixels(THUMBNAIL_HEIGHT),
            gap: rgb(screen.tray),
            cloths: screen.cloths(context.settings.cloth),
        };
        Some(Self {
            id: game.id,
            last_played: card.clock_and_view.last_played,
            stamp: card.stamp,
            picture: card.picture.clone(),
            style,
        })
    }

    pub(super) fn draw(&self, workers: &Workers) -> Job<Option<Bitmap>> {
        let style = self.style;
        let picture = workers.store.picture(self.picture.clone());
        workers.store.peek(self.id, &workers.browsing, move |game| DrawCard {
            game,
            picture,
            style,
        })
    }
}

pub(super) fn name(game: &Shelved, words: &Words) -> SharedString {
    game.card
        .as_ref()
        .map_or_else(|_| words.say(Phrase::UnknownGame), |card| words.name_of(&card.picture))
}

/// A card's words, without its thumbnail and its place.
pub(super) fn describe(game: &Shelved, Context { words, now, .. }: &Context) -> ui::ShelfCard {
    let named = ui::ShelfCard {
        id: game.id.to_shared_string(),
        name: name(game, words),
        ..Default::default()
    };
    let card = match &game.card {
        Ok(card) => card,
        Err(why) => {
            let what = match why {
                Unusable::Damaged => Phrase::CardDamaged,
                Unusable::Newer => Phrase::CardNewer,
                Unusable::Absent | Unusable::Unreadable(_) => Phrase::CardUnreadable,
            };
            return ui::ShelfCard {
                what: words.say(what),
                when: words.say(Phrase::CardKept),
                ..named
            };
        }
    };
    let Summary { category, progress, finished, help, milliseconds, .. } = card.summary;
    // The computer's time is nobody's result.
    let effort = if finished && help == Help::AutoSolve {
        words.say(Phrase::ByComputer)
    } else {
        words::clock(milliseconds)
    };
    let when = words.list([effort, words.when(card.clock_and_view.last_played, now.calendar)]);
    let shared = ui::ShelfCard { when, finished, readable: true, ..named };
    match category {
        Category::Sliding(size) | Category::Speed { size, .. } => ui::ShelfCard {
            what: words.counted(Phrase::SlidingCard, progress, &[&words::dimensions(size)]),
            ..shared
        },
        Category::Jigsaw { pieces, rotation } => {
            let phrase = if rotation { Phrase::TurnedCard } else { Phrase::JigsawCard };
            let what = words.counted(phrase, pieces, &[&progress]);
            ui::ShelfCard {
                what,
                done: if finished { 0.0 } else { progress as f32 / 100.0 },
                ..shared
            }
        }
    }
}

/// A game as it lies.
#[derive(Serialize, Deserialize)]
struct DrawCard {
    game: Glimpse,
    picture: StoredPicture,
    style: ThumbnailStyle,
}

impl Request for DrawCard {
    type Answer = Option<Bitmap>;

    fn run(self, _: Tools, mut reply: impl FnMut(Self::Answer)) {
        let Self { game, picture, style } = self;
        let both = game.read().ok().zip(picture.load_small(style.width).ok());
        reply(both.map(|(game, picture)| thumbnail::draw(&game, &picture, style).into()));
    }

    fn reads(&self) -> Vec<PathBuf> {
        [self.game.reads(), self.picture.reads()].concat()
    }
}
