//! Import from csTimer.

use std::path::PathBuf;

use super::command::{Command, DialogKind};
use super::context::Context;
use super::file_jobs::FileJobs;
use super::file_picker::FilePicker;
use super::names;
use super::ui::Phrase;
use crate::cstimer::{self, ImportError, ReadTimes, Times};
use crate::jobs::cause::Cause;

#[derive(Default)]
pub(super) struct Importing {
    picker: FilePicker,
    adding: FileJobs<Result<Imported, ImportError>>,
}

/// How many times were new, and how many were left out.
type Imported = (usize, usize);

impl Importing {
    pub(super) fn ask(&mut self, context: &mut Context) {
        let filter = (Phrase::TimerExports, &cstimer::EXTENSIONS[..]);
        self.picker.ask_to_open(Phrase::ImportTimes, Some(filter), context);
    }

    pub(super) fn begin(&mut self, file: PathBuf, Context { workers, .. }: &Context) {
        let (store, reading) =
            (workers.store.clone(), workers.converting.ask(ReadTimes(file.clone())));
        let adding = reading.and_then(move |Times { records, left_out }| {
            let unreadable = |_| ImportError::NoRecords;
            store.import(records).map(move |new| new.map(|new| (new, left_out)).map_err(unreadable))
        });
        self.adding.add(file, adding);
    }

    pub(super) fn is_adding(&self) -> bool {
        self.adding.is_busy()
    }

    /// Says whether the store may have changed.
    pub(super) fn update(&mut self, context: &mut Context) -> bool {
        let picked = self.picker.take(|| DialogKind::TimesPath, context);
        context.commands.extend(picked.map(Command::ImportFrom));
        self.adding.report(|file, it| report(&names::file_name(file), it, context))
    }
}

fn report(name: &str, outcome: Result<Imported, ImportError>, context: &mut Context) {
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
