//! The window. This is the only code that knows Slint, and is public only for the tests and
//! benchmarks: nothing here is part of the library's interface.
//!
//! Every callback, timer and result from a worker changes the plain Rust state through
//! `state::Handle::with`, which then brings the window up to date.

mod commands;
mod context;
mod dialogs;
mod jigsaw;
mod lab;
mod opening;
mod playback;
mod preview;
mod screen;
mod sliding;
mod state;
mod wiring;
mod words;
mod worker;

/// What `ui/app.slint` declares.
#[allow(missing_docs)]
pub mod ui {
    slint::include_modules!();
}

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use slint::ComponentHandle;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};

use crate::sliding::{Board, Size};
use crate::solver::Solver;
use context::Context;
use state::{App, Handle};

/// What the command line asks the window to open. With nothing, the last game resumes.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A picture file.
    pub picture: Option<PathBuf>,
    /// A start position.
    pub board: Option<Board>,
    /// The size of a shuffled board.
    pub size: Option<Size>,
    /// The seed of the shuffle or the cut.
    pub seed: Option<u64>,
    /// The piece count of a jigsaw.
    pub jigsaw: Option<usize>,
}

/// A window and the games in it. Dropping it saves them.
pub struct Session {
    window: ui::MainWindow,
    app: Rc<RefCell<App>>,
}

impl Session {
    /// Opens a window that keeps its files in `folder`, and its solver's tables in memory.
    pub fn in_folder(folder: &Path, launch: Launch) -> Result<Self, slint::PlatformError> {
        Self::new(folder.into(), folder.into(), Solver::in_memory(), launch)
    }

    fn new(
        settings: PathBuf,
        data: PathBuf,
        solver: Solver,
        launch: Launch,
    ) -> Result<Self, slint::PlatformError> {
        let window = ui::MainWindow::new()?;
        let app = Rc::new_cyclic(|app| {
            let (context, mailbox) =
                Context::new(window.clone_strong(), Handle::new(app), settings, data, solver);
            RefCell::new(App::new(Rc::new(context), mailbox))
        });
        let handle = Handle::new(&Rc::downgrade(&app));
        wiring::connect(&window, &handle);
        handle.with(|app| app.launch(launch));
        Ok(Self { window, app })
    }

    /// The window.
    pub fn window(&self) -> &ui::MainWindow {
        &self.window
    }

    /// Whether no worker has anything left to deliver.
    pub fn is_idle(&self) -> bool {
        self.app.borrow().context.worker.is_idle()
    }

    /// The position that the sliding view should be showing.
    pub fn board(&self) -> Board {
        self.app.borrow().sliding.shown().1.clone()
    }

    /// Where the middle of each jigsaw piece is, in pixels from the table's corner.
    pub fn pieces(&self) -> Vec<[f32; 2]> {
        self.app.borrow().jigsaw.piece_positions()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.app.borrow_mut().close();
    }
}

/// Why the window could not run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("there is no display to open a window on, but `slidesaw play` plays in the terminal")]
    NoDisplay,
    #[error("there is no home directory, and no temporary one either: {0}")]
    NoFolder(std::io::Error),
    #[error("the window failed: {0}")]
    Platform(#[from] slint::PlatformError),
}

/// Shows the window until it is closed.
pub(crate) fn run(launch: Launch) -> Result<(), WindowError> {
    slint::BackendSelector::new().select().map_err(|_| WindowError::NoDisplay)?;
    slint::set_xdg_app_id("slidesaw")?;
    // With no home directory, the games last as long as the window.
    let makeshift;
    let (settings, data) = match crate::folders::project() {
        Some(folders) => (folders.config_dir().into(), folders.data_dir().into()),
        None => {
            makeshift = tempfile::tempdir().map_err(WindowError::NoFolder)?;
            (makeshift.path().into(), makeshift.path().into())
        }
    };
    let session = Session::new(settings, data, Solver::with_user_cache(), launch)?;
    let handle = session.app.borrow().context.handle.clone();
    session.window.window().on_winit_window_event(move |_, event| {
        if let WindowEvent::DroppedFile(path) = event {
            handle.with(|app| app.open_file(path.clone()));
        }
        EventResult::Propagate
    });
    Ok(session.window.run()?)
}
