//! The two ends of a piece of work: its owner's and its worker's.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use super::Bell;
use crate::Cancel;

/// Work under way, or by default none. Dropping it cancels the work.
#[must_use]
pub(crate) struct Job<T>(Option<(Receiver<T>, Cancel)>);

/// Where a worker puts a job's results.
pub(crate) struct Outbox<T> {
    /// `None` only while the outbox is dropped.
    results: Option<Sender<T>>,
    cancel: Cancel,
    bell: Bell,
}

impl<T> Job<T> {
    /// A job, and the outbox that answers it. The job is pending until that is dropped.
    pub(crate) fn open(bell: &Bell) -> (Self, Outbox<T>) {
        let (sender, receiver) = mpsc::channel();
        let cancel = Cancel::default();
        bell.job_opened();
        let outbox = Outbox { results: Some(sender), cancel: cancel.clone(), bell: bell.clone() };
        (Self(Some((receiver, cancel))), outbox)
    }

    /// Whether more may come of it.
    pub(crate) fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// The result of a job that has one, if it has arrived. That ends the job.
    pub(crate) fn take(&mut self) -> Option<T> {
        self.next_result().inspect(|_| self.stop())
    }

    /// The next result of a job that has several, if it has arrived.
    pub(crate) fn next_result(&mut self) -> Option<T> {
        let received = self.0.as_ref()?.0.try_recv();
        if matches!(received, Err(TryRecvError::Disconnected)) {
            self.stop();
        }
        received.ok()
    }

    /// Cancels the work and discards its results.
    pub(crate) fn stop(&mut self) {
        if let Some((_, cancel)) = self.0.take() {
            cancel.cancel();
        }
    }

    #[cfg(test)]
    pub(crate) fn wait(self) -> T {
        self.0.as_ref().expect("a job under way").0.recv().expect("a result")
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<T> Outbox<T> {
    /// Set once the owner has lost interest.
    pub(crate) fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub(crate) fn send(&self, result: T) {
        if self.results.as_ref().is_some_and(|results| results.send(result).is_ok()) {
            self.bell.ring();
        }
    }
}

impl<T> Drop for Outbox<T> {
    fn drop(&mut self) {
        // The owner must find the channel closed when the bell wakes it.
        self.results = None;
        self.bell.job_closed();
    }
}
