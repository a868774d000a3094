//! The records as the window last read them, for all that shows some.

use crate::game::{ListedRecord, RecordId, without_deleted};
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
