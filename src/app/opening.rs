//! Getting a picture or a puzzle from the player: by dialog, by path, by link, or from the clipboard.

use std::path::{Path, PathBuf};

use slidesaw_picture::{EXTENSIONS, Picture, PictureError};
use slidesaw_rules::sliding::Size;
use slidesaw_rules::sliding::replay::{Replay, ReplayError};
use slidesaw_rules::sliding::typed::Typed;

use super::command::{Command, DialogKind, LabCommand, OpenSource};
use super::context::Context;
use super::file_picker::FilePicker;
use super::names;
use super::receiving::{self, Received};
use super::ui::Phrase;
use crate::cstimer;
use crate::jobs::{Fault, Job};
use crate::link::{self, Link, LinkError};
use crate::platform::{FileDialogRequest, Pasted};
use crate::play::Launch;
use crate::requests::ReadTyped;
use crate::sent::{Contents, ReadSent, SENT_EXTENSIONS, SentError, Unwrapped};
use crate::store::{BACKUP_EXTENSION, GameId};
use crate::together::Invitation;

pub(super) struct Opening {
    picker: FilePicker,
    /// Whether the player has been back in the window since the dialog opened.
    has_returned: bool,
    reading: Job<Read>,
    /// What to start once the picture named on the command line has been read.
    launch: Option<Launch>,
}

enum Read {
    File(PathBuf, Result<Picture, PictureError>),
    Pasted(Pasted),
    Typed(Result<Typed, ReplayError>),
    Link(Result<Link, LinkError>),
    Wrapped(PathBuf, Result<Contents, SentError>),
    /// With the name of its file, unless it came in a link.
    Sent(Option<PathBuf>, Result<Box<Received>, SentError>),
    Invited(Invitation, Option<GameId>),
}

