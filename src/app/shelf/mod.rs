//! The shelf, which is the home: the game to continue, what there is to start, and every other game
//! that has been played.

mod cards;
mod offers;
mod sections;

use cards::{THUMBNAIL_HEIGHT, ThumbnailKey};
use offers::{Offer, Offers};
use sections::Section;
use slint::{ComponentHandle, SharedString};

use super::command::{Command, DialogKind};
use super::connecting::forward;
use super::context::Context;
use super::grid::{CardGrid, Measures};
use super::models::Rows;
use super::names;
use super::previews::Thumbnails;
use super::records_cache::RecordsCache;
use super::ui::{self, CardAction, Phrase, Step};
use crate::game::{Kind, Status};
use crate::jobs::Job;
use crate::platform::StorageTrouble;
use crate::play::Intent;
use crate::store::{GameId, Refusal, Shelved, Unusable, UnusableFile};

/// Two cards fit the narrowest window side by side.
const MEASURES: Measures =
    Measures { card_width: 220.0, card_height: 224.0, heading_height: 40.0, gap: 12.0 };

/// Two of the pictures to start from are as wide as a game, and their names take so much of them.
const SMALL_CARD: (f32, f32) = (104.0, 108.0);
const SMALL_NAME: f32 = 34.0;

pub(super) enum Input {
    Viewed(ui::Viewport),
    Step(Step),
    Act(CardAction, SharedString),
}

pub(super) struct ShelfView {
    /// In the order shown. `None` until they have been listed.
    games: Option<Vec<(Section, Shelved)>>,
    listing: Job<Vec<Shelved>>,
    /// The game to put the cursor on when the list comes.
    wanted: Option<GameId>,
    /// The last is the next that Undo restores.
    deleted: Vec<GameId>,
    changes: Vec<Change>,
    offers: Offers,
    counts: SharedString,
    grid: CardGrid,
    thumbnails: Thumbnails<ThumbnailKey>,
    rows: Rows<ui::ShelfCard>,
}

