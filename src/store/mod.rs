//! What is kept between launches: the games, their pictures, the records and the settings.
//!
//! [`Store`] never waits for a disk, but for reading the settings before there is a window. Its
//! threads write what they are given, and try again until that works.

mod backup;
mod changes;
mod conflicts;
mod current;
mod files;
mod format_1;
mod game_file;
mod game_folder;
mod game_writer;
mod glimpse;
mod health;
mod held;
mod journal;
pub(crate) mod lab_setup;
mod photo_copies;
mod photos;
#[cfg(feature = "fuzzing")]
pub(crate) mod readers;
mod records;
mod restoring;
mod saved;
pub(crate) mod settings;
mod settings_file;
mod shelf;

use std::path::PathBuf;

use slidesaw_picture::{Photo, Picture};
use slidesaw_rules::jigsaw::cut::{Cut, Finished};
use slidesaw_rules::sliding::Metric;

use crate::game::sliding::Positions;
use crate::game::{Kind, Record, RecordId, StartId, Verdict};
use crate::jobs::cause::Cause;
use crate::jobs::{Job, Request, Waker};
use crate::platform::{RequestQueue, Worker};
use crate::requests::{Destination, WriteFile};
pub(crate) use backup::BACKUP_EXTENSION;
use backup::Backup;
pub(crate) use files::Unusable;
use game_folder::GameFolder;
use game_writer::GameWriter;
pub(crate) use game_writer::Refusal;
use glimpse::CutAgain;
pub(crate) use glimpse::Glimpse;
use health::Health;
pub(crate) use health::{Failure, UnusableFile, Unwritten};
use journal::Entry;
use photo_copies::ReadPixels;
pub(crate) use photo_copies::StoredPicture;
use photos::Photos;
pub(crate) use records::Listing;
use records::RecordStore;
use restoring::RestoreBackup;
pub(crate) use restoring::{RestoreError, Restored};
pub(crate) use saved::{ClockAndView, GameId, SavedGame, Viewpoint, Zoom};
use settings::Settings;
use settings_file::Changes;
pub(crate) use shelf::Shelved;

/// One window's way to the stored files. Clones share its threads.
#[derive(Clone)]
pub(crate) struct Store {
    data: PathBuf,
    settings_file: PathBuf,
    waker: Waker,
    health: Health,
    writer: Worker<GameWriter>,
    records: Worker<RecordStore>,
    /// Lists the shelf, so that saving never queues behind that.
    lister: Worker,
}

/// A window's claim on a game. No other window can open the game until this is dropped.
pub(crate) struct GameLock {
    id: GameId,
    writer: Worker<GameWriter>,
}

/// A game that the window now holds, or why not.
pub(crate) type Opened = Result<(GameLock, SavedGame), (GameId, Refusal)>;

