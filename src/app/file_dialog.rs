//! The system's dialog for choosing a file.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use slint::ComponentHandle;
use slint::winit_030::WinitWindowAccessor;

use super::context::Context;
use super::ui::{self, Phrase};
use crate::jobs::Job;
use crate::picture::EXTENSIONS;

pub(super) struct FileDialog {
    owner: slint::Weak<ui::MainWindow>,
    /// Where to open. A folder that is gone would keep the dialog from opening at all.
    finding_folder: Job<(Wanted, Option<PathBuf>)>,
    picking: Job<Picked>,
}

pub(super) enum Wanted {
    Picture,
    /// With a name to suggest.
    NewFile(String),
}

pub(super) enum Picked {
    File(PathBuf),
    /// This system has none.
    NoDialog,
}

impl FileDialog {
    pub(super) fn new(owner: &ui::MainWindow) -> Self {
        Self { owner: owner.as_weak(), finding_folder: Job::default(), picking: Job::default() }
    }

    pub(super) fn is_open(&self) -> bool {
        self.finding_folder.is_pending() || self.picking.is_pending()
    }

    pub(super) fn open(&mut self, wanted: Wanted, context: &Context) {
        let last = context.settings.recent.first().cloned();
        self.finding_folder = context.workers.drawing.run(move |(), _| {
            let documents = || {
                let user = directories::UserDirs::new()?;
                Some(user.document_dir().unwrap_or(user.home_dir()).to_owned())
            };
            let start = if matches!(wanted, Wanted::Picture) { last } else { documents() };
            let mut folders = start.iter().flat_map(|path| path.ancestors());
            (wanted, folders.find(|folder| folder.is_dir()).map(Path::to_owned))
        });
    }

    /// What was chosen, once. Cancel gives nothing.
    pub(super) fn update(&mut self, context: &Context) -> Option<Picked> {
        if self
            .finding_folder
            .take()
            .is_some_and(|(wanted, folder)| self.show(wanted, folder, context).is_err())
        {
            return Some(Picked::NoDialog);
        }
        self.picking.take()
    }

    fn show(
        &mut self,
        wanted: Wanted,
        folder: Option<PathBuf>,
        context: &Context,
    ) -> Result<(), slint::EventLoopError> {
        if log::set_logger(&DIALOG_FAILED).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        // Cameras write upper-case extensions, and some dialogs mind the case.
        let extensions: Vec<_> =
            EXTENSIONS.iter().flat_map(|name| [name.to_string(), name.to_uppercase()]).collect();
        let mut dialog = match &wanted {
            Wanted::Picture => rfd::AsyncFileDialog::new()
                .set_title(context.words.say(Phrase::OpenImage))
                .add_filter(context.words.say(Phrase::Pictures), &extensions)
                .add_filter(context.words.say(Phrase::AllFiles), &["*"]),
            Wanted::NewFile(name) => rfd::AsyncFileDialog::new()
                .set_title(context.words.say(Phrase::Export))
                .set_file_name(name),
        };
        if let Some(folder) = folder {
            dialog = dialog.set_directory(folder);
        }
        let owned = self.owner.upgrade().and_then(|owner| {
            owner.window().with_winit_window(|owner| dialog.clone().set_parent(owner))
        });
        let dialog = owned.unwrap_or(dialog);
        let (job, outbox) = Job::open(&context.workers.bell);
        slint::spawn_local(async move {
            let file = match wanted {
                Wanted::Picture => dialog.pick_file().await,
                Wanted::NewFile(_) => dialog.save_file().await,
            };
            let has_failed = DIALOG_FAILED.0.swap(false, Ordering::Relaxed);
            match file {
                Some(file) => outbox.send(Picked::File(file.path().into())),
                None if has_failed => outbox.send(Picked::NoDialog),
                None => {}
            }
        })?;
        self.picking = job;
        Ok(())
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
