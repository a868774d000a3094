//! The records of finished games. They are read when first needed, on a thread of their own.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use slidesaw_rules::sliding::Metric;

use super::files::Unusable;
use super::format_1;
use super::game_writer::RETRY;
use super::health::{Health, Unwritten};
use super::journal::{Entry, Journal, Line};
use crate::game::{Disqualified, ListedRecord, Record, RecordId, Verdict, without_deleted};

/// All records, oldest first.
pub(crate) struct Listing {
    pub games: Vec<ListedRecord>,
    /// Why the file gave none.
    pub trouble: Option<Unusable>,
    /// How many lines were left out, as damaged or of a newer version.
    pub unusable_lines: usize,
}

pub(super) struct RecordStore {
    data: PathBuf,
    health: Health,
    journal: Journal,
    unwritten: Vec<Line>,
    games: Vec<Arc<Record>>,
    known: FxHashSet<RecordId>,
    /// The races of which only the start is known.
    unfinished: FxHashSet<RecordId>,
    /// This window's latest, which is no DNF for as long as it has no result.
    pub under_way: Option<RecordId>,
    deleted: FxHashSet<RecordId>,
    disqualified: Disqualified,
}

impl RecordStore {
    pub(super) fn new(data: PathBuf, health: Health) -> Self {
        Self {
            journal: Journal::new(&data),
            data,
            health,
            unwritten: Vec::new(),
            games: Vec::new(),
            known: FxHashSet::default(),
            unfinished: FxHashSet::default(),
            under_way: None,
            deleted: FxHashSet::default(),
            disqualified: Disqualified::default(),
        }
    }

    pub(super) fn add(&mut self, line: impl Into<Line>) {
        self.unwritten.push(line.into());
        self.write();
    }

    /// Adds those that it lacks, and says how many that were.
    pub(super) fn import(&mut self, mut records: Vec<Record>) -> Result<usize, Unusable> {
        self.catch_up()?;
        records.retain(|record| !self.known.contains(&record.id()));
        let count = records.len();
        self.unwritten.extend(records.into_iter().map(|record| Entry::Finished(record).into()));
        self.write();
        Ok(count)
    }

    /// Returns how soon to try again, if anything is left.
    pub(super) fn write(&mut self) -> Option<Duration> {
        if self.unwritten.is_empty() {
            return None;
        }
        let written =
            self.health.look_for(&self.data).and_then(|()| self.journal.append(&self.unwritten));
        if self.health.note(Unwritten::Records, &self.data, written) {
            self.unwritten.clear();
        }
        (!self.unwritten.is_empty()).then_some(RETRY)
    }

    pub(super) fn listing(&mut self) -> Listing {
        let trouble = self.catch_up().err();
        Listing { games: self.listed(), trouble, unusable_lines: self.journal.unusable_lines }
    }

    /// The lines that the file lacks, after it has taken in the conflict copies and format 1.
    pub(super) fn all_unwritten(&mut self) -> Vec<Line> {
        // Whoever reads the file next meets the same trouble.
        let _ = self.catch_up();
        self.unwritten.clone()
    }

    /// No record is claimed while the earlier ones cannot be read.
    pub(super) fn verdict(&mut self, record: RecordId, metric: Metric) -> Verdict {
        let mut games = self.catch_up().map(|()| self.listed()).unwrap_or_default();
        let index = games.iter().rposition(|game| game.record.id() == record);
        // Another machine's clock may be ahead, so the later games are compared too.
        index.map(|index| Verdict::on(&games.remove(index), &games, metric)).unwrap_or_default()
    }

    fn listed(&self) -> Vec<ListedRecord> {
        let under_way = self.under_way.filter(|id| self.unfinished.contains(id));
        let games = self.games.iter().filter(|record| Some(record.id()) != under_way);
        without_deleted(games.map(|record| self.disqualified.list(record)), |id| {
            self.deleted.contains(&id)
        })
    }

    fn catch_up(&mut self) -> Result<(), Unusable> {
        let read = self.journal.read_on();
        let copied = self.journal.only_in_copies();
        let are_copies_read = copied.as_ref().map(drop).map_err(|&why| why);
        self.unwritten.extend(copied.unwrap_or_default());
        let (old_entries, migration) =
            format_1::migrate_records(&self.data, &self.journal, &self.health);
        let outcome = match &read {
            Ok(_) | Err(Unusable::Absent) => migration.and(are_copies_read),
            Err(why) => Err(*why),
        };
        let mut entries = read.unwrap_or_default();
        entries.extend(old_entries);
        entries.extend(self.unwritten.iter().cloned());
        // Format 1 came before all else, wherever its records stand in the file.
        entries
            .sort_by_key(|line| !matches!(line.entry, Entry::Finished(Record { start: None, .. })));
        entries.into_iter().for_each(|line| self.absorb(line));
        // The games of two machines come in turns.
        self.games.sort_by_key(|record| (record.start.is_some(), record.finished));
        self.write();
        outcome
    }

    fn absorb(&mut self, line: Line) {
        if let Some(occasion) = line.occasion() {
            self.disqualified.add(occasion, line.first_elsewhere);
        }
        match line.entry {
            Entry::Finished(record) if self.known.insert(record.id()) => {
                self.games.push(Arc::new(record));
            }
            Entry::Begun(record) if self.known.insert(record.id()) => {
                self.unfinished.insert(record.id());
                self.games.push(Arc::new(record));
            }
            Entry::Finished(record) if self.unfinished.remove(&record.id()) => {
                if let Some(game) = self.games.iter_mut().rfind(|game| game.id() == record.id()) {
                    *game = Arc::new(record);
                }
            }
            Entry::Finished(_) | Entry::Begun(_) | Entry::Disqualified(_) => {}
            Entry::Par { record, moves, metric } => {
                if let Some(game) = self.games.iter_mut().rfind(|game| game.id() == record) {
                    Arc::make_mut(game).set_par(metric, moves);
                }
            }
            Entry::Deleted(record) => drop(self.deleted.insert(record)),
            Entry::Restored(record) => drop(self.deleted.remove(&record)),
        }
    }
}

impl Drop for RecordStore {
    fn drop(&mut self) {
        self.write();
    }
}
