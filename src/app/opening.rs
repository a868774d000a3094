//! Getting a picture from the player: by dialog, by path, or from the clipboard.

use std::path::PathBuf;

use super::command::{Command, DialogKind, PictureSource};
use super::context::Context;
use super::file_dialog::{FileDialog, Picked, Wanted};
use super::launch::Launch;
use super::names;
use super::ui::{self, Phrase};
use crate::jobs::Job;
use crate::picture::{Picture, PictureError};
use crate::sliding::Board;
use crate::sliding::solve::{Solve, SolveTextError};

pub(super) struct Opening {
    dialog: FileDialog,
    /// Whether the player has been back in the window since the dialog opened.
    has_returned: bool,
    reading: Job<Read>,
    /// What to start once the picture named on the command line has been read.
    launch: Option<Launch>,
}

enum Read {
    File(PathBuf, Result<Picture, PictureError>),
    Pasted(Result<Picture, PictureError>),
    PastedPosition(Board),
    PastedSolve(Result<Solve, SolveTextError>),
}

impl Opening {
    pub(super) fn new(launch: Launch, window: &ui::MainWindow, context: &mut Context) -> Self {
        let picture = launch.picture.clone();
        let mut opening = Self {
            dialog: FileDialog::new(window),
            has_returned: false,
            reading: Job::default(),
            launch: Some(launch),
        };
        match picture {
            Some(path) => opening.fetch(PictureSource::File(path), context),
            None => opening.deliver(None, context),
        }
        opening
    }

    pub(super) fn is_launching(&self) -> bool {
        self.launch.is_some()
    }

    pub(super) fn is_reading(&self) -> bool {
        self.reading.is_pending()
    }

    /// Whether the system's file dialog is in front. Some can fall behind, and play then goes on.
    pub(super) fn covers_game(&self) -> bool {
        self.dialog.is_open() && !self.has_returned
    }

    pub(super) fn note_return(&mut self) {
        self.has_returned = true;
    }

    pub(super) fn fetch(&mut self, source: PictureSource, context: &mut Context) {
        match source {
            PictureSource::FileDialog if self.dialog.is_open() => {
                context.remark(Phrase::FileDialogOpen)
            }
            PictureSource::FileDialog => {
                self.has_returned = false;
                self.dialog.open(Wanted::Picture, context);
            }
            PictureSource::File(path) => {
                self.reading = context.workers.decoding.run(|(), _| {
                    let picture = Picture::open(&path);
                    Read::File(path, picture)
                });
            }
            PictureSource::Clipboard => {
                self.reading = context.workers.decoding.run(|(), _| paste())
            }
        }
    }

    pub(super) fn cancel(&mut self, context: &mut Context) {
        self.reading.stop();
        self.deliver(None, context);
    }

    pub(super) fn update(&mut self, context: &mut Context) {
        match self.dialog.update(context) {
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
            Some(Read::PastedSolve(Ok(solve))) => return context.request(Command::Watch(solve)),
            Some(Read::PastedSolve(Err(error))) => {
                let text = words
                    .explain_solve(&error)
                    .unwrap_or_else(|| words.say(Phrase::NothingToPaste));
                return context.feedback.tell(words.say(Phrase::CannotPaste), text);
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
                    .tell(words.fill(Phrase::CannotOpen, &[&names::file_name(&path)]), text);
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
}

/// A picture, or else a position or a solve such as the game copies.
fn paste() -> Read {
    match Picture::from_clipboard() {
        Err(PictureError::NothingToPaste) => {
            let text = arboard::Clipboard::new()
                .and_then(|mut clipboard| clipboard.get_text())
                .unwrap_or_default();
            text.parse()
                .map_or_else(|_| Read::PastedSolve(Solve::parse(&text)), Read::PastedPosition)
        }
        picture => Read::Pasted(picture),
    }
}
