//! Getting a picture from the player: by dialog, by path, or from the clipboard.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::command::{Command, DialogKind, PictureSource};
use super::context::Context;
use super::launch::Launch;
use super::ui::Phrase;
use super::words;
use crate::jobs::Job;
use crate::picture::{EXTENSIONS, Picture, PictureError};
use crate::sliding::Board;

#[derive(Default)]
pub(super) struct Opening {
    picking: Job<Picked>,
    reading: Job<Read>,
    /// What to start once the picture named on the command line has been read.
    launch: Option<Launch>,
}

enum Picked {
    File(PathBuf),
    NoDialog,
}

enum Read {
    File(PathBuf, Result<Picture, PictureError>),
    Pasted(Result<Picture, PictureError>),
    PastedPosition(Board),
}

impl Opening {
    pub(super) fn launch(&mut self, launch: Launch, context: &mut Context) {
        let picture = launch.picture.clone();
        self.launch = Some(launch);
        match picture {
            Some(path) => self.fetch(PictureSource::File(path), context),
            None => self.deliver(None, context),
        }
    }

    pub(super) fn is_launching(&self) -> bool {
        self.launch.is_some()
    }

    pub(super) fn is_reading(&self) -> bool {
        self.reading.is_pending()
    }

    /// Whether the system's file dialog is open.
    pub(super) fn is_picking(&self) -> bool {
        self.picking.is_pending()
    }

    pub(super) fn fetch(&mut self, source: PictureSource, context: &mut Context) {
        let decoding = &context.workers.decoding;
        match source {
            PictureSource::FileDialog if self.is_picking() => {}
            PictureSource::FileDialog => self.pick(context),
            PictureSource::File(path) => {
                self.reading = decoding.run(|(), _| {
                    let picture = Picture::open(&path);
                    Read::File(path, picture)
                });
            }
            PictureSource::Clipboard => self.reading = decoding.run(|(), _| paste()),
        }
    }

    pub(super) fn cancel(&mut self, context: &mut Context) {
        self.reading.stop();
        self.deliver(None, context);
    }

    pub(super) fn update(&mut self, context: &mut Context) {
        match self.picking.take() {
            Some(Picked::File(path)) => self.fetch(PictureSource::File(path), context),
            Some(Picked::NoDialog) => context.request(Command::Open(DialogKind::Path)),
            None => {}
        }
        let words = &context.words;
        let picture = match self.reading.take() {
            None => return,
            Some(Read::PastedPosition(board)) => {
                return context.request(Command::SetPosition { board, lab_board: None });
            }
            Some(Read::Pasted(Ok(picture))) => Some(picture),
            Some(Read::File(path, Ok(picture))) => {
                context.settings.remember_picture(&path);
                Some(picture)
            }
            Some(Read::File(path, Err(error))) => {
                // The heading is cut short if it is long, so the text names the file in full.
                let text =
                    slint::format!("{}\n\n{}", words.explain_picture(&error), path.display());
                context
                    .feedback
                    .tell(words.fill(Phrase::CannotOpen, &[&words::file_name(&path)]), text);
                None
            }
            Some(Read::Pasted(Err(error))) => {
                context
                    .feedback
                    .tell(words.say(Phrase::CannotPaste), words.explain_picture(&error));
                None
            }
        };
        self.deliver(picture, context);
    }

    fn deliver(&mut self, picture: Option<Picture>, context: &mut Context) {
        match self.launch.take() {
            // What the player has asked for meanwhile comes after.
            Some(launch) => {
                let setups = launch.setups(picture, context.settings.rotation);
                setups
                    .into_iter()
                    .rev()
                    .for_each(|setup| context.commands.push_front(Command::Start(setup)));
            }
            None => context.commands.extend(picture.map(Command::UsePicture)),
        }
    }

    fn pick(&mut self, context: &mut Context) {
        if log::set_logger(&DIALOG_FAILED).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        // Cameras write upper-case extensions, and some dialogs mind the case.
        let extensions: Vec<_> =
            EXTENSIONS.iter().flat_map(|name| [name.to_string(), name.to_uppercase()]).collect();
        let mut dialog = rfd::AsyncFileDialog::new()
            .add_filter(context.words.say(Phrase::Pictures), &extensions)
            .add_filter(context.words.say(Phrase::AllFiles), &["*"]);
        if let Some(folder) = context.settings.recent.first().and_then(|path| path.parent()) {
            dialog = dialog.set_directory(folder);
        }
        let (job, outbox) = Job::open(&context.workers.bell);
        self.picking = job;
        let picking = slint::spawn_local(async move {
            let file = dialog.pick_file().await;
            let has_failed = DIALOG_FAILED.0.swap(false, Ordering::Relaxed);
            match file {
                Some(file) => outbox.send(Picked::File(file.path().into())),
                None if has_failed => outbox.send(Picked::NoDialog),
                None => {}
            }
        });
        if picking.is_err() {
            context.request(Command::Open(DialogKind::Path));
        }
    }
}

/// A picture, or else a position such as Copy Position gives.
fn paste() -> Read {
    let position = || arboard::Clipboard::new().ok()?.get_text().ok()?.parse().ok();
    match Picture::from_clipboard() {
        Err(error @ PictureError::NothingToPaste) => {
            position().map_or(Read::Pasted(Err(error)), Read::PastedPosition)
        }
        picture => Read::Pasted(picture),
    }
}

/// `rfd` answers a missing dialog just as it does Cancel. Only its log tells them apart.
struct DialogLog(AtomicBool);

static DIALOG_FAILED: DialogLog = DialogLog(AtomicBool::new(false));

impl log::Log for DialogLog {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) && record.args().to_string().contains("with zenity") {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    fn flush(&self) {}
}
