//! The records as the window last read them, for all that shows some.

use slidesaw_rules::sliding::puzzle::Origin;
use slint::SharedString;

use super::dates;
use super::ui::Phrase;
use super::words::Words;
use crate::game::{Help, ListedRecord, Played, RecordId, without_deleted};
use crate::jobs::Job;
use crate::play::Workers;
use crate::store::{Listing, Unusable};

#[derive(Default)]
pub(super) struct RecordsCache {
    /// `None` until something has wanted the records.
    listing: Option<Listing>,
    edition: u64,
    is_current: bool,
    reading: Job<Listing>,
}

impl RecordsCache {
    pub(super) fn listing(&self) -> Option<&Listing> {
        self.listing.as_ref()
    }

    /// Oldest first.
    pub(super) fn games(&self) -> &[ListedRecord] {
        self.listing.as_ref().map_or(&[], |listing| &listing.games)
    }

    /// Changes whenever the games do.
    pub(super) fn edition(&self) -> u64 {
        self.edition
    }

    pub(super) fn outdate(&mut self) {
        self.is_current = false;
    }

    /// Drops a game at once, so that the next key finds it gone.
    pub(super) fn remove(&mut self, record: RecordId) {
        if let Some(Listing { games, .. }) = &mut self.listing {
            *games = without_deleted(std::mem::take(games), |id| id == record);
        }
        self.edition += 1;
        self.outdate();
    }

    pub(super) fn update(&mut self, is_wanted: bool, workers: &Workers) {
        if is_wanted && !std::mem::replace(&mut self.is_current, true) {
            self.reading = workers.store.records();
        }
        if let Some(listing) = self.reading.take_outcome() {
            let trouble = Some(Unusable::Unreadable(std::io::ErrorKind::Other));
            self.listing =
                Some(listing.unwrap_or(Listing { games: Vec::new(), trouble, unusable_lines: 0 }));
            self.edition += 1;
        }
    }
}

/// What is special about a game, and above all why it does not count.
pub(super) fn note(
    ListedRecord { record, is_repeat, .. }: &ListedRecord,
    words: &Words,
) -> SharedString {
    let chief = match (record.help, record.origin()) {
        (Help::AutoSolve, _) => Some(words.say(Phrase::ByComputer)),
        _ if record.is_shared() => Some(words.say(Phrase::WithOthers)),
        _ if record.is_for_child() => Some(words.say(Phrase::ForChild)),
        (_, Some(Origin::Lesson(_))) => Some(words.say(Phrase::Lesson)),
        (Help::Hints, _) => Some(words.say(Phrase::WithHints)),
        (Help::None, Some(Origin::Easy)) => Some(words.say(Phrase::Easy)),
        (Help::None, Some(Origin::Entered | Origin::Classic(_) | Origin::Unscrambled)) => {
            Some(words.say(Phrase::SetPosition))
        }
        (Help::None, _) if *is_repeat => Some(words.say(Phrase::PlayedBefore)),
        (Help::None, _) => {
            record.daily().map(|date| words.fill(Phrase::Daily, &[&dates::text(date)]))
        }
    };
    let is_sorted = matches!(record.played, Played::Jigsaw { sorted: true, .. });
    let looked = record.raced().and_then(|raced| raced.looked);
    let looked = looked.map(|time| words.fill(Phrase::Looked, &[&words.stopwatch(time, 1)]));
    words.list([chief, is_sorted.then(|| words.say(Phrase::Sorted)), looked].into_iter().flatten())
}
