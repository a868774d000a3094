//! Asking the player for a file, by the system's dialog or else by its path.

use std::path::PathBuf;

use super::command::{Command, DialogKind};
use super::context::Context;
use super::ui::Phrase;
use crate::jobs::Job;
use crate::platform::{FileDialogRequest, Picked};

#[derive(Default)]
pub(super) struct FilePicker(Job<Picked>);

impl FilePicker {
    /// Says whether it has, since it shows one dialog at a time.
    pub(super) fn ask(&mut self, request: FileDialogRequest, context: &mut Context) -> bool {
        let is_free = !self.is_open();
        if is_free {
            self.0 = context.machine.pick_file(request);
        } else {
            context.remark(Phrase::FileDialogOpen);
        }
        is_free
    }

    /// For a file to read. A `filter` has the name and the extensions of the likely ones.
    pub(super) fn ask_to_open(
        &mut self,
        title: Phrase,
        filter: Option<(Phrase, &[&str])>,
        context: &mut Context,
    ) {
        let words = &context.words;
        let filters = filter.into_iter().chain([(Phrase::AllFiles, &["*"][..])]);
        let filters = filters.map(|(name, ends)| {
            (words.say(name).into(), ends.iter().map(|&it| it.into()).collect())
        });
        let title = words.say(title).into();
        self.ask(
            FileDialogRequest::Open { title, filters: filters.collect(), near: None },
            context,
        );
    }

    pub(super) fn is_open(&self) -> bool {
        self.0.is_pending()
    }

    /// Where the system has no dialog, `prompt` is opened.
    pub(super) fn take(
        &mut self,
        prompt: impl FnOnce() -> DialogKind,
        context: &mut Context,
    ) -> Option<PathBuf> {
        match self.0.take()? {
            Picked::File(path) => Some(path),
            Picked::NoDialog => {
                context.request(Command::Open(prompt()));
                None
            }
        }
    }
}
