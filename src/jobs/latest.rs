//! A result that follows a changing request.

use super::Job;

/// What was last made for a request `R`. One is made at a time and none is cancelled, so during a
/// stream of requests, such as a resize, results keep coming and cost little.
pub(crate) struct Latest<R, T> {
    asked: Option<R>,
    job: Job<T>,
}

impl<R: Clone + PartialEq, T> Latest<R, T> {
    /// Starts work on `wanted` unless that was done already, and returns a result that has arrived.
    pub(crate) fn follow(&mut self, wanted: R, start: impl FnOnce(R) -> Job<T>) -> Option<T> {
        let arrived = self.job.take();
        if !self.job.is_pending() && self.asked.as_ref() != Some(&wanted) {
            self.asked = Some(wanted.clone());
            self.job = start(wanted);
        }
        arrived
    }

    /// Whether a later result is on its way.
    pub(crate) fn is_pending(&self) -> bool {
        self.job.is_pending()
    }
}

impl<R, T> Default for Latest<R, T> {
    fn default() -> Self {
        Self { asked: None, job: Job::default() }
    }
}
