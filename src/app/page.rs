//! The window in a browser: its start, and what the page's scripts tell it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use slint::ComponentHandle;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use wasm_bindgen::prelude::*;

use super::command::{Command, OpenSource};
use super::controls::Controls;
use super::keyboard::Keyboard;
use super::session::{self, Session};
use super::state::{App, Input};
use super::{pointer, spoken, ui};
use crate::platform::{OWN_FILE, Page, host};
use crate::play::Launch;

thread_local!(static SESSION: OnceCell<Session> = const { OnceCell::new() });
thread_local!(static CONTROLS: RefCell<Controls> = RefCell::default());

/// Puts the window on the canvas, with the game that a link names, or that was sent in the page, or
/// else the last.
#[wasm_bindgen]
pub fn start(
    link: Option<String>,
    has_puzzle: bool,
    has_touchscreen: bool,
    has_full_screen: bool,
) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| host::crash(&panic.to_string())));
    let backend = i_slint_backend_winit::Backend::builder().with_spawn_event_loop(true).build()?;
    slint::platform::set_platform(Box::new(backend))?;
    let (window, waker) = session::new_window()?;
    let shell = window.global::<ui::Shell>();
    shell.set_in_page(true);
    shell.set_has_full_screen(has_full_screen);
    shell.on_offer_licences(host::offer_licences);
    window.global::<ui::Theme>().set_has_touchscreen(has_touchscreen);
    let (weak, mut keyboard) = (window.as_weak(), Keyboard::default());
    window.window().on_winit_window_event(move |_, event| {
        let Some(window) = weak.upgrade() else { return EventResult::Propagate };
        pointer::follow(event, &window);
        keyboard.follow(event, &window)
    });
    let page = Rc::new(Page::new(&waker));
    let workers = session::workers(waker, &*page);
    let picture = has_puzzle.then(|| OWN_FILE.into());
    let session =
        Session::new(window, workers, page, Launch { link, picture, ..Launch::default() });
    session.set_epilogue(tell_the_page);
    session.window().show()?;
    SESSION.with(|place| _ = place.set(session));
    Ok(slint::run_event_loop()?)
}

fn tell_the_page(app: &mut App, window: &ui::MainWindow) {
    if app.wants_full_screen.take().is_some() {
        host::toggle_full_screen();
    }
    let state = spoken::state(app);
    let is_game = app.context.settings.view.kind().is_some();
    host::announce(
        "state",
        &if is_game { state } else { window.global::<ui::Menus>().get_view_title() },
    );
    // A reader would fall behind the computer's moves.
    host::announce(
        "busy",
        if window.global::<ui::Playback>().get_playing() && app.is_moving() {
            "true"
        } else {
            "false"
        },
    );
    host::announce("news", window.get_news().trim());
    host::announce("banner", &window.global::<ui::Shell>().get_unsaved());
    host::announce("title", &window.get_page_title());
    host::announce("instructions", &window.get_instructions());
    host::announce("language", app.language.spoken());
    if !app.is_moving() {
        host::note_change();
    }
}

/// From within the event loop, which then draws and sets its timers anew.
fn later(act: impl FnOnce(&Session) + Send + 'static) {
    let _ = slint::invoke_from_event_loop(|| SESSION.with(|session| _ = session.get().map(act)));
}

fn fetch(source: OpenSource) {
    later(|session| session.sender()(Input::Command(Command::Fetch(source))));
}

/// The controls on show, in JSON.
#[wasm_bindgen(js_name = listControls)]
pub fn list_controls() -> Option<String> {
    let list =
        |session: &Session| CONTROLS.with_borrow_mut(|it| it.list(session.window().window()));
    SESSION.with(|session| session.get().map(list))
}

/// A screen reader has clicked the control at this place in the last list.
#[wasm_bindgen(js_name = activateControl)]
pub fn activate_control(place: usize) {
    at_once(|session| CONTROLS.with_borrow(|it| it.activate(place, session.window().window())));
    wake();
}

/// The fragment has changed.
#[wasm_bindgen(js_name = openLink)]
pub fn open_link(link: String) {
    fetch(OpenSource::Link(link));
}

/// A file has been dropped.
#[wasm_bindgen(js_name = openFile)]
pub fn open_file(name: String) {
    fetch(OpenSource::File(name.into()));
}

/// The player has pasted something.
#[wasm_bindgen]
pub fn paste() {
    fetch(OpenSource::Clipboard);
}

/// The player asks for a backup, while the menus cannot be drawn.
#[wasm_bindgen(js_name = backUp)]
pub fn back_up() {
    at_once(|session| session.sender()(Input::Command(Command::BackUp)));
}

/// Stands in for the event loop, which ends with the graphics.
#[wasm_bindgen(js_name = goOn)]
pub fn go_on() {
    at_once(|session| session.sender()(Input::Wake));
}

/// The browser has gone into full screen, or has left it.
#[wasm_bindgen(js_name = setFullScreen)]
pub fn set_full_screen(is_full: bool) {
    later(move |session| session.window().global::<ui::Shell>().set_page_fills_screen(is_full));
    wake();
}

/// The tab has come to the front.
#[wasm_bindgen(js_name = noteFocus)]
pub fn note_focus() {
    later(|session| session.sender()(Input::Focused));
}

/// The store's trouble has changed.
#[wasm_bindgen]
pub fn wake() {
    later(|session| session.sender()(Input::Wake));
}

/// A mouse has been plugged in, or the like.
#[wasm_bindgen(js_name = setTouchscreen)]
pub fn set_touchscreen(has_one: bool) {
    later(move |session| session.window().global::<ui::Theme>().set_has_touchscreen(has_one));
}

/// Whether the scrolling that follows is from a trackpad.
#[wasm_bindgen(js_name = setTrackpad)]
pub fn set_trackpad(is_trackpad: bool) {
    at_once(|session| session.sender()(Input::Trackpad(is_trackpad)));
}

/// A hidden tab may be ended without another word, and gets no frame in which to hear of this.
#[wasm_bindgen(js_name = setHidden)]
pub fn set_hidden(is_hidden: bool) {
    at_once(|session| session.sender()(Input::Minimised(is_hidden)));
    wake();
}

/// Hands the store all that is unsaved. Nothing is saved after this.
#[wasm_bindgen]
pub fn close() {
    at_once(Session::close);
}

fn at_once(act: impl FnOnce(&Session)) {
    SESSION.with(|session| _ = session.get().map(act));
}
