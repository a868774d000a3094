//! The pictures of one collection, fetched batch by batch as the player scrolls.

use std::rc::Rc;

use super::{Asked, Collection, Commons, Featured, Trouble};
use crate::commons::{Batch, Continuation};
use crate::jobs::Job;

/// A server that never comes to an end is asked no more often than this.
const MOST_BATCHES: usize = 100;

pub(in crate::app) struct Listing {
    pub collection: Collection,
    pub pictures: Vec<Rc<Featured>>,
    /// Why the last batch has not come. It is asked for again once this is cleared.
    pub trouble: Option<Trouble>,
    /// The one that is being listed comes first.
    subjects: &'static [&'static str],
    next: Continuation,
    batches: usize,
    asking: Asked<Batch>,
}

impl Listing {
    pub(in crate::app) fn new(collection: Collection) -> Self {
        Self {
            collection,
            pictures: Vec::new(),
            trouble: None,
            subjects: collection.subjects(),
            next: Continuation::new(),
            batches: 0,
            asking: Job::default(),
        }
    }

    pub(in crate::app) fn has_more(&self) -> bool {
        !self.subjects.is_empty() && self.batches < MOST_BATCHES
    }

    pub(in crate::app) fn update(&mut self, wants_more: bool, commons: &Commons) {
        match self.asking.take_outcome() {
            Some(Ok(Ok(batch))) => self.add(batch),
            Some(Ok(Err(trouble))) => self.trouble = Some(trouble),
            Some(Err(_)) => self.trouble = Some(Trouble::Garbled),
            None => {}
        }
        self.trouble.take_if(|trouble| matches!(trouble, Trouble::Limited(_)));
        if commons.rest().is_some() {
            self.trouble = Some(Trouble::Limited(None));
        } else if wants_more
            && self.has_more()
            && self.trouble.is_none()
            && !self.asking.is_pending()
        {
            self.asking = commons.list(self.collection, self.subjects[0], &self.next);
        }
    }

    fn add(&mut self, Batch { pictures, next }: Batch) {
        for picture in pictures {
            if self.pictures.iter().all(|known| known.file != picture.file) {
                self.pictures.push(picture.into());
            }
        }
        self.batches += 1;
        self.next = next.filter(|next| *next != self.next).unwrap_or_default();
        if self.next.is_empty() {
            self.subjects = &self.subjects[1..];
        }
    }
}