impl Store {
    pub(crate) fn new(settings: PathBuf, data: PathBuf, waker: &Waker) -> Self {
        let health = Health::new(waker);
        let settings_file = settings.join("settings.json");
        let writer =
            GameWriter::new(data.clone(), Changes::new(settings_file.clone()), health.clone());
        Self {
            writer: Worker::with_chores(waker, writer, GameWriter::write_what_is_due),
            records: Worker::with_chores(
                waker,
                RecordStore::new(data.clone(), health.clone()),
                RecordStore::write,
            ),
            lister: Worker::new(waker, ()),
            waker: waker.clone(),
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
        self.writer.send(move |writer| writer.settings.add(&before, &after));
    }

    /// The claim on a game that has never been saved.
    pub(crate) fn lock_new(&self) -> GameLock {
        GameLock { id: GameId::random(), writer: self.writer.clone() }
    }

    /// A jigsaw is cut here unless `cut` is its own, from [`Self::cut_again`].
    pub(crate) fn open(&self, id: GameId, cut: Option<Cut>) -> Job<Opened> {
        let worker = self.writer.clone();
        self.writer.run(move |writer, _| open(writer, id, cut, worker))
    }

    /// Opens the game of a kind that was last played, if there is one.
    pub(crate) fn resume(&self, kind: Kind, cut: Option<Cut>) -> Job<Option<Opened>> {
        let worker = self.writer.clone();
        self.writer
            .run(move |writer, _| writer.current(kind).map(|id| open(writer, id, cut, worker)))
    }

    /// Has `queue` make the cut of a stored jigsaw, by default the last that was played. In a page
    /// the writer shares the event loop's thread, which cutting would hold up.
    pub(crate) fn cut_again(&self, id: Option<GameId>, queue: &RequestQueue) -> Job<Option<Cut>> {
        let (data, queue) = (self.data.clone(), queue.clone());
        let cutting = self.writer.stream(move |writer, outbox| {
            match id.or_else(|| writer.current(Kind::Jigsaw)) {
                Some(id) => queue.forward(CutAgain(Glimpse { data, id, unsaved: None }), outbox),
                None => outbox.send(None),
            }
        });
        cutting.map(|cut| cut.map(|Finished(cut)| cut))
    }

    /// Every game that has been played, the latest first.
    pub(crate) fn shelf(&self) -> Job<Vec<Shelved>> {
        let Self { data, health, lister, .. } = self.clone();
        self.writer.stream(move |writer, outbox| {
            let unsaved = writer.unsaved_cards();
            lister.send(move |()| {
                let (games, trouble) = shelf::list(&data, unsaved, outbox.cancel());
                if let Some(why) = trouble {
                    health.report(&GameFolder::parent(&data), why);
                }
                outbox.send(games);
            });
        })
    }

    /// Has `queue` answer what `ask` makes of a game.
    pub(crate) fn peek<R: Request>(
        &self,
        id: GameId,
        queue: &RequestQueue,
        ask: impl FnOnce(Glimpse) -> R + Send + 'static,
    ) -> Job<R::Answer> {
        let (data, queue) = (self.data.clone(), queue.clone());
        self.writer.stream(move |writer, outbox| {
            let unsaved = writer.unsaved_game(id).map(|game| game.snapshot);
            queue.forward(ask(Glimpse { data, id, unsaved }), outbox);
        })
    }

    /// Takes a game off the shelf. Until the window closes, it can be restored.
    pub(crate) fn delete(&self, id: GameId) -> Job<Result<(), Refusal>> {
        self.writer.run_regardless(move |writer| writer.delete(id))
    }

    pub(crate) fn restore(&self, id: GameId) -> Job<Result<(), Refusal>> {
        self.writer.run_regardless(move |writer| writer.restore(id))
    }

    /// Frees the room of the deleted games, which then cannot be restored.
    pub(crate) fn purge_deleted(&self) {
        self.writer.send(GameWriter::purge_deleted);
    }

    /// Where a game is, for telling the player.
    pub(crate) fn file_of(&self, id: GameId) -> PathBuf {
        GameFolder::new(&self.data, id).game_file()
    }

    /// A picture for a worker to draw, whether or not its pixels have been read.
    pub(crate) fn picture(&self, picture: Picture) -> StoredPicture {
        Photos::new(&self.data).with(picture)
    }

    /// Gives a photo its pixels, or says why they are not to be had and where they lie.
    pub(crate) fn load_photo(
        &self,
        photo: Photo,
        queue: &RequestQueue,
    ) -> Job<Result<(), UnusableFile>> {
        let reading = queue.ask(ReadPixels(Photos::new(&self.data), photo.id));
        reading.map(move |pixels| pixels.map(|pixels| photo.set_pixels(pixels)))
    }

    /// Writes all games, photos and records into one file, also those that could not be saved.
    pub(crate) fn back_up(&self, to: Destination, queue: &RequestQueue) -> Job<Result<(), Cause>> {
        let (Self { data, records, .. }, queue) = (self.clone(), queue.clone());
        self.writer.stream(move |writer, outbox| {
            let games = writer.all_unsaved();
            records.send(move |records| {
                queue.forward(
                    WriteFile(to, Backup::new(data, games, records.all_unwritten())),
                    outbox,
                );
            });
        })
    }

    /// Adds what a backup has and the store lacks.
    pub(crate) fn restore_backup(
        &self,
        file: PathBuf,
        queue: &RequestQueue,
    ) -> Job<Result<Restored, RestoreError>> {
        let (data, queue) = (self.data.clone(), queue.clone());
        self.writer.stream(move |writer, outbox| {
            writer.write_what_is_due();
            queue.forward(RestoreBackup { data, file }, outbox);
        })
    }

    /// Files a record, and says how it compares with the others.
    pub(crate) fn add_record(&self, record: Record, metric: Metric) -> Job<Verdict> {
        let id = record.id();
        self.records.send(|records| records.add(Entry::Finished(record)));
        self.records.run(move |records, _| records.verdict(id, metric))
    }

    /// Files a race that has begun. It is a DNF if the program ends before its result is added.
    pub(crate) fn begin_race(&self, record: Record) {
        self.records.send(|records| {
            records.under_way = Some(record.id());
            records.add(Entry::Begun(record));
        });
    }

    /// Says how many of the records are new.
    pub(crate) fn import(&self, imported: Vec<Record>) -> Job<Result<usize, Unusable>> {
        self.records.run_regardless(|records| records.import(imported))
    }

    pub(crate) fn add_par(&self, record: RecordId, metric: Metric, moves: usize) {
        self.records.send(move |records| records.add(Entry::Par { record, moves, metric }));
    }

    /// Notes that a start can no longer set a record.
    pub(crate) fn disqualify(&self, start: StartId) {
        self.records.send(move |records| records.add(Entry::Disqualified(start)));
    }

    /// Notes that these positions have been solved for the player. No game on the shelf that has had
    /// one of them can set a record.
    pub(crate) fn give_away(&self, positions: Positions) {
        let Self { data, records, .. } = self.clone();
        self.writer.send(move |writer| {
            writer.write_what_is_due();
            let unsaved = writer.unsaved_games();
            // On the records' own thread, so that no verdict can come before it.
            records.send(move |records| {
                for start in shelf::starts_that_led_to(&positions, &data, unsaved) {
                    records.add(Entry::Disqualified(start));
                }
            });
        });
    }

    /// Takes a record off the list, or puts it back. Its start stays disqualified.
    pub(crate) fn set_listed(&self, record: RecordId, is_listed: bool) {
        let entry = if is_listed { Entry::Restored(record) } else { Entry::Deleted(record) };
        self.records.send(move |records| records.add(entry));
    }

    pub(crate) fn records(&self) -> Job<Listing> {
        self.records.run(|records, _| records.listing())
    }

    /// Tries at once to write all that is unsaved. It is done even if the job
    /// is dropped. When the job ends, [`Self::failure`] is current.
    pub(crate) fn flush(&self) -> Job<()> {
        let records = self.records.clone();
        let (job, outbox) = Job::open(&self.waker);
        self.writer.send(move |writer| {
            writer.write_now();
            records.send(move |records| {
                records.write();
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
    pub(crate) fn take_unusable_files(&self) -> Vec<UnusableFile> {
        self.health.take_unusable_files()
    }

    /// Waits for a last try at all that is unsaved, and lets go of every game.
    pub(crate) fn close(&self) {
        self.writer.finish();
        self.records.finish();
        self.lister.finish();
    }
}

fn open(
    writer: &mut GameWriter,
    id: GameId,
    cut: Option<Cut>,
    worker: Worker<GameWriter>,
) -> Opened {
    let game = writer.open(id, cut).map_err(|refusal| (id, refusal))?;
    Ok((GameLock { id, writer: worker }, game))
}

impl GameLock {
    pub(crate) fn id(&self) -> GameId {
        self.id
    }

    pub(crate) fn save(&self, game: SavedGame) {
        let id = self.id;
        self.writer.send(move |writer| writer.save(id, game));
    }

    /// Saves what changes between moves, of a game that has been saved before.
    pub(crate) fn save_clock_and_view(&self, clock_and_view: ClockAndView) {
        let id = self.id;
        self.writer.send(move |writer| writer.save_clock_and_view(id, clock_and_view));
    }
}

impl Drop for GameLock {
    fn drop(&mut self) {
        let id = self.id;
        self.writer.send(move |writer| writer.release(id));
    }
}

#[cfg(test)]
mod tests;
