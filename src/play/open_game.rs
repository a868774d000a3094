//! A game that a window holds: its picture, its searches, and its saving.

use super::{Win, Workers};
use crate::game::{Event, Game, Help, Storable, Timestamp};
use crate::jobs::Job;
use crate::picture::{Crop, Picture};
use crate::store::{GameId, Hold, Moment, SavedGame, TableView, Trouble};

/// What happened in a game that the player should hear of.
#[derive(Debug)]
pub(crate) enum GameEvent {
    Helped(Help),
    Unsolvable,
    Won,
    /// The game is shown with a built-in picture, and keeps its own for when that is back.
    PictureLost(Trouble),
}

pub(crate) struct OpenGame<R: Storable> {
    pub game: Game<R>,
    pub table: TableView,
    hold: Hold,
    picture: Picture,
    last_played: Timestamp,
    has_changed: bool,
    /// `None` until the game is first saved.
    saved_moment: Option<Moment>,
    is_picture_lost: bool,
    loading: Job<Result<(), Trouble>>,
    search: Job<Option<R::Script>>,
    win: Option<Win>,
}

impl<R: Storable> OpenGame<R> {
    /// A game that the player asked for.
    pub(super) fn new(game: Game<R>, picture: Picture, workers: &Workers) -> Self {
        Self { has_changed: true, ..Self::stand_in(game, picture, workers) }
    }

    /// A game that fills an empty window. It is not saved until it is played, so it never takes
    /// the place of one that is only out of reach for now.
    pub(super) fn stand_in(game: Game<R>, picture: Picture, workers: &Workers) -> Self {
        Self::with_hold(workers.store.hold_new(), game, picture, workers)
    }

    /// `None` if the game is of another kind.
    pub(super) fn resumed(hold: Hold, saved: SavedGame, workers: &Workers) -> Option<Self> {
        let SavedGame { position, picture, moment } = saved;
        let game = Game::resume(R::from_any(position)?);
        Some(Self {
            table: moment.table,
            last_played: moment.last_played,
            saved_moment: Some(moment),
            ..Self::with_hold(hold, game, picture, workers)
        })
    }

    fn with_hold(hold: Hold, game: Game<R>, picture: Picture, workers: &Workers) -> Self {
        let mut open = Self {
            game,
            table: TableView::default(),
            hold,
            picture,
            last_played: Timestamp::now(),
            has_changed: false,
            saved_moment: None,
            is_picture_lost: false,
            loading: Job::default(),
            search: Job::default(),
            win: None,
        };
        open.load_picture(workers);
        open
    }

    pub(crate) fn id(&self) -> GameId {
        self.hold.id()
    }

    /// The game's own picture, even if that is lost.
    pub(crate) fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The picture to draw, once its pixels are there.
    pub(crate) fn drawable_picture(&self) -> Option<Picture> {
        let has_pixels = self.picture.as_photo().is_none_or(|photo| photo.pixels().is_some());
        (has_pixels || self.is_picture_lost).then(|| self.usable_picture())
    }

    /// The picture that a new game can take over.
    pub(crate) fn usable_picture(&self) -> Picture {
        if self.is_picture_lost { Picture::default() } else { self.picture.clone() }
    }

    pub(crate) fn win(&self) -> Option<&Win> {
        self.win.as_ref()
    }

    pub(super) fn last_played(&self) -> Timestamp {
        self.last_played
    }

    /// Whether the shelf lists it as unfinished.
    pub(super) fn is_under_way(&self) -> bool {
        let summary = self.game.summary();
        summary.touched && !summary.finished
    }

    pub(super) fn set_crop(&mut self, crop: Crop) {
        self.picture.crop = crop;
        self.has_changed = true;
    }

    /// Reads the photo's pixels if they are not there, also after a failure.
    pub(super) fn load_picture(&mut self, workers: &Workers) {
        if let Some(photo) = self.picture.as_photo().filter(|photo| photo.pixels().is_none())
            && !self.loading.is_pending()
        {
            self.loading = workers.store.load_photo(photo.clone(), &workers.drawing);
        }
    }

    /// Takes what the workers have found, and acts on what the game has to tell.
    pub(super) fn update(&mut self, workers: &Workers) -> Vec<GameEvent> {
        let mut events = self.take_events(workers);
        if !self.game.is_searching() {
            self.search.stop();
        }
        if let Some(answer) = self.search.take() {
            self.game.take_answer(answer);
            events.extend(self.take_events(workers));
        }
        if let Some(loaded) = self.loading.take() {
            let was_lost = std::mem::replace(&mut self.is_picture_lost, loaded.is_err());
            events.extend(loaded.err().filter(|_| !was_lost).map(GameEvent::PictureLost));
        }
        self.win.take_if(|_| !self.game.is_won());
        if let Some(win) = &mut self.win {
            win.update();
        }
        events
    }

    fn take_events(&mut self, workers: &Workers) -> Vec<GameEvent> {
        let mut events = Vec::new();
        for event in self.game.take_events() {
            match event {
                Event::Changed => {
                    self.has_changed = true;
                    self.last_played = Timestamp::now();
                }
                Event::Search(search) => {
                    self.search = workers.solving.run(|solver, cancel| search(solver, cancel))
                }
                Event::Helped(help) => {
                    workers.store.spend(self.game.state().start_id());
                    events.push(GameEvent::Helped(help));
                }
                Event::Unsolvable => events.push(GameEvent::Unsolvable),
                Event::Won { record, by_computer } => {
                    self.win =
                        Some(Win::new(record, by_computer, self.game.state().metric(), workers));
                    events.push(GameEvent::Won);
                }
            }
        }
        events
    }

    /// Whether more than a running clock waits to be saved.
    pub(super) fn is_unsaved(&self) -> bool {
        self.has_changed || (!self.game.is_clock_running() && self.has_moment_changed())
    }

    /// Hands the store what has changed, and no more.
    pub(super) fn save(&mut self) {
        let moment = self.moment();
        if std::mem::take(&mut self.has_changed) {
            let position = R::to_any(self.game.saved().clone());
            self.hold.save(SavedGame { position, picture: self.picture.clone(), moment });
        } else if self.has_moment_changed() {
            self.hold.save_moment(moment);
        } else {
            return;
        }
        self.saved_moment = Some(moment);
    }

    fn has_moment_changed(&self) -> bool {
        self.saved_moment.is_some_and(|saved| saved != self.moment())
    }

    fn moment(&self) -> Moment {
        Moment {
            milliseconds: self.game.summary().milliseconds,
            last_played: self.last_played,
            table: self.table,
        }
    }
}
