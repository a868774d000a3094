//! Writing a file that the player asks for, where they choose.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::command::{Command, DialogKind, Export};
use super::context::Context;
use super::file_jobs::FileJobs;
use super::file_picker::FilePicker;
use super::names;
use super::ui::Phrase;
use crate::jobs::cause::Cause;
use crate::platform::FileDialogRequest;
use crate::requests::Destination;

#[derive(Default)]
pub(super) struct Exporting {
    picker: FilePicker,
    waiting: Option<Export>,
    writing: FileJobs<Result<(), Cause>>,
}

impl Exporting {
    /// Asks where to.
    pub(super) fn begin(&mut self, export: Export, context: &mut Context) {
        let title = context.words.say(Phrase::Export).into();
        if self.picker.ask(FileDialogRequest::Save { title, name: export.name.clone() }, context) {
            self.waiting = Some(export);
        }
    }

    /// For a path that was typed. Nobody has been asked about replacing a file there, so none is.
    pub(super) fn write_new(&mut self, path: PathBuf, context: &mut Context) {
        self.write(Destination { path, may_replace: false }, context);
    }

    pub(super) fn is_writing(&self) -> bool {
        self.writing.is_busy()
    }

    pub(super) fn update(&mut self, context: &mut Context) {
        let name = || self.waiting.as_ref().map(|export| export.name.clone()).unwrap_or_default();
        if let Some(path) = self.picker.take(|| DialogKind::ExportPath(name()), context) {
            self.write(Destination { path, may_replace: true }, context);
        }
        self.writing.report(|path, written| report(path, written, context));
    }

    fn write(&mut self, to: Destination, context: &mut Context) {
        if let Some(Export { write, gives_away, .. }) = self.waiting.take() {
            context.commands.extend(gives_away.map(Command::GiveAway));
            self.writing.add(to.path.clone(), write(to, &context.workers));
        }
    }
}

fn report(path: &Path, written: Result<(), Cause>, context: &mut Context) {
    let name = names::shortened(&names::file_name(path));
    let words = &context.words;
    let cause = match written {
        Ok(()) => {
            return context.feedback.remark(
                words.fill(Phrase::Exported, &[&name]),
                None,
                context.screen.now,
            );
        }
        Err(Cause(ErrorKind::AlreadyExists)) => words.say(Phrase::InTheWay),
        // Only a page of an earlier release gives this.
        Err(Cause(ErrorKind::InvalidData)) => words.say(Phrase::NoPage),
        Err(Cause(kind)) => words.cause(kind),
    };
    let text = words.fill(Phrase::Unwritable, &[&path.display(), &cause]);
    context.feedback.tell(words.fill(Phrase::CannotExport, &[&name]), text);
}
