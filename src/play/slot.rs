//! The place in a window for one game of a kind, and the way from one game to the next.

use slidesaw_picture::Picture;
use slidesaw_rules::jigsaw::Cut;

use super::open_game::GameEvent;
use super::par::ParSearches;
use super::playable::Playable;
use super::{OpenGame, Win, Workers};
use crate::game::jigsaw::Player;
use crate::game::{AnyGame, Game, Gift, Kind, Sight, Status, Tick};
use crate::jobs::Job;
use crate::store::{GameId, Opened, Refusal, Shelved, Store, Unusable};

/// Why a game is taken from the shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    Continue,
    Replay,
    PlayAgain,
}

/// What a slot has to tell.
#[derive(Debug)]
pub(crate) enum SlotEvent {
    Game(GameEvent),
    /// A game from the shelf is now open.
    Arrived,
    /// An unfinished game has made way for another.
    Left(GameId),
    Refused {
        id: GameId,
        refusal: Refusal,
    },
    NothingToResume,
    NoPreviousGame,
}

enum Awaited {
    /// The last game is not read, or held, before it is wanted.
    NotAskedFor,
    LastGame(Job<Option<Opened>>),
    Nothing,
    FromShelf(GameId, Job<Opened>, Intent),
    /// The shelf, to find the previous game on.
    Shelf(Job<Vec<Shelved>>),
    /// With the games to try if this one is refused.
    PreviousGame(Job<Opened>, Vec<GameId>),
}

pub(crate) struct GameSlot<R: Playable> {
    pub open: OpenGame<R>,
    workers: Workers,
    awaited: Awaited,
    /// The unfinished game that was left for this one.
    left: Option<GameId>,
    /// The player's game, while a lesson or a race stands in its place.
    aside: Option<OpenGame<R>>,
    pars: ParSearches,
    events: Vec<SlotEvent>,
}

/// A slot, whatever its kind of game.
pub(crate) trait AnySlot {
    /// Sends for the last game if that has not been done, and tries a lost picture again.
    fn wake(&mut self);
    /// Whether the slot's first game has been settled. Until then it has one that is not to be shown.
    fn is_ready(&self) -> bool;
    /// Whether a lesson or a race stands in the place of the player's game.
    fn is_practising(&self) -> bool;
    fn game(&mut self) -> &mut dyn AnyGame;
    /// Starts another puzzle of the same size.
    fn deal_anew(&mut self);
    fn restart(&mut self);
    fn go_to_previous_game(&mut self);
    fn take_from_shelf(&mut self, id: GameId, intent: Intent);
    /// Lets go of a game that is being deleted, if it is the one here.
    fn give_up(&mut self, id: GameId);

    fn update(&mut self, tick: Tick, sight: Sight) -> Vec<SlotEvent>;
    fn save(&mut self);
    fn is_unsaved(&self) -> bool;
    fn status(&self) -> Status;
    fn id(&self) -> GameId;
    /// See [`OpenGame::picture`].
    fn picture(&self) -> &Picture;
    /// See [`OpenGame::usable_picture`].
    fn usable_picture(&self) -> Picture;
    fn win(&self) -> Option<&Win>;
    fn gift(&self) -> Option<&Gift>;
    /// See [`Playable::players`].
    fn players(&self) -> &[Player];
}

impl<R: Playable> GameSlot<R> {
    pub(super) fn new(stand_in: R, workers: &Workers) -> Self {
        Self {
            open: OpenGame::stand_in(Game::new(stand_in), Picture::default(), workers),
            workers: workers.clone(),
            awaited: Awaited::NotAskedFor,
            left: None,
            aside: None,
            pars: ParSearches::default(),
            events: Vec::new(),
        }
    }

    pub(super) fn start(&mut self, game: Game<R>, picture: Picture) {
        self.replace(OpenGame::new(game, picture, &self.workers));
    }

    /// Shows a game that is never saved, until [`Self::end_practice`] or until another is started.
    pub(crate) fn practise(&mut self, game: Game<R>) {
        self.open.game.leave();
        self.save();
        let practice = OpenGame::practice(game, self.usable_picture(), &self.workers);
        let before = self.put(practice);
        self.aside.get_or_insert(before);
        self.awaited = Awaited::Nothing;
    }

