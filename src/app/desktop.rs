//! The window on a real desktop: the user's folders, and the events that Slint does not pass on.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use slint::private_unstable_api::re_exports::WindowInner;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, Timer};

use super::command::{Command, PictureSource};
use super::launch::Launch;
use super::session::{Home, Session};
use super::state::Input;
use super::ui;
use crate::picture::finder::Places;
use crate::solver::Solver;

/// A window manager takes the focus away first, and says within about this time why.
const MINIMISING: [Duration; 3] =
    [Duration::ZERO, Duration::from_millis(100), Duration::from_millis(700)];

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
    let home = Home {
        settings,
        data,
        places: Arc::new(Places::of_this_system),
        solver: Solver::with_user_cache(),
    };
    let session = Session::new(home, launch)?;
    listen(session.window(), session.sender());
    Ok(session.window().run()?)
}

fn listen(window: &ui::MainWindow, send: impl Fn(Input) + Clone + 'static) {
    let weak = window.as_weak();
    let was_minimised = Rc::new(Cell::new(false));
    window.window().on_winit_window_event(move |_, event| {
        let Some(window) = weak.upgrade() else { return EventResult::Propagate };
        match event {
            WindowEvent::DroppedFile(path) => {
                send(Input::Command(Command::Fetch(PictureSource::File(path.clone()))))
            }
            WindowEvent::Focused(true) => send(Input::Focused),
            WindowEvent::KeyboardInput { .. } | WindowEvent::ModifiersChanged(_) => {
                revive_keyboard(&window)
            }
            _ => {}
        }
        // No event says that a window was minimised, so it is asked after those that go with that.
        if was_minimised.get()
            || matches!(
                event,
                WindowEvent::Focused(_) | WindowEvent::Occluded(_) | WindowEvent::Resized(_)
            )
        {
            for delay in MINIMISING {
                let (weak, send, was_minimised) =
                    (weak.clone(), send.clone(), was_minimised.clone());
                Timer::single_shot(delay, move || {
                    let asked = weak.upgrade().and_then(|window| {
                        window.window().with_winit_window(|window| window.is_minimized())?
                    });
                    let is_minimised = asked == Some(true);
                    if was_minimised.replace(is_minimised) != is_minimised {
                        send(Input::Minimised(is_minimised));
                    }
                });
            }
        }
        EventResult::Propagate
    });
}

/// When a menu closes before its submenu, Slint gives the focus back to the menu that is gone, and
/// every key is lost. No public call tells that nothing has the focus.
fn revive_keyboard(window: &ui::MainWindow) {
    let inner = WindowInner::from_pub(window.window());
    let has_focus = inner.focus_item.borrow().upgrade().is_some();
    if !has_focus && inner.active_popups().is_empty() {
        window.invoke_refocus();
    }
}
