//! The store's readers, for fuzzing.

use std::path::Path;

use slidesaw_solver::Solver;

use super::journal::Line;
use super::restoring::{RestoreBackup, Restored};
use super::settings::Settings;
use super::{SavedGame, files, game_file};
use crate::game::Record;
use crate::jobs::Request;

pub(crate) fn game(bytes: &[u8]) -> Option<SavedGame> {
    Some(game_file::parse(bytes, None).ok()?.1)
}

pub(crate) fn record(line: &[u8]) -> Option<Record> {
    let line: Line = serde_json::from_slice(line).ok()?;
    line.occasion();
    line.entry.record().cloned()
}

pub(crate) fn settings(bytes: &[u8]) -> Option<Settings> {
    files::parse(bytes).ok()
}

pub(crate) fn backup(file: &Path, data: &Path) -> Option<Restored> {
    RestoreBackup { data: data.into(), file: file.into() }.answer(&Solver::in_memory())?.ok()
}
