//! Which tables exist, and when they are built.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::cache;
use super::tables::Tables;
use crate::sliding::Size;
use crate::solver::limits::Deadline;
use crate::solver::task::Task;

/// The tables made so far, shared by all clones.
#[derive(Clone)]
pub(in crate::solver) struct Library(Arc<Shelves>);

#[derive(Default)]
struct Shelves {
    /// Without a folder, the large tables are not worth building.
    folder: Option<PathBuf>,
    /// By size and the gap's home.
    small: Mutex<FxHashMap<(Size, usize), Arc<Tables>>>,
    large: OnceLock<Arc<Tables>>,
    cache_read: OnceLock<()>,
    build_started: AtomicBool,
}

impl Library {
    pub(in crate::solver) fn new(folder: Option<PathBuf>) -> Self {
        Self(Arc::new(Shelves { folder, ..Shelves::default() }))
    }

    /// The strongest tables to be had by the deadline. Only a search with no time limit waits
    /// for the large ones to be built.
    pub(in crate::solver) fn best_available(
        &self,
        task: &Task,
        deadline: &Deadline,
    ) -> Option<Arc<Tables>> {
        if let Some(folder) = self.folder_for(task) {
            self.0.cache_read.get_or_init(|| self.read_large(folder));
            if self.0.large.get().is_none() && deadline.is_open_ended() {
                self.build_large(folder, &|| deadline.has_passed());
            }
            if let Some(tables) = self.0.large.get() {
                return Some(tables.clone());
            }
        }
        let key = (task.size, task.gap_home());
        let shelf = || self.0.small.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tables) = shelf().get(&key) {
            return Some(tables.clone());
        }
        let tables = Arc::new(Tables::small(key.0, key.1)?.built(&|| deadline.has_passed())?);
        shelf().insert(key, tables.clone());
        Some(tables)
    }

    /// Starts building the large tables in the background, if this task had to do without.
    pub(in crate::solver) fn prepare_for_next_time(&self, task: &Task, deadline: &Deadline) {
        let wanted = self.0.large.get().is_none() && !deadline.is_cancelled();
        if let Some(folder) = self.folder_for(task).filter(|_| wanted)
            && !self.0.build_started.swap(true, Ordering::Relaxed)
        {
            let (library, folder) = (self.clone(), folder.to_owned());
            std::thread::spawn(move || library.build_large(&folder, &|| false));
        }
    }

    fn folder_for(&self, task: &Task) -> Option<&Path> {
        self.0.folder.as_deref().filter(|_| task.size == Size::FIFTEEN && task.gap_home() == 15)
    }

    fn read_large(&self, folder: &Path) {
        if let Some(mut tables) = Tables::large()
            && cache::read(folder, &mut tables).is_ok()
        {
            self.0.large.get_or_init(|| Arc::new(tables));
        }
    }

    fn build_large(&self, folder: &Path, should_stop: &(impl Fn() -> bool + Sync)) {
        if let Some(tables) = Tables::large().and_then(|tables| tables.built(should_stop)) {
            // If the cache is unwritable, the next run builds them again.
            let _ = cache::write(folder, self.0.large.get_or_init(|| Arc::new(tables)));
        }
    }
}
