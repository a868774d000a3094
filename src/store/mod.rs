//! What is kept between launches: the games, their pictures, the records and the settings.
//!
//! [`Store`] never waits for a disk, but for reading the settings before there is a window. Its
//! threads write what they are given, and try again until that works.

mod current;
mod disk;
mod files;
mod format_1;
mod game_folder;
mod health;
mod journal;
mod keeper;
pub(crate) mod lab_setup;
mod photos;
#[cfg(feature = "fuzzing")]
pub(crate) mod readers;
mod records;
mod saved;
pub(crate) mod settings;
mod settings_file;
mod shelf;

use std::path::PathBuf;

use crate::game::{Kind, Record, RecordId, StartId, Verdict};
use crate::jobs::{Bell, Job, Worker};
use crate::picture::Photo;
use crate::sliding::Metric;
pub(crate) use files::Unusable;
use game_folder::GameFolder;
use health::Health;
pub(crate) use health::{Failure, Trouble, Unwritten};
use journal::Entry;
use keeper::Keeper;
pub(crate) use keeper::Refusal;
pub(crate) use photos::Photos;
use records::Book;
pub(crate) use records::Listing;
pub(crate) use saved::{GameId, Moment, SavedGame, TableView, Zoom};
use settings::Settings;
use settings_file::Changes;
pub(crate) use shelf::Shelved;

/// One window's way to the stored files. Clones share its threads.
#[derive(Clone)]
pub(crate) struct Store {
    data: PathBuf,
    settings_file: PathBuf,
    bell: Bell,
    health: Health,
    keeper: Worker<Keeper>,
    book: Worker<Book>,
    /// Lists the shelf, so that saving never queues behind that.
    lister: Worker,
}

/// A window's claim on a game. No other window can open the game until this is dropped.
pub(crate) struct Hold {
    id: GameId,
    keeper: Worker<Keeper>,
}

/// A game that the window now holds, or why not.
pub(crate) type Opened = Result<(Hold, SavedGame), (GameId, Refusal)>;

impl Store {
    pub(crate) fn new(settings: PathBuf, data: PathBuf, bell: &Bell) -> Self {
        let health = Health::new(bell);
        let settings_file = settings.join("settings.json");
        let keeper = Keeper::new(data.clone(), Changes::new(settings_file.clone()), health.clone());
        Self {
            keeper: Worker::with_chores(bell, keeper, Keeper::write_what_is_due),
            book: Worker::with_chores(bell, Book::new(data.clone(), health.clone()), Book::write),
            lister: Worker::new(bell, ()),
            bell: bell.clone(),
            data,
            settings_file,
            health,
        }
    }

    pub(crate) fn read_settings(&self) -> Settings {
        self.health.read(&self.settings_file).unwrap_or_default()
    }

    /// Saves the settings that differ, and leaves the others as the file has them.
    pub(crate) fn save_settings(&self, before: Settings, after: Settings) {
        self.keeper.send(move |keeper| keeper.settings.add(&before, &after));
    }

    /// The claim on a game that has never been saved.
    pub(crate) fn hold_new(&self) -> Hold {
        Hold { id: GameId::random(), keeper: self.keeper.clone() }
    }

    pub(crate) fn open(&self, id: GameId) -> Job<Opened> {
        let worker = self.keeper.clone();
        self.keeper.run(move |keeper, _| open(keeper, id, worker))
    }

    /// Opens the game of a kind that was last played, if there is one.
    pub(crate) fn resume(&self, kind: Kind) -> Job<Option<Opened>> {
        let worker = self.keeper.clone();
        self.keeper.run(move |keeper, _| keeper.current(kind).map(|id| open(keeper, id, worker)))
    }

    /// Every game that has been played, the latest first.
    pub(crate) fn shelf(&self) -> Job<Vec<Shelved>> {
        let Self { data, health, lister, .. } = self.clone();
        self.keeper.stream(move |keeper, outbox| {
            let unsaved = keeper.unsaved_cards();
            lister.send(move |()| {
                let (games, trouble) = shelf::list(&data, unsaved, outbox.cancel());
                if let Some(why) = trouble {
                    health.report(&GameFolder::parent(&data), why);
                }
                outbox.send(games);
            });
        })
    }

