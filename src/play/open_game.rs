//! A game that a window holds: its picture, its searches, and its saving.

use slidesaw_picture::{Crop, Picture};

use super::par::ParSearches;
use super::playable::Playable;
use super::{Win, Workers};
use crate::game::{Event, Game, Help, Race};
use crate::jobs::Job;
use crate::store::{ClockAndView, GameId, GameLock, SavedGame, UnusableFile};
use crate::time::Timestamp;

/// What happened in a game that the player should hear of.
#[derive(Debug)]
pub(crate) enum GameEvent {
    Advised,
    Helped(Help),
    Unsolvable,
    Won,
    GivenUp,
    /// A record has got its par.
    ParFound,
    /// The game is shown with a built-in picture, and keeps its own for when that is back.
    PictureLost(UnusableFile),
}

pub(crate) struct OpenGame<R: Playable> {
    pub game: Game<R>,
    pub view: R::View,
    lock: GameLock,
    picture: Picture,
    /// `None` until the game is first told the time.
    last_played: Option<Timestamp>,
    has_changed: bool,
    is_practice: bool,
    /// `None` until the game is first saved.
    saved_clock_and_view: Option<ClockAndView>,
    is_picture_lost: bool,
    loading: Job<Result<(), UnusableFile>>,
    search: Job<Option<R::Solution>>,
    win: Option<Win>,
}

impl<R: Playable> OpenGame<R> {
    /// A game that the player asked for.
    pub(super) fn new(game: Game<R>, picture: Picture, workers: &Workers) -> Self {
        Self { has_changed: true, ..Self::stand_in(game, picture, workers) }
    }

    /// A game that fills an empty window. It is not saved until it is played, so it never takes
    /// the place of one that is only out of reach for now.
    pub(super) fn stand_in(game: Game<R>, picture: Picture, workers: &Workers) -> Self {
        Self::with_lock(workers.store.lock_new(), game, picture, workers)
    }

    /// A game that is never saved.
    pub(super) fn practice(game: Game<R>, picture: Picture, workers: &Workers) -> Self {
        Self { is_practice: true, ..Self::stand_in(game, picture, workers) }
    }

    /// `None` if the game is of another kind.
    pub(super) fn resumed(lock: GameLock, saved: SavedGame, workers: &Workers) -> Option<Self> {
        let SavedGame { snapshot, picture, clock_and_view } = saved;
        let game = Game::resume(R::from_any(snapshot)?);
        Some(Self {
            view: clock_and_view.table.into(),
            last_played: Some(clock_and_view.last_played),
            saved_clock_and_view: Some(clock_and_view),
            ..Self::with_lock(lock, game, picture, workers)
        })
    }

    fn with_lock(lock: GameLock, game: Game<R>, picture: Picture, workers: &Workers) -> Self {
        let mut open = Self {
            game,
            view: R::View::default(),
            lock,
            picture,
            last_played: None,
            has_changed: false,
            is_practice: false,
            saved_clock_and_view: None,
            is_picture_lost: false,
            loading: Job::default(),
            search: Job::default(),
            win: None,
        };
        open.load_picture(workers);
        open
    }

    pub(crate) fn id(&self) -> GameId {
        self.lock.id()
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
        self.last_played.unwrap_or(self.game.now().calendar)
    }

    /// Whether the shelf lists it as unfinished.
    pub(super) fn is_under_way(&self) -> bool {
        let summary = self.game.summary();
        summary.touched && !summary.finished
    }

    pub(super) fn set_crop(&mut self, crop: Crop) {
        self.picture.crop = crop;
        self.has_changed = !self.is_practice;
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
    pub(super) fn update(&mut self, pars: &mut ParSearches, workers: &Workers) -> Vec<GameEvent> {
        self.last_played.get_or_insert(self.game.now().calendar);
        let mut events = self.take_events(pars, workers);
        if !self.game.is_searching() {
            self.search.stop();
        }
        if let Some(answer) = self.search.take_outcome() {
            self.game.take_answer(answer.ok().flatten());
            events.extend(self.take_events(pars, workers));
        }
        if let Some(loaded) = self.loading.take_outcome() {
            let was_lost = std::mem::replace(&mut self.is_picture_lost, loaded != Ok(Ok(())));
            events.extend(
                loaded.ok().and_then(Result::err).filter(|_| !was_lost).map(GameEvent::PictureLost),
            );
        }
        self.win.take_if(|_| !self.game.is_won());
        for (record, par) in pars.update(workers) {
            events.push(GameEvent::ParFound);
            if let Some(win) = &mut self.win {
                win.offer_par(record, par);
            }
        }
        if let Some(win) = &mut self.win {
            win.update();
        }
        events
    }

    fn take_events(&mut self, pars: &mut ParSearches, workers: &Workers) -> Vec<GameEvent> {
        let mut events = Vec::new();
        for event in self.game.take_events() {
            match event {
                Event::Changed => {
                    self.has_changed = !self.is_practice;
                    self.last_played = Some(self.game.now().calendar);
                }
                Event::Search(search) => self.search = workers.solving.ask(search),
                Event::Advised => events.push(GameEvent::Advised),
                Event::Helped(help) => events.push(GameEvent::Helped(help)),
                Event::Disqualified(start) => workers.store.disqualify(start),
                Event::Unsolvable => events.push(GameEvent::Unsolvable),
                Event::Begun(record) => workers.store.begin_race(record),
                Event::GivenUp(record) => {
                    drop(workers.store.add_record(record, Default::default()));
                    events.push(GameEvent::GivenUp);
                }
                Event::Won { record, by_computer } => {
                    let win = self.win.insert(Win::new(record, by_computer));
                    if !self.game.state().race().is_some_and(Race::is_given_up) {
                        self.game.state().review(win, pars, workers);
                        win.file(workers);
                    }
                    events.push(GameEvent::Won);
                }
            }
        }
        events
    }

    /// Whether more than a running clock waits to be saved.
    pub(super) fn is_unsaved(&self) -> bool {
        self.has_changed || (!self.game.is_clock_running() && self.has_clock_or_view_changed())
    }

    /// Hands the store what has changed, and no more.
    pub(super) fn save(&mut self) {
        let clock_and_view = self.clock_and_view();
        if std::mem::take(&mut self.has_changed) {
            let snapshot = R::to_any(self.game.saved().clone());
            self.lock.save(SavedGame { snapshot, picture: self.picture.clone(), clock_and_view });
        } else if self.has_clock_or_view_changed() {
            self.lock.save_clock_and_view(clock_and_view);
        } else {
            return;
        }
        self.saved_clock_and_view = Some(clock_and_view);
    }

    fn has_clock_or_view_changed(&self) -> bool {
        self.saved_clock_and_view.is_some_and(|saved| saved != self.clock_and_view())
    }

    fn clock_and_view(&self) -> ClockAndView {
        ClockAndView {
            milliseconds: self.game.summary().milliseconds,
            last_played: self.last_played(),
            table: self.view.into(),
        }
    }
}
