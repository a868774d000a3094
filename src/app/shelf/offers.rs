//! The cards that start a game: today's two puzzles, and pictures.

use slidesaw_picture::{Crop, Picture, Scene};
use slidesaw_rules::sliding::Size;
use slint::SharedString;

use crate::app::calendar::Done;
use crate::app::command::{Command, DialogKind, OpenSource, Suggestion};
use crate::app::context::Context;
use crate::app::cut_preview::{DrawPreview, Parts};
use crate::app::previews::{DrawThumbnail, Thumbnails};
use crate::app::records_cache::RecordsCache;
use crate::app::surprise;
use crate::app::ui::{self, Emblem, Phrase};
use crate::commons::Collection;
use crate::dates;
use crate::game::Kind;
use crate::play::{Intent, Setup, daily_cut};
use crate::store::Shelved;

#[derive(Clone, PartialEq)]
pub(super) enum Offer {
    /// With today's date.
    Daily(Kind, u32),
    OwnPicture,
    Surprise(Picture),
    Scene(Scene),
    Collection(Collection),
}

#[derive(Default)]
pub(super) struct Offers {
    /// The daily ones come first.
    pub all: Vec<Offer>,
    /// For each kind, and the edition of the records that it is from.
    done: [Done; 2],
    edition: u64,
    thumbnails: Thumbnails<(Offer, [u32; 2])>,
}

impl Offers {
    /// Has another surprise, and the date as it is now.
    pub(super) fn renew(&mut self, context: &Context) {
        let today = dates::day_of(context.now.calendar);
        self.all = Kind::ALL.map(|kind| Offer::Daily(kind, today)).into();
        self.all.extend([Offer::OwnPicture, Offer::Surprise(surprise::picture())]);
        self.all.extend(Scene::ALL.map(Offer::Scene));
        self.all.extend(Collection::ALL.map(Offer::Collection));
    }

    /// Each that is in sight comes with the size of its thumbnail.
    pub(super) fn update(
        &mut self,
        mut in_sight: Vec<(Offer, [u32; 2])>,
        cache: &RecordsCache,
        context: &Context,
    ) {
        if std::mem::replace(&mut self.edition, cache.edition()) != cache.edition() {
            self.done = Kind::ALL.map(|kind| Done::of(kind, cache));
        }
        // Midnight may have passed.
        for offer in &mut self.all {
            if let Offer::Daily(_, date) = offer {
                *date = dates::day_of(context.now.calendar);
            }
        }
        in_sight.retain(|(offer, _)| offer.picture().is_some());
        let workers = &context.workers;
        self.thumbnails.update(in_sight, |&(ref offer, [width, height])| {
            let picture = workers.store.picture(offer.picture().unwrap_or_default());
            let parts = match *offer {
                Offer::Daily(Kind::Sliding, _) => Parts::Tiles(Size::FIFTEEN),
                Offer::Daily(Kind::Jigsaw, date) => Parts::Pieces(daily_cut(date)),
                _ => return workers.browsing.ask(DrawThumbnail { picture, width, height }),
            };
            workers.browsing.ask(DrawPreview {
                whole: picture,
                crop: Crop::WHOLE,
                parts,
                width,
                height,
            })
        });
    }

    /// A card without its id and its place.
    pub(super) fn describe(
        &self,
        offer: &Offer,
        size: [u32; 2],
        context: &Context,
    ) -> ui::ShelfCard {
        let words = &context.words;
        let thumbnail = self.thumbnails.get(&(offer.clone(), size));
        let card = |name: SharedString| ui::ShelfCard {
            name,
            thumbnail,
            sort: ui::CardSort::Picture,
            readable: true,
            ..Default::default()
        };
        match *offer {
            Offer::Daily(kind, today) => {
                let (done, today) =
                    (&self.done[kind as usize], dates::date_of(today).unwrap_or_default());
                ui::ShelfCard {
                    what: words.say(if done.has(today) {
                        Phrase::DoneToday
                    } else {
                        Phrase::SameForAll
                    }),
                    streak: done.streak(today) as i32,
                    sort: ui::CardSort::Daily,
                    ..card(words.say(if kind == Kind::Sliding {
                        Phrase::DailyPuzzle
                    } else {
                        Phrase::DailyJigsaw
                    }))
                }
            }
            Offer::OwnPicture => {
                ui::ShelfCard { emblem: Emblem::Open, ..card(words.say(Phrase::OwnPicture)) }
            }
            Offer::Surprise(_) => card(words.say(Phrase::SurpriseMe)),
            Offer::Scene(scene) => ui::ShelfCard {
                sort: ui::CardSort::Scene,
                ..card(words.name_of(&Picture::built_in(scene)))
            },
            Offer::Collection(collection) => {
                let (name, emblem) = collection.name_and_emblem();
                ui::ShelfCard { emblem, what: words.say(Phrase::Commons), ..card(words.say(name)) }
            }
        }
    }
}

impl Offer {
    fn picture(&self) -> Option<Picture> {
        match self {
            &Self::Daily(_, date) => Some(Picture::built_in(Scene::Daily(date))),
            Self::Surprise(picture) => Some(picture.clone()),
            &Self::Scene(scene) => Some(Picture::built_in(scene)),
            Self::OwnPicture | Self::Collection(_) => None,
        }
    }

    /// What a click does. A daily puzzle that is among the `games` goes on.
    pub(super) fn accept<'a>(
        &self,
        mut games: impl Iterator<Item = &'a Shelved>,
        context: &mut Context,
    ) {
        let sheet = |suggestion| Command::Open(DialogKind::NewPuzzle(suggestion));
        context.request(match *self {
            Self::Daily(kind, date) => {
                let is_it = |game: &&Shelved| {
                    game.card.as_ref().is_ok_and(|card| {
                        !card.summary.finished
                            && card.summary.category.kind() == kind
                            && card.summary.daily == Some(date)
                    })
                };
                games.find(is_it).map_or(Command::Follow(Setup::Daily(kind, date)), |game| {
                    Command::TakeFromShelf { id: game.id, kind, intent: Intent::Continue }
                })
            }
            Self::OwnPicture => sheet(None),
            Self::Surprise(_) | Self::Scene(_) => sheet(self.picture().map(Suggestion::Picture)),
            Self::Collection(collection) => sheet(Some(Suggestion::Collection(collection))),
        });
        if *self == Self::OwnPicture {
            context.request(Command::Fetch(OpenSource::FileDialog));
        }
    }
}
