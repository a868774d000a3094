//! What is kept between launches: settings, the games in progress, their pictures, and records.
//!
//! Files are read where they are needed, and written by one background thread.

mod files;
mod pictures;
pub(crate) mod records;
mod saved;
pub(crate) mod settings;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::picture::Picture;
pub(crate) use files::Trouble;
use records::Record;
pub(crate) use saved::{Resumable, Saved, SavedJigsaw, SavedSliding};
use settings::Settings;
use writer::Writer;

/// The folders, and who is told of trouble in them. Clones can read on any thread.
#[derive(Clone)]
pub(crate) struct Folders {
    settings: PathBuf,
    data: PathBuf,
    tell: Arc<dyn Fn(Trouble) + Send + Sync>,
}

impl Folders {
    fn read<T: DeserializeOwned>(&self, path: &Path) -> Option<T> {
        files::read(path).map_err(&*self.tell).ok().flatten()
    }

    fn settings_file(&self) -> PathBuf {
        self.settings.join("settings.json")
    }

    pub(crate) fn read_settings(&self) -> Settings {
        self.read(&self.settings_file()).unwrap_or_default()
    }

    /// Oldest first.
    pub(crate) fn read_records(&self) -> Vec<Record> {
        let paths = files::list(&self.data.join("records"));
        let current =
            paths.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
        let mut records: Vec<Record> = current.filter_map(|path| self.read(&path)).collect();
        records.sort_by_key(|record| record.finished);
        records
    }
}

pub(crate) struct Store {
    pub folders: Folders,
    writer: Writer,
}

impl Store {
    /// `tell` hears of each file that is set aside, and of the first write that fails.
    pub(crate) fn new(
        settings: PathBuf,
        data: PathBuf,
        tell: impl Fn(Trouble) + Send + Sync + 'static,
    ) -> Self {
        let folders = Folders { settings, data, tell: Arc::new(tell) };
        Self { writer: Writer::start(folders.tell.clone()), folders }
    }

    fn write(&self, path: PathBuf, value: impl Serialize + Send + 'static) {
        self.writer.queue(path, move |path| files::write(path, &value));
    }

    pub(crate) fn save_settings(&self, settings: Settings) {
        self.write(self.folders.settings_file(), settings);
    }

    /// Each record has a file of its own, so two windows cannot overwrite each other's.
    pub(crate) fn save_record(&self, record: Record) {
        let name = format!("{}-{:08x}.json", record.finished, record.id);
        self.write(self.folders.data.join("records").join(name), record);
    }
}

/// The picture that takes the place of one that is gone.
pub(crate) fn default_picture() -> Picture {
    Picture::built_in(crate::picture::Scene::ALL[0])
}