    pub(crate) fn end_practice(&mut self) {
        if let Some(own) = self.aside.take() {
            self.open.game.leave();
            self.update_open_game();
            self.put(own);
        }
    }

    /// The game that this one has replaced, if that was unfinished.
    pub(crate) fn left(&self) -> Option<GameId> {
        self.left
    }

    /// Takes the place of a game that has never been played.
    pub(super) fn stand_in(&mut self, state: R, picture: Picture) {
        self.put(OpenGame::stand_in(Game::new(state), picture, &self.workers));
    }

    /// Returns the game that was open.
    fn put(&mut self, mut next: OpenGame<R>) -> OpenGame<R> {
        next.game.set_time(self.open.game.now());
        std::mem::replace(&mut self.open, next)
    }

    fn replace(&mut self, next: OpenGame<R>) {
        self.end_practice();
        self.open.game.leave();
        // What the last game still has to tell the player is out of date.
        let events = self.open.update(&mut self.pars, &self.workers).into_iter();
        self.events
            .extend(events.filter(|it| matches!(it, GameEvent::ParFound)).map(SlotEvent::Game));
        if self.open.game.summary().touched {
            self.open.save();
        }
        self.left = self.open.is_under_way().then(|| self.open.id());
        self.events.extend(self.left.map(SlotEvent::Left));
        self.left.take_if(|left| *left == next.id());
        self.put(next);
        self.awaited = Awaited::Nothing;
    }

    fn update_open_game(&mut self) {
        let events = self.open.update(&mut self.pars, &self.workers);
        self.events.extend(events.into_iter().map(SlotEvent::Game));
    }

    /// Says whether the game is now open.
    fn receive(&mut self, opened: Opened) -> bool {
        self.awaited = Awaited::Nothing;
        let next = opened.and_then(|(lock, saved)| {
            let id = lock.id();
            OpenGame::resumed(lock, saved, &self.workers)
                .ok_or((id, Refusal::Unusable(Unusable::Absent)))
        });
        match next {
            Ok(next) => {
                self.replace(next);
                true
            }
            Err((id, refusal)) => {
                self.events.push(SlotEvent::Refused { id, refusal });
                false
            }
        }
    }

    fn fulfil(&mut self, intent: Intent) {
        match intent {
            // The shelf shows the player's own position, not what Auto Solve made of it.
            Intent::Continue if self.open.game.is_won() && self.open.is_under_way() => {
                self.open.game.undo()
            }
            Intent::Continue => {}
            Intent::Replay => self.open.game.replay(),
            Intent::PlayAgain => self.restart(),
        }
        self.events.insert(0, SlotEvent::Arrived);
    }

    /// The game that was left last, and then the older ones, so that going back again and again
    /// visits them all.
    fn previous_on(&self, shelf: &[Shelved]) -> Vec<GameId> {
        let mut unfinished: Vec<_> = (shelf.iter())
            .filter_map(|game| Some((game.id, game.card.as_ref().ok()?)))
            .filter(|(id, card)| {
                *id != self.id()
                    && card.summary.category.kind() == R::KIND
                    && !card.summary.finished
            })
            .collect();
        let own = (self.open.last_played(), self.id());
        unfinished.sort_by_key(|&(id, card)| {
            (Some(id) != self.left, (card.clock_and_view.last_played, id) >= own)
        });
        unfinished.into_iter().map(|(id, _)| id).collect()
    }

