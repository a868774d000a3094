//! Work on files that the player has named, each of which ends in a report.

use std::path::{Path, PathBuf};

use crate::jobs::Job;

pub(super) struct FileJobs<T>(Vec<(PathBuf, Job<T>)>);

impl<T> FileJobs<T> {
    pub(super) fn add(&mut self, file: PathBuf, job: Job<T>) {
        self.0.push((file, job));
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }

    /// Says whether any has ended, perhaps by a fault and with nothing to report.
    pub(super) fn report(&mut self, mut report: impl FnMut(&Path, T)) -> bool {
        let before = self.0.len();
        self.0.retain_mut(|(file, job)| {
            job.take().into_iter().for_each(|outcome| report(file, outcome));
            job.is_pending()
        });
        self.0.len() < before
    }
}

impl<T> Default for FileJobs<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
