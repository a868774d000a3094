//! The window on a real desktop: its start, and the events that Slint does not pass on.

mod placement;
mod scrolling;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use placement::Placement;
use scrolling::Scroller;
use slint::ComponentHandle;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::event_loop::ActiveEventLoop;
use slint::winit_030::{CustomApplicationHandler, EventResult, WinitWindowAccessor};

use super::command::{Command, OpenSource};
use super::keyboard::Keyboard;
use super::pointer;
use super::session::{self, Session};
use super::state::Input;
use crate::platform::requirements::{self, Missing};
use crate::platform::{Desktop, clock, display, process};
use crate::play::Launch;

/// Not every desktop tells when a window has appeared.
const LONGEST_APPEARING: Duration = Duration::from_millis(100);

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

/// What is done as the event loop starts and ends.
#[derive(Default)]
struct Life {
    session: RefCell<Weak<Session>>,
    missing: Cell<Option<Missing>>,
}

impl Life {
    fn close(&self) {
        if let Some(session) = self.session.borrow().upgrade() {
            session.close();
        }
    }
}

struct Handler(Rc<Life>);

impl CustomApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) -> EventResult {
        let Err(missing) = requirements::check_screens(event_loop) else {
            return EventResult::Propagate;
        };
        self.0.missing.set(Some(missing));
        event_loop.exit();
        EventResult::PreventDefault
    }

    /// The system's own Quit on macOS never returns from here.
    fn exiting(&mut self, _: &ActiveEventLoop) -> EventResult {
        self.0.close();
        EventResult::Propagate
    }
}

/// Shows the window until it is closed.
pub(crate) fn run(launch: Launch) -> Result<(), WindowError> {
    display::cache_key_sequences();
    requirements::check_keyboard()?;
    requirements::report_missing_fonts();
    let life = Rc::new(Life::default());
    let backend = i_slint_backend_winit::Backend::builder()
        .with_custom_application_handler(Box::new(Handler(life.clone())));
    let backend = backend.build().map_err(|_| WindowError::NoDisplay)?;
    slint::platform::set_platform(Box::new(backend))
        .map_err(slint::PlatformError::SetPlatformError)?;
    slint::set_xdg_app_id("slidesaw")?;
    let (window, waker) = session::new_window()?;
    let weak = window.as_weak();
    let lend_window = Rc::new(move |borrow: &mut dyn FnMut(&slint::Window)| {
        weak.upgrade().inspect(|window| borrow(window.window()));
    });
    let desktop = Rc::new(Desktop::new(&waker, lend_window).map_err(WindowError::NoFolder)?);
    let workers = session::workers(waker, &*desktop);
    let (until_appeared, appearing) = mpsc::channel::<()>();
    // Drawing takes every core, and the desktop needs one to put the window up.
    workers.drawing.hold_up(move || _ = appearing.recv_timeout(LONGEST_APPEARING));
    // The menu bar and AccessKit both hook the window's messages. Under Wine, undoing that at the end
    // leaves AccessKit's hook without its state, and it panics. So the window lasts as long as the process.
    if cfg!(windows) {
        std::mem::forget(window.clone_strong());
    }
    let session = Rc::new(Session::new(window, workers, desktop, launch));
    life.session.replace(Rc::downgrade(&session));
    listen(&session, until_appeared);
    // The games are saved as the event loop ends.
    process::on_request_to_end(|| _ = slint::quit_event_loop());
    let ending = life.clone();
    display::when_lost(move || ending.close());
    session
        .window()
        .run()
        .or_else(|error| if display::has_closed() { Ok(()) } else { Err(error) })?;
    life.missing.get().map_or(Ok(()), |missing| Err(missing.into()))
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
                send(Input::Command(Command::Fetch(OpenSource::File(path.clone()))))
            }
            WindowEvent::Focused(true) => {
                drop(until_appeared.take());
                send(Input::Focused);
            }
            WindowEvent::MouseWheel { delta, .. } => {
                if let Some(is_trackpad) = scroller.follow(*delta, clock::now().steady) {
                    send(Input::Trackpad(is_trackpad));
                }
            }
            _ => {}
        }
        let Some(window) = weak.upgrade() else { return EventResult::Propagate };
        pointer::follow(event, &window);
        keyboard.follow(event, &window)
    });
}