enum Card<'a> {
    Game(&'a Shelved),
    Offer(&'a Offer),
}

/// A deletion or a restoration that the store has yet to confirm.
struct Change {
    id: GameId,
    is_deletion: bool,
    job: Job<Result<(), Refusal>>,
}

impl ShelfView {
    pub(super) fn new() -> Self {
        Self {
            games: None,
            listing: Job::default(),
            wanted: None,
            deleted: Vec::new(),
            changes: Vec::new(),
            offers: Offers::default(),
            counts: SharedString::new(),
            grid: CardGrid::new(MEASURES),
            thumbnails: Thumbnails::default(),
            rows: Rows::default(),
        }
    }

    pub(super) fn connect(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
        forward!(window.global::<ui::Shelf>(), send, {
            on_viewed(viewport) => Input::Viewed(viewport);
            on_step(step) => Input::Step(step);
            on_act(action, id) => Input::Act(action, id);
        });
    }

    /// Lists the games again.
    pub(super) fn refresh(&mut self, context: &Context) {
        self.wanted = self.wanted.or(self.chosen().map(|game| game.id));
        if self.games.is_none() {
            self.offers.renew(context);
        }
        self.listing = context.workers.store.shelf();
    }

    pub(super) fn leave(&mut self) {
        self.games = None;
        self.wanted = None;
        self.listing.stop();
        self.grid = CardGrid::new(MEASURES);
        self.thumbnails.rest();
    }

    pub(super) fn handle(&mut self, input: Input, context: &mut Context) {
        match input {
            Input::Viewed(viewport) => self.grid.viewport = viewport,
            Input::Step(step) => self.grid.step(step),
            Input::Act(action, id) => {
                let of_game = || self.index_of(id.parse().ok()?);
                if let Some(index) =
                    id.strip_prefix('#').map_or_else(of_game, |index| index.parse().ok())
                {
                    self.grid.cursor = index;
                    self.act(action, context);
                }
            }
        }
    }

    /// Takes back the last deletion.
    pub(super) fn undo(&mut self, context: &Context) {
        if let Some(&id) = self.deleted.last() {
            self.restore(id, context);
        }
    }

    /// No slot of this window may have the game.
    pub(super) fn delete(&mut self, id: GameId, context: &mut Context) {
        let Some((_, game)) = self
            .games
            .iter_mut()
            .flat_map(|games| games.extract_if(.., |(_, it)| it.id == id))
            .last()
        else {
            return;
        };
        let name = cards::name(&game, &context.words);
        self.arrange(context);
        self.listing.stop();
        self.deleted.push(id);
        self.changes.push(Change { id, is_deletion: true, job: context.workers.store.delete(id) });
        let text = context.words.fill(Phrase::Deleted, &[&names::shortened(&name)]);
        context.offer_undo(text, Command::Restore(id));
    }

    pub(super) fn restore(&mut self, id: GameId, context: &Context) {
        self.deleted.retain(|&deleted| deleted != id);
        self.wanted = Some(id);
        let job = context.workers.store.restore(id);
        self.changes.push(Change { id, is_deletion: false, job });
    }

    /// In a full browser the player deletes to make room, so Undo lasts only while it is on show.
    pub(super) fn make_room(&mut self, context: &Context) {
        if !self.deleted.is_empty()
            && context.feedback.due().is_none()
            && context.machine.storage_trouble() == Some(StorageTrouble::Full)
        {
            self.deleted.clear();
            context.workers.store.purge_deleted();
        }
    }

    pub(super) fn status(&self) -> Status {
        Status { can_undo: !self.deleted.is_empty(), ..Status::default() }
    }

    pub(super) fn update(&mut self, cache: &RecordsCache, context: &mut Context) {
        self.take_changes(context);
        if let Some(games) = self.listing.take() {
            self.games = Some(sections::sorted(games));
            self.arrange(context);
            self.grid.cursor =
                self.wanted.take().and_then(|id| self.index_of(id)).unwrap_or(self.grid.cursor);
        }
        let (mut games, mut offers) = (Vec::new(), Vec::new());
        for index in self.grid.in_sight() {
            match self.card(index) {
                Some(Card::Game(game)) => {
                    games.extend(ThumbnailKey::of(game, MEASURES.card_width, context))
                }
                Some(Card::Offer(offer)) => {
                    offers.push((offer.clone(), thumbnail_size(offer, context)))
                }
                None => {}
            }
        }
        self.thumbnails.update(games, |key| key.draw(&context.workers));
        self.offers.update(offers, cache, context);
    }

    pub(super) fn present(&self, context: &Context, window: &ui::MainWindow) {
        let view = window.global::<ui::Shelf>();
        view.set_cards(
            self.rows.show(self.grid.in_sight().filter_map(|index| self.describe(index, context))),
        );
        view.set_chosen(self.describe(self.grid.cursor, context).unwrap_or_default());
        view.set_arrangement(self.grid.present());
        view.set_thumbnail_height(THUMBNAIL_HEIGHT);
        view.set_small_name_height(SMALL_NAME);
        view.set_counts(self.counts.clone());
    }

    fn describe(&self, index: usize, context: &Context) -> Option<ui::ShelfCard> {
        let card = match self.card(index)? {
            Card::Game(game) => {
                let key = ThumbnailKey::of(game, MEASURES.card_width, context);
                ui::ShelfCard {
                    thumbnail: key.map(|key| self.thumbnails.get(&key)).unwrap_or_default(),
                    sort: if index < self.first_games() {
                        ui::CardSort::Latest
                    } else {
                        ui::CardSort::Game
                    },
                    ..cards::describe(game, context)
                }
            }
            Card::Offer(offer) => ui::ShelfCard {
                id: slint::format!("#{index}"),
                ..self.offers.describe(offer, thumbnail_size(offer, context), context)
            },
        };
        Some(ui::ShelfCard {
            chosen: index == self.grid.cursor,
            place: self.grid.place(index),
            ..card
        })
    }

    /// Acts on the chosen card.
    pub(super) fn act(&self, action: CardAction, context: &mut Context) {
        let &Shelved { id, ref card } = match (self.card(self.grid.cursor), action) {
            (Some(Card::Game(game)), _) => game,
            (Some(Card::Offer(offer)), CardAction::Open) => {
                return offer.accept(self.games.iter().flatten().map(|(_, game)| game), context);
            }
            (Some(Card::Offer(&Offer::Daily(kind, _))), CardAction::Calendar) => {
                return context.request(Command::Open(DialogKind::Calendar(kind)));
            }
            (Some(Card::Offer(_)) | None, _) => return,
        };
        let intent = match action {
            CardAction::Delete => return context.request(Command::Delete(id)),
            CardAction::Calendar => return,
            CardAction::Open => Intent::Continue,
            CardAction::Replay => Intent::Replay,
            CardAction::PlayAgain => Intent::PlayAgain,
        };
        match card {
            Ok(card) if intent == Intent::Replay && !card.summary.finished => {}
            Ok(card) => context.request(Command::TakeFromShelf {
                id,
                kind: card.summary.category.kind(),
                intent,
            }),
            Err(why) => {
                explain_refusal(id, Refusal::Unusable(*why), Phrase::CannotOpenGame, context)
            }
        }
    }

    fn take_changes(&mut self, context: &mut Context) {
        if self.changes.is_empty() {
            return;
        }
        for Change { id, is_deletion, job } in &mut self.changes {
            let Some(Err(refusal)) = job.take() else { continue };
            self.deleted.retain(|deleted| deleted != id);
            if !*is_deletion && refusal != Refusal::Unusable(Unusable::Absent) {
                self.deleted.push(*id);
            }
            context.feedback.end_remark();
            explain_refusal(*id, refusal, Phrase::CannotChangeShelf, context);
        }
        self.changes.retain(|change| change.job.is_pending());
        if self.changes.is_empty() {
            self.refresh(context);
        }
    }

    fn arrange(&mut self, context: &Context) {
        let count =
            |section| self.games.iter().flatten().filter(|&&(own, _)| own == section).count();
        let first = self.first_games();
        let own = [
            (Phrase::ForToday, first + Kind::ALL.len()),
            (Phrase::StartWithPicture, self.offers.all.len() - Kind::ALL.len()),
        ];
        let rest = Section::ALL.map(|it| {
            (it.heading(), count(it) - if it == Section::Unfinished { first } else { 0 })
        });
        let sections =
            own.into_iter().chain(rest).map(|(heading, count)| (context.words.say(heading), count));
        let finished = count(Section::Finished) + count(Section::Earlier);
        self.counts = context.words.list([
            context.words.counted(Phrase::UnfinishedCount, count(Section::Unfinished), &[]),
            context.words.counted(Phrase::FinishedCount, finished, &[]),
        ]);
        self.grid.set_sections(sections);
        self.grid.resize_cards(1, SMALL_CARD);
    }

    /// How many games stand before the offers: the latest two that are unfinished.
    fn first_games(&self) -> usize {
        self.games
            .iter()
            .flatten()
            .take(2)
            .filter(|(section, _)| *section == Section::Unfinished)
            .count()
    }

    fn card(&self, index: usize) -> Option<Card<'_>> {
        let games = self.games.as_ref()?;
        let offer = index.checked_sub(self.first_games());
        match offer.map(|offer| self.offers.all.get(offer)) {
            Some(Some(offer)) => Some(Card::Offer(offer)),
            Some(None) => Some(Card::Game(&games.get(index - self.offers.all.len())?.1)),
            None => Some(Card::Game(&games[index].1)),
        }
    }

    fn chosen(&self) -> Option<&Shelved> {
        if let Card::Game(game) = self.card(self.grid.cursor)? { Some(game) } else { None }
    }

    fn index_of(&self, id: GameId) -> Option<usize> {
        let place = self.games.as_ref()?.iter().position(|(_, game)| game.id == id)?;
        Some(if place < self.first_games() { place } else { place + self.offers.all.len() })
    }
}

fn thumbnail_size(offer: &Offer, context: &Context) -> [u32; 2] {
    let size = match offer {
        Offer::Daily(..) => [MEASURES.card_width - cards::PADDING, THUMBNAIL_HEIGHT],
        _ => {
            [SMALL_CARD.0 - cards::PADDING / 2.0, SMALL_CARD.1 - SMALL_NAME - cards::PADDING / 4.0]
        }
    };
    size.map(|side| context.screen.pixels(side))
}

/// Says why something could not be done with a game.
pub(super) fn explain_refusal(
    id: GameId,
    refusal: Refusal,
    heading: Phrase,
    context: &mut Context,
) {
    match refusal {
        Refusal::InAnotherWindow => context.remark(Phrase::InAnotherWindow),
        Refusal::Unusable(Unusable::Absent) => context.remark(Phrase::GameGone),
        Refusal::Unusable(why) => {
            let trouble = UnusableFile { path: context.workers.store.file_of(id), why };
            context
                .feedback
                .tell(context.words.say(heading), context.words.explain_unusable(&trouble));
        }
    }
}
