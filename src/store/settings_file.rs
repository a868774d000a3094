//! Writing settings to the file that all windows share.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::files;
use super::settings::Settings;

/// The settings that one window has changed, until they are written.
pub(super) struct Changes {
    file: PathBuf,
    fields: Map<String, Value>,
    /// The pictures opened, oldest first. They join those that the file lists.
    opened: Vec<PathBuf>,
}

impl Changes {
    pub(super) fn new(file: PathBuf) -> Self {
        Self { file, fields: Map::new(), opened: Vec::new() }
    }

    pub(super) fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }

    pub(super) fn add(&mut self, before: &Settings, after: &Settings) {
        let was_listed_after = |rest: &[PathBuf]| {
            let mut earlier = before.recent.iter();
            rest.iter().all(|path| earlier.any(|known| known == path))
        };
        let count =
            (0..after.recent.len()).take_while(|&at| !was_listed_after(&after.recent[at..]));
        self.opened.extend(after.recent[..count.count()].iter().rev().cloned());
        let before = fields(&Settings { recent: after.recent.clone(), ..before.clone() });
        self.fields.extend(
            fields(after).into_iter().filter(|(name, value)| before.get(name) != Some(value)),
        );
    }

    pub(super) fn write(&mut self) -> io::Result<()> {
        if !self.fields.is_empty() || !self.opened.is_empty() {
            files::update(&self.file, |settings: &mut Settings| {
                let mut merged = fields(settings);
                merged.extend(self.fields.clone());
                if let Ok(merged) = serde_json::from_value(merged.into()) {
                    *settings = merged;
                }
                self.opened.iter().for_each(|path| settings.remember_picture(path));
            })?;
            self.fields.clear();
            self.opened.clear();
        }
        Ok(())
    }
}

fn fields(settings: &Settings) -> Map<String, Value> {
    if let Ok(Value::Object(fields)) = serde_json::to_value(settings) { fields } else { Map::new() }
}
