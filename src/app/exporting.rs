//! Writing a file that the player asks for, where they choose.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use super::command::{Command, DialogKind, Export};
use super::context::Context;
use super::file_dialog::{FileDialog, Picked, Wanted};
use super::names;
use super::ui::{self, Phrase};
use crate::jobs::Job;

pub(super) struct Exporting {
    dialog: FileDialog,
    waiting: Option<Export>,
    writing: Job<(PathBuf, io::Result<()>)>,
}

impl Exporting {
    pub(super) fn new(window: &ui::MainWindow) -> Self {
        Self { dialog: FileDialog::new(window), waiting: None, writing: Job::default() }
    }

    /// Asks where to.
    pub(super) fn begin(&mut self, export: Export, context: &mut Context) {
        if self.dialog.is_open() {
            return context.remark(Phrase::FileDialogOpen);
        }
        self.dialog.open(Wanted::NewFile(export.name.clone()), context);
        self.waiting = Some(export);
    }

    /// For a path that was typed. Nobody has been asked about replacing a file there, so none is.
    pub(super) fn write_new(&mut self, path: PathBuf, context: &Context) {
        self.write(path, |path| File::create_new(path), context);
    }

    pub(super) fn update(&mut self, context: &mut Context) {
        match self.dialog.update(context) {
            Some(Picked::File(path)) => self.write(path, |path| File::create(path), context),
            Some(Picked::NoDialog) => {
                let name = self.waiting.as_ref().map(|export| export.name.clone());
                context.commands.extend(name.map(DialogKind::ExportPath).map(Command::Open));
            }
            None => {}
        }
        let Some((path, written)) = self.writing.take() else { return };
        let name = names::shortened(&names::file_name(&path));
        let words = &context.words;
        match written {
            Ok(()) => context.feedback.remark(
                words.fill(Phrase::Exported, &[&name]),
                None,
                context.screen.now,
            ),
            Err(error) => {
                let cause = match error.kind() {
                    io::ErrorKind::AlreadyExists => words.say(Phrase::InTheWay),
                    kind => words.cause(kind),
                };
                let text = words.fill(Phrase::Unwritable, &[&path.display(), &cause]);
                context.feedback.tell(words.fill(Phrase::CannotExport, &[&name]), text);
            }
        }
    }

    fn write(
        &mut self,
        path: PathBuf,
        create: fn(&PathBuf) -> io::Result<File>,
        context: &Context,
    ) {
        if let Some(Export { content, .. }) = self.waiting.take() {
            self.writing = context.workers.decoding.run_regardless(move |()| {
                let written = content().and_then(|bytes| create(&path)?.write_all(&bytes));
                (path, written)
            });
        }
    }
}
