//! Getting a picture from the player: by dialog, by path, or from the clipboard.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use slint::SharedString;

use super::context::{Context, model};
use super::state::App;
use super::ui::{Phrase, Popup};
use super::words::one_line;
use super::worker::{Job, Outbox};
use crate::picture::{EXTENSIONS, Picture, PictureError};

#[derive(Default)]
pub(super) struct Opening {
    job: Job,
    is_picking: bool,
}

impl Opening {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_pending()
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

impl App {
    pub(super) fn pick_file(&mut self) {
        if std::mem::replace(&mut self.opening.is_picking, true) {
            return;
        }
        if log::set_logger(&DIALOG_FAILED).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        let context = &self.context;
        // Cameras write upper-case extensions, and some dialogs mind the case.
        let extensions: Vec<_> =
            EXTENSIONS.iter().flat_map(|name| [name.to_string(), name.to_uppercase()]).collect();
        let mut dialog = rfd::AsyncFileDialog::new()
            .add_filter(context.say(Phrase::Pictures, &[]), &extensions)
            .add_filter(context.say(Phrase::AllFiles, &[]), &["*"]);
        if let Some(folder) =
            context.settings.borrow().recent.first().and_then(|path| path.parent())
        {
            dialog = dialog.set_directory(folder);
        }
        let handle = context.handle.clone();
        let picking = slint::spawn_local(async move {
            let path = dialog.pick_file().await.map(|file| file.path().to_owned());
            handle.with(|app| app.picked(path, DIALOG_FAILED.0.swap(false, Ordering::Relaxed)));
        });
        if picking.is_err() {
            self.picked(None, true);
        }
    }

    fn picked(&mut self, path: Option<PathBuf>, has_failed: bool) {
        self.opening.is_picking = false;
        match path {
            Some(path) => self.open_file(path),
            None if has_failed => {
                self.context.ui::<super::ui::Prompt>().set_first(SharedString::new());
                self.context.prompt(
                    Popup::Path,
                    SharedString::new(),
                    self.context.say(Phrase::NoFileDialog, &[]),
                );
            }
            None => {}
        }
    }

    pub(super) fn open_file(&mut self, path: PathBuf) {
        self.read_picture(Some(path));
    }

    pub(super) fn paste(&mut self) {
        self.read_picture(None);
    }

    /// Reads a file, or else the clipboard.
    fn read_picture(&mut self, path: Option<PathBuf>) {
        // A decoder cannot be stopped, and thirty dropped files must not fill the memory at once.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let read = move |outbox: &Outbox<_>| {
            let _turn = ONE_AT_A_TIME.lock();
            if !outbox.cancel.is_cancelled() {
                outbox.send((
                    path.as_deref().map_or_else(Picture::from_clipboard, Picture::open),
                    path,
                ));
            }
        };
        self.opening.job = self.context.worker.stream(read, Self::opened);
    }

    pub(super) fn cancel_opening(&mut self) {
        self.opening.job = Job::default();
        if let Some(launch) = self.launching.take() {
            self.finish_launch(launch, None);
        }
    }

    fn opened(&mut self, (result, path): (Result<Picture, PictureError>, Option<PathBuf>)) {
        let context = self.context.clone();
        match (&result, &path) {
            (Ok(_), Some(path)) => {
                context.settings.borrow_mut().remember_picture(path);
                context.show_recent();
            }
            (Ok(_), None) => {}
            (Err(error), Some(path)) => {
                // The heading is cut short if it is long, so the text names the file in full.
                let text =
                    slint::format!("{}\n\n{}", context.explain_picture(error), path.display());
                context.tell(context.say(Phrase::CannotOpen, &[&file_name(path)]), text);
            }
            (Err(error), None) => {
                context.tell(context.say(Phrase::CannotPaste, &[]), context.explain_picture(error))
            }
        }
        match (self.launching.take(), result.ok()) {
            (Some(launch), picture) => self.finish_launch(launch, picture),
            (None, Some(picture)) => self.play_with(picture),
            (None, None) => {}
        }
    }
}

impl Context {
    pub(super) fn show_recent(&self) {
        self.shell()
            .set_recent(model(self.settings.borrow().recent.iter().map(|path| file_name(path))));
    }
}

fn file_name(path: &std::path::Path) -> SharedString {
    one_line(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
