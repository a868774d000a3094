//! File → Back Up and Restore.

use std::path::PathBuf;
use std::rc::Rc;

use super::command::{Command, DialogKind, Export};
use super::context::Context;
use super::file_jobs::FileJobs;
use super::file_picker::FilePicker;
use super::names;
use super::ui::Phrase;
use crate::dates;
use crate::play::Workers;
use crate::store::{BACKUP_EXTENSION, RestoreError, Restored};

pub(super) fn backup(context: &Context) -> Export {
    let today = dates::text(dates::day_of(context.now.calendar));
    let write = |to, workers: &Workers| workers.store.back_up(to, &workers.converting);
    Export {
        name: format!("slidesaw-{today}.{BACKUP_EXTENSION}"),
        write: Rc::new(write),
        gives_away: None,
    }
}

#[derive(Default)]
pub(super) struct Restoring {
    picker: FilePicker,
    adding: FileJobs<Result<Restored, RestoreError>>,
}

impl Restoring {
    pub(super) fn ask(&mut self, context: &mut Context) {
        self.picker.ask_to_open(
            Phrase::Restore,
            Some((Phrase::Backups, &[BACKUP_EXTENSION])),
            context,
        );
    }

    pub(super) fn begin(&mut self, file: PathBuf, Context { workers, .. }: &Context) {
        self.adding.add(file.clone(), workers.store.restore_backup(file, &workers.converting));
    }

    pub(super) fn is_adding(&self) -> bool {
        self.adding.is_busy()
    }

    /// Says whether the store may have changed.
    pub(super) fn update(&mut self, context: &mut Context) -> bool {
        let picked = self.picker.take(|| DialogKind::BackupPath, context);
        context.commands.extend(picked.map(Command::RestoreFrom));
        self.adding.report(|file, it| report(&names::file_name(file), it, context))
    }
}

fn report(name: &str, outcome: Result<Restored, RestoreError>, context: &mut Context) {
    let words = &context.words;
    let added = |Restored { games, records, .. }| {
        words.fill(Phrase::Restored, &[&words.count(games as u64), &words.count(records as u64)])
    };
    let text = match outcome {
        Ok(Restored { games: 0, records: 0, damaged: 0 }) => words.say(Phrase::NothingToRestore),
        Ok(tally @ Restored { damaged: 0, .. }) => added(tally),
        Ok(tally) => slint::format!(
            "{}\n\n{}",
            added(tally),
            words.fill(Phrase::BackupDamaged, &[&tally.damaged])
        ),
        Err(RestoreError::NotABackup) => words.say(Phrase::NotABackup),
        Err(RestoreError::Newer) => words.say(Phrase::NewerBackup),
        Err(RestoreError::Unreadable(std::io::ErrorKind::NotFound)) => words.say(Phrase::NotFound),
        Err(RestoreError::Unreadable(std::io::ErrorKind::IsADirectory)) => {
            words.say(Phrase::NotABackup)
        }
        Err(RestoreError::Unreadable(cause)) => {
            words.fill(Phrase::Unreadable, &[&words.cause(cause)])
        }
        Err(RestoreError::Unwritable(cause)) => {
            words.fill(Phrase::PartlyRestored, &[&words.cause(cause)])
        }
    };
    let heading = match outcome {
        Ok(_) => words.say(Phrase::Restore),
        Err(_) => words.fill(Phrase::CannotRestore, &[&names::shortened(name)]),
    };
    context.feedback.tell(heading, text);
}