    /// Has `look` called on `worker` with a game, which is read without holding it.
    pub(crate) fn peek<T: Send + 'static>(
        &self,
        id: GameId,
        worker: &Worker,
        look: impl FnOnce(Result<SavedGame, Unusable>) -> T + Send + 'static,
    ) -> Job<T> {
        let folder = GameFolder::new(&self.data, id);
        let worker = worker.clone();
        self.keeper.stream(move |keeper, outbox| {
            let unsaved = keeper.unsaved_game(id);
            worker.send(move |()| {
                if !outbox.cancel().is_cancelled() {
                    outbox.send(look(unsaved.map_or_else(|| Ok(folder.read()?.0), Ok)));
                }
            });
        })
    }

    /// Takes a game off the shelf. Until the window closes, it can be restored.
    pub(crate) fn delete(&self, id: GameId) -> Job<Result<(), Refusal>> {
        self.keeper.run_regardless(move |keeper| keeper.delete(id))
    }

    pub(crate) fn restore(&self, id: GameId) -> Job<Result<(), Refusal>> {
        self.keeper.run_regardless(move |keeper| keeper.restore(id))
    }

    /// Where a game is, for telling the player.
    pub(crate) fn file_of(&self, id: GameId) -> PathBuf {
        GameFolder::new(&self.data, id).game_file()
    }

    pub(crate) fn photos(&self) -> Photos {
        Photos::new(&self.data)
    }

    /// Reads a photo's pixels on `worker`, or says why they are not to be had and where they lie.
    pub(crate) fn load_photo(&self, photo: Photo, worker: &Worker) -> Job<Result<(), Trouble>> {
        let photos = self.photos();
        worker.run(move |(), _| {
            photos.load(&photo).map_err(|why| Trouble::with(&photos.picture_file(photo.id), why))
        })
    }

    /// Files a record, and says how it compares with the others.
    pub(crate) fn add_record(&self, record: Record, metric: Metric) -> Job<Verdict> {
        let id = record.id();
        self.book.send(|book| book.add(Entry::Finished(record)));
        self.book.run(move |book, _| book.verdict(id, metric))
    }

    pub(crate) fn add_par(&self, record: RecordId, metric: Metric, moves: usize) {
        self.book.send(move |book| book.add(Entry::Par { record, moves, metric }));
    }

    /// Notes that a start can no longer set a record.
    pub(crate) fn spend(&self, start: StartId) {
        self.book.send(move |book| book.add(Entry::Spent(start)));
    }

    /// Takes a record off the list, or puts it back. Its start stays spent.
    pub(crate) fn set_listed(&self, record: RecordId, is_listed: bool) {
        let entry = if is_listed { Entry::Restored(record) } else { Entry::Deleted(record) };
        self.book.send(move |book| book.add(entry));
    }

    pub(crate) fn records(&self) -> Job<Listing> {
        self.book.run(|book, _| book.listing())
    }

    /// Tries at once to write all that is unsaved. It is done even if the job
    /// is dropped. When the job ends, [`Self::failure`] is current.
    pub(crate) fn flush(&self) -> Job<()> {
        let book = self.book.clone();
        let (job, outbox) = Job::open(&self.bell);
        self.keeper.send(move |keeper| {
            keeper.write_now();
            book.send(move |book| {
                book.write();
                outbox.send(());
            });
        });
        job
    }

    /// Like [`Self::flush`], and makes the data folder anew if it has gone.
    pub(crate) fn insist(&self) {
        self.health.give_up_on_folder();
        drop(self.flush());
    }

    /// The gravest write that has failed and is still not made good.
    pub(crate) fn failure(&self) -> Option<Failure> {
        self.health.failure()
    }

    /// The unusable files that the player has not yet been told of.
    pub(crate) fn take_troubles(&self) -> Vec<Trouble> {
        self.health.take_troubles()
    }

    /// Waits for a last try at all that is unsaved, and lets go of every game.
    pub(crate) fn close(&self) {
        self.keeper.finish();
        self.book.finish();
        self.lister.finish();
    }
}

fn open(keeper: &mut Keeper, id: GameId, worker: Worker<Keeper>) -> Opened {
    let game = keeper.open(id).map_err(|refusal| (id, refusal))?;
    Ok((Hold { id, keeper: worker }, game))
}

impl Hold {
    pub(crate) fn id(&self) -> GameId {
        self.id
    }

    pub(crate) fn save(&self, mut game: SavedGame) {
        // This stops the copy's clock, however long it must wait to be written.
        game.set_moment(game.moment);
        let id = self.id;
        self.keeper.send(move |keeper| keeper.save(id, game));
    }

    /// Saves what changes between moves, of a game that has been saved before.
    pub(crate) fn save_moment(&self, moment: Moment) {
        let id = self.id;
        self.keeper.send(move |keeper| keeper.save_moment(id, moment));
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let id = self.id;
        self.keeper.send(move |keeper| keeper.release(id));
    }
}

#[cfg(test)]
mod tests;