impl Opening {
    pub(super) fn new(launch: Launch, context: &mut Context) -> Self {
        let source = launch
            .link
            .clone()
            .map(OpenSource::Link)
            .or(launch.picture.clone().map(OpenSource::File));
        let mut opening = Self {
            picker: FilePicker::default(),
            has_returned: false,
            reading: Job::default(),
            launch: Some(launch),
        };
        match source {
            Some(source) => opening.fetch(source, context),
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
        self.picker.is_open() && !self.has_returned
    }

    pub(super) fn note_return(&mut self) {
        self.has_returned = true;
    }

    pub(super) fn fetch(&mut self, source: OpenSource, context: &mut Context) {
        match source {
            OpenSource::FileDialog => {
                self.has_returned &= self.picker.is_open();
                self.picker.ask(picture_dialog(context), context);
            }
            OpenSource::File(path)
                if path.extension().is_some_and(|end| end == BACKUP_EXTENSION) =>
            {
                context.request(Command::RestoreFrom(path));
                self.deliver(None, context);
            }
            OpenSource::File(path)
                if context.settings.speed_solving && cstimer::has_times(&path) =>
            {
                context.request(Command::ImportFrom(path));
                self.deliver(None, context);
            }
            OpenSource::File(path) if is_sent(&path) => {
                let reading = context.workers.converting.ask(ReadSent(path.clone()));
                self.reading = reading.map(move |contents| Read::Wrapped(path.clone(), contents));
            }
            OpenSource::Link(link) => {
                // The page is told only its fragment, and an invitation needs all of the link.
                let is_invitation = link.starts_with("#table=");
                let link = if is_invitation { context.machine.address() + &link } else { link };
                self.reading = read_link(link, context)
            }
            OpenSource::File(path) => {
                let opening = context.workers.decoding.open(path.clone(), None);
                self.reading = opening.map(move |opened| Read::File(path.clone(), opened));
            }
            OpenSource::Clipboard => self.reading = context.machine.paste().map(Read::Pasted),
        }
    }

    pub(super) fn cancel(&mut self, context: &mut Context) {
        self.reading.stop();
        self.deliver(None, context);
    }

    /// A pasted scramble with no size takes `size`.
    pub(super) fn update(&mut self, size: Size, context: &mut Context) {
        if let Some(path) = self.picker.take(|| DialogKind::Path, context) {
            self.fetch(OpenSource::File(path), context);
        }
        let words = &context.words;
        let read = match self.reading.take_outcome() {
            None => return,
            Some(Err(Fault)) => return self.deliver(None, context),
            Some(Ok(read)) => read,
        };
        let picture = match read {
            Read::Pasted(Pasted::Text(text)) => {
                return self.reading = read_text(text, size, context);
            }
            Read::Pasted(Pasted::File(path)) => {
                let opening = context.workers.decoding.open(path, None);
                return self.reading = opening
                    .map(|opened| Read::Pasted(Pasted::Picture(opened.map(Picture::unnamed))));
            }
            Read::Typed(Ok(Typed::Position(puzzle))) => {
                return self.open([Command::SetPosition { puzzle, lab_board: None }], context);
            }
            Read::Typed(Ok(Typed::Replay(replay))) => {
                return self.open([Command::Watch(replay.into())], context);
            }
            Read::Link(Ok(Link::Games(setups))) => {
                return self.open(setups.into_iter().map(Command::Follow), context);
            }
            Read::Link(Ok(Link::Sent(sent))) => {
                return self.reading = receive(*sent, None, context);
            }
            Read::Wrapped(path, Ok(Contents::Puzzle(sent))) => {
                return self.reading = receive(*sent, Some(path), context);
            }
            Read::Wrapped(_, Ok(Contents::Link(link))) => {
                return self.fetch(OpenSource::Link(link), context);
            }
            Read::Wrapped(path, Err(error)) => return self.refuse_sent(Some(path), error, context),
            Read::Link(Ok(Link::Lab(setup))) => {
                return self.open([Command::Lab(LabCommand::SetUp(setup))], context);
            }
            Read::Link(Ok(Link::Table(invitation))) => {
                let search = receiving::find(invitation.short_name(), &context.workers);
                return self.reading =
                    search.map(move |copy| Read::Invited(invitation.clone(), copy));
            }
            Read::Sent(_, Ok(received)) => {
                return self.open([Command::Receive(received.into())], context);
            }
            Read::Invited(invitation, copy) => {
                return self.open([Command::Invited(invitation, copy)], context);
            }
            Read::Sent(path, Err(error)) => return self.refuse_sent(path, error, context),
            Read::Typed(Err(error)) => {
                let text = words
                    .explain_replay(&error)
                    .unwrap_or_else(|| words.say(Phrase::NothingToPaste));
                let heading = if error == ReplayError::BadLink {
                    Phrase::CannotFollow
                } else {
                    Phrase::CannotPaste
                };
                context.feedback.tell(words.say(heading), text);
                None
            }
            Read::Link(Err(error)) => {
                context.feedback.tell(words.say(Phrase::CannotFollow), words.explain_link(&error));
                None
            }
            Read::Pasted(Pasted::Picture(Ok(picture))) => Some(picture),
            Read::File(path, Ok(picture)) => {
                context.settings.remember_picture(&path);
                Some(picture)
            }
            Read::File(path, Err(error)) => {
                // The heading is cut short if it is long, so the text names the file in full.
                let mut text = words.explain_picture(&error);
                if names::shortened(&names::file_name(&path)) != path.to_string_lossy() {
                    text = slint::format!("{text}\n\n{}", path.display());
                }
                context
                    .feedback
                    .tell(words.fill(Phrase::CannotOpen, &[&names::file_name(&path)]), text);
                None
            }
            Read::Pasted(Pasted::Picture(Err(error))) => {
                context
                    .feedback
                    .tell(words.say(Phrase::CannotPaste), words.explain_picture(&error));
                None
            }
        };
        self.deliver(picture, context);
    }

    fn refuse_sent(&mut self, path: Option<PathBuf>, error: SentError, context: &mut Context) {
        let words = &context.words;
        let heading = path.map_or(words.say(Phrase::CannotFollow), |path| {
            words.fill(Phrase::CannotOpen, &[&names::file_name(&path)])
        });
        context.feedback.tell(heading, words.explain_sent(error));
        self.open([], context);
    }

    fn deliver(&mut self, picture: Option<Picture>, context: &mut Context) {
        let commands: Vec<_> = match self.launch.clone() {
            Some(launch) => {
                let sharing =
                    launch.together.then_some(Command::PlayTogether { shows_dialog: false });
                let setups = launch.setups(picture, context.settings.rotation);
                setups.into_iter().map(Command::Start).chain(sharing).collect()
            }
            None => picture.map(Command::UsePicture).into_iter().collect(),
        };
        self.open(commands, context);
    }

    /// At a launch, what the player has asked for meanwhile comes after.
    fn open(&mut self, commands: impl IntoIterator<Item = Command>, context: &mut Context) {
        let later = self.launch.take().map(|_| std::mem::take(&mut context.commands));
        context.commands.extend(commands.into_iter().chain(later.into_iter().flatten()));
    }
}

fn is_sent(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| SENT_EXTENSIONS.iter().any(|it| end.eq_ignore_ascii_case(it)))
}

fn receive(sent: Unwrapped, path: Option<PathBuf>, context: &Context) -> Job<Read> {
    let untitled = context.words.say(Phrase::SentPuzzle);
    let unpacking = receiving::unpack(sent, &untitled, &context.workers);
    unpacking.map(move |received| Read::Sent(path.clone(), received.map(Box::new)))
}

fn read_link(link: String, context: &Context) -> Job<Read> {
    if Replay::is_link(&link) {
        return context.workers.parsing.ask(ReadTyped(link, Size::FIFTEEN)).map(Read::Typed);
    }
    context.workers.chores.run(move |(), _| Read::Link(Link::parse(&link)))
}

/// A position, a solve or a link, such as the game copies.
fn read_text(text: String, size: Size, context: &Context) -> Job<Read> {
    if link::is_link(&text) {
        return read_link(text, context);
    }
    context.workers.parsing.ask(ReadTyped(text, size)).map(Read::Typed)
}

fn picture_dialog(Context { words, settings, .. }: &Context) -> FileDialogRequest {
    // Cameras write upper-case extensions, and some dialogs mind the case.
    let extensions = EXTENSIONS
        .iter()
        .chain(&SENT_EXTENSIONS)
        .flat_map(|name| [name.to_string(), name.to_uppercase()]);
    FileDialogRequest::Open {
        title: words.say(Phrase::OpenImage).into(),
        filters: vec![
            (words.say(Phrase::Pictures).into(), extensions.collect()),
            (words.say(Phrase::AllFiles).into(), vec!["*".into()]),
        ],
        near: settings.recent.first().cloned(),
    }
}
