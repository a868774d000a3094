//! The window on a real desktop: the user's folders, and the events that Slint does not pass on.

mod keyboard;
mod missing;
mod placement;
mod scrolling;

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use slint::ComponentHandle;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::event_loop::ActiveEventLoop;
use slint::winit_030::{CustomApplicationHandler, EventResult, WinitWindowAccessor};

use super::command::{Command, PictureSource};
use super::launch::Launch;
use super::session::{Home, Session};
use super::state::Input;
use crate::picture::finder::Places;
use crate::solver::Solver;
use crate::sound::Speaker;
use keyboard::Keyboard;
use missing::Missing;
use placement::Placement;
use scrolling::Scroller;

/// Why the window could not run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error(
        "there is no display to open a window on, or no library for it, but `slidesaw play` plays in the terminal"
    )]
    NoDisplay,
    #[error(transparent)]
    Missing(#[from] Missing),
    #[error("there is no home directory, and no temporary one either: {0}")]
    NoFolder(std::io::Error),
    #[error("the window failed: {0}")]
    Platform(#[from] slint::PlatformError),
}

/// Saves when the event loop ends. The system's own Quit on macOS never returns from there.
#[derive(Clone, Default)]
struct LastSave(Rc<RefCell<Weak<Session>>>);

impl CustomApplicationHandler for LastSave {
    fn exiting(&mut self, _: &ActiveEventLoop) -> EventResult {
        if let Some(session) = self.0.borrow().upgrade() {
            session.close();
        }
        EventResult::Propagate
    }
}

/// Shows the window until it is closed.
pub(crate) fn run(launch: Launch) -> Result<(), WindowError> {
    missing::instead_of_panicking(|| show(launch))?
}

fn show(launch: Launch) -> Result<(), WindowError> {
    let last_save = LastSave::default();
    let backend =
        slint::BackendSelector::new().with_winit_custom_application_handler(last_save.clone());
    backend.select().map_err(|_| WindowError::NoDisplay)?;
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
    let (until_appeared, appearing) = mpsc::channel();
    let home = Home {
        settings,
        data,
        places: Arc::new(Places::of_this_system),
        locales: sys_locale::get_locales().collect(),
        solver: Solver::with_user_cache(),
        speaker: Some(Speaker::new()),
        appearing: Some(appearing),
    };
    let session = Rc::new(Session::new(home, launch)?);
    last_save.0.replace(Rc::downgrade(&session));
    listen(&session, until_appeared);
    Ok(session.window().run()?)
}

fn listen(session: &Session, until_appeared: Sender<()>) {
    let mut until_appeared = Some(until_appeared);
    let send = session.sender();
    let weak = session.window().as_weak();
    let placement = Placement::new(session.window(), session.sender());
    let mut keyboard = Keyboard::default();
    let mut scroller = Scroller::default();
    session.window().window().on_winit_window_event(move |_, event| {
        placement.follow(event);
        match event {
            WindowEvent::DroppedFile(path) => {
                send(Input::Command(Command::Fetch(PictureSource::File(path.clone()))))
            }
            WindowEvent::Focused(true) => {
                drop(until_appeared.take());
                send(Input::Focused);
            }
            WindowEvent::MouseWheel { delta, .. } => {
                if let Some(is_trackpad) = scroller.follow(*delta, std::time::Instant::now()) {
                    send(Input::Trackpad(is_trackpad));
                }
            }
            _ => {}
        }
        weak.upgrade().map_or(EventResult::Propagate, |window| keyboard.follow(event, &window))
    });
}
