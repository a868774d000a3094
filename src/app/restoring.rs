//! File → Back Up and Restore, and Import from csTimer, which likewise adds what a file has.

use std::path::PathBuf;
use std::rc::Rc;

use super::command::{Command, DialogKind, Export};
use super::context::Context;
use super::importing::{self, ImportError, ReadTimes, Times};
use super::ui::Phrase;
use super::{dates, names};
use crate::jobs::Job;
use crate::jobs::cause::Cause;
use crate::platform::{FileDialogRequest, Picked};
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
    picking: Job<Picked>,
    adding: Vec<(PathBuf, Job<Result<Restored, RestoreError>>)>,
    importing: Vec<(PathBuf, Job<Result<Imported, ImportError>>)>,
}

/// How many times were new, and how many were left out.
type Imported = (usize, usize);

impl Restoring {
    pub(super) fn ask_for_backup(&mut self, context: &mut Context) {
        self.ask_for_file([Phrase::Restore, Phrase::Backups], &[BACKUP_EXTENSION], context);
    }

    pub(super) fn ask_for_times(&mut self, context: &mut Context) {
        self.ask_for_file(
            [Phrase::ImportTimes, Phrase::TimerExports],
            &importing::EXTENSIONS,
            context,
        );
    }

    fn ask_for_file(
        &mut self,
        [title, files]: [Phrase; 2],
        extensions: &[&str],
        context: &mut Context,
    ) {
        if self.picking.is_pending() {
            return context.remark(Phrase::FileDialogOpen);
        }
        let words = &context.words;
        self.picking = context.machine.pick_file(FileDialogRequest::Open {
            title: words.say(title).into(),
            filters: vec![
                (words.say(files).into(), extensions.iter().map(|&it| it.into()).collect()),
                (words.say(Phrase::AllFiles).into(), vec!["*".into()]),
            ],
            near: None,
        });
    }

    pub(super) fn begin(&mut self, file: PathBuf, Context { workers, .. }: &Context) {
        if importing::has_times(&file) {
            let (store, reading) =
                (workers.store.clone(), workers.converting.ask(ReadTimes(file.clone())));
            let adding = reading.and_then(move |Times { records, left_out }| {
                let unreadable = |_| ImportError::NoRecords;
                store
                    .import(records)
                    .map(move |new| new.map(|new| (new, left_out)).map_err(unreadable))
            });
            return self.importing.push((file, adding));
        }
        self.adding.push((file.clone(), workers.store.restore_backup(file, &workers.converting)));
    }

    pub(super) fn is_adding(&self) -> bool {
        !self.adding.is_empty() || !self.importing.is_empty()
    }

    /// Says whether the store may have changed.
    pub(super) fn update(&mut self, context: &mut Context) -> bool {
        match self.picking.take() {
            Some(Picked::File(file)) => context.request(Command::RestoreFrom(file)),
            Some(Picked::NoDialog) => context.request(Command::Open(DialogKind::BackupPath)),
            None => {}
        }
        let before = self.adding.len() + self.importing.len();
        self.importing.retain_mut(|(file, job)| {
            job.take()
                .into_iter()
                .for_each(|outcome| report_import(&names::file_name(file), outcome, context));
            job.is_pending()
        });
        self.adding.retain_mut(|(file, job)| {
            job.take()
                .into_iter()
                .for_each(|outcome| report(&names::file_name(file), outcome, context));
            job.is_pending()
        });
        self.adding.len() + self.importing.len() < before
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

fn report_import(name: &str, outcome: Result<Imported, ImportError>, context: &mut Context) {
    let words = &context.words;
    let heading = match outcome {
        Ok(_) => words.say(Phrase::ImportTimes),
        Err(_) => words.fill(Phrase::CannotOpen, &[&names::shortened(name)]),
    };
    let text = match outcome {
        Ok((new, 0)) => words.counted(Phrase::TimesAdded, new, &[]),
        Ok((new, left_out)) => slint::format!(
            "{}\n\n{}",
            words.counted(Phrase::TimesAdded, new, &[]),
            words.counted(Phrase::TimesLeftOut, left_out, &[])
        ),
        Err(ImportError::Unreadable(Cause(std::io::ErrorKind::NotFound))) => {
            words.say(Phrase::NotFound)
        }
        Err(ImportError::Unreadable(Cause(cause))) => {
            words.fill(Phrase::Unreadable, &[&words.cause(cause)])
        }
        Err(ImportError::TooLarge) => words.say(Phrase::ExportTooLarge),
        Err(ImportError::NotAnExport) => words.say(Phrase::NotAnExport),
        Err(ImportError::NoRecords) => words.fill(Phrase::RecordsUnreadable, &[&""]),
    };
    context.feedback.tell(heading, text);
}