    /// Calls `open` once a worker has cut the stored game, if it is a jigsaw.
    fn with_cut<T: 'static>(
        &self,
        id: Option<GameId>,
        open: impl FnOnce(&Store, Option<Cut>) -> Job<T> + 'static,
    ) -> Job<T> {
        let store = self.workers.store.clone();
        match R::KIND {
            Kind::Sliding => open(&store, None),
            Kind::Jigsaw => {
                store.cut_again(id, &self.workers.drawing).then(move |cut| open(&store, cut))
            }
        }
    }

    fn send_for(&self, id: GameId) -> Job<Opened> {
        self.with_cut(Some(id), move |store, cut| store.open(id, cut))
    }

    fn open_first_of(&mut self, games: &[GameId]) {
        self.awaited = match games {
            [first, rest @ ..] => Awaited::PreviousGame(self.send_for(*first), rest.into()),
            [] => {
                self.events.push(SlotEvent::NoPreviousGame);
                Awaited::Nothing
            }
        };
    }

    fn take_what_has_come(&mut self) {
        match &mut self.awaited {
            Awaited::NotAskedFor | Awaited::Nothing => {}
            Awaited::LastGame(job) => {
                let Some(opened) = job.take_outcome() else { return };
                self.awaited = Awaited::Nothing;
                // A last game that is gone was deleted by the player.
                let opened = opened.ok().flatten().filter(|opened| {
                    !matches!(opened, Err((_, Refusal::Unusable(Unusable::Absent))))
                });
                if !opened.is_some_and(|opened| self.receive(opened)) {
                    self.events.push(SlotEvent::NothingToResume);
                }
            }
            Awaited::FromShelf(_, job, intent) => {
                let intent = *intent;
                if job.take().is_some_and(|opened| self.receive(opened)) {
                    self.fulfil(intent);
                }
            }
            Awaited::Shelf(job) => {
                let Some(shelf) = job.take() else { return };
                self.open_first_of(&self.previous_on(&shelf));
            }
            Awaited::PreviousGame(job, others) => match job.take() {
                Some(Err(_)) if !others.is_empty() => {
                    let others = std::mem::take(others);
                    self.open_first_of(&others);
                }
                Some(opened) => {
                    self.receive(opened);
                    self.left = None;
                }
                None => {}
            },
        }
    }
}

impl<R: Playable> AnySlot for GameSlot<R> {
    fn wake(&mut self) {
        if matches!(self.awaited, Awaited::NotAskedFor) {
            self.awaited =
                Awaited::LastGame(self.with_cut(None, |store, cut| store.resume(R::KIND, cut)));
        }
        self.open.load_picture(&self.workers);
    }

    fn is_ready(&self) -> bool {
        !matches!(self.awaited, Awaited::NotAskedFor | Awaited::LastGame(_))
    }

    fn is_practising(&self) -> bool {
        self.aside.is_some()
    }

    fn game(&mut self) -> &mut dyn AnyGame {
        &mut self.open.game
    }

    fn deal_anew(&mut self) {
        self.end_practice();
        let next = Game::new(self.open.game.state().dealt_anew(rand::random()));
        self.start(next, self.usable_picture());
    }

    fn restart(&mut self) {
        let game = self.open.game.restarted();
        if self.is_practising() {
            self.practise(game)
        } else {
            self.start(game, self.usable_picture())
        }
    }

    fn go_to_previous_game(&mut self) {
        if self.is_practising() {
            return self.end_practice();
        }
        self.awaited = Awaited::Shelf(self.workers.store.shelf());
    }

    fn take_from_shelf(&mut self, id: GameId, intent: Intent) {
        self.end_practice();
        if id == self.id() {
            self.awaited = Awaited::Nothing;
            self.fulfil(intent);
        } else {
            self.awaited = Awaited::FromShelf(id, self.send_for(id), intent);
        }
    }

    fn give_up(&mut self, id: GameId) {
        self.end_practice();
        self.left.take_if(|left| *left == id);
        if matches!(self.awaited, Awaited::FromShelf(wanted, ..) if wanted == id) {
            self.awaited = Awaited::Nothing;
        }
        if id == self.id() {
            self.open.save();
            self.stand_in(self.open.game.state().dealt_anew(rand::random()), Picture::default());
        }
    }

    fn update(&mut self, tick: Tick, sight: Sight) -> Vec<SlotEvent> {
        self.take_what_has_come();
        self.open.game.set_sight(sight);
        self.open.game.advance(tick);
        self.update_open_game();
        std::mem::take(&mut self.events)
    }

    fn save(&mut self) {
        self.update_open_game();
        self.open.save();
    }

    fn is_unsaved(&self) -> bool {
        self.open.is_unsaved()
    }

    fn status(&self) -> Status {
        self.open.game.status()
    }

    fn id(&self) -> GameId {
        self.open.id()
    }

    fn picture(&self) -> &Picture {
        self.open.picture()
    }

    fn usable_picture(&self) -> Picture {
        self.open.usable_picture()
    }

    fn win(&self) -> Option<&Win> {
        self.open.win()
    }

    fn gift(&self) -> Option<&Gift> {
        self.open.game.gift()
    }

    fn players(&self) -> &[Player] {
        self.open.game.state().players()
    }
}
